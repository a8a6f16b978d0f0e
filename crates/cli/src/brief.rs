//! `brief`.

use burnish_engine::agent::Sessions;
use burnish_engine::agent::transcript::SessionId;
use serde_json::json;

use crate::console::{Console, PLAIN, QUIET, Text};
use crate::failure::{Result, Status};

/// With no session, it is the brief that the next one starts from.
pub fn run(
    sessions: &Sessions,
    session: Option<SessionId>,
    new: Option<&str>,
    console: &mut Console,
) -> Result<Status> {
    let brief = match new {
        Some(text) => sessions.briefs.set(session, None, text, None)?,
        None => sessions.briefs.get(session, None)?,
    };
    if console.wants_json {
        let session = session.map(|session| session.0.to_string());
        console.json(&json!({ "session": session, "text": brief.text }));
    } else if brief.text.is_empty() {
        // Not on standard output, where a script would take it for the brief.
        let hint = "There is no brief. `burnish brief --set TEXT` writes one.\n";
        console.aside(&Text::new(QUIET, hint));
    } else {
        console.print(Text::new(PLAIN, &brief.text).end_line());
    }
    Ok(Status::Done)
}
