//! The house style: STYLE.md, followed by the files that it imports with `@`.

use std::path::Path;
use std::sync::LazyLock;

use burnish_workspace::{DraftPath, Workspace, is_house_style};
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

#[derive(Default)]
pub struct Style {
    pub text: String,
    /// STYLE.md and its imports.
    pub files: Vec<DraftPath>,
}

/// Accepted text only: a suggestion to change the style binds nobody yet.
pub fn load(workspace: &Workspace) -> Result<Style, Error> {
    let mut drafts = workspace.drafts().into_iter();
    let first = drafts.find(|draft| draft.on_disk && is_house_style(&draft.path));
    let style = first.map(|draft| gather(workspace, &draft.path)).transpose();
    Ok(style.map_err(|error| Error::BadStyle { detail: error.to_string() })?.unwrap_or_default())
}

fn gather(workspace: &Workspace, first: &str) -> Result<Style, burnish_workspace::Error> {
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
    Ok(Style { text: texts.join("\n\n"), files })
}
