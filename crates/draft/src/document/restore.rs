//! Rebuilds a document from what was stored of it.

use super::{Document, Refusal, check};
use crate::Suggestion;
use crate::anchor::{Change, Side};
use crate::prose::Replacement;

/// One thing that was stored after a document's text was.
pub enum Record {
    Change(Vec<Replacement>),
    /// As it stood when it was last reported in an `Applied`. Later changes only moved it, so
    /// typing need not store every anchor again.
    Suggestion(Box<Suggestion>),
}

impl Document {
    /// Replays `records`, oldest first.
    pub fn restore(&mut self, records: impl IntoIterator<Item = Record>) -> Result<(), Refusal> {
        for record in records {
            match record {
                Record::Change(pieces) => {
                    check(&self.text, &pieces)?;
                    let change = Change::new(pieces);
                    change.apply(&mut self.text);
                    for Suggestion { anchor, .. } in &mut self.suggestions {
                        *anchor = anchor.map(&change, Side::Before, Side::Before);
                    }
                }
                Record::Suggestion(suggestion) => {
                    let anchor = suggestion.anchor;
                    let fits = match suggestion.cut {
                        None => anchor.reads(&self.text, suggestion.standing()),
                        Some(_) => self.text.get_byte_slice(anchor.range()).is_some(),
                    };
                    if !fits {
                        return Err(Refusal::Stale(suggestion.id));
                    }
                    self.suggestions.push(*suggestion);
                }
            }
        }
        self.suggestions.sort_by_key(|suggestion| suggestion.anchor);
        Ok(())
    }
}
