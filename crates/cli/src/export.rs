//! `export`: a draft, or a folder as one document, as a file.

use std::path::Path;

use burnish_engine::exchange::wire::Exported;
use burnish_engine::exchange::{self, Export, FORMATS, Format, Phrases};
use burnish_engine::workspace::wire::VersionId;
use burnish_engine::workspace::{Access, Workspace};

use crate::arguments::ExportOptions;
use crate::console::{Console, PLAIN, Text, WARNING, counted};
use crate::failure::{Code, Failure, Result, Status};
use crate::folder::{self, within};
use crate::{manifest, report};

pub fn names() -> String {
    one_of(|format| format.name.into())
}

pub fn endings() -> String {
    one_of(|format| format!(".{}", format.ending()))
}

/// As in "a, b or c".
fn one_of(word: fn(&Format) -> String) -> String {
    let mut words = Vec::from_iter(FORMATS.iter().map(word));
    let last = words.pop().unwrap_or_default();
    format!("{} or {last}", words.join(", "))
}

pub async fn run(folder: &Path, options: &ExportOptions, console: &mut Console) -> Result<Status> {
    let ExportOptions { path, tracked, since, out } = options;
    let out = &within(folder, out);
    let unknown = || Failure::new(Code::Usage, format!("OUT must end in {}", endings()));
    let format = Format::of(out).ok_or_else(unknown)?;
    let version = |id: &String| {
        let unknown = |_| Failure::new(Code::NotFound, format!("{path} has no version {id}"));
        id.parse().map(VersionId).map_err(unknown)
    };
    let since = since.as_ref().map(version).transpose()?;
    // Writing only serves to keep a version, so an export goes ahead beside a window too.
    let engine = match folder::open(folder, Access::Write).await {
        Ok(engine) => engine,
        Err(_) => folder::open(folder, Access::Read).await?,
    };
    let asked = Export { path, out, format, tracked: *tracked, since };
    let status = write(&*engine.workspace()?, &asked, console);
    folder::close(&engine, status, console).await
}

fn write(workspace: &Workspace, asked: &Export, console: &mut Console) -> Result<Status> {
    let exported = exchange::export(workspace, asked, Phrases::of(false))?;
    let Exported { file, manifest, kept, losses } = &exported;
    let source = match &manifest.going()[..] {
        [draft] => draft.to_string(),
        drafts => counted(drafts.len(), "draft"),
    };
    let mut text = Text::new(PLAIN, &format!("Wrote {file} from {source}.\n"));
    manifest::describe(&mut text, manifest);
    if !losses.is_empty() {
        text.push(PLAIN, "Not carried over as it was:\n");
    }
    report::losses(&mut text, losses);
    if !kept && asked.format.tracks_changes {
        let cost = "No version was kept, as happens while a window has the folder open. If you go on \
            writing, your own changes may come back as the editor's; exporting from the window avoids that.";
        text.push(WARNING, cost).end_line();
    }
    console.report(&text, report::exported(&exported));
    Ok(Status::Done)
}
