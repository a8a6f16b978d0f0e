//! Takes back a round in every draft that it touched.

use burnish_draft::{Origin, Source};

use crate::wire::{DraftId, Undone};
use crate::{EditError, Error, Workspace};

impl Workspace {
    /// The drafts in which suggestions of a round were accepted, and how many in each.
    pub fn accepted_from(&self, session: u32, round: u32) -> Result<Vec<(DraftId, usize)>, Error> {
        let sql = "SELECT draft, count(*) FROM suggestions WHERE session = ? AND state = 'accepted'
                   AND body ->> '$.origin.round' = ? AND body ->> '$.origin.type' = 'tool'
                   GROUP BY draft";
        let rows = self.database.rows::<(u32, u32)>(sql, [session, round])?;
        Ok(rows.into_iter().map(|(id, count)| (DraftId(id), count as usize)).collect())
    }

    /// Suggests the inverse of what was accepted from a round, so later work stays.
    pub fn undo_round(&self, session: u32, round: u32) -> Result<Undone, Error> {
        self.check_writing()?;
        let source =
            Source { origin: Origin::Undo { session, round }, reason: String::new(), fence: None };
        let mut undone = Undone::default();
        for (id, accepted) in self.accepted_from(session, round)? {
            let made = self.with_draft(id, |draft| {
                draft.check_exists()?;
                let (pieces, skipped) = draft.document.inverse_of(session, round);
                let (document, proposed) = (draft.document.clone(), draft.document.proposed());
                let plan = self.plan(&draft.path, document, &proposed, pieces, &source)?;
                Ok((self.adopt(draft, plan)?.ids.len(), skipped))
            });
            let (proposed, skipped) = match made {
                Ok(made) => made,
                Err(EditError::Workspace(error @ Error::Storage { .. })) => return Err(error),
                // A draft that is gone or unreadable does not hold up the others.
                Err(_) => (0, accepted),
            };
            undone.proposed += proposed;
            undone.skipped += skipped;
        }
        Ok(undone)
    }

    /// Rejects the open suggestions of the rounds from `first_round` on, and cuts all of theirs
    /// loose from the session, so that a reworded prompt may offer them again. Their comments go too.
    pub fn rewind(&self, session: u32, first_round: u32) -> Result<(), Error> {
        self.check_writing()?;
        let sql = "SELECT draft FROM suggestions
                   WHERE session = ?1 AND body ->> '$.origin.round' >= ?2
                   UNION SELECT draft FROM notes
                   WHERE body ->> '$.origin.session' = ?1 AND body ->> '$.origin.round' >= ?2";
        for (id,) in self.database.rows(sql, [session, first_round])? {
            let id = DraftId(id);
            let slot = self.slot(id);
            let mut slot = slot.lock();
            // A file that cannot be read is no reason to keep the round.
            _ = self.current(id, &mut slot);
            let draft = self.in_memory(id, &mut slot)?;
            let mut document = draft.document.clone();
            let applied = document.rewind(session, first_round);
            self.commit(draft, document, applied)?;
        }
        let sql = "UPDATE versions SET cause = json_set(cause, '$.type', 'round', '$.round', 0)
                   WHERE cause ->> '$.session' = ? AND cause ->> '$.round' >= ?";
        self.database.with(|db| db.execute(sql, [session, first_round]))?;
        // Merged ones are kept only for the record, and no draft reads them in.
        let sql =
            "UPDATE suggestions SET body = json_set(body, '$.origin', json_object('type', 'rewound'))
             WHERE session = ? AND body ->> '$.origin.round' >= ?";
        Ok(self.database.with(|db| db.execute(sql, [session, first_round])).map(drop)?)
    }
}
