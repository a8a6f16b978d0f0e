//! The house style as the model gets it: its own file, followed by the files that it imports with `@`.

use burnish_workspace::{HouseStyle, Workspace};

use super::reminders;
use crate::error::Error;

pub fn load(workspace: &Workspace) -> Result<String, Error> {
    let HouseStyle { files, problem } = workspace.roles.house_style();
    if let Some(problem) = problem {
        return Err(Error::BadStyle { detail: problem.to_string() });
    }
    let (files, mut texts): (Vec<_>, Vec<_>) = files.into_iter().unzip();
    for (file, text) in files.iter().zip(&mut texts).skip(1) {
        text.insert_str(0, &format!("From {}:\n", reminders::quote(file.as_str())));
    }
    Ok(texts.join("\n\n"))
}
