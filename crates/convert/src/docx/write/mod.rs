//! Drafts as one Word file, with their suggestions as tracked changes.

mod chinese;
mod comments;
mod footnotes;
mod numbering;
mod package;
mod part;
mod pictures;
mod runs;
mod story;
mod table;
mod track;
mod xml;

use std::collections::{BTreeSet, HashSet};

use burnish_draft::{Comment, Picture};
use jiff::Timestamp;

pub(crate) use self::footnotes::without_nested_notes;
use self::numbering::Numbering;
use self::package::{Package, SECTION};
use self::part::{Ids, Part};
use self::pictures::Pictures;
use self::story::Story;
use crate::flow::{Flow, Script, Tracked};
use crate::markdown::read::{Read, read_chapter};
use crate::{Chapter, Error, Loss, Stamp, Written};

/// A4 and its margins, in twips, as in section.xml.
pub(super) const PAGE: (usize, usize) = (11906, 16838);
pub(super) const MARGIN: usize = 1440;
const TEXT_WIDTH: usize = PAGE.0 - 2 * MARGIN;
const TEXT_HEIGHT: usize = PAGE.1 - 2 * MARGIN;

#[derive(Debug, Clone)]
pub struct DocxOptions {
    /// For the file's properties, unless a lone draft names its own in its front matter.
    pub title: String,
    pub time: Timestamp,
}

/// `pictures` is given a chapter's index and an address as that chapter has it.
pub fn write_docx(
    chapters: &[Chapter],
    options: &DocxOptions,
    mut pictures: impl FnMut(usize, &str) -> Option<Picture>,
) -> Result<Written, Error> {
    let date = options.time.strftime("%Y-%m-%dT%H:%M:00Z").to_string();
    let (mut comments, mut losses) = (Vec::new(), Vec::new());
    let mut pictures = Pictures::new(&mut pictures);
    let (mut flows, mut own) = (Vec::new(), (None, Vec::new()));
    for (index, chapter) in chapters.iter().enumerate() {
        let Read { flow, losses: left_out, title, authors } = read_chapter(chapter);
        losses.extend(left_out);
        if chapters.len() == 1 {
            own = (title, authors);
        }
        let fit = |flow| fit_for_word(flow).with_captions(|it| pictures.find(index, it).is_some());
        flows.push(prepare(chapter, flow, fit, &date, &mut comments, &mut losses));
    }
    let mut shared = Shared {
        ids: Ids::after(comments.len()),
        numbering: Numbering::default(),
        tables: BTreeSet::new(),
        pictures,
        is_traditional: Script::of(flows.iter().flat_map(|it| &it.paragraphs)).is_traditional,
        cited: Vec::new(),
        notes: 0,
        losses,
    };
    let (mut body, mut footnotes) = (Part::default(), Part::default());
    for (index, (chapter, flow)) in chapters.iter().zip(flows).enumerate() {
        if index > 0 {
            // A paragraph of its own, so that no tracked change can take the page break with it.
            let xml = body.xml.fixed("<w:p><w:pPr>").value("w:pStyle", "Spacer");
            xml.fixed(SECTION).fixed("</w:pPr></w:p>");
        }
        shared.write(index, &chapter.name, &flow, &mut body, &mut footnotes);
    }
    // Word needs a paragraph, even in an empty document.
    if body.xml.is_empty() {
        body.xml.fixed("<w:p/>");
    }
    body.xml.fixed(SECTION);

    let mut seen = HashSet::new();
    let mut losses = std::mem::take(&mut shared.losses);
    losses.retain(|loss| seen.insert(loss.clone()));
    let prints = std::mem::take(&mut shared.pictures.prints);
    let stamp = Stamp::of(chapters, &comments, prints, std::mem::take(&mut shared.tables), date);
    let (title, author) = (own.0.as_ref().unwrap_or(&options.title), &own.1.join("; "));
    let package = Package { body, footnotes, shared, comments, title, author, stamp };
    let bytes =
        package.zip().map_err(|error| Error::WordFileNotPacked { detail: error.to_string() })?;
    Ok(Written { bytes, losses })
}

/// The flow to write for a chapter. Its comments join the document's.
fn prepare(
    chapter: &Chapter,
    flow: Flow,
    mut fit: impl FnMut(Flow) -> Flow,
    date: &str,
    comments: &mut Vec<Comment>,
    losses: &mut Vec<Loss>,
) -> Flow {
    let flow = fit(flow);
    losses.extend(Loss::uncited_notes(&chapter.name, &flow));
    let (mut flow, own) = track::track(chapter, flow, fit, date, losses);
    losses.extend(unwritable(&flow, &chapter.name));
    comments::anchor(&mut flow, &own, comments.len());
    comments.extend(own);
    flow
}

fn fit_for_word(flow: Flow) -> Flow {
    footnotes::with_opening_lines(numbering::with_bullet_lines(without_nested_notes(flow)))
}

fn unwritable(flow: &Flow, draft: &str) -> impl Iterator<Item = Loss> {
    let dead = flow.all_runs().filter(|run| runs::live_link(&run.style).is_none());
    let mut dead: Vec<_> = dead.filter_map(|run| run.style.link.as_ref()).collect();
    dead.dedup();
    let control = Loss::control_characters(draft, flow, xml::is_forbidden);
    Loss::dead_links(draft, &dead).into_iter().chain(control)
}

/// What all chapters and their notes add to.
struct Shared<'a> {
    ids: Ids,
    numbering: Numbering,
    pictures: Pictures<'a>,
    /// The widths of each table's columns.
    tables: BTreeSet<Vec<usize>>,
    /// Whether the document's Chinese is mostly so.
    is_traditional: bool,
    /// The notes that the chapter has cited: each one's id in Word, its index, and its mark's fate.
    cited: Vec<(usize, usize, Tracked)>,
    /// How many the document has so far.
    notes: usize,
    losses: Vec<Loss>,
}

impl Shared<'_> {
    fn write(
        &mut self,
        chapter: usize,
        draft: &str,
        flow: &Flow,
        body: &mut Part,
        footnotes: &mut Part,
    ) {
        let script = Script::of(&flow.paragraphs);
        let is_apart = script.is_chinese() && script.is_traditional != self.is_traditional;
        let mut story = Story {
            part: body,
            shared: self,
            chapter,
            draft,
            is_chinese: script.is_chinese(),
            language: is_apart.then_some(chinese::language(script.is_traditional)),
            is_footnote: false,
            number: None,
        };
        story.write(&flow.paragraphs);
        (story.part, story.is_footnote) = (footnotes, true);
        for (id, note, tracked) in std::mem::take(&mut story.shared.cited) {
            story.part.xml.open("w:footnote", &[("w:id", &id.to_string())]);
            story.number = Some(tracked);
            story.write(&flow.footnotes[note].paragraphs);
            story.part.xml.close("w:footnote");
        }
    }

    /// The id of a new footnote. Word's belong to one mark, so one that is cited twice is written twice.
    fn cite(&mut self, note: usize, tracked: &Tracked) -> usize {
        self.notes += 1;
        self.cited.push((self.notes, note, tracked.clone()));
        self.notes
    }
}
