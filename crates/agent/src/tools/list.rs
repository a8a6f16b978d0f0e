//! List: the drafts, with their lengths.

use burnish_draft::count;
use schemars::JsonSchema;
use serde::Deserialize;

use super::scope::Scope;
use super::tool::{Answer, Output, Tool};
use crate::tokens;

#[derive(Deserialize, JsonSchema)]
pub struct List {
    /// A subfolder; leave out for all
    path: Option<String>,
}

impl Tool for List {
    const NAME: &str = "List";
    const DESCRIPTION: &str = "List the drafts with their lengths.";
    const CHANGES: bool = false;

    fn run(self, scope: &Scope) -> Answer {
        let target = self.path.unwrap_or_default();
        let drafts = scope.drafts_under(&target)?;
        let lines =
            drafts.iter().take_while(|_| !scope.crew.cancel.is_cancelled()).map(|path| match scope
                .workspace
                .texts
                .proposed(path)
            {
                Ok(text) => {
                    let words = count::words(&text, path.syntax());
                    format!("{path}: {words} words")
                }
                Err(error) => error.to_string(),
            });
        let text = match drafts.len() {
            0 => "There are no drafts there.".into(),
            total => tokens::list(lines, total, scope.room),
        };
        Ok(Output { text, target, ..Output::default() })
    }
}
