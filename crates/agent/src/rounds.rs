//! Starts, resumes and stops rounds, one at a time in each session.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use burnish_llm::Model;
use futures_util::FutureExt;

use crate::brief::Part;
use crate::claims::Claim;
use crate::compact::Why;
use crate::context::Context;
use crate::crew::Crew;
use crate::policy::Policy;
use crate::prompt::Prompt;
use crate::recorder::Recorder;
use crate::run::{Halt, Run};
use crate::store::{Pass, Round};
use crate::transcript::{Body, Outcome, SessionId};
use crate::{Error, Failure, Sessions, Tier, notes, style};

/// The model that the writer picked for a run.
pub struct Choice {
    pub tier: Tier,
    pub model: Model,
    /// The model that explores.
    pub light: Model,
    /// In place of the policy's own limit.
    pub max_turns: Option<u32>,
}

impl Sessions {
    /// Stores the prompt and starts its round in the background, in a new session if none is named.
    pub fn ask(
        &self,
        session: Option<SessionId>,
        prompt: &Prompt,
        choice: Choice,
    ) -> Result<SessionId, Error> {
        if prompt.text.trim().is_empty() {
            return Err(Error::EmptyPrompt);
        }
        let claim = session.map(|session| self.claims.take(session)).transpose()?;
        let opening = self.opening(session, prompt, &choice.model)?;
        let (round, item) = self.store.begin_round(&opening)?;
        let claim = claim.map_or_else(|| self.claims.take(round.session), Ok)?;

        let mut run = self.run(&claim, round, choice)?;
        run.context.set_style(&opening.style)?;
        self.announce_list()?;
        run.recorder.announce(item);
        let titles = prompt
            .plan
            .iter()
            .map(|step| if step.title.is_empty() { &*step.detail } else { &*step.title });
        run.crew
            .revise_brief(&run.recorder, &[(Part::Plan, titles.collect::<Vec<_>>().join(" → "))])?;
        if let Some(pass) = &opening.pass {
            run.recorder.add(Body::Pass { sections: pass.left.len() as u32 })?;
        }
        let first_only = prompt.manuscript.as_ref().is_some_and(|it| it.first_only);
        start(claim, run, opening.pass, if first_only { 1 } else { usize::MAX });
        Ok(round.session)
    }

    /// Continue or Retry: a new run, with fresh limits, in the session's last round or in the one
    /// named. Only a pass can go on after a later round, since it adds nothing to the context.
    pub fn resume(
        &self,
        session: SessionId,
        round: Option<u32>,
        choice: Choice,
    ) -> Result<(), Error> {
        let claim = self.claims.take(session)?;
        let last = self.store.last_round(session)?.0.number;
        let (round, outcome) = self.settle(session, round)?;
        let (mut run, mut pass) = (self.run(&claim, round, choice)?, self.store.pass(round)?);
        if pass.is_some() {
            run.context = run.context.aside();
        } else if round.number != last {
            return Err(Error::NothingToContinue);
        }
        run.context.set_style(&style::load(&self.workspace)?.text)?;
        let turns = run.policy.max_turns;
        match (&outcome, &mut pass) {
            (Outcome::Completed | Outcome::Refused { .. }, _) => {
                return Err(Error::NothingToContinue);
            }
            (_, Some(pass)) => self.fund(&run, pass, &outcome)?,
            (Outcome::Failed { .. }, None) => {}
            (Outcome::Stuck, None) => run.context.push(notes::try_another_way(turns))?,
            (Outcome::Stopped | Outcome::MaxTurns { .. } | Outcome::MaxBudget { .. }, None) => {
                run.context.push(notes::go_on(turns))?;
            }
        }
        self.store.reopen_round(round)?;
        self.announce_list()?;
        start(claim, run, pass, usize::MAX);
        Ok(())
    }

    /// Summarises the conversation now. It is no round, and Stop ends it.
    pub async fn compact(&self, session: SessionId, choice: Choice) -> Result<(), Failure> {
        let claim = self.claims.take(session)?;
        let (round, _) = self.settle(session, None)?;
        match self.run(&claim, round, choice)?.compact(Why::Asked).await {
            Ok(()) | Err(Halt::Stopped) => Ok(()),
            Err(Halt::Failed(failure)) => Err(failure),
        }
    }

    pub fn stop(&self, session: SessionId) {
        self.claims.cancel(session);
    }

    /// Returns once every round has ended.
    pub async fn stop_all(&self) {
        self.claims.stop(|_| true).await;
    }

    /// For a round that cannot be continued. A fence that outlives it binds no other round.
    pub(crate) fn release_fences(&self, round: Round) {
        let left = self.store.pass(round).ok().flatten().into_iter().flat_map(|pass| pass.left);
        let fences: Vec<_> = left.map(|section| section.fence).chain(round.fence).collect();
        self.workspace.notes.release_fences(&fences).ok();
    }

    fn run(&self, claim: &Claim, round: Round, choice: Choice) -> Result<Run, Error> {
        let Choice { tier, model, light, max_turns } = choice;
        let policy = Policy::new(round.mode, tier, round.fence);
        let (sessions, cancel) = (self.clone(), claim.cancel().clone());
        Ok(Run {
            crew: Arc::new(Crew { sessions, round, light, cancel, spent: 0.0.into() }),
            model,
            policy: Policy { max_turns: max_turns.unwrap_or(policy.max_turns), ..policy },
            context: Context::load(&self.store, round)?,
            recorder: Recorder::new(&self.store, &self.sink, round)?,
        })
    }

    /// A pass keeps one budget however often it is stopped. Going on once that is spent allows
    /// the estimate for what is left, or an ordinary round's budget if that is more.
    fn fund(&self, run: &Run, pass: &mut Pass, outcome: &Outcome) -> Result<(), Error> {
        let round = run.crew.round;
        let spent = self.costs(round.session)?.of_round(round.number);
        *run.crew.spent.lock() = spent;
        if !pass.left.is_empty()
            && (pass.budget.is_none() || matches!(outcome, Outcome::MaxBudget { .. }))
        {
            pass.budget = self
                .estimate_rest(&run.model, &pass.left)?
                .usd
                .map(|usd| spent + usd.max(run.policy.budget));
            self.store.set_budget(round, pass.budget)?;
        }
        Ok(())
    }
}

/// Carries a round through in the background: as one run, or as at most `most` sections.
fn start(claim: Claim, mut run: Run, pass: Option<Pass>, most: usize) {
    tokio::spawn(async move {
        let work = async {
            match &pass {
                Some(pass) => run.each_section(pass, most).await,
                None => run.until_done().await,
            }
        };
        // Even a bug must not leave the window waiting for an ending.
        let outcome = AssertUnwindSafe(work).catch_unwind().await;
        let outcome = outcome.unwrap_or(Outcome::Failed { problem: Error::BrokeDown.into() });

        if !outcome.can_go_on() {
            run.crew.sessions.release_fences(run.crew.round);
        }
        claim.release(|| run.recorder.end(outcome));
    });
}
