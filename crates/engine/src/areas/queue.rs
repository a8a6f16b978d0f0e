//! Routes requests about the queue, and sends each of its prompts in its turn.

use burnish_agent::transcript::SessionId;

use crate::engine::Opened;
use crate::protocol::{QueueRequest, Reply};
use crate::{Engine, Problem};

impl Engine {
    pub(super) fn answer_queue(&self, request: QueueRequest) -> Result<Reply, Problem> {
        let opened = self.opened()?;
        let Opened { queue, sessions, .. } = &opened;
        match request {
            QueueRequest::Add { session, ask, quote } => {
                let id = queue.add(session, ask, quote, sessions.rounds.is_working(session));
                tokio::spawn(self.clone().send_in_turn(opened, session, id));
            }
            QueueRequest::Edit { id, prompt, editing } => queue.edit(id, prompt, editing),
            QueueRequest::ClearSelection { id } => queue.clear_selection(id),
            QueueRequest::Release { id, tier } => queue.release(id, tier),
            QueueRequest::Remove { id } => queue.remove(id),
        }
        Ok(Reply::Done)
    }

    async fn send_in_turn(
        self,
        Opened { queue, sessions, .. }: Opened,
        session: SessionId,
        id: u32,
    ) {
        while let Some(ask) = queue.turn(id, || sessions.rounds.is_working(session)).await {
            match self.ask(ask).await {
                Ok(_) => queue.remove(id),
                Err(problem) => queue.refuse(id, problem),
            }
        }
    }
}
