//! What a returned file is compared with, and what comes of it.

use burnish_draft::Picture;
use burnish_draft::prose::{Replacement, Syntax};

use crate::{Loss, Marks};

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
    /// The hunks of each pending suggestion, which is not offered again. Ranges count in `now`.
    pub pending: Vec<Vec<Replacement>>,
    /// The same for each of Burnish's own that the writer has rejected.
    pub rejected: Vec<Vec<Replacement>>,
    /// The author and the text of each comment by the writer or Burnish, resolved ones too.
    pub comments: Vec<(String, String)>,
    /// The same for each that is open, whoever made it.
    pub margin: Vec<(String, String)>,
    /// Where new pictures go, from the draft's folder.
    pub picture_folder: String,
}

impl Sent {
    /// With nothing on it, and no change since.
    pub fn unchanged(name: String, syntax: Syntax, text: String, picture_folder: String) -> Self {
        let (now, (pending, rejected, comments, margin)) = (text.clone(), Default::default());
        Self { name, syntax, text, now, pending, rejected, comments, margin, picture_folder }
    }
}

#[derive(Debug, Clone)]
pub struct Returned {
    /// For each draft. Ranges count in `Sent::text`.
    pub marks: Vec<Marks>,
    /// For each draft, the pictures that its suggestions show, by their path from its folder.
    pub pictures: Vec<Vec<(String, Picture)>>,
    pub losses: Vec<Loss>,
}
