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
        let _writing = self.writing.lock();
        let last = folder.to_string_lossy().into_owned();
        let mut folders = self.recent();
        folders.retain(|folder| *folder != last);
        folders.insert(0, last);
        folders.truncate(KEPT);
        disk::write(&self.data.join(FILE), &serde_json::Value::from(folders).to_string())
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

    /// The list is only a convenience, so a damaged one starts afresh.
    fn recent(&self) -> Vec<String> {
        let json = disk::read(&self.data.join(FILE)).unwrap_or_default();
        serde_json::from_str(&json).unwrap_or_default()
    }
}
