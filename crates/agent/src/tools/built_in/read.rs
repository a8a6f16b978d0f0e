//! Read: a page of a draft, with its paragraphs numbered.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::context::page;
use crate::tools::{Answer, BlockingTool, Effect, Output, Scope};

#[derive(Deserialize, JsonSchema)]
pub struct Read {
    /// The draft's path in the folder
    file_path: String,
    /// First line, from 1
    offset: Option<usize>,
    /// Most lines to read
    limit: Option<usize>,
    /// First character of that line, from 1
    column: Option<usize>,
}

impl BlockingTool for Read {
    const NAME: &str = "Read";
    const DESCRIPTION: &str = "Read a draft or a .bib file. [¶3] marks the third paragraph and is \
        not part of the text. A long draft comes in pages.";
    const EFFECT: Effect = Effect::Reads;

    fn run(self, scope: &Scope) -> Answer {
        let path = scope.resolve(&self.file_path)?;
        let start = (self.offset.unwrap_or(1).max(1), self.column.unwrap_or(1).max(1));
        let limit = self.limit.filter(|&limit| limit > 0).unwrap_or(usize::MAX);
        let text = scope.workspace.texts.proposed(&path).map_err(|error| scope.explain(&error))?;
        let lines = text.lines().count();
        if start.0 > lines.max(1) {
            return Err(format!("{path} has only {lines} lines.\nLeave out offset to read it."));
        }
        let notes = scope.workspace.notes.quoted(&path).map_err(|error| scope.explain(&error))?;
        let text = page::framed(&path, &text, notes, start, limit, scope.room);
        Ok(Output { text, target: path.to_string(), ..Output::default() })
    }
}
