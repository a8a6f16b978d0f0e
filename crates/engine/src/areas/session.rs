//! Routes requests about sessions and their rounds.

use burnish_agent::scenes::Scenes;
use burnish_agent::transcript::SessionId;
use burnish_agent::{Choice, Prompt, Tier};

use super::LAST_SESSION;
use crate::engine::Opened;
use crate::protocol::{Ask, Reply, Selection, SessionReply, SessionRequest};
use crate::{Engine, Problem};

impl Engine {
    pub(crate) async fn handle_session(&self, request: SessionRequest) -> Result<Reply, Problem> {
        let Opened { workspace, sessions } = self.opened()?;
        match request {
            SessionRequest::Ask(ask) => {
                return Ok(Reply::Session(SessionReply::Ask(self.ask(ask).await?)));
            }
            SessionRequest::Open { session } => {
                let items = self.blocking(move |_| {
                    let items = sessions.transcript(session)?;
                    workspace.remember(LAST_SESSION, Some(session.0)).ok();
                    Ok(items)
                });
                return Ok(Reply::Session(SessionReply::Open(items.await?)));
            }
            SessionRequest::Costs { session } => {
                let costs = self.blocking(move |_| Ok(sessions.costs(session)?)).await?;
                return Ok(Reply::Session(SessionReply::Costs(costs)));
            }
            SessionRequest::Scenes { session, round } => {
                let scenes = self.blocking(move |engine| engine.scenes(session, round)).await?;
                return Ok(Reply::Session(SessionReply::Scenes(scenes)));
            }
            SessionRequest::Rewind { session, round } => {
                self.blocking(move |_| Ok(sessions.rewind(session, round)?)).await?;
            }
            SessionRequest::Resume { session, tier } => {
                self.blocking(move |engine| {
                    Ok(sessions.resume(session, engine.choice(tier, None)?)?)
                })
                .await?;
            }
            SessionRequest::Stop { session } => sessions.stop(session),
            SessionRequest::Rename { session, title } => {
                self.blocking(move |_| Ok(sessions.rename(session, &title)?)).await?;
            }
            SessionRequest::Delete { session } => sessions.delete(session).await?,
        }
        Ok(Reply::Done)
    }

    /// Starts a round, which goes on in the background until an ending is emitted.
    pub async fn ask(&self, ask: Ask) -> Result<SessionId, Problem> {
        let Opened { workspace, sessions } = self.opened()?;
        self.blocking(move |engine| {
            let selection = ask.draft.zip(ask.selection).map(|(draft, Selection { from, to })| {
                let passage = workspace.selected(draft, from, to);
                passage.map(|passage| burnish_agent::Selection { draft, from, to, passage })
            });
            let prompt = Prompt {
                text: ask.prompt,
                mode: ask.mode,
                draft: ask.draft.map(|draft| workspace.path(draft)).transpose()?,
                selection: selection.transpose()?,
                plan: ask.plan,
            };
            let session =
                sessions.ask(ask.session, prompt, engine.choice(ask.tier, ask.max_turns)?)?;
            workspace.remember(LAST_SESSION, Some(session.0)).ok();
            Ok(session)
        })
        .await
    }

    pub fn stop(&self, session: SessionId) -> Result<(), Problem> {
        self.opened()?.sessions.stop(session);
        Ok(())
    }

    pub fn scenes(&self, session: SessionId, round: u32) -> Result<Scenes, Problem> {
        Ok(self.opened()?.sessions.scenes(session, round)?)
    }

    fn choice(&self, tier: Tier, max_turns: Option<u32>) -> Result<Choice, Problem> {
        Ok(Choice { tier, model: self.settings.model(&self.client, tier)?, max_turns })
    }
}
