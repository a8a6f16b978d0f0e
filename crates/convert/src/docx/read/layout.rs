//! Notes whatever a paragraph's layout says that a draft cannot.

use super::census::TextClass;
use super::properties::ParagraphProperties;
use super::settings::Setting;
use super::story::Story;
use super::styles::Purpose;
use crate::Feature;
use crate::flow::{Role, Run, words};

impl Story<'_, '_> {
    /// Of the paragraph whose runs have been read.
    pub fn count_layout(&mut self, properties: &ParagraphProperties, class: &TextClass) {
        if properties.opens_page {
            self.lose(Feature::PageBreak);
        }
        if self.is_spacing(properties, class) {
            self.lose(Feature::Spacing);
        }
        if self.runs.iter().all(Run::is_blank) {
            return;
        }
        let style = self.shared.styles.get(class.style.as_deref());
        let is_special = style.is_special && style.role(properties) == Role::Body;
        let is_item = properties.list.or(style.paragraph.list).is_some_and(|list| list > 0);
        let is_ours = self.shared.stamp.is_some();
        // Such indents say what holds the paragraph.
        let is_held = is_item
            || matches!(style.purpose, Some(Purpose::Quote | Purpose::InItem))
            || (is_ours && style.role(properties) != Role::Body);
        let mut by_hand = properties.settings.clone().beyond(&style.paragraph.settings);
        by_hand.retain(|setting, value| match setting {
            Setting::LeftIndent | Setting::FirstLine => !is_held,
            // The others are the column's.
            Setting::Alignment => !class.is_in_cell || value == "both",
            _ => true,
        });
        let shown = Setting::OF_PARAGRAPHS.map(|setting| (setting, 1));
        self.shared.census.count(class, by_hand, &shown, || words(&self.runs));
        if is_special && is_ours {
            self.lose(Feature::ParagraphStyle);
        }
        if properties.is_shaded {
            self.lose(Feature::Highlight);
        }
    }

    /// Whether an editor made room with an empty paragraph or a tab. An export's empty paragraphs
    /// are spacers, rules, bullets, cells, notes or its only one.
    fn is_spacing(&self, properties: &ParagraphProperties, class: &TextClass) -> bool {
        let style = self.shared.styles.get(class.style.as_deref());
        let is_running_text = style.role(properties) == Role::Body
            && !matches!(style.purpose, Some(Purpose::Rule | Purpose::Spacer))
            && !(class.is_in_cell || class.is_in_note || properties.is_underscored)
            && properties.list.is_none()
            && properties.section.is_none();
        let is_spaced = match self.runs.first() {
            Some(run) => run.characters().starts_with('\t'),
            None => !(self.paragraphs.is_empty() || self.has_loss) && self.boxed.is_empty(),
        };
        self.shared.stamp.is_some() && is_running_text && is_spaced
    }
}
