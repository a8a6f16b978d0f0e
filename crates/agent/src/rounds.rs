//! Starts, resumes and stops rounds, one at a time in each session.

use burnish_llm::Model;

use crate::claims::Claim;
use crate::context::Context;
use crate::notes::{self, Prompt, Since};
use crate::policy::Policy;
use crate::recorder::Recorder;
use crate::run::Run;
use crate::store::{Opening, Round, Session};
use crate::tools::{self, Tools};
use crate::transcript::{Body, Item, Outcome, SessionId};
use crate::{Error, Mode, Sessions, Tier, system_prompt, tokens};

const TITLE_TOKENS: usize = 30;

/// The model that the writer picked for a run.
pub struct Choice {
    pub tier: Tier,
    pub model: Model,
    /// In place of the policy's own limit.
    pub max_turns: Option<u32>,
}

impl Choice {
    fn policy(&self, mode: Mode) -> Policy {
        let policy = Policy::new(mode, self.tier);
        Policy { max_turns: self.max_turns.unwrap_or(policy.max_turns), ..policy }
    }
}

impl Sessions {
    /// Stores the prompt and starts its round in the background, in a new session if none is named.
    pub fn ask(
        &self,
        session: Option<SessionId>,
        prompt: Prompt,
        choice: Choice,
    ) -> Result<SessionId, Error> {
        if prompt.text.trim().is_empty() {
            return Err(Error::EmptyPrompt);
        }
        let claim = session.map(|session| self.claims.take(session)).transpose()?;
        let (session, since) = match session {
            Some(session) => (Session::Old(session), self.leave_last_round(session)?),
            None => (self.new_session(&prompt), Since::default()),
        };
        let message = notes::opening(&prompt, &since, choice.model.context_tokens);
        let told = since.verdicts.iter().map(|made| (made.id, made.state)).collect();
        let Prompt { text, mode, selection, plan, .. } = prompt;
        let fenced = selection.as_ref().filter(|_| mode == Mode::Edit);
        let fence = fenced.map(|it| self.workspace.fence(it.draft, it.from, it.to)).transpose()?;
        let selection = selection.map(|it| it.passage.text);
        let prompt = Body::Prompt { text, mode, selection, plan };
        let (round, item) =
            self.store.begin_round(Opening { session, mode, fence, prompt, message, told })?;

        let claim = claim.map_or_else(|| self.claims.take(round.session), Ok)?;
        self.start(claim, round, Context::load(&self.store, round)?, choice, Some(item))?;
        Ok(round.session)
    }

    /// Continue or Retry: a new run, with fresh limits, in the session's last round.
    pub fn resume(&self, session: SessionId, choice: Choice) -> Result<(), Error> {
        let claim = self.claims.take(session)?;
        let (round, outcome) = self.settle(session)?;
        let mut context = Context::load(&self.store, round)?;
        let turns = choice.policy(round.mode).max_turns;
        match outcome {
            Outcome::Completed | Outcome::Refused { .. } => return Err(Error::NothingToContinue),
            Outcome::Failed { .. } => {}
            Outcome::Stuck => context.push(notes::try_another_way(turns))?,
            Outcome::Stopped | Outcome::MaxTurns { .. } | Outcome::MaxBudget { .. } => {
                context.push(notes::go_on(turns))?;
            }
        }
        self.store.reopen_round(round)?;
        self.start(claim, round, context, choice, None)
    }

    pub fn stop(&self, session: SessionId) {
        self.claims.cancel(session);
    }

    /// Returns once every round has ended.
    pub async fn stop_all(&self) {
        self.claims.stop(|_| true).await;
    }

    /// For a round that cannot be continued. A fence that outlives it binds no other round.
    pub(crate) fn release_fence(&self, round: Round) {
        if let Some(fence) = round.fence {
            self.workspace.release_fence(fence).ok();
        }
    }

    fn new_session(&self, prompt: &Prompt) -> Session {
        let first_line = prompt.text.trim().lines().next().unwrap_or_default();
        let drafts: Vec<_> = self.workspace.drafts().into_iter().map(|draft| draft.path).collect();
        Session::New {
            title: tokens::shorten(first_line, TITLE_TOKENS),
            system: system_prompt::build(jiff::ZonedDateTime::now().date(), &drafts),
            tools: tools::specs(),
        }
    }

    /// Closes the session's last round for good, and gives what has happened since.
    fn leave_last_round(&self, session: SessionId) -> Result<Since, Error> {
        let now = jiff::ZonedDateTime::now();
        let last_day = (self.list()?.into_iter().find(|entry| entry.id == session))
            .and_then(|entry| jiff::Timestamp::from_millisecond(entry.updated).ok())
            .map(|updated| updated.to_zoned_datetime(now.time_zone().clone()).date());
        let (round, outcome) = self.settle(session)?;
        self.release_fence(round);
        Ok(Since {
            outcome: Some(outcome),
            new_date: (last_day != Some(now.date())).then(|| now.date()),
            verdicts: notes::unheard(
                self.workspace.made_in(session.0)?,
                &self.store.told(session)?,
            ),
        })
    }

    fn start(
        &self,
        claim: Claim,
        round: Round,
        context: Context,
        choice: Choice,
        prompt: Option<Item>,
    ) -> Result<(), Error> {
        let mut recorder = Recorder::new(&self.store, &self.sink, round)?;
        self.announce_list()?;
        if let Some(prompt) = prompt {
            recorder.announce(prompt);
        }
        let sessions = self.clone();
        tokio::spawn(async move {
            let (client, model, cancel) = (&sessions.client, &choice.model, claim.cancel());
            let policy = choice.policy(round.mode);
            let tools = Tools {
                workspace: sessions.workspace.clone(),
                permission: policy.permission,
                fence: round.fence,
                room: tokens::share(model.context_tokens),
                cancel: cancel.clone(),
            };
            let run =
                Run { client, model, policy, context, tools, recorder: &mut recorder, cancel };
            let outcome = run.until_done().await;
            if matches!(outcome, Outcome::Completed | Outcome::Refused { .. }) {
                sessions.release_fence(round);
            }
            claim.release(|| recorder.end(outcome));
        });
        Ok(())
    }
}
