//! Notices where an editor changed the design that an export was given: its styles and its tables.

use super::pages::ROUNDING;
use super::settings::Setting;
use super::story::Shared;
use super::styles::{Definition, Styles};
use super::xml::{Element, Xml};
use crate::{Error, Feature, Stamp};

const EXPORTED_STYLES: &str = include_str!("../../../../../assets/word/styles.xml");
/// The kind, width and colour of each line of a table in those styles.
const TABLE_LINE: [(&str, &str); 3] = [("val", "single"), ("sz", "4"), ("color", "BFBFBF")];

/// Names the first style in use that no longer looks as it went out.
pub(super) fn count_styles(shared: &mut Shared) -> Result<(), Error> {
    if shared.stamp.is_none() {
        return Ok(());
    }
    let (mut xml, root) = Xml::open(EXPORTED_STYLES, "styles")?;
    let (exported, returned) = (Styles::read(&mut xml, &root)?, &shared.styles);
    let used = shared.census.styles().into_iter().map(|id| returned.get(Some(id)));
    let is_changed =
        |now: &&Definition| exported.named(&now.name).is_some_and(|was| !look_alike(was, now));
    if let Some(style) = returned.named("Normal").into_iter().chain(used).find(is_changed) {
        shared.tally.add(Feature::StyleDefinition, || style.name.clone());
    }
    Ok(())
}

fn look_alike(a: &Definition, b: &Definition) -> bool {
    let look = |style: &Definition| {
        let (run, layout) = (&style.run, &style.paragraph.settings);
        let fonts = [Setting::Font, Setting::Size, Setting::Grey].map(|it| run.settings.get(it));
        // Word works out an indent that is given in characters afresh.
        let layout = Setting::OF_PARAGRAPHS.map(|it| match (it, layout.get(it)) {
            (Setting::FirstLine, Some(indent)) if !indent.is_empty() => Some("some"),
            (_, value) => value,
        });
        let values =
            fonts.into_iter().chain(layout).map(|it| it.unwrap_or_default().to_lowercase());
        let switches = [run.bold, run.italic, Some(run.looks.iter().any(|look| look.1))];
        (values.collect::<Vec<_>>(), switches.map(|it| it == Some(true)))
    };
    look(a) == look(b)
}

/// Of the table being read.
#[derive(Default)]
pub(super) struct TableDesign {
    /// Those of its first row's cells, in twips.
    pub widths: Vec<usize>,
    has_other_lines: bool,
}

impl TableDesign {
    pub fn read_borders(&mut self, xml: &mut Xml, borders: &Element) -> Result<(), Error> {
        while let Some(side) = xml.child(borders)? {
            let has =
                |(name, usual)| side.get(name).is_some_and(|it| it.eq_ignore_ascii_case(usual));
            self.has_other_lines |= !TABLE_LINE.into_iter().all(has);
        }
        Ok(())
    }

    /// Its widths tell only if a table with as many columns went out.
    pub fn differs_from(&self, stamp: &Stamp) -> bool {
        let mut alike = stamp.tables.iter().filter(|it| it.len() == self.widths.len()).peekable();
        let is_near = |sent: &Vec<usize>| {
            sent.iter().zip(&self.widths).all(|(a, b)| a.abs_diff(*b) <= ROUNDING)
        };
        self.has_other_lines || (alike.peek().is_some() && !alike.any(is_near))
    }
}
