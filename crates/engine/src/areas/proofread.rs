//! Runs the proofreader in the background, one draft at a time, and routes its dictionary.

use std::ops::ControlFlow;
use std::sync::Arc;

use burnish_draft::{Origin, SuggestionId};
use burnish_workspace::wire::DraftId;
use parking_lot::Mutex;
use tokio::sync::OwnedMutexGuard;
use tokio_util::sync::CancellationToken;

use super::Answered;
use crate::protocol::{Event, ProofreadEvent, ProofreadReply, ProofreadRequest};
use crate::settings::Settings;
use crate::{Engine, Problem};

#[derive(Default)]
pub(crate) struct Checks {
    latest: Mutex<CancellationToken>,
    running: Arc<tokio::sync::Mutex<()>>,
}

/// The right to run a check, until it is dropped.
struct Turn {
    stop: CancellationToken,
    _running: OwnedMutexGuard<()>,
}

impl Checks {
    /// Returns when the check has made its suggestions.
    pub(crate) async fn stop(&self) {
        self.latest.lock().cancel();
        drop(self.running.lock().await);
    }

    async fn take_over(&self) -> Turn {
        let stop = CancellationToken::new();
        std::mem::replace(&mut *self.latest.lock(), stop.clone()).cancel();
        Turn { stop, _running: self.running.clone().lock_owned().await }
    }
}

impl Engine {
    pub(super) async fn answer_proofread(
        &self,
        request: ProofreadRequest,
    ) -> Answered<ProofreadReply> {
        use ProofreadRequest as Asked;
        match request {
            Asked::Start { draft, chinese } => {
                self.workspace()?.catalog.path(draft)?;
                let turn = self.checks.take_over().await;
                tokio::spawn(self.clone().proofread_aloud(turn, draft, chinese));
            }
            Asked::Stop => self.checks.stop().await,
            Asked::Dictionary => {
                let dictionary = self.settings.off_thread(Settings::dictionary).await?;
                return Ok(Some(ProofreadReply::Dictionary(dictionary)));
            }
            Asked::Learn { word } => self.settings.off_thread(move |it| it.learn(&word)).await?,
            Asked::Forget { word } => self.settings.off_thread(move |it| it.forget(&word)).await?,
            Asked::SetVariety { variety } => {
                self.settings.off_thread(move |it| it.set_variety(variety)).await?
            }
        }
        Ok(None)
    }

    /// Checks a draft and returns its suggestions, which replace those left open by earlier checks.
    /// `chinese` is the language of their reasons. `progress` hears the bytes done and their total,
    /// at most once for each hundredth.
    pub async fn proofread(
        &self,
        draft: DraftId,
        chinese: bool,
        progress: impl FnMut(usize, usize) + Send + 'static,
    ) -> Result<Vec<SuggestionId>, Problem> {
        self.check(&self.checks.take_over().await, draft, chinese, progress).await
    }

    /// Tells its progress and its end as events.
    async fn proofread_aloud(self, turn: Turn, draft: DraftId, chinese: bool) {
        let sink = self.sink.clone();
        let progress = move |done, total| {
            sink(Event::Proofread(ProofreadEvent::Progress { draft, done, total }));
        };
        let made = self.check(&turn, draft, chinese, progress).await;
        (self.sink)(Event::Proofread(ProofreadEvent::Finished {
            draft,
            found: made.as_ref().map_or(0, Vec::len),
            stopped: turn.stop.is_cancelled(),
            problem: made.err(),
        }));
    }

    async fn check(
        &self,
        turn: &Turn,
        draft: DraftId,
        chinese: bool,
        mut progress: impl FnMut(usize, usize) + Send + 'static,
    ) -> Result<Vec<SuggestionId>, Problem> {
        let (workspace, stop) = (self.workspace()?, turn.stop.clone());
        self.blocking(move |engine| {
            let dictionary = engine.settings.dictionary()?;
            let path = workspace.catalog.path(draft)?;
            workspace.findings.withdraw_proofreading(&path)?;
            let text = workspace.texts.accepted(&path)?;
            let mut told = None;
            let step = |done: usize| {
                let hundredths = done * 100 / text.len().max(1);
                if told.replace(hundredths) != Some(hundredths) {
                    progress(done, text.len());
                }
                if stop.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            let found = burnish_proofread::check(&text, path.syntax(), &dictionary, chinese, step);
            // The draft may have been renamed meanwhile.
            let path = workspace.catalog.path(draft)?;
            Ok(workspace.findings.suggest(&path, Origin::Proofreader, &text, found)?)
        })
        .await
    }
}
