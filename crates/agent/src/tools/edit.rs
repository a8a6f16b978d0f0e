//! Edit: suggests new words for a passage.

use schemars::JsonSchema;
use serde::Deserialize;

use super::marks;
use super::scope::Scope;
use super::tool::{Answer, Tool};

#[derive(Deserialize, JsonSchema)]
pub struct Edit {
    /// The draft's path in the folder
    file_path: String,
    /// Words copied from the draft, enough to match in one place only
    old_string: String,
    /// The words to put in their place
    new_string: String,
    /// Why, in a few words for the writer
    reason: Option<String>,
    /// Change every match
    replace_all: Option<bool>,
}

impl Tool for Edit {
    const NAME: &str = "Edit";
    const DESCRIPTION: &str = "Suggest a change to a passage of a draft. To add text, quote the \
        words beside it and repeat them in new_string. Restyle quotation marks in a call of their own.";
    const CHANGES: bool = true;

    fn run(self, scope: &Scope) -> Answer {
        let (old, new) = (marks::strip(&self.old_string), marks::strip(&self.new_string));
        scope.suggest(&self.file_path, self.reason, |path, source| {
            scope.workspace.edit(path, &old, &new, self.replace_all.unwrap_or(false), source)
        })
    }
}
