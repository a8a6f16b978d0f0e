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
        let (mut old, mut new) = (self.old_string, self.new_string);
        let (bare_old, bare_new) =
            (marks::strip(&old).into_owned(), marks::strip(&new).into_owned());
        // An Edit that does nothing but number a paragraph means its number.
        let strips = bare_old != bare_new
            && marks::are_copied(scope, &scope.resolve(&self.file_path)?, &[&old, &new]);
        let is_news = strips && !marks::are_in(&old);
        if strips {
            (old, new) = (bare_old, bare_new);
        }
        let answer = scope.suggest(&self.file_path, self.reason, |path, source| {
            scope.workspace.proposals.edit(
                path,
                &old,
                &new,
                self.replace_all.unwrap_or(false),
                source,
            )
        });
        marks::told(answer, is_news)
    }
}
