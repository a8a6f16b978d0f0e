//! Whole-manuscript passes, and the sections that each has left to do.

use burnish_draft::NoteId;
use rusqlite::{Connection, Row, params};

use super::records::{AsJson, json};
use super::{Round, Store, items};
use crate::error::Error;
use crate::transcript::Item;

pub struct Pass {
    pub instruction: String,
    /// In US dollars for the whole round; none where the price is not known.
    pub budget: Option<f64>,
    pub left: Vec<Section>,
}

pub struct Section {
    pub number: u32,
    pub fence: NoteId,
    pub title: String,
    pub tokens: usize,
    /// A run has been at it, and did not finish.
    pub begun: bool,
}

impl Store {
    pub fn pass(&self, round: Round) -> Result<Option<Pass>, Error> {
        let (clause, key) = ("WHERE session = ? AND round = ?", [round.session.0, round.number]);
        let in_order = format!("{clause} ORDER BY number");
        let left = self.0.readable_rows("sections", &in_order, key, |row| json(row, "section"))?;
        let read = |row: &Row| Ok((row.get("instruction")?, row.get("budget")?));
        let pass = self.0.readable_rows("passes", clause, key, read)?.pop();
        Ok(pass.map(|(instruction, budget)| Pass { instruction, budget, left }))
    }

    pub fn set_budget(&self, round: Round, budget: Option<f64>) -> Result<(), Error> {
        let sql = "UPDATE passes SET budget = ? WHERE session = ? AND round = ?";
        self.execute(sql, params![budget, round.session.0, round.number]).map(drop)
    }

    /// So that a run that takes it up again knows to look for what the first one left.
    pub fn begin_section(&self, round: Round, number: u32) -> Result<(), Error> {
        let sql = "UPDATE sections SET section = json_set(section, '$.begun', json('true'))
                   WHERE session = ? AND round = ? AND number = ?";
        self.execute(sql, [round.session.0, round.number, number]).map(drop)
    }

    /// In one step, so that after a crash a section is either still to do or in the transcript.
    pub fn finish_section(&self, round: Round, number: u32, item: &Item) -> Result<(), Error> {
        self.write(|db| {
            let sql = "DELETE FROM sections WHERE session = ? AND round = ? AND number = ?";
            db.execute(sql, [round.session.0, round.number, number])?;
            items::put(db, round.session, item)
        })
    }
}

pub(super) fn add(db: &Connection, round: Round, pass: &Pass) -> rusqlite::Result<()> {
    let (session, round) = (round.session.0, round.number);
    let values = params![session, round, pass.instruction, pass.budget];
    db.execute("INSERT INTO passes VALUES (?, ?, ?, ?)", values)?;
    let mut insert = db.prepare("INSERT INTO sections VALUES (?, ?, ?, ?)")?;
    for section in &pass.left {
        insert.execute(params![session, round, section.number, AsJson(section)])?;
    }
    Ok(())
}
