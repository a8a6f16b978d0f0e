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
        let locks = data.join(LOCKS);
        create_private_folder(&locks).map_err(Error::storage)?;
        let mut lock = Self(Vec::new());
        for folder in root.ancestors() {
            let mut options = attributes::creating(true);
            options.read(true).create(true);
            let file = options.open(locks.join(name_for(folder))).map_err(Error::storage)?;
            let taken = if folder == root { file.try_lock() } else { file.try_lock_shared() };
            taken.map_err(|error| match error {
                TryLockError::WouldBlock => Error::Busy { path: root.display().to_string() },
                TryLockError::Error(error) => Error::storage(error),
            })?;
            lock.0.push(file);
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
