//! `/compact`, `/new` and `/plan`: commands that Burnish answers itself, and that add no round.

use burnish_engine::Engine;
use burnish_engine::agent::transcript::{Body, Compaction, SessionEntry, SessionEvent};
use burnish_engine::protocol::{Request, SessionRequest};
use tokio::sync::mpsc::UnboundedReceiver;

use super::{for_people, for_programs, interrupt, request};
use crate::arguments::AskOptions;
use crate::console::{Console, PLAIN, Text};
use crate::failure::{Code, Failure, Status};
use crate::json::Event;

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Compact,
    New,
    Plan,
}

const NAMES: [(&str, Command); 3] =
    [("/compact", Command::Compact), ("/new", Command::New), ("/plan", Command::Plan)];

/// Turns the commands at the start of the prompt into the flags that they stand for. Gives the
/// last of them if no prompt is left to send.
pub fn take(options: &mut AskOptions) -> Result<Option<Command>, Failure> {
    while let Some((command, rest)) = options.prompt.as_deref().and_then(leading) {
        let is_alone = rest.is_empty();
        options.prompt = Some(rest.to_owned());
        match command {
            _ if is_alone => return Ok(Some(command)),
            Command::Compact => {
                let message = "/compact takes no words; put what must be kept in the brief";
                return Err(Failure::new(Code::Usage, message));
            }
            Command::New => (options.latest, options.session) = (false, None),
            Command::Plan => options.plan = true,
        }
    }
    Ok(None)
}

fn leading(prompt: &str) -> Option<(Command, &str)> {
    let prompt = prompt.trim();
    let (word, rest) = prompt.split_once(char::is_whitespace).unwrap_or((prompt, ""));
    NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|it| (it.1, rest.trim()))
}

pub async fn run(
    command: Command,
    engine: &Engine,
    options: AskOptions,
    sessions: &[SessionEntry],
    events: UnboundedReceiver<SessionEvent>,
    console: &mut Console,
) -> Result<Status, Failure> {
    // A terminal keeps no mode between commands, so these two have nothing to switch.
    let message = match command {
        Command::Compact => return compact(engine, options, sessions, events, console).await,
        Command::New => "Your next prompt starts a new session, unless you pass --continue.",
        Command::Plan => "To ask for a plan, put your prompt after /plan, or pass --plan.",
    };
    if console.wants_json {
        console.json(&Event::Notice { message });
    } else {
        console.print(Text::new(PLAIN, message).end_line());
    }
    Ok(Status::Done)
}

async fn compact(
    engine: &Engine,
    options: AskOptions,
    sessions: &[SessionEntry],
    mut events: UnboundedReceiver<SessionEvent>,
    console: &mut Console,
) -> Result<Status, Failure> {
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
                console.json(&for_programs::compaction(how));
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
