//! `ask`: runs one round and shows it as it goes.

mod comments;
mod for_people;
mod for_programs;
mod interrupt;
mod local;
mod pass;
mod request;
mod verbose;

use burnish_engine::Engine;
use burnish_engine::agent::transcript::{
    Body, Item, Outcome, SessionEntry, SessionEvent, SessionId, ToolUse,
};
use burnish_engine::draft::Origin;
use burnish_engine::protocol::{Request, SessionRequest};
use burnish_engine::workspace::{PendingSuggestion, Workspace};
use tokio::sync::mpsc::UnboundedReceiver;

use self::comments::Comment;
use self::pass::{Progress, Unfinished};
use crate::arguments::AskOptions;
use crate::console::{Console, PLAIN, Text};
use crate::failure::{Code, Failure, Result, Status};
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
    progress: Progress,
    /// It stopped after the first section of a pass, as it was asked to.
    was_trial: bool,
    calls: Vec<ToolUse>,
}

/// What a round left in the folder.
#[derive(Default)]
struct Results {
    comments: Vec<Comment>,
    /// The suggestions that it left for the writer.
    made: Vec<PendingSuggestion>,
    /// How many were waiting in the whole folder.
    waiting: usize,
    /// What `--accept` did.
    taken: Option<Taken>,
}

pub async fn run(
    engine: &Engine,
    mut options: AskOptions,
    sessions: &[SessionEntry],
    events: UnboundedReceiver<SessionEvent>,
    console: &mut Console,
) -> Result<Status> {
    let parsed = engine.parse(options.prompt.as_deref().unwrap_or_default())?;
    if let Some(command) = local::take(&parsed, &mut options) {
        return local::run(command, engine, options, sessions, events, console).await;
    }
    let workspace = engine.workspace()?;
    let (accept, verbose, trial) = (options.accept, options.verbose, options.first_section);
    let tier = options.tier.into();
    for name in &parsed.unknown_names {
        console.warn(&format!("no single draft is named @{name}, so none is included"));
    }
    let is_meant =
        parsed.unknown_names.is_empty() || console.wants_json || console.confirm("Send it anyway?");
    let started = if is_meant { start(engine, options, sessions, console).await? } else { None };
    let Some(progress) = started else {
        console.print(&Text::new(PLAIN, "Nothing was sent.\n"));
        return Ok(Status::Interrupted);
    };

    let ending = follow(events, progress, trial, console).await?;
    let mut status = match &ending.outcome {
        Outcome::Completed => Status::Done,
        Outcome::Stopped if ending.was_trial => Status::Done,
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
        let view = verbose::show(&engine.model_view(ending.session, ending.round)?);
        if console.wants_json { console.aside(&view) } else { console.print(&view) }
    }
    let mut results = Results::default();
    // The ending is shown even if this fails, since the round itself is over and stored.
    if let Err(failure) = results.gather(&ending, &workspace, accept) {
        console.fail(&failure);
        status = Status::Failed;
    }
    if console.wants_json {
        for_programs::ending(&ending, &results, console);
    } else {
        for_people::ending(&ending, &results, tier, console);
    }
    Ok(status)
}

/// Sets a round going, unless the writer declines its cost, and says how far it had got before.
async fn start(
    engine: &Engine,
    options: AskOptions,
    sessions: &[SessionEntry],
    console: &mut Console,
) -> Result<Option<Progress>> {
    let session = request::session(&options, sessions)?;
    let may_resume = options.each_section && !options.first_section && !options.plan;
    if let Some(session) = session.filter(|_| may_resume)
        && let Some(pass) = pass::unfinished(engine, session, options.prompt.as_deref())?
    {
        return resume(engine, pass, options, console).await.map(Some);
    }
    let ask = request::build(&*engine.workspace()?, options, session)?;
    if let Some(manuscript) = &ask.manuscript
        && !pass::propose(engine, manuscript, ask.tier, console).await?
    {
        return Ok(None);
    }
    let started = interrupt::watch(engine);
    started.send(engine.ask(ask).await?).ok();
    Ok(Some(Progress::default()))
}

async fn resume(
    engine: &Engine,
    Unfinished { session, round, instruction, progress }: Unfinished,
    options: AskOptions,
    console: &mut Console,
) -> Result<Progress> {
    if options.prompt.is_some_and(|prompt| prompt.trim() != instruction.trim()) {
        console.warn(&format!(
            "the unfinished pass goes on with its own prompt, “{instruction}”; \
             to start another, leave out --continue and --session"
        ));
    }
    let started = interrupt::watch(engine);
    let tier = options.tier.into();
    let resume = SessionRequest::Resume { session, round: Some(round), tier };
    engine.handle(Request::Session(resume)).await?;
    started.send(session).ok();
    if console.wants_json {
        // A pass that goes on opens like one that starts.
        for_programs::round_started(session, round, console);
        for_programs::pass(progress, console);
    } else {
        console.print(&for_people::resumed(progress));
    }
    Ok(progress)
}

async fn follow(
    mut events: UnboundedReceiver<SessionEvent>,
    mut progress: Progress,
    trial: bool,
    console: &mut Console,
) -> Result<Ending> {
    let mut page = for_people::Page::default();
    let mut voice = Voice::Reply;
    let mut calls = Vec::new();
    while let Some(event) = events.recv().await {
        if let SessionEvent::ItemStarted { item, .. } = &event {
            let thinking = matches!(item.item.body, Body::Thinking { .. });
            voice = if thinking { Voice::Thinking } else { Voice::Reply };
        }
        if let SessionEvent::ItemFinished { item, .. } = &event {
            progress.note(&item.item.body);
        }
        if let SessionEvent::Retrying { attempt, of, wait_ms, problem, .. } = &event {
            let seconds = wait_ms.div_ceil(1000);
            console.warn(&format!("{problem}; trying again in {seconds} s ({attempt} of {of})"));
        }
        if console.wants_json {
            for_programs::event(&event, voice, progress, console);
        } else {
            console.print(&page.event(&event, voice, progress));
        }
        let SessionEvent::ItemFinished { session, item } = event else { continue };
        match item.item {
            Item { body: Body::Tool(call), .. } => calls.push(call),
            Item { body: Body::Ending(outcome), round, turn: turns, .. } => {
                let was_trial = trial && outcome == Outcome::Stopped && progress.done > 0;
                return Ok(Ending { session, round, turns, outcome, progress, was_trial, calls });
            }
            _ => {}
        }
    }
    Err(Failure::new(Code::Other, "the round broke off without an ending"))
}

impl Results {
    /// Nothing is accepted after Ctrl-C, which is how the writer says no, or after a failure.
    fn gather(&mut self, ending: &Ending, workspace: &Workspace, accept: bool) -> Result<()> {
        self.comments = comments::made_by(workspace, &ending.calls)?;
        self.made = workspace.review.pending()?;
        self.waiting = self.made.len();
        self.made.retain(|listed| {
            matches!(listed.suggestion.origin, Origin::Tool { session, round, .. }
                if (session, round) == (ending.session.0, ending.round))
        });
        let was_cut = matches!(ending.outcome, Outcome::Stopped | Outcome::Failed { .. });
        if accept && (ending.was_trial || !was_cut) {
            self.taken = Some(review::accept_all(workspace, false)?);
        }
        Ok(())
    }
}
