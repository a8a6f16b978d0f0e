//! How many words a draft has, and would have with its suggestions accepted.

use burnish_draft::prose::Syntax;
use burnish_draft::{Rope, Utf16, count};

use crate::draft::Draft;
use crate::wire::{Counts, DraftEvent, DraftId};
use crate::{DraftPath, Error, Workspace};

/// A copy of a draft's text, so that typing does not wait while a novel is counted.
pub(crate) struct Uncounted {
    text: Rope,
    /// None if nothing is pending.
    proposed: Option<String>,
    syntax: Syntax,
}

impl Uncounted {
    pub(crate) fn of(Draft { document, path, .. }: &Draft) -> Self {
        let proposed = document.pending().next().map(|_| document.proposed());
        Self { text: document.text().clone(), proposed, syntax: path.syntax() }
    }

    pub(crate) fn count(self) -> Counts {
        let words = count::words(&String::from(self.text), self.syntax);
        let proposed = self.proposed.map(|text| count::words(&text, self.syntax));
        Counts { words, words_if_accepted: proposed.unwrap_or(words) }
    }
}

impl Workspace {
    pub fn counts(&self, path: &DraftPath) -> Result<Counts, Error> {
        Ok(self.peek(self.id(path)?, Uncounted::of)?.count())
    }

    /// The words in a range of the page.
    pub fn count_range(&self, id: DraftId, from: Utf16, to: Utf16) -> Result<usize, Error> {
        let (text, syntax) = self.peek(id, |Draft { document, path, .. }| {
            let range = document.anchor(from, to)?.range();
            Ok::<_, Error>((String::from(document.text().byte_slice(range)), path.syntax()))
        })??;
        Ok(count::words(&text, syntax))
    }

    pub(crate) fn announce_counts(&self, draft: DraftId) {
        let copy = self.slot(draft).lock().draft.as_ref().map(Uncounted::of);
        if let Some(Counts { words, words_if_accepted }) = copy.map(Uncounted::count) {
            (self.sink)(DraftEvent::Counted { draft, words, words_if_accepted });
        }
    }
}
