//! Brief: keeps the session's thesis, audience, voice and decisions current.

use schemars::JsonSchema;
use serde::Deserialize;

use super::scope::Scope;
use super::tool::{Answer, Output, Tool};
use crate::brief::{self, Part};
use crate::tokens;

#[derive(Deserialize, JsonSchema)]
pub struct Brief {
    /// What the piece argues
    thesis: Option<String>,
    /// Who it is for
    audience: Option<String>,
    /// How it should sound
    voice: Option<String>,
    /// One more standing decision
    decision: Option<String>,
}

impl Tool for Brief {
    const NAME: &str = "Brief";
    const DESCRIPTION: &str = "When the writer settles one of these, record it in a line. The brief outlasts the conversation.";
    const CHANGES: bool = true;
    const LEAD_ONLY: bool = true;

    fn run(self, scope: &Scope) -> Answer {
        let parts = [
            (Part::Thesis, self.thesis),
            (Part::Audience, self.audience),
            (Part::Voice, self.voice),
            (Part::Decision, self.decision),
        ];
        let parts: Vec<_> =
            parts.into_iter().filter_map(|(part, value)| Some((part, value?))).collect();
        if parts.iter().all(|(_, value)| value.trim().is_empty()) {
            return Err("Nothing was given. Give a thesis, audience, voice or decision.".into());
        }
        let failed = |error| format!("Failed: {error}.");
        let before = scope.crew.brief().map_err(failed)?;
        let longest = tokens::estimate(&before).max(scope.room / 3);
        if tokens::estimate(&brief::with_all(&before, &parts)) > longest {
            return Err("The brief has no room for that. Say it in fewer words, or ask the writer to prune it.".into());
        }

        scope.crew.revise_brief(&scope.recorder, &parts).map_err(failed)?;
        Ok(Output { text: "Done: the brief is up to date.".into(), ..Output::default() })
    }
}
