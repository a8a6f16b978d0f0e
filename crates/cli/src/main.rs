//! `burnish`: the same engine in a terminal.

mod arguments;
mod ask;
mod console;
mod diff;
mod failure;
mod json;
mod review;
mod sessions;

use std::process::ExitCode;

use burnish_engine::protocol::Event;
use burnish_engine::settings::Settings;
use burnish_engine::workspace::Access;
use burnish_engine::{Engine, Host};
use clap::Parser;

use crate::arguments::{Arguments, Command};
use crate::console::Console;
use crate::failure::{Code, Failure, Status};
use crate::review::Verdict;

#[tokio::main(worker_threads = 2)]
async fn main() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) => return explain_usage(&error).into(),
    };
    let mut console = Console::new(arguments.json);
    let status = run(arguments, &mut console).await.unwrap_or_else(|failure| {
        console.fail(&failure);
        Status::Failed
    });
    console.close(status).into()
}

async fn run(arguments: Arguments, console: &mut Console) -> Result<Status, Failure> {
    let (sender, events) = tokio::sync::mpsc::unbounded_channel();
    let engine = Engine::new(Settings::from_environment()?, Host::Terminal, move |event| {
        if let Event::Session(event) = event {
            sender.send(event).ok();
        }
    });
    let access = match arguments.command {
        Command::Suggestions | Command::Sessions => Access::Read,
        Command::Ask(_) | Command::Accept(_) | Command::Reject(_) => Access::Write,
    };
    let view = engine.open(&arguments.folder, access).await?;
    let workspace = engine.workspace()?;
    let status = match arguments.command {
        Command::Ask(options) => ask::run(&engine, options, &view.sessions, events, console).await,
        Command::Suggestions => review::list(&workspace, console),
        Command::Accept(choice) => review::decide(&workspace, Verdict::Accept, &choice, console),
        Command::Reject(choice) => review::decide(&workspace, Verdict::Reject, &choice, console),
        Command::Sessions => Ok(sessions::list(&view.sessions, console)),
    };
    // Only now, because a draft that cannot be read comes to light when it is first needed.
    for notice in workspace.notices() {
        console.warn(&notice.to_string());
    }
    let closed = engine.close().await;
    let status = status?;
    closed?;
    Ok(status)
}

/// Prints help, the version, or what is wrong with the arguments.
fn explain_usage(error: &clap::Error) -> Status {
    error.print().ok();
    if !error.use_stderr() {
        return Status::Done;
    }
    let mut flags = std::env::args_os().take_while(|argument| argument != "--");
    if flags.any(|argument| argument == "--json") {
        let text = error.to_string();
        let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        let message = cause.split_whitespace().collect::<Vec<_>>().join(" ");
        Console::new(true).json(&json::Event::Error(&Failure::new(Code::Usage, message)));
    }
    Status::Usage
}
