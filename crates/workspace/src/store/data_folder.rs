//! Keeps the data folder from the computer's other users. On Windows its place does that.

use std::fs::{DirBuilder, File};
use std::io;
use std::path::Path;

use crate::files::attributes;

pub const HOMES: &str = "workspaces";
pub const LOCKS: &str = "locks";
pub const LOGS: &str = "logs";

/// Makes a folder, and any above it, that only the owner can enter.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Opens a file that only the owner can read, and makes it and its folder if need be.
pub fn append_privately(path: &Path) -> io::Result<File> {
    path.parent().map(create_private_folder).transpose()?;
    attributes::creating(true).create(true).append(true).open(path)
}

/// Shuts others out of a data folder that an earlier release, or the user, made.
#[cfg(unix)]
pub fn make_private(data: &Path) {
    use std::fs::{self, Metadata};
    use std::os::unix::fs::PermissionsExt;

    const OTHERS: u32 = 0o077;
    /// Marks a folder that is meant for everyone, as `/tmp` is.
    const STICKY: u32 = 0o1000;

    let is_open = |about: &Metadata| about.permissions().mode() & OTHERS != 0;
    let shut = |path: &Path| {
        let mode = path.metadata().ok().filter(is_open).map(|about| about.permissions().mode());
        if let Some(mode) = mode.filter(|mode| mode & STICKY == 0) {
            // Some disks have no permissions, and the drafts are still to open there.
            _ = fs::set_permissions(path, PermissionsExt::from_mode(mode & !OTHERS));
        }
    };
    shut(data);
    for ours in [HOMES, LOCKS, LOGS].map(|name| data.join(name)) {
        if ours.metadata().is_ok_and(|about| is_open(&about)) {
            let all = ignore::WalkBuilder::new(&ours).standard_filters(false).build().flatten();
            all.filter(|entry| !entry.path_is_symlink()).for_each(|entry| shut(entry.path()));
        }
    }
}

#[cfg(not(unix))]
pub fn make_private(_: &Path) {}
