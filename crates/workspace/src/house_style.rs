//! The house style: STYLE.md, and the files that it imports with `@`.

use std::collections::VecDeque;
use std::path::Path;

use burnish_draft::links::imports;

use crate::path::split_name;
use crate::{DraftPath, Error, Workspace, is_house_style};

#[derive(Default)]
pub struct HouseStyle {
    /// STYLE.md comes first. Each has its accepted text: a suggestion binds nobody yet.
    pub files: Vec<(DraftPath, String)>,
    /// Why the first import that failed did. One that could not be read is among `files`, as empty.
    pub problem: Option<Error>,
}

impl HouseStyle {
    pub(crate) fn holds(&self, path: &DraftPath) -> bool {
        self.files.iter().any(|(file, _)| file == path)
    }
}

impl Workspace {
    pub fn house_style(&self) -> HouseStyle {
        let first = self.drafts().into_iter().find(|it| it.on_disk && is_house_style(&it.path));
        let mut named = VecDeque::from_iter(first.map(|draft| draft.path));
        let mut style = HouseStyle::default();
        while let Some(name) = named.pop_front() {
            if let Err(error) = self.add_to_style(&name, &mut style).map(|it| named.extend(it)) {
                style.problem.get_or_insert(error);
            }
        }
        style
    }

    /// Gives the names that the file imports in its turn.
    fn add_to_style(&self, name: &str, style: &mut HouseStyle) -> Result<Vec<String>, Error> {
        let path = self.resolve(name)?;
        if style.holds(&path) {
            return Ok(Vec::new());
        }
        let text = self.accepted(&path);
        style.files.push((path.clone(), text.clone().unwrap_or_default()));
        let folder = Path::new(split_name(path.as_str()).0);
        Ok(imports(&text?)
            .iter()
            .map(|it| folder.join(&it.path).to_string_lossy().into())
            .collect())
    }
}
