//! The workspaces that were open lately, the last one first.

use std::path::{Path, PathBuf};

use super::{Error, Settings, disk, wire::RecentWorkspace};

const FILE: &str = "recent-workspaces.json";
const KEPT: usize = 10;

impl Settings {
    pub fn last_workspace(&self) -> Option<PathBuf> {
        self.recent().into_iter().next().map(PathBuf::from)
    }

    pub fn set_last_workspace(&self, folder: &Path) -> Result<(), Error> {
        self.list_recent(folder, true)
    }

    pub fn forget_workspace(&self, folder: &Path) -> Result<(), Error> {
        self.list_recent(folder, false)
    }

    fn list_recent(&self, folder: &Path, is_listed: bool) -> Result<(), Error> {
        let _writing = self.writing.lock();
        let folder = folder.to_string_lossy().into_owned();
        let others = self.recent().into_iter().filter(|other| *other != folder);
        let folders = is_listed.then(|| folder.clone()).into_iter().chain(others).take(KEPT);
        disk::write(&self.data.join(FILE), &serde_json::Value::from_iter(folders).to_string())
    }

    /// One on a disk that is unplugged is left out, and is listed again when the disk is back.
    pub fn recent_workspaces(&self) -> Vec<RecentWorkspace> {
        let present = self.recent().into_iter().filter(|path| Path::new(path).is_dir());
        present
            .map(|path| {
                let name = Path::new(&path).file_name().unwrap_or(path.as_ref());
                RecentWorkspace { name: name.to_string_lossy().into_owned(), path }
            })
            .collect()
    }

    /// The workspace in which to open a draft: the nearest recent one that shows it, since that
    /// holds its suggestions and history, or else its own folder.
    pub fn workspace_around(&self, file: &Path) -> Option<PathBuf> {
        let recent = self.recent();
        let is_hidden = |folder: &Path| {
            folder.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
        };
        let is_recent = |folder: &Path| recent.iter().any(|known| Path::new(known) == folder);
        let nearest = file.ancestors().skip(1).find(|it| is_recent(it) || is_hidden(it));
        nearest.filter(|folder| is_recent(folder)).or(file.parent()).map(Path::to_owned)
    }

    /// The list is only a convenience, so a damaged one starts afresh.
    fn recent(&self) -> Vec<String> {
        let json = disk::read(&self.data.join(FILE)).unwrap_or_default();
        serde_json::from_str(&json).unwrap_or_default()
    }
}
