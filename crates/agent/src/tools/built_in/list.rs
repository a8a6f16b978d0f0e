//! List: the drafts, with their lengths.

use burnish_draft::count;
use burnish_workspace::DraftPath;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::context::tokens;
use crate::tools::{Answer, BlockingTool, Effect, Output, Scope};

#[derive(Deserialize, JsonSchema)]
pub struct List {
    /// A subfolder; leave out for all
    path: Option<String>,
}

impl BlockingTool for List {
    const NAME: &str = "List";
    const DESCRIPTION: &str = "List the drafts with their lengths.";
    const EFFECT: Effect = Effect::Reads;

    fn run(self, scope: &Scope) -> Answer {
        let target = self.path.unwrap_or_default();
        let drafts = scope.drafts_under(&target)?;
        let describe = |path: &DraftPath| match scope.workspace.texts.proposed(path) {
            Ok(text) => format!("{path}: {} words", count::words(&text, path.syntax())),
            Err(error) => error.to_string(),
        };
        let lines = drafts.iter().take_while(|_| !scope.cancel.is_cancelled()).map(describe);
        let text = match drafts.len() {
            0 => "There are no drafts there.".into(),
            total => tokens::list(lines, total, scope.room),
        };
        Ok(Output { text, target, ..Output::default() })
    }
}
