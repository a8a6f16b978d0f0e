//! Lays changes and comments on a draft, and keeps the account of what came of them.

use burnish_convert::Marks;
use burnish_draft::{Comment, Fate, Found};
use burnish_workspace::wire::DraftId;
use burnish_workspace::{DraftPath, Error, PlacedMarks, Workspace};

use super::Phrases;
use super::wire::{Contribution, ImportReport, NewComment, Unplaced, UnplacedReason};

impl ImportReport {
    /// The ranges of `marks` count in `sent`.
    pub(super) fn place(
        &mut self,
        workspace: &Workspace,
        id: DraftId,
        sent: &str,
        marks: Marks,
        phrases: &Phrases,
    ) -> Result<(), Error> {
        let (changes, comments) = signed(marks, phrases);
        if changes.is_empty() && comments.is_empty() {
            return Ok(());
        }
        let wording = |old: &str, new: &str| phrases.wording(old, new);
        let placed = workspace.findings.place_returned(id, sent, changes, comments, wording)?;
        self.count(workspace, id, sent, placed)
    }

    /// The same for a new draft, whose file `create` writes.
    pub(super) fn place_new(
        &mut self,
        workspace: &Workspace,
        (path, text): (&DraftPath, &str),
        marks: Marks,
        phrases: &Phrases,
        create: impl FnOnce() -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (changes, comments) = signed(marks, phrases);
        let wording = |old: &str, new: &str| phrases.wording(old, new);
        let (id, placed) =
            workspace.findings.place_imported((path, text), changes, comments, wording, create)?;
        self.draft = Some(id);
        self.count(workspace, id, text, placed)
    }

    fn count(
        &mut self,
        workspace: &Workspace,
        id: DraftId,
        sent: &str,
        placed: PlacedMarks,
    ) -> Result<(), Error> {
        let path = workspace.catalog.path(id)?;
        for (author, fate) in placed.changes {
            match fate {
                Fate::Known => {}
                Fate::Suggested(suggestion) => {
                    if self.suggestions.is_empty() {
                        self.draft = Some(id);
                    }
                    self.suggestions.push(suggestion);
                    self.person(author).suggestions += 1;
                }
                Fate::Unplaced { obstacle, old, new, .. } => {
                    let (draft, why) = (path.to_string(), obstacle.into());
                    self.draft.get_or_insert(id);
                    self.unplaced.push(Unplaced { draft, author, why, old, new, comment: None });
                }
            }
        }
        for Comment { author, range, text } in placed.comments {
            self.draft.get_or_insert(id);
            self.person(author.clone()).comments += 1;
            let (draft, quote) = (path.to_string(), sent[range].to_owned());
            self.comments.push(NewComment { draft, author, quote, text });
        }
        Ok(())
    }

    /// Lists marks that have no draft to go on.
    pub(super) fn list(
        &mut self,
        draft: &str,
        sent: &str,
        marks: Marks,
        why: UnplacedReason,
        phrases: &Phrases,
    ) {
        let (changes, comments) = signed(marks, phrases);
        let changes = changes.into_iter().map(|(author, it)| (author, it.range, it.new, None));
        let comments =
            comments.into_iter().map(|it| (it.author, it.range, String::new(), Some(it.text)));
        self.unplaced.extend(changes.chain(comments).map(|(author, range, new, comment)| {
            let old = sent.get(range).unwrap_or_default().to_owned();
            Unplaced { draft: draft.to_owned(), author, why, old, new, comment }
        }));
    }

    fn person(&mut self, name: String) -> &mut Contribution {
        match self.people.iter().rposition(|person| person.name == name) {
            Some(known) => &mut self.people[known],
            None => self.people.push_mut(Contribution { name, suggestions: 0, comments: 0 }),
        }
    }
}

/// Each with a name, though the file gave it none.
fn signed(
    Marks { changes, mut comments }: Marks,
    phrases: &Phrases,
) -> (Vec<(String, Found)>, Vec<Comment>) {
    let change = |(author, found): (Option<String>, _)| {
        (author.unwrap_or_else(|| phrases.untracked.clone()), found)
    };
    for comment in comments.iter_mut().filter(|comment| comment.author.is_empty()) {
        comment.author.clone_from(&phrases.unnamed);
    }
    (changes.into_iter().map(change).collect(), comments)
}
