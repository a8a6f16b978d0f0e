//! The house style: STYLE.md, followed by the files that it imports with `@`.

use std::path::Path;
use std::sync::LazyLock;

use burnish_workspace::{DraftPath, Workspace};
use regex::Regex;

use crate::{Error, notes};

/// A draft's name after an `@`. One with spaces in it has to stand on a line of its own.
static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    let ending = r"\.(?:md|markdown|txt|tex)";
    Regex::new(&format!(
        r"(?im)^\s*@([^@\n]+{ending})\s*$|(?:^|[^a-z0-9`])@([^@\s]+?{ending})(?-u:\b)"
    ))
    .expect("the pattern is valid")
});

pub fn is_style(path: &str) -> bool {
    path.eq_ignore_ascii_case("STYLE.md")
}

/// Accepted text only: a suggestion to change the style binds nobody yet.
pub fn load(workspace: &Workspace) -> Result<String, Error> {
    let mut drafts = workspace.drafts().into_iter();
    match drafts.find(|draft| draft.on_disk && is_style(&draft.path)) {
        Some(draft) => gather(workspace, &draft.path)
            .map_err(|error| Error::BadStyle { detail: error.to_string() }),
        None => Ok(String::new()),
    }
}

fn gather(workspace: &Workspace, first: &str) -> Result<String, burnish_workspace::Error> {
    let (mut files, mut texts): (Vec<DraftPath>, _) = (vec![workspace.resolve(first)?], Vec::new());
    while let Some(file) = files.get(texts.len()).cloned() {
        let text = workspace.accepted(&file)?;
        let folder = Path::new(file.as_str()).parent().unwrap_or(Path::new(""));
        for (_, [name]) in IMPORT.captures_iter(&text).map(|import| import.extract()) {
            let import = workspace.resolve(&folder.join(name).to_string_lossy())?;
            if !files.contains(&import) {
                files.push(import);
            }
        }
        let heading = format!("From {}:\n", notes::quote(file.as_str()));
        texts.push(if texts.is_empty() { text } else { heading + &text });
    }
    Ok(texts.join("\n\n"))
}
