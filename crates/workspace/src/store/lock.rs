//! One process writes a workspace.

use std::fs::{File, TryLockError};
use std::path::Path;

use super::data_folder::{LOCKS, create_private_folder};
use super::home::name_for;
use crate::error::Error;
use crate::files::attributes;

/// An exclusive lock for the folder and a shared one for each folder above it. So a folder inside
/// an open one is refused, as is one around it, while siblings are free.
pub struct Lock(Vec<File>);

impl Lock {
    pub fn take(data: &Path, root: &Path) -> Result<Self, Error> {
        Self::hold(data, root, root.ancestors().map(|folder| (name_for(folder), folder == root)))
    }

    /// Keeps this one folder from being opened, even while one inside it or around it is open.
    pub fn keep_closed(data: &Path, root: &Path, name: String) -> Result<Self, Error> {
        Self::hold(data, root, [(name, false)].into_iter())
    }

    fn hold(
        data: &Path,
        root: &Path,
        folders: impl Iterator<Item = (String, bool)>,
    ) -> Result<Self, Error> {
        let locks = data.join(LOCKS);
        create_private_folder(&locks).map_err(Error::storage)?;
        let open = |path| attributes::creating(true).read(true).create(true).open(path);
        // Without it, a file could be removed between another process's opening and locking it.
        let turn = Self(vec![open(locks.join("turn")).map_err(Error::storage)?]);
        turn.0[0].lock().map_err(Error::storage)?;
        let mut lock = Self(Vec::new());
        for (name, is_exclusive) in folders {
            let file = open(locks.join(name)).map_err(Error::storage)?;
            let taken = if is_exclusive { file.try_lock() } else { file.try_lock_shared() };
            taken.map_err(|error| match error {
                TryLockError::WouldBlock => Error::Busy { path: root.display().to_string() },
                TryLockError::Error(error) => Error::storage(error),
            })?;
            lock.0.push(file);
        }
        for path in locks.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()) {
            if open(path.clone()).is_ok_and(|unused| unused.try_lock().is_ok()) {
                _ = std::fs::remove_file(path);
            }
        }
        Ok(lock)
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing is not enough while a child process that is being started shares the files.
        for file in &self.0 {
            _ = file.unlock();
        }
    }
}
