//! A workspace's sessions: starts, resumes and stops their rounds, one at a time in each.

use std::sync::Arc;

use burnish_llm::{Client, Model};
use burnish_workspace::Workspace;

use crate::claims::{Claim, Claims};
use crate::context::Context;
use crate::notes::{self, Prompt, Since};
use crate::policy::Policy;
use crate::recorder::{Recorder, Sink};
use crate::run::Run;
use crate::store::{Opening, Round, Session, Store};
use crate::tools::{self, Tools};
use crate::transcript::{Body, Item, ItemView, Outcome, SessionEntry, SessionEvent, SessionId};
use crate::{Error, Mode, Tier, recovery, render, system_prompt, tokens};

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

#[derive(Clone)]
pub struct Sessions {
    workspace: Arc<Workspace>,
    store: Store,
    client: Client,
    sink: Sink,
    claims: Claims,
}

impl Sessions {
    pub fn new(
        workspace: Arc<Workspace>,
        client: Client,
        sink: impl Fn(SessionEvent) + Send + Sync + 'static,
    ) -> Self {
        let store = Store(workspace.database().clone());
        Self { workspace, store, client, sink: Arc::new(sink), claims: Claims::default() }
    }

    /// Closes the rounds that were running when Burnish last went down.
    pub fn recover(&self) -> Result<(), Error> {
        let silent: Sink = Arc::new(drop);
        for session in self.store.unfinished()? {
            recovery::settle(&self.workspace, &self.store, &silent, session)?;
        }
        Ok(())
    }

    pub fn list(&self) -> Result<Vec<SessionEntry>, Error> {
        self.store.sessions()
    }

    pub fn transcript(&self, session: SessionId) -> Result<Vec<ItemView>, Error> {
        let items = self.store.items(session, 1)?;
        if items.is_empty() {
            return Err(Error::NoSession { id: session.0 });
        }
        Ok(items.into_iter().map(render::view).collect())
    }

    /// A blank title leaves the old one.
    pub fn rename(&self, session: SessionId, title: &str) -> Result<(), Error> {
        if !title.trim().is_empty() {
            self.store.rename(session, title.trim())?;
        }
        self.announce_list()
    }

    /// Its suggestions stay, since they belong to their drafts.
    pub async fn delete(&self, session: SessionId) -> Result<(), Error> {
        self.claims.stop(|claimed| claimed == session).await;
        let _claim = self.claims.take(session)?;
        self.store.delete(session)?;
        self.announce_list()
    }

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
            Some(session) => (Session::Old(session), self.since_last_round(session)?),
            None => (self.new_session(&prompt), Since::default()),
        };
        let message = notes::opening(&prompt, &since, choice.model.context_tokens);
        let told = since.verdicts.iter().map(|made| (made.id, made.state)).collect();
        let Prompt { text, mode, selection, plan, .. } = prompt;
        let prompt = Body::Prompt { text, mode, selection: selection.map(|it| it.text), plan };
        let (round, item) =
            self.store.begin_round(Opening { session, mode, prompt, message, told })?;

        let claim = claim.map_or_else(|| self.claims.take(round.session), Ok)?;
        self.start(claim, round, Context::load(&self.store, round)?, choice, Some(item))?;
        Ok(round.session)
    }

    /// Continue or Retry: a new run, with a fresh turn limit, in the session's last round.
    pub fn resume(&self, session: SessionId, choice: Choice) -> Result<(), Error> {
        let claim = self.claims.take(session)?;
        let (round, outcome) = recovery::settle(&self.workspace, &self.store, &self.sink, session)?;
        let mut context = Context::load(&self.store, round)?;
        match outcome {
            Outcome::Completed | Outcome::Refused { .. } => return Err(Error::NothingToContinue),
            Outcome::Failed { .. } => {}
            Outcome::Stopped | Outcome::MaxTurns { .. } => {
                context.push(notes::go_on(choice.policy(round.mode).max_turns))?;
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

    fn new_session(&self, prompt: &Prompt) -> Session {
        let first_line = prompt.text.trim().lines().next().unwrap_or_default();
        let drafts: Vec<_> = self.workspace.drafts().into_iter().map(|draft| draft.path).collect();
        Session::New {
            title: tokens::shorten(first_line, TITLE_TOKENS),
            system: system_prompt::build(jiff::ZonedDateTime::now().date(), &drafts),
            tools: tools::specs(),
        }
    }

    fn since_last_round(&self, session: SessionId) -> Result<Since, Error> {
        let now = jiff::ZonedDateTime::now();
        let last_day = (self.list()?.into_iter().find(|entry| entry.id == session))
            .and_then(|entry| jiff::Timestamp::from_millisecond(entry.updated).ok())
            .map(|updated| updated.to_zoned_datetime(now.time_zone().clone()).date());
        let (_, outcome) = recovery::settle(&self.workspace, &self.store, &self.sink, session)?;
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
        let Self { workspace, client, .. } = self.clone();
        tokio::spawn(async move {
            let (client, model, cancel) = (&client, &choice.model, claim.cancel());
            let policy = choice.policy(round.mode);
            let tools = Tools::new(workspace, policy.permission, model, cancel);
            let run =
                Run { client, model, policy, context, tools, recorder: &mut recorder, cancel };
            let outcome = run.until_done().await;
            claim.release(|| recorder.end(outcome));
        });
        Ok(())
    }

    fn announce_list(&self) -> Result<(), Error> {
        (self.sink)(SessionEvent::Listed { sessions: self.list()? });
        Ok(())
    }
}
