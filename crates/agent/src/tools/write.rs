//! Write: suggests a new draft, or a whole new text for an old one.

use schemars::JsonSchema;
use serde::Deserialize;

use super::marks;
use super::scope::Scope;
use super::tool::{Answer, Tool};

#[derive(Deserialize, JsonSchema)]
pub struct Write {
    /// A path in the folder, ending in .md, .txt or .tex
    file_path: String,
    /// The whole text
    content: String,
    /// Why, in a few words for the writer
    reason: Option<String>,
}

impl Tool for Write {
    const NAME: &str = "Write";
    const DESCRIPTION: &str =
        "Suggest a new draft, or replace all of an existing one. For anything less, use Edit.";
    const CHANGES: bool = true;

    fn run(self, scope: &Scope) -> Answer {
        let content = marks::strip(&self.content);
        scope.suggest(&self.file_path, self.reason, |path, source| {
            scope.workspace.write(path, &content, source)
        })
    }
}
