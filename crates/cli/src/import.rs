//! `import`: a Word or text file as a new draft, or its changes laid on the drafts that it came from.

use std::path::Path;

use burnish_engine::exchange::wire::{ImportReport, UnplacedReason};
use burnish_engine::exchange::{self, Import, Phrases, Target};
use burnish_engine::workspace::{self, Access, Error};
use burnish_engine::{Engine, Problem};
use serde_json::json;

use crate::arguments::ImportOptions;
use crate::console::{Console, PLAIN, QUIET, Text};
use crate::failure::{Code, Failure, Result, Status};
use crate::folder::{self, within};
use crate::report;

pub async fn run(folder: &Path, options: &ImportOptions, console: &mut Console) -> Result<Status> {
    let (file, encoding) = (within(folder, &options.file), options.encoding.as_deref());
    let is_document = exchange::is_document(&file)?;
    if is_document && encoding.is_some() {
        return Err(Failure::new(Code::Usage, "--encoding is for a text file, not a Word file"));
    }
    match (&options.out, &options.into) {
        (Some(out), _) if is_document => {
            from_word(folder, &file, &within(folder, out), console).await
        }
        (Some(out), _) => from_text(&file, encoding, &within(folder, out), console),
        (None, into) => {
            let target = Target { path: into.as_deref().unwrap_or_default(), anywhere: false };
            let engine = open(folder).await?;
            let (workspace, phrases) = (engine.workspace()?, Phrases::of(false));
            let status = exchange::reimport(&workspace, &file, encoding, &target, phrases)
                .map(|arrived| show_returned(target.path, &arrived, console))
                .map_err(|problem| explained(problem, &file));
            folder::close(&engine, status, console).await
        }
    }
}

fn from_text(
    file: &Path,
    encoding: Option<&str>,
    out: &Path,
    console: &mut Console,
) -> Result<Status> {
    let damaged_lines = workspace::import_text(file, encoding, out)
        .map_err(|error| explained(error.into(), file))?;
    crate::convert::warn_of_damage(&damaged_lines, console);
    let out = out.to_string_lossy();
    let text = Text::new(PLAIN, &format!("Wrote {out} in UTF-8.\n"));
    console.report(&text, json!({ "imported": out }));
    Ok(Status::Done)
}

/// The folder is opened only if there is something for it to hold, so a plain file can be imported
/// beside a window.
async fn from_word(
    folder: &Path,
    file: &Path,
    out: &Path,
    console: &mut Console,
) -> Result<Status> {
    let ending = out.extension().unwrap_or_default().to_ascii_lowercase();
    if ending != "md" && ending != "markdown" {
        let message = "a Word file is imported as Markdown, so OUT must end in .md or .markdown";
        return Err(Failure::new(Code::Usage, message));
    }
    let import = Import::read(file, out).map_err(|problem| explained(problem, file))?;
    let (name, phrases) = (out.to_string_lossy(), Phrases::of(false));
    if !(import.has_marks() && is_inside(folder, out)) {
        return Ok(show_new(&name, &import.write(None, phrases)?, console));
    }
    let engine = open(folder).await?;
    let arrived = import.write(Some(&*engine.workspace()?), phrases).map_err(Failure::from);
    let status = arrived.map(|arrived| show_new(&name, &arrived, console));
    folder::close(&engine, status, console).await
}

async fn open(folder: &Path) -> Result<Engine> {
    folder::open(folder, Access::Write).await.map_err(|mut failure| {
        if matches!(failure.code, Code::Busy) {
            failure.message.push_str(", or use the window's File menu");
        }
        failure
    })
}

fn is_inside(folder: &Path, out: &Path) -> bool {
    let parent = out.with_file_name(".").canonicalize();
    parent.is_ok_and(|parent| folder.canonicalize().is_ok_and(|root| parent.starts_with(root)))
}

/// Names the file where the problem does not, and shows the encodings that it could be in.
fn explained(problem: Problem, file: &Path) -> Failure {
    let name = file.display().to_string();
    match &problem {
        Problem::Workspace(Error::Undecodable { path, .. } | Error::WrongEncoding { path, .. })
            if *path == name =>
        {
            Failure::from(problem).offering(workspace::encodings_of(file).unwrap_or_default())
        }
        Problem::Convert(error) => Failure::new(Code::Format, format!("{name}: {error}")),
        _ => problem.into(),
    }
}

fn show_new(out: &str, arrived: &ImportReport, console: &mut Console) -> Status {
    let mut text = Text::new(PLAIN, &format!("Wrote {out}.\n"));
    report::arrivals(&mut text, arrived);
    if arrived.unplaced.iter().any(|it| it.why == UnplacedReason::Outside) {
        let way =
            "To review these, open the draft's folder and run `burnish import FILE --into DRAFT`.";
        text.push(QUIET, way).end_line();
    }
    console.report(&text, report::imported(out, arrived));
    Status::Done
}

fn show_returned(into: &str, arrived: &ImportReport, console: &mut Console) -> Status {
    let mut text = Text::default();
    if arrived.people.is_empty() && arrived.unplaced.is_empty() {
        text.push(PLAIN, "The file has no new changes or comments.\n");
    }
    report::arrivals(&mut text, arrived);
    console.report(&text, report::imported(into, arrived));
    Status::Done
}
