//! Requests about rich text, on its way to the clipboard or from it.

use burnish_convert::{Destination, Pasted, Rich};
use burnish_workspace::wire::DraftId;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Selection;

#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum PublishRequest {
    /// The accepted text of the selection, or of the whole draft.
    Copy { draft: DraftId, selection: Option<Selection>, destination: Destination },
    /// Saves the images that `html` embeds beside the draft. The page inserts the text.
    Paste { draft: DraftId, html: String },
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum PublishReply {
    Copy(Rich),
    Paste(Pasted),
}
