//! Comment: a note in the margin, for feedback without rewriting.

use burnish_workspace::EditError;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::context::page::strip_numbers;
use crate::tools::{Answer, BlockingTool, Effect, Output, Scope};

const OUTSIDE: &str = "This quotes words outside the passage that you were given, so no note was made. \
    Comment only within that passage. If something else needs saying, say it in your reply.";

#[derive(Deserialize, JsonSchema)]
pub struct Comment {
    /// The draft's path in the folder
    file_path: String,
    /// Words copied from the draft, enough to match in one place only
    quote: String,
    /// The note, in a sentence or two
    text: String,
}

impl BlockingTool for Comment {
    const NAME: &str = "Comment";
    const DESCRIPTION: &str =
        "Put a note in the margin beside a passage: feedback or a query, with no rewriting.";
    const EFFECT: Effect = Effect::Changes;

    fn run(self, scope: &Scope) -> Answer {
        let (path, note) = (scope.resolve(&self.file_path)?, self.text.trim());
        if note.is_empty() {
            return Err("The text of the note is empty.".into());
        }
        let (quote, source) = (strip_numbers(&self.quote), scope.source(note)?);
        let made = scope.workspace.notes.comment(&path, &quote, note, &source);
        made.map_err(|error| match error {
            EditError::Fenced => OUTSIDE.into(),
            error => scope.explain_edit(&error),
        })?;
        let text = "Done: the note is in the margin.".into();
        Ok(Output { text, target: path.to_string(), detail: note.into(), ..Output::default() })
    }
}
