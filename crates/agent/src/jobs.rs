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

/// The job that a prompt calls up, if its first word is a command and not, say, a path.
pub fn called(prompt: &str, folder: &Path) -> Result<Option<Job>, Error> {
    let name = prompt.split_whitespace().next().and_then(|word| word.strip_prefix('/'));
    let is_name = |name: &&str| {
        !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || "-_".contains(it))
    };
    let Some(name) = name.filter(is_name).map(str::to_lowercase) else { return Ok(None) };
    all(folder)?.into_iter().find(|job| job.name == name).map(Some).ok_or(Error::NoJob { name })
}
