//! `sessions`.

use burnish_engine::agent::Sessions;
use burnish_engine::agent::transcript::{SessionEntry, SessionId};
use serde_json::{Value, json};

use crate::console::{Console, PLAIN, QUIET, STRONG, Text, counted};
use crate::failure::{Code, Failure, Result, Status};
use crate::time;

pub fn list(sessions: &[SessionEntry], console: &mut Console) -> Status {
    if console.wants_json {
        console.json(&sessions.iter().map(to_json).collect::<Vec<_>>());
    } else if sessions.is_empty() {
        console.print(&Text::new(PLAIN, "No sessions yet. Start one with `burnish ask`.\n"));
    } else {
        console.print(&table(sessions));
    }
    Status::Done
}

pub fn export(sessions: &Sessions, id: &str, console: &mut Console) -> Result<Status> {
    let markdown = sessions.export(find(&sessions.list()?, id)?, false)?;
    console.report(&Text::new(PLAIN, &markdown), json!({ "session": id, "markdown": markdown }));
    Ok(Status::Done)
}

pub fn find(sessions: &[SessionEntry], id: &str) -> Result<SessionId> {
    sessions.iter().map(|session| session.id).find(|it| it.0.to_string() == id).ok_or_else(|| {
        let message = format!("there is no session {id}; `burnish sessions` lists them");
        Failure::new(Code::NotFound, message)
    })
}

fn to_json(SessionEntry { id, title, rounds, updated, .. }: &SessionEntry) -> Value {
    let updated = time::utc(*updated);
    json!({ "id": id.0.to_string(), "title": title, "rounds": rounds, "updated": updated })
}

fn table(sessions: &[SessionEntry]) -> Text {
    let width = sessions.iter().map(|session| session.id.0.to_string().len()).max().unwrap_or(0);
    let mut text = Text::default();
    for session in sessions {
        let time = time::local(session.updated);
        let rounds = counted(session.rounds as usize, "round");
        text.push(STRONG, &format!("{:>width$}", session.id.0));
        text.push(QUIET, &format!("  {time}  {rounds:<10} "));
        text.push_inline(PLAIN, &session.title).end_line();
    }
    text
}
