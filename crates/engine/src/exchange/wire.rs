//! What an export and an import report. The command line prints `SpotKind`, `NewComment`,
//! `Contribution` and `Unplaced` as its documented JSON, so those are only ever added to.

use burnish_convert::Loss;
use burnish_draft::{Obstacle, SuggestionId, Utf16};
use burnish_workspace::LeftOut;
use burnish_workspace::wire::DraftId;
use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Default, Serialize, TS)]
pub struct Manifest {
    /// In the document's order, with those that are left out.
    pub drafts: Vec<ManifestDraft>,
    pub left_behind: Vec<Spot>,
    pub unfinished: Vec<Spot>,
}

#[derive(Debug, Serialize, TS)]
pub struct ManifestDraft {
    pub id: DraftId,
    pub path: String,
    pub left_out: Option<LeftOut>,
}

/// A place in a draft that the writer should know of before it goes.
#[derive(Debug, Serialize, TS)]
pub struct Spot {
    pub kind: SpotKind,
    pub draft: DraftId,
    pub path: String,
    /// Counted from 1.
    pub line: usize,
    pub from: Utf16,
    pub to: Utf16,
    /// How it begins.
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SpotKind {
    Suggestion,
    Placeholder,
    PrivateComment,
    HiddenText,
    /// An open one. It goes with tracked changes, and stays behind otherwise.
    MarginComment,
}

#[derive(Debug, Serialize, TS)]
pub struct Exported {
    pub file: String,
    /// The window has shown it beforehand.
    #[serde(skip)]
    pub manifest: Manifest,
    /// Whether each draft has a version that holds what went out.
    pub kept: bool,
    pub losses: Vec<Loss>,
}

#[derive(Debug, Default, Serialize, TS)]
pub struct ImportReport {
    /// The draft with the first suggestion, or else the first comment, or the new draft.
    pub draft: Option<DraftId>,
    /// The new ones.
    pub suggestions: Vec<SuggestionId>,
    /// The new ones. A window shows them in the margin instead.
    #[serde(skip)]
    pub comments: Vec<NewComment>,
    pub people: Vec<Contribution>,
    /// The drafts whose exported text is not known, so the writer's own later changes can pass for
    /// the editor's.
    pub as_it_stands: Vec<String>,
    pub unplaced: Vec<Unplaced>,
    pub losses: Vec<Loss>,
}

#[derive(Debug, Serialize)]
pub struct NewComment {
    pub draft: String,
    pub author: String,
    pub quote: String,
    pub text: String,
}

/// What is new from one person.
#[derive(Debug, Serialize, TS)]
pub struct Contribution {
    pub name: String,
    pub suggestions: usize,
    pub comments: usize,
}

/// A change that made no suggestion, or a `comment` on `old` that is in no margin.
#[derive(Debug, Serialize, TS)]
pub struct Unplaced {
    pub draft: String,
    pub author: String,
    pub why: UnplacedReason,
    pub old: String,
    pub new: String,
    pub comment: Option<String>,
}

/// For the first three, the wording is left in the margin.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum UnplacedReason {
    Rewritten,
    Pending,
    Locked,
    Rejected,
    /// It belongs to a draft that was not named, or that is gone.
    Elsewhere,
    /// The new draft is outside the workspace, which is what holds suggestions and comments.
    Outside,
}

impl From<Obstacle> for UnplacedReason {
    fn from(obstacle: Obstacle) -> Self {
        match obstacle {
            Obstacle::Rewritten => Self::Rewritten,
            Obstacle::Pending => Self::Pending,
            Obstacle::Locked => Self::Locked,
            Obstacle::Rejected => Self::Rejected,
        }
    }
}
