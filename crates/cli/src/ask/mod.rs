//! `ask`: runs one round and shows it as it goes.

mod comments;
mod for_people;
mod for_programs;
mod request;
mod verbose;

use burnish_engine::Engine;
use burnish_engine::agent::transcript::{
    Body, Item, Outcome, SessionEntry, SessionEvent, SessionId, ToolUse,
};
use burnish_engine::draft::Origin;
use burnish_engine::workspace::{Listed, Workspace};
use tokio::signal::ctrl_c;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::sync::oneshot;

pub use self::comments::Comment;
use crate::arguments::AskOptions;
use crate::console::Console;
use crate::failure::{Code, Failure, Status};
use crate::review::{self, Taken};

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
    calls: Vec<ToolUse>,
    comments: Vec<Comment>,
    /// The suggestions that it left for the writer.
    made: Vec<Listed>,
    /// How many were waiting in the whole folder.
    waiting: usize,
    /// What `--accept` did.
    taken: Option<Taken>,
}

pub async fn run(
    engine: &Engine,
    options: AskOptions,
    sessions: &[SessionEntry],
    events: UnboundedReceiver<SessionEvent>,
    console: &mut Console,
) -> Result<Status, Failure> {
    let workspace = engine.workspace()?;
    let (accept, verbose) = (options.accept, options.verbose);
    let ask = request::build(&workspace, options, sessions)?;
    let (started, session) = oneshot::channel();
    tokio::spawn(stop_on_interrupt(engine.clone(), session));
    started.send(engine.ask(ask).await?).ok();

    let mut ending = follow(events, console).await?;
    let mut status = match &ending.outcome {
        Outcome::Completed => Status::Done,
        Outcome::Stopped => Status::Interrupted,
        Outcome::MaxTurns { .. }
        | Outcome::MaxBudget { .. }
        | Outcome::Stuck
        | Outcome::Refused { .. } => Status::Unfinished,
        Outcome::Failed { problem } => {
            console.warn(&problem.to_string());
            Status::Failed
        }
    };
    if verbose {
        let scenes = verbose::show(&engine.scenes(ending.session, ending.round)?);
        if console.wants_json { console.aside(&scenes) } else { console.print(&scenes) }
    }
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
    let mut calls = Vec::new();
    while let Some(event) = events.recv().await {
        if let SessionEvent::ItemStarted { item, .. } = &event {
            let thinking = matches!(item.item.body, Body::Thinking { .. });
            voice = if thinking { Voice::Thinking } else { Voice::Reply };
        }
        if let SessionEvent::Retrying { attempt, of, wait_ms, problem, .. } = &event {
            let seconds = wait_ms.div_ceil(1000);
            console.warn(&format!("{problem}; trying again in {seconds} s ({attempt} of {of})"));
        }
        if console.wants_json {
            for_programs::event(&event, voice, console);
        } else {
            console.print(&page.event(&event, voice));
        }
        let SessionEvent::ItemFinished { session, item } = event else { continue };
        match item.item {
            Item { body: Body::Tool(call), .. } => calls.push(call),
            Item { body: Body::Ending(outcome), round, turn: turns, .. } => {
                let (comments, made, waiting, taken) = Default::default();
                return Ok(Ending {
                    session,
                    round,
                    turns,
                    outcome,
                    calls,
                    comments,
                    made,
                    waiting,
                    taken,
                });
            }
            _ => {}
        }
    }
    Err(Failure::new(Code::Other, "the round broke off without an ending"))
}

impl Ending {
    /// Finds what the round left. Nothing is accepted after Ctrl-C, which is how the writer says
    /// no, or after a failure.
    fn settle(&mut self, workspace: &Workspace, accept: bool) -> Result<(), Failure> {
        self.comments = comments::made_by(workspace, &self.calls)?;
        self.made = workspace.pending()?;
        self.waiting = self.made.len();
        self.made.retain(|listed| {
            matches!(listed.suggestion.origin, Origin::Tool { session, round, .. }
                if (session, round) == (self.session.0, self.round))
        });
        if accept && !matches!(self.outcome, Outcome::Stopped | Outcome::Failed { .. }) {
            self.taken = Some(review::accept_all(workspace)?);
        }
        Ok(())
    }
}
