//! Holds room in the data folder, to be given up when a full disk would cost the writer words.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::append_privately;

/// For the typing itself, and for SQLite's own needs.
const LEAST_BYTES: u64 = 1 << 20;

pub struct Reserve(PathBuf);

impl Reserve {
    pub fn in_folder(data: &Path) -> Self {
        Self(data.join("reserve"))
    }

    /// Grows to hold a draft of this size twice over, or stays as it is if there is no room.
    pub fn grow_for(&self, draft_bytes: usize) -> io::Result<()> {
        let wanted = LEAST_BYTES + 2 * draft_bytes as u64;
        let mut file = append_privately(&self.0)?;
        let held = file.metadata()?.len();
        // Zeros would take no room on a disk that compresses.
        let noise = blake3::Hasher::new().update(&held.to_le_bytes()).finalize_xof();
        let grown = io::copy(&mut noise.take(wanted.saturating_sub(held)), &mut file);
        grown.map(drop).or_else(|error| file.set_len(held).and(Err(error)))
    }

    /// False if there was none.
    pub fn release(&self) -> bool {
        fs::remove_file(&self.0).is_ok()
    }
}
