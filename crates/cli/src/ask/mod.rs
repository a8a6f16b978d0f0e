//! `ask`: runs one round and shows it as it goes.

mod for_people;
mod for_programs;
mod request;

use burnish_engine::Engine;
use burnish_engine::agent::transcript::{
    Body, Item, Outcome, SessionEntry, SessionEvent, SessionId,
};
use burnish_engine::draft::{Origin, SuggestionId};
use burnish_engine::workspace::{Listed, Workspace};
use tokio::signal::ctrl_c;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::sync::oneshot;

use crate::arguments::AskOptions;
use crate::console::Console;
use crate::failure::{Code, Failure, Status};
use crate::review;

/// Who is speaking in the item that streams.
#[derive(Clone, Copy)]
enum Voice {
    Thinking,
    Reply,
}

/// A round that is over.
struct Ending {
    session: SessionId,
    round: u32,
    turns: u32,
    outcome: Outcome,
    /// The suggestions that it left for the writer.
    made: Vec<Listed>,
    /// How many were waiting in the whole folder.
    waiting: usize,
    accepted: Vec<SuggestionId>,
}

pub async fn run(
    engine: &Engine,
    options: AskOptions,
    sessions: &[SessionEntry],
    events: UnboundedReceiver<SessionEvent>,
    console: &mut Console,
) -> Result<Status, Failure> {
    let workspace = engine.workspace()?;
    let accept = options.accept;
    let ask = request::build(&workspace, options, sessions)?;
    let (started, session) = oneshot::channel();
    tokio::spawn(stop_on_interrupt(engine.clone(), session));
    started.send(engine.ask(ask).await?).ok();

    let mut ending = follow(events, console).await?;
    let mut status = match &ending.outcome {
        Outcome::Completed => Status::Done,
        Outcome::Stopped => Status::Interrupted,
        Outcome::MaxTurns { .. } | Outcome::Refused { .. } => Status::Unfinished,
        Outcome::Failed { problem } => {
            console.warn(&problem.to_string());
            Status::Failed
        }
    };
    // The ending is shown even if this fails, since the round itself is over and stored.
    if let Err(failure) = ending.settle(&workspace, accept) {
        console.fail(&failure);
        status = Status::Failed;
    }
    if console.wants_json {
        for_programs::ending(&ending, console);
    } else {
        for_people::ending(&ending, console);
    }
    Ok(status)
}

/// Ctrl-C stops the round, which then ends like any other. A second one does not wait for that.
async fn stop_on_interrupt(engine: Engine, session: oneshot::Receiver<SessionId>) {
    if ctrl_c().await.is_err() {
        return;
    }
    tokio::spawn(async move { session.await.map(|session| engine.stop(session)) });
    if ctrl_c().await.is_ok() {
        std::process::exit(Status::Interrupted as i32);
    }
}

async fn follow(
    mut events: UnboundedReceiver<SessionEvent>,
    console: &mut Console,
) -> Result<Ending, Failure> {
    let mut page = for_people::Page::default();
    let mut voice = Voice::Reply;
    while let Some(event) = events.recv().await {
        if let SessionEvent::ItemStarted { item, .. } = &event {
            let thinking = matches!(item.item.body, Body::Thinking { .. });
            voice = if thinking { Voice::Thinking } else { Voice::Reply };
        }
        if console.wants_json {
            for_programs::event(&event, voice, console);
        } else {
            console.print(&page.event(&event, voice));
        }
        if let SessionEvent::ItemFinished { session, item } = event
            && let Item { body: Body::Ending(outcome), round, turn: turns, .. } = item.item
        {
            let (made, accepted) = (Vec::new(), Vec::new());
            return Ok(Ending { session, round, turns, outcome, made, waiting: 0, accepted });
        }
    }
    Err(Failure::new(Code::Other, "the round broke off without an ending"))
}

impl Ending {
    /// Finds the round's suggestions. Only a completed round is accepted unseen: any other may
    /// have left a passage half done.
    fn settle(&mut self, workspace: &Workspace, accept: bool) -> Result<(), Failure> {
        self.made = workspace.pending()?;
        self.waiting = self.made.len();
        self.made.retain(|listed| {
            let Origin::Tool { session, round, .. } = listed.suggestion.origin;
            (session, round) == (self.session.0, self.round)
        });
        if accept && self.outcome == Outcome::Completed {
            let ids = review::all(workspace)?;
            workspace.accept(&ids)?;
            self.accepted = ids;
        }
        Ok(())
    }
}
