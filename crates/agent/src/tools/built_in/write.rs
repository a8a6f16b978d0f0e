//! Write: suggests a new draft, or a whole new text for an old one.

use schemars::JsonSchema;
use serde::Deserialize;

use super::copied_numbers;
use crate::context::page::strip_numbers;
use crate::tools::{Answer, BlockingTool, Effect, Scope};

#[derive(Deserialize, JsonSchema)]
pub struct Write {
    /// A path in the folder, ending in .md, .txt or .tex
    file_path: String,
    /// The whole text
    content: String,
    /// Why, in a few words for the writer
    reason: Option<String>,
}

impl BlockingTool for Write {
    const NAME: &str = "Write";
    const DESCRIPTION: &str =
        "Suggest a new draft, or replace all of an existing one. For anything less, use Edit.";
    const EFFECT: Effect = Effect::Changes;

    fn run(self, scope: &Scope) -> Answer {
        let strips =
            copied_numbers::are_in(scope, &scope.resolve(&self.file_path)?, &[&self.content]);
        let content =
            if strips { strip_numbers(&self.content) } else { self.content.as_str().into() };
        let answer = scope.suggest(&self.file_path, self.reason, |path, source| {
            scope.workspace.proposals.write(path, &content, source)
        });
        copied_numbers::report(answer, strips)
    }
}
