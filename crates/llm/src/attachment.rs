//! An image or a PDF that goes with a prompt.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Attachment {
    pub name: String,
    /// Base64.
    pub data: String,
}

impl Attachment {
    /// A guess, until the provider has counted.
    pub fn tokens(&self) -> usize {
        1_600
    }
}
