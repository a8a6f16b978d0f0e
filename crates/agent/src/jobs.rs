//! Editing jobs: Markdown prompts that the writer calls up as `/name`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::Serialize;
use ts_rs::TS;

use crate::Error;

const BUILT_IN: [(&str, &str); 6] = [
    ("polish", include_str!("../../../assets/jobs/polish.md")),
    ("tighten", include_str!("../../../assets/jobs/tighten.md")),
    ("expand", include_str!("../../../assets/jobs/expand.md")),
    ("critique", include_str!("../../../assets/jobs/critique.md")),
    ("translate", include_str!("../../../assets/jobs/translate.md")),
    ("init", include_str!("../../../assets/jobs/init.md")),
];

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Job {
    pub name: String,
    /// The whole prompt.
    pub text: String,
    /// Whether the writer added it.
    pub own: bool,
}

impl Job {
    /// A selection would fence the round, and a house style is written outside any draft.
    pub fn takes_selection(&self) -> bool {
        self.name != "init"
    }
}

/// Burnish's own jobs, then those in the writer's `folder`. One of theirs can replace one of ours.
pub fn all(folder: &Path) -> Result<Vec<Job>, Error> {
    let mut own = BTreeMap::new();
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let name =
            path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase().replace(' ', "-");
        if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("md"))
            && !name.starts_with('.')
        {
            let text = burnish_workspace::read_text(&path).map_err(|error| Error::BadJob {
                path: path.display().to_string(),
                detail: error.to_string(),
            })?;
            own.insert(name, text);
        }
    }
    let built_in = BUILT_IN.into_iter().filter(|(name, _)| !own.contains_key(*name));
    let mut jobs: Vec<_> = built_in
        .map(|(name, text)| Job { name: name.into(), text: text.into(), own: false })
        .collect();
    jobs.extend(own.into_iter().map(|(name, text)| Job { name, text, own: true }));
    Ok(jobs)
}

/// The job that a prompt calls up, if it starts with a command and not, say, a path. Chinese puts
/// no space after a command, so the longest name that fits is meant.
pub fn called(prompt: &str, folder: &Path) -> Result<Option<Job>, Error> {
    let word = prompt.split_whitespace().next().and_then(|word| word.strip_prefix('/'));
    let Some(word) = word.map(str::to_lowercase) else { return Ok(None) };
    let goes_on = |letter: char| letter.is_ascii_alphanumeric() || "-_./".contains(letter);
    let fits = |job: &Job| word.strip_prefix(&job.name).is_some_and(|it| !it.starts_with(goes_on));
    let job = all(folder)?.into_iter().filter(fits).max_by_key(|job| job.name.len());
    let is_name =
        !word.is_empty() && word.chars().all(|it| it.is_alphanumeric() || "-_".contains(it));
    if job.is_none() && is_name { Err(Error::NoJob { name: word }) } else { Ok(job) }
}
