//! A whole-manuscript pass: one instruction, carried out in each section by a run of its own.

mod estimate;
mod plan;
mod split;

use burnish_draft::{NoteBody, NoteId};
use burnish_llm::Message;
use burnish_workspace::{DraftPath, QuotedNote, Selected};
use futures_util::{StreamExt, stream};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::estimate::Estimate;
use crate::policy::{Permission, Policy};
use crate::recorder::Role;
use crate::run::Run;
use crate::store::Pass;
use crate::transcript::{Body, Outcome};
use crate::{Error, notes};

const AT_ONCE: usize = 4;

/// What a pass goes through.
#[derive(Debug, Clone, Deserialize, TS)]
pub struct Manuscript {
    /// A draft or a folder; empty for the whole workspace.
    pub path: String,
    /// Stops after the first section, so that the writer can judge it before going on.
    pub first_only: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Section {
    pub number: u32,
    pub fence: NoteId,
    pub title: String,
    pub tokens: usize,
    /// A run has been at it, and did not finish.
    #[serde(default)]
    pub begun: bool,
}

impl Run {
    /// Works through at most `most` of the sections that are left. One that is not finished stays
    /// to be done, and the pass ends as the worst of them did.
    pub(crate) async fn each_section(&self, pass: &Pass, most: usize) -> Outcome {
        let policy = Policy { budget: pass.budget.unwrap_or(f64::INFINITY), ..self.policy };
        let worst = &Mutex::new(None);
        let sections = stream::iter(pass.left.iter().take(most));
        let work = sections.for_each_concurrent(AT_ONCE, |section| async move {
            let is_halted = || worst.lock().as_ref().is_some_and(halts);
            if is_halted() {
                return;
            }
            let unfinished = self.section(section, &pass.instruction, policy).await;
            let unfinished =
                unfinished.unwrap_or_else(|error| Some(Outcome::Failed { problem: error.into() }));
            if unfinished.is_some() && !is_halted() {
                *worst.lock() = unfinished;
            }
        });
        work.await;
        let rest = if pass.left.len() > most { Outcome::Stopped } else { Outcome::Completed };
        worst.lock().take().unwrap_or(rest)
    }

    /// Gives how it ended, if it is still to be done.
    async fn section(
        &self,
        section: &Section,
        instruction: &str,
        policy: Policy,
    ) -> Result<Option<Outcome>, Error> {
        let sessions = &self.crew.sessions;
        let (workspace, fence) = (sessions.workspace.clone(), section.fence);
        let (path, passage) = blocking(move || workspace.notes.fenced(fence)).await?;
        let mut run = Run {
            crew: self.crew.clone(),
            model: self.model.clone(),
            policy: Policy { permission: Permission::Suggest { fence: Some(fence) }, ..policy },
            context: self.context.aside(),
            recorder: self.recorder.aside(Role::Section),
        };
        let ending = match passage.filter(|passage| !passage.proposed.trim().is_empty()) {
            Some(passage) => {
                let mut comments = Vec::new();
                if section.begun {
                    let (workspace, path) = (sessions.workspace.clone(), path.clone());
                    comments = blocking(move || workspace.notes.quoted(&path)).await?;
                }
                sessions.store.begin_section(self.crew.round, section.number)?;
                let note = introduce(&path, &passage, &comments);
                run.context.push(Message::user(format!("{note}\n\n{instruction}")))?;
                run.until_done().await
            }
            None => Outcome::Completed,
        };
        if ending.can_go_on() {
            return Ok(Some(ending));
        }

        let (number, title, text) =
            (section.number, section.title.clone(), run.context.last_words());
        let item = run.recorder.new_item(Body::Section {
            number,
            draft: path.to_string(),
            title,
            text,
            ending,
        });
        sessions.store.finish_section(self.crew.round, number, &item)?;
        run.recorder.announce(item);
        let workspace = sessions.workspace.clone();
        blocking(move || workspace.notes.release_fences(&[fence])).await.map(|()| None)
    }
}

fn introduce(path: &DraftPath, passage: &Selected, noted: &[QuotedNote]) -> String {
    let begun = if passage.text == passage.proposed {
        ""
    } else {
        " It shows suggestions already made, perhaps for this very request: do not repeat them."
    };
    let lines = passage.line..passage.line + passage.proposed.lines().count();
    let comments = noted.iter().filter_map(|QuotedNote { line, quote, body }| match body {
        NoteBody::Comment { text, .. } if lines.contains(line) => Some(format!(
            "\nA comment that is already on {}, and needs no repeating: {}",
            notes::quote(quote),
            notes::quote(text)
        )),
        _ => None,
    });
    let comments: String = comments.collect();
    notes::tagged(&format!(
        "You have one section of {}, from line {}; others have the rest. Nothing outside it can \
         be changed.{comments}\nIts current text follows, so do not Read it.{begun}\n{}",
        notes::quote(path.as_str()),
        passage.line,
        passage.proposed,
    ))
}

/// Whether a section that ended so keeps the others from beginning.
fn halts(outcome: &Outcome) -> bool {
    !matches!(outcome, Outcome::Stuck | Outcome::MaxTurns { .. })
}

async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, burnish_workspace::Error> + Send + 'static,
) -> Result<T, Error> {
    let done = tokio::task::spawn_blocking(work).await;
    Ok(done.map_err(|_| Error::BrokeDown)??)
}
