//! What a Word file can hold and a draft cannot, counted by kind.

use std::collections::BTreeMap;

use serde::Serialize;
use ts_rs::TS;

use crate::flow::{Flow, Revision};
use crate::loss::{Loss, excerpt};

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, thiserror::Error, Serialize, TS,
)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "WordFeature")]
pub enum Feature {
    #[error("hidden text is left out")]
    HiddenText,
    #[error("headers and footers are left out")]
    HeaderOrFooter,
    #[error("charts and diagrams are left out")]
    Chart,
    #[error("embedded objects are left out, except for any picture of them")]
    EmbeddedObject,
    #[error("drawn shapes are left out")]
    Shape,
    #[error("pictures that are not in the file are left out")]
    MissingPicture,
    #[error("some pictures are of a kind that Burnish cannot show")]
    UnshownPicture,
    #[error("symbols that have no Unicode character stand as �")]
    Symbol,
    #[error("phonetic guides are left out")]
    PhoneticGuide,
    #[error("pictures in comments are left out")]
    CommentPicture,
    #[error("merged cells are parted")]
    MergedCells,
    #[error("a table inside a table keeps only its words")]
    NestedTable,
    #[error("a list's rare letters or numerals are written as figures")]
    ListLetters,
    #[error("the shapes of bullets are left out")]
    BulletShape,
    #[error("links that lead to no web or mail address keep only their words")]
    UnsafeLink,
    #[error("underlining is left out")]
    Underline,
    #[error("text colour is left out")]
    Colour,
    #[error("highlighting is left out")]
    Highlight,
    #[error("text that was shown in capitals is as it was typed")]
    Capitals,
    #[error("changes of font are left out")]
    Font,
    #[error("changes of font size are left out")]
    FontSize,
    #[error("the alignment of paragraphs and single cells is left out")]
    Alignment,
    #[error("indents, spacing and borders are left out")]
    Spacing,
    #[error("paragraph styles that a draft cannot hold are left out")]
    ParagraphStyle,
    #[error("emphasis and links inside a block of code are left out")]
    StyledCode,
    #[error("page and section breaks are left out")]
    PageBreak,
    #[error("changes of paper, margins or columns are left out")]
    PageSetup,
    #[error("changes to the definitions of styles are left out")]
    StyleDefinition,
    #[error("changes to the widths and borders of tables are left out")]
    TableDesign,
    #[error("the cropping, turning, size, position and effects of pictures are left out")]
    PictureLook,
    #[error("emphasis that Markdown cannot write is made simpler")]
    MixedEmphasis,
    #[error("tracked changes of layout or font are left out")]
    TrackedLook,
    #[error("text that one person inserted and another deleted is left out")]
    Withdrawn,
}

/// How often each feature was met, and where first.
#[derive(Default)]
pub(crate) struct Tally(BTreeMap<Feature, (usize, String)>);

impl Tally {
    pub fn add(&mut self, feature: Feature, words: impl FnOnce() -> String) {
        self.0.entry(feature).or_insert_with(|| (0, excerpt(&words()))).0 += 1;
    }

    /// The links that lead to an address which is not `is_carried`.
    pub fn add_links(&mut self, flow: &Flow, is_carried: impl Fn(&str) -> bool) {
        let mut links: Vec<_> = flow.all_runs().map(|run| run.style.link.as_ref()).collect();
        links.dedup();
        for link in links.into_iter().flatten().filter(|link| !is_carried(link)) {
            self.add(Feature::UnsafeLink, || link.clone());
        }
    }

    /// The words that one person inserted and another deleted, unless either change `is_sent`.
    pub fn add_withdrawn(&mut self, flow: &Flow, is_sent: impl Fn(&Revision) -> bool) {
        for run in flow.all_runs() {
            if let (Some(text), Some(inserted), Some(deleted)) =
                (run.text(), &run.tracked.inserted, &run.tracked.deleted)
                && inserted.author != deleted.author
                && !(text.trim().is_empty() || is_sent(inserted) || is_sent(deleted))
            {
                self.add(Feature::Withdrawn, || text.to_owned());
            }
        }
    }

    pub fn into_losses(self) -> Vec<Loss> {
        let loss = |(feature, (count, excerpt))| Loss::WordFeature { feature, count, excerpt };
        self.0.into_iter().map(loss).collect()
    }
}
