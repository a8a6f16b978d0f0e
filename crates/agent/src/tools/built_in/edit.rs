//! Edit: suggests new words for a passage.

use schemars::JsonSchema;
use serde::Deserialize;

use super::copied_numbers;
use crate::context::page::{has_numbers, strip_numbers};
use crate::tools::{Answer, BlockingTool, Effect, Scope};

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

impl BlockingTool for Edit {
    const NAME: &str = "Edit";
    const DESCRIPTION: &str = "Suggest a change to a passage of a draft. To add text, quote the \
        words beside it and repeat them in new_string. Restyle quotation marks in a call of their own.";
    const EFFECT: Effect = Effect::Changes;

    fn run(self, scope: &Scope) -> Answer {
        let (mut old, mut new) = (self.old_string, self.new_string);
        let (bare_old, bare_new) =
            (strip_numbers(&old).into_owned(), strip_numbers(&new).into_owned());
        // An Edit that does nothing but number a paragraph means its number.
        let strips = bare_old != bare_new
            && copied_numbers::are_in(scope, &scope.resolve(&self.file_path)?, &[&old, &new]);
        let is_news = strips && !has_numbers(&old);
        if strips {
            (old, new) = (bare_old, bare_new);
        }
        let all = self.replace_all.unwrap_or(false);
        let answer = scope.suggest(&self.file_path, self.reason, |path, source| {
            scope.workspace.proposals.edit(path, &old, &new, all, source)
        });
        copied_numbers::report(answer, is_news)
    }
}
