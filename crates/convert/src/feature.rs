//! What a Word file can hold and a draft cannot, counted by kind.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::loss::{Loss, excerpt};

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    thiserror::Error,
    Serialize,
    Deserialize,
    TS,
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
    #[error("symbols that have no Unicode character are left out")]
    Symbol,
    #[error("phonetic guides are left out")]
    PhoneticGuide,
    #[error("equations are kept as plain characters")]
    Equation,
    #[error("merged cells are parted")]
    MergedCells,
    #[error("a table inside a table keeps only its words")]
    NestedTable,
    #[error("lettered lists are numbered with figures")]
    ListLetters,
    #[error("links that lead to no web or mail address keep only their words")]
    UnsafeLink,
    #[error("superscript is plain text")]
    Superscript,
    #[error("subscript is plain text")]
    Subscript,
    #[error("underlining is left out")]
    Underline,
    #[error("text colour is left out")]
    Colour,
    #[error("highlighting is left out")]
    Highlight,
    #[error("text that was shown in capitals is as it was typed")]
    Capitals,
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

    pub fn into_losses(self) -> Vec<Loss> {
        let loss = |(feature, (count, excerpt))| Loss::WordFeature { feature, count, excerpt };
        self.0.into_iter().map(loss).collect()
    }
}
