//! Routes requests about sessions and their rounds.

use burnish_agent::jobs::{self, Job};
use burnish_agent::scenes::Scenes;
use burnish_agent::transcript::SessionId;
use burnish_agent::{Choice, Prompt, Tier};
use burnish_workspace::Error::Unwritable;
use tokio::runtime::Handle;

use super::LAST_SESSION;
use crate::engine::Opened;
use crate::protocol::{Ask, Jobs, Reply, Selection, SessionReply, SessionRequest};
use crate::{Engine, Problem};

impl Engine {
    pub(crate) async fn handle_session(&self, request: SessionRequest) -> Result<Reply, Problem> {
        let reply = self.blocking(move |engine| engine.answer_session(request)).await?;
        Ok(reply.map_or(Reply::Done, Reply::Session))
    }

    fn answer_session(&self, request: SessionRequest) -> Result<Option<SessionReply>, Problem> {
        use {SessionReply as Answer, SessionRequest as Asked};
        let Opened { workspace, sessions } = self.opened()?;
        let answer = match request {
            Asked::Ask(ask) => Answer::Ask(self.start_round(ask)?),
            Asked::Open { session } => {
                let items = sessions.transcript(session)?;
                workspace.remember(LAST_SESSION, Some(session.0)).ok();
                Answer::Open(items)
            }
            Asked::Costs { session } => Answer::Costs(sessions.costs(session)?),
            Asked::Scenes { session, round } => Answer::Scenes(sessions.scenes(session, round)?),
            Asked::Brief { session, draft } => Answer::Brief(sessions.brief(session, draft)?),
            Asked::SetBrief { session, draft, text } => {
                Answer::SetBrief(sessions.set_brief(session, draft, &text)?)
            }
            Asked::Jobs => {
                let folder = self.settings.jobs_folder();
                Answer::Jobs(Jobs {
                    jobs: jobs::all(&folder)?,
                    folder: folder.display().to_string(),
                })
            }
            Asked::Estimate { manuscript, tier } => {
                Answer::Estimate(sessions.estimate(&manuscript, &self.choice(tier, None)?.model)?)
            }
            Asked::Resume { session, tier } => {
                return done(sessions.resume(session, self.choice(tier, None)?));
            }
            Asked::Stop { session } => return done(self.stop(session)),
            Asked::Compact { session, tier } => {
                return done(
                    Handle::current().block_on(sessions.compact(session, self.choice(tier, None)?)),
                );
            }
            Asked::Rewind { session, round } => return done(sessions.rewind(session, round)),
            Asked::Rename { session, title } => return done(sessions.rename(session, &title)),
            Asked::Delete { session } => {
                return done(Handle::current().block_on(sessions.delete(session)));
            }
            Asked::Export { session, path, chinese } => {
                let written = std::fs::write(&path, sessions.export(session, chinese)?);
                return done(
                    written.map_err(|error| Unwritable { path, detail: error.to_string() }),
                );
            }
        };
        Ok(Some(answer))
    }

    /// Starts a round, which goes on in the background until an ending is emitted.
    pub async fn ask(&self, ask: Ask) -> Result<SessionId, Problem> {
        self.blocking(move |engine| engine.start_round(ask)).await
    }

    fn start_round(&self, ask: Ask) -> Result<SessionId, Problem> {
        let Opened { workspace, sessions } = self.opened()?;
        let job = jobs::called(&ask.prompt, &self.settings.jobs_folder())?;
        let selection = ask.selection.filter(|_| job.as_ref().is_none_or(Job::takes_selection));
        let prompt = Prompt {
            job,
            text: ask.prompt,
            mode: ask.mode,
            draft: ask.draft,
            selection: selection.map(|Selection { from, to }| (from, to)),
            plan: ask.plan,
            attachments: ask.attachments,
            manuscript: ask.manuscript,
        };
        let choice = self.choice(ask.tier, ask.max_turns)?;
        choice.model.check(&prompt.attachments)?;
        let session = sessions.ask(ask.session, &prompt, choice)?;
        workspace.remember(LAST_SESSION, Some(session.0)).ok();
        Ok(session)
    }

    pub fn stop(&self, session: SessionId) -> Result<(), Problem> {
        self.opened()?.sessions.stop(session);
        Ok(())
    }

    pub fn scenes(&self, session: SessionId, round: u32) -> Result<Scenes, Problem> {
        Ok(self.opened()?.sessions.scenes(session, round)?)
    }

    fn choice(&self, tier: Tier, max_turns: Option<u32>) -> Result<Choice, Problem> {
        let model = self.settings.model(&self.client, tier)?;
        // Heavy explores for itself if Light is not set up, or would take the drafts to a provider
        // that the writer did not ask.
        let light = (tier == Tier::Heavy).then(|| self.settings.model(&self.client, Tier::Light));
        let light = light.and_then(Result::ok).filter(|light| light.base_url == model.base_url);
        let light = light.unwrap_or_else(|| model.clone());
        Ok(Choice { tier, model, light, max_turns })
    }
}

fn done(result: Result<(), impl Into<Problem>>) -> Result<Option<SessionReply>, Problem> {
    result.map(|()| None).map_err(Into::into)
}
