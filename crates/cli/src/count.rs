//! `count`.

use burnish_engine::workspace::Workspace;
use burnish_engine::workspace::wire::Counts;

use crate::console::{Console, PLAIN, QUIET, Text, counted};
use crate::failure::{Failure, Status};
use crate::json;

pub fn run(workspace: &Workspace, file: &str, console: &mut Console) -> Result<Status, Failure> {
    let path = workspace.catalog.resolve(file)?;
    let Counts { words, words_if_accepted } = workspace.texts.counts(&path)?;
    if console.wants_json {
        console.json(&json::Count { draft: path.as_str(), words, words_if_accepted });
    } else {
        let mut text = Text::new(PLAIN, &counted(words, "word"));
        if words_if_accepted != words {
            text.push(QUIET, &format!(", or {words_if_accepted} with every suggestion accepted"));
        }
        console.print(text.end_line());
    }
    Ok(Status::Done)
}
