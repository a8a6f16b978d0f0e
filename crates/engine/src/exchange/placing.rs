//! Lays changes and comments on a draft, and keeps the account of what came of them.

use burnish_convert::{Comment, Marks};
use burnish_draft::Fate;
use burnish_workspace::wire::DraftId;
use burnish_workspace::{Error, Remark, Workspace};

use super::Words;
use super::wire::{Brought, Contribution, NewComment, Unplaced, Why};

impl Brought {
    /// The ranges of `marks` count in `sent`.
    pub(super) fn place(
        &mut self,
        workspace: &Workspace,
        id: DraftId,
        sent: &str,
        Marks { changes, comments }: Marks,
        words: &Words,
    ) -> Result<(), Error> {
        if changes.is_empty() && comments.is_empty() {
            return Ok(());
        }
        let changes = changes.into_iter().map(|(author, found)| (name(author, words), found));
        let remarks = comments.into_iter().map(|comment| remark(comment, words));
        let wording = |old: &str, new: &str| words.wording(old, new);
        let placed =
            workspace.place_returned(id, sent, changes.collect(), remarks.collect(), wording)?;
        let path = workspace.path(id)?;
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
        for Remark { author, range, text } in placed.comments {
            self.draft.get_or_insert(id);
            self.person(author.clone()).comments += 1;
            let (draft, quote) = (path.to_string(), sent[range].to_owned());
            self.comments.push(NewComment { draft, author, quote, text });
        }
        Ok(())
    }

    /// Lists marks that have no draft to go on.
    pub(super) fn list(&mut self, draft: &str, sent: &str, marks: Marks, why: Why, words: &Words) {
        let changes = marks.changes.into_iter();
        let changes = changes.map(|(author, it)| (name(author, words), it.range, it.new, None));
        let comments = marks.comments.into_iter().map(|comment| remark(comment, words));
        let comments = comments.map(|it| (it.author, it.range, String::new(), Some(it.text)));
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

fn remark(Comment { author, range, text }: Comment, words: &Words) -> Remark {
    Remark { author: if author.is_empty() { words.unnamed.clone() } else { author }, range, text }
}

fn name(author: Option<String>, words: &Words) -> String {
    author.unwrap_or_else(|| words.untracked.clone())
}
