//! Search: where some words occur, with their surroundings.

use std::ops::Range;

use burnish_draft::search::Query;
use burnish_workspace::DraftPath;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::context::tokens;
use crate::tools::{Answer, BlockingTool, Effect, Output, Scope};

const MOST_HITS: usize = 100;
/// About a dozen English words, or thirty Chinese characters, on each side of a hit.
const SURROUNDING_BYTES: usize = 90;

#[derive(Deserialize, JsonSchema)]
pub struct Search {
    /// Plain words, not a pattern
    query: String,
    /// A draft or a subfolder; leave out for all
    path: Option<String>,
}

impl BlockingTool for Search {
    const NAME: &str = "Search";
    const DESCRIPTION: &str = "Find a word or phrase in the drafts, whatever its letter case.";
    const EFFECT: Effect = Effect::Reads;

    fn run(self, scope: &Scope) -> Answer {
        if self.query.trim().is_empty() {
            return Err("The query is empty. Give the words to look for.".into());
        }
        let query = Query::of(self.query.trim());
        let (mut hits, mut total, mut unread) = (Vec::new(), 0, Vec::new());
        for path in scope.drafts_under(self.path.as_deref().unwrap_or_default())? {
            if scope.cancel.is_cancelled() {
                return Err("Not finished: the writer stopped the round.".into());
            }
            match scope.workspace.texts.proposed(&path) {
                Ok(text) => {
                    let found = query.places(&text);
                    total += found.len();
                    hits.extend(describe(&path, &text, found).take(MOST_HITS - hits.len()));
                }
                Err(error) => unread.push(error.to_string()),
            }
        }

        let mut text = match total {
            0 => "No matches. Try fewer or other words.".into(),
            _ => {
                let list = tokens::list(hits.into_iter(), total, scope.room * 4 / 5);
                format!("Matches: {total}\n{list}")
            }
        };
        if !unread.is_empty() {
            let list = tokens::list(unread.iter().cloned(), unread.len(), scope.room / 10);
            text.push_str(&format!("\nNot searched:\n{list}"));
        }
        Ok(Output { text, target: self.query, ..Output::default() })
    }
}

fn describe(path: &DraftPath, text: &str, hits: Vec<Range<usize>>) -> impl Iterator<Item = String> {
    let (mut line, mut counted) = (1, 0);
    hits.into_iter().map(move |hit| {
        line += text[counted..hit.start].matches('\n').count();
        counted = hit.start;
        let from = text.floor_char_boundary(hit.start.saturating_sub(SURROUNDING_BYTES));
        let to = text.ceil_char_boundary(hit.end + SURROUNDING_BYTES);
        let lines: Vec<_> = text[from..to].lines().filter(|line| !line.trim().is_empty()).collect();
        format!("{path}, line {line}: …{}…", lines.join(" "))
    })
}
