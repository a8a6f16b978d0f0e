//! A whole-manuscript pass: one instruction, carried out in each section by a run of its own.

mod estimate;
mod plan;
mod split;

use burnish_draft::NoteId;
use burnish_llm::Message;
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
}

impl Run {
    /// Works through at most `most` of the sections that are left. A section that fails or runs
    /// out of money stays to be done, and no other is begun after it.
    pub(crate) async fn each_section(&self, pass: &Pass, most: usize) -> Outcome {
        let policy = Policy { budget: pass.budget.unwrap_or(f64::INFINITY), ..self.policy };
        let halted = Mutex::new(None);
        let work = async |section| {
            if halted.lock().is_none() {
                let done = self.section(section, &pass.instruction, policy).await;
                if let Some(outcome) =
                    done.unwrap_or_else(|error| Some(Outcome::Failed { problem: error.into() }))
                {
                    halted.lock().get_or_insert(outcome);
                }
            }
        };
        stream::iter(pass.left.iter().take(most))
            .for_each_concurrent(AT_ONCE, |section| work(section))
            .await;
        let rest = if pass.left.len() > most { Outcome::Stopped } else { Outcome::Completed };
        halted.into_inner().unwrap_or(rest)
    }

    /// Gives the outcome that ends the whole pass, if this section came to one.
    async fn section(
        &self,
        section: &Section,
        instruction: &str,
        policy: Policy,
    ) -> Result<Option<Outcome>, Error> {
        let sessions = &self.crew.sessions;
        let (workspace, fence) = (sessions.workspace.clone(), section.fence);
        let (path, passage) = blocking(move || workspace.fenced(fence)).await?;
        let mut run = Run {
            crew: self.crew.clone(),
            model: self.model.clone(),
            policy: Policy { permission: Permission::Suggest { fence: Some(fence) }, ..policy },
            context: self.context.aside(),
            recorder: self.recorder.aside(Role::Section),
        };
        let note = notes::tagged(&format!(
            "You have one section of {}, from line {}; others have the rest. Nothing outside it can \
             be changed. Its current text follows, so do not Read it.\n{}",
            notes::quote(path.as_str()),
            passage.line,
            passage.proposed,
        ));
        run.context.push(Message::user(format!("{note}\n\n{instruction}")))?;
        let is_deleted = passage.proposed.trim().is_empty();
        let ending = if is_deleted { Outcome::Completed } else { run.until_done().await };
        if matches!(ending, Outcome::Stopped | Outcome::MaxBudget { .. } | Outcome::Failed { .. }) {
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
        blocking(move || workspace.release_fences(&[fence])).await.map(|()| None)
    }
}

async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, burnish_workspace::Error> + Send + 'static,
) -> Result<T, Error> {
    let done = tokio::task::spawn_blocking(work).await;
    Ok(done.map_err(|error| Error::SessionStorage { detail: error.to_string() })??)
}
