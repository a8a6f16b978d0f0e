//! What a returned file is compared with, and what comes of it.

use burnish_draft::prose::{Replacement, Syntax};

use crate::{Loss, Marks, Picture};

/// A draft that went out, and what has become of it since.
#[derive(Debug, Clone)]
pub struct Sent {
    /// Its path in the workspace.
    pub name: String,
    pub syntax: Syntax,
    /// The text as it was exported or, if that is not known, as it stands.
    pub text: String,
    /// The text as it stands. What the writer has accepted since is not offered again.
    pub now: String,
    /// The hunks of each pending suggestion, then of each rejected one. Ranges count in `now`.
    /// These are not offered again either.
    pub suggestions: Vec<Vec<Replacement>>,
    /// The author and the text of each comment that it has, resolved ones too.
    pub comments: Vec<(String, String)>,
    /// Where new pictures go, from the draft's folder.
    pub picture_folder: String,
}

#[derive(Debug, Clone)]
pub struct Returned {
    /// For each draft. Ranges count in `Sent::text`.
    pub marks: Vec<Marks>,
    /// For each draft, the pictures that its suggestions show, by their path from its folder.
    pub pictures: Vec<Vec<(String, Picture)>>,
    pub losses: Vec<Loss>,
}
