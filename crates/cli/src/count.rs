//! `count`.

use burnish_engine::workspace::Workspace;
use burnish_engine::workspace::wire::Counts;
use serde_json::json;

use crate::console::{Console, PLAIN, QUIET, Text, counted};
use crate::failure::{Result, Status};

pub fn run(workspace: &Workspace, file: &str, console: &mut Console) -> Result<Status> {
    let path = workspace.catalog.resolve(file)?;
    let Counts { words, words_if_accepted } = workspace.texts.counts(&path)?;
    let mut text = Text::new(PLAIN, &counted(words, "word"));
    if words_if_accepted != words {
        text.push(QUIET, &format!(", or {words_if_accepted} with every suggestion accepted"));
    }
    let json =
        json!({ "draft": path.as_str(), "words": words, "words_if_accepted": words_if_accepted });
    console.report(text.end_line(), json);
    Ok(Status::Done)
}
