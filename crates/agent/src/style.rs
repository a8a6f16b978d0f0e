//! The house style as the model gets it: STYLE.md, followed by the files that it imports with `@`.

use burnish_workspace::{DraftPath, HouseStyle, Workspace};

use crate::{Error, notes};

#[derive(Default)]
pub struct Style {
    pub text: String,
    /// STYLE.md and its imports.
    pub files: Vec<DraftPath>,
}

pub fn load(workspace: &Workspace) -> Result<Style, Error> {
    let HouseStyle { files, problem } = workspace.roles.house_style();
    if let Some(problem) = problem {
        return Err(Error::BadStyle { detail: problem.to_string() });
    }
    let (files, mut texts): (Vec<_>, Vec<_>) = files.into_iter().unzip();
    for (file, text) in files.iter().zip(&mut texts).skip(1) {
        text.insert_str(0, &format!("From {}:\n", notes::quote(file.as_str())));
    }
    Ok(Style { text: texts.join("\n\n"), files })
}
