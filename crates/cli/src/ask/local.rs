//! The commands in a prompt: the flags that they stand for, and those that add no round.

use burnish_engine::Engine;
use burnish_engine::agent::commands::Command;
use burnish_engine::agent::transcript::{Body, Compaction, SessionEntry, SessionEvent};
use burnish_engine::protocol::{ParsedPrompt, Request, SessionRequest};
use serde_json::json;
use tokio::sync::mpsc::UnboundedReceiver;

use super::{for_people, for_programs, interrupt, request};
use crate::arguments::AskOptions;
use crate::console::{Console, PLAIN, Text};
use crate::failure::{Code, Failure, Result, Status};

/// Turns the commands into the flags that they stand for. Gives the last of them if no round is
/// left to run.
pub fn take(parsed: &ParsedPrompt, options: &mut AskOptions) -> Option<Command> {
    let last = *parsed.commands.last()?;
    options.prompt = Some(parsed.words.clone()).filter(|words| !words.is_empty());
    for command in &parsed.commands {
        match command {
            Command::New => (options.latest, options.session) = (false, None),
            Command::Plan => options.plan = true,
            Command::Pass => options.each_section = true,
            Command::Compact => {}
        }
    }
    let may_resume = last == Command::Pass && (options.latest || options.session.is_some());
    (options.prompt.is_none() && !may_resume).then_some(last)
}

pub async fn run(
    command: Command,
    engine: &Engine,
    options: AskOptions,
    sessions: &[SessionEntry],
    events: UnboundedReceiver<SessionEvent>,
    console: &mut Console,
) -> Result<Status> {
    // A terminal keeps no mode between commands, so these have nothing to switch.
    let message = match command {
        Command::Compact => return compact(engine, options, sessions, events, console).await,
        Command::New => "Your next prompt starts a new session, unless you pass --continue.",
        Command::Plan => "To ask for a plan, put your prompt after /plan, or pass --plan.",
        Command::Pass => "To go through a manuscript, put your instruction after /pass.",
    };
    let notice = json!({ "type": "notice", "message": message });
    console.report(Text::new(PLAIN, message).end_line(), notice);
    Ok(Status::Done)
}

async fn compact(
    engine: &Engine,
    options: AskOptions,
    sessions: &[SessionEntry],
    mut events: UnboundedReceiver<SessionEvent>,
    console: &mut Console,
) -> Result<Status> {
    let latest = sessions.first().map(|entry| entry.id);
    let session = (request::session(&options, sessions)?.or(latest)).ok_or_else(|| {
        Failure::new(Code::NotFound, "there is no session to compact in this folder")
    })?;
    interrupt::watch(engine).send(session).ok();
    let tier = options.tier.into();
    engine.handle(Request::Session(SessionRequest::Compact { session, tier })).await?;
    while let Ok(event) = events.try_recv() {
        if let SessionEvent::ItemFinished { item, .. } = event
            && let Body::Compaction(how) = &item.item.body
        {
            if console.wants_json {
                for_programs::compaction(how, console);
            } else {
                console.print(&for_people::compaction(how));
            }
            if *how == Compaction::Abandoned {
                return Ok(Status::Interrupted);
            }
        }
    }
    Ok(Status::Done)
}
