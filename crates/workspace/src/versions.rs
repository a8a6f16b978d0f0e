//! Stores a draft's versions, most as the changes from the one before.

use burnish_draft::prose::{self, Syntax};
use burnish_draft::{Document, Rope, count};
use rusqlite::{OptionalExtension, params};

use crate::journal::{change_from_json, from_json, to_json, to_pieces};
use crate::wire::{Cause, DraftId, Version, VersionId};
use crate::{Database, Error};

/// A whole text is stored again after this many versions, or when the changes since the last
/// outweigh one. So reading any version is about twice the work of reading a file, at most.
const LONGEST_CHAIN: u32 = 1_000;

/// One draft's versions.
pub(crate) struct Versions<'a> {
    pub database: &'a Database,
    pub draft: DraftId,
}

impl Versions<'_> {
    /// Newest first.
    pub(crate) fn list(&self) -> Result<Vec<Version>, Error> {
        let sql = "SELECT id, time, cause, words FROM versions WHERE draft = ? ORDER BY id DESC";
        let rows: Vec<(u32, i64, String, u32)> = self.database.rows(sql, [self.draft.0])?;
        let version = |(id, time, cause, words): (u32, i64, String, u32)| {
            Ok(Version {
                id: VersionId(id),
                time,
                cause: from_json(&cause)?,
                words: words as usize,
            })
        };
        rows.into_iter().map(version).collect()
    }

    pub(crate) fn latest(&self) -> Result<Option<(VersionId, Rope)>, Error> {
        let sql = "SELECT coalesce(max(id), 0) FROM versions WHERE draft = ?";
        let id = VersionId(
            self.database.with(|db| db.query_row(sql, [self.draft.0], |row| row.get(0)))?,
        );
        Ok(self.text(id)?.map(|text| (id, text)))
    }

    pub(crate) fn text(&self, id: VersionId) -> Result<Option<Rope>, Error> {
        let sql = "SELECT body FROM versions WHERE draft = ?1 AND id <= ?2
                   AND id >= (SELECT base FROM versions WHERE draft = ?1 AND id = ?2) ORDER BY id";
        let bodies: Vec<(String,)> = self.database.rows(sql, [self.draft.0, id.0])?;
        let Some(((whole,), changes)) = bodies.split_first() else { return Ok(None) };
        let changes = changes.iter().map(|(json,)| change_from_json(json));
        let mut document = Document::new(whole);
        document.restore(changes.collect::<Result<Vec<_>, _>>()?).map_err(Error::storage)?;
        Ok(Some(document.text().clone()))
    }

    /// Adds `text` after the `latest` version.
    pub(crate) fn add(
        &self,
        latest: Option<&(VersionId, Rope)>,
        text: &str,
        cause: Cause,
        words: usize,
    ) -> Result<VersionId, Error> {
        let id = latest.map_or(1, |(id, _)| id.0 + 1);
        let chained = latest.map(|latest| self.chained(latest, text)).transpose()?.flatten();
        let (base, body) = chained.as_ref().map_or((id, text), |(base, changes)| (*base, changes));
        let (time, cause) = (jiff::Timestamp::now().as_millisecond(), to_json(&cause)?);
        let values = params![self.draft.0, id, time, cause, words as u32, base, body];
        let sql = "INSERT INTO versions VALUES (?, ?, ?, ?, ?, ?, ?)";
        self.database.with(|db| db.execute(sql, values))?;
        Ok(VersionId(id))
    }

    /// Adds the bytes of a file that is not UTF-8, which read as `text`.
    pub(crate) fn add_original(
        &self,
        bytes: &[u8],
        text: &str,
        syntax: Syntax,
    ) -> Result<VersionId, Error> {
        let words = count::words(text, syntax);
        let id = self.add(self.latest()?.as_ref(), text, Cause::Original, words)?;
        let values = params![self.draft.0, id.0, bytes];
        self.database.with(|db| db.execute("INSERT INTO originals VALUES (?, ?, ?)", values))?;
        Ok(id)
    }

    /// None for a version that its text says everything about.
    pub(crate) fn original(&self, id: VersionId) -> Result<Option<Vec<u8>>, Error> {
        let sql = "SELECT bytes FROM originals WHERE draft = ? AND version = ?";
        Ok(self.database.rows(sql, [self.draft.0, id.0])?.pop().map(|(bytes,)| bytes))
    }

    pub(crate) fn cause(&self, id: VersionId) -> Result<Cause, Error> {
        let sql = "SELECT cause FROM versions WHERE draft = ? AND id = ?";
        let values = [self.draft.0, id.0];
        from_json(
            &self.database.with(|db| db.query_row(sql, values, |row| row.get::<_, String>(0)))?,
        )
    }

    pub(crate) fn relabel(&self, id: VersionId, cause: Cause) -> Result<(), Error> {
        let sql = "UPDATE versions SET cause = ?3 WHERE draft = ?1 AND id = ?2 AND cause != ?3";
        let values = params![self.draft.0, id.0, to_json(&cause)?];
        Ok(self.database.with(|db| db.execute(sql, values)).map(drop)?)
    }

    /// The base and the changes that lead on to `text`. None if it is time for a whole text.
    fn chained(
        &self,
        (latest, old): &(VersionId, Rope),
        text: &str,
    ) -> Result<Option<(u32, String)>, Error> {
        let sql = "SELECT base, (SELECT total(octet_length(body)) FROM versions
                   WHERE draft = ?1 AND id > latest.base)
                   FROM versions AS latest WHERE draft = ?1 AND id = ?2 AND id - base < ?3";
        let values = [self.draft.0, latest.0, LONGEST_CHAIN];
        let chain =
            self.database.with(|db| db.query_row(sql, values, |row| <(u32, f64)>::try_from(row)));
        let Some((base, weight)) = chain.optional()? else { return Ok(None) };
        let changes = to_json(&to_pieces(&prose::difference(&String::from(old), text)))?;
        Ok((weight as usize + changes.len() < text.len()).then_some((base, changes)))
    }
}
