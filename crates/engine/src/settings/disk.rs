//! Reads and replaces the small private files that hold settings and keys.

use std::{fs, io, path::Path};

use burnish_workspace::{Permissions, create_private_folder, replace_file};
use serde::Serialize;

use super::Error;

/// A file that is not there is empty. One that cannot be read is not.
pub fn read(path: &Path) -> Result<String, Error> {
    // Opening a pipe would wait for ever.
    if fs::metadata(path).is_ok_and(|it| !it.is_file()) {
        return Err(Error::bad(path.display(), "it is not a file"));
    }
    match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
        other => other.map_err(|error| Error::bad(path.display(), error)),
    }
}

/// Replaces a file in one step, with one that only this user can read.
pub fn write(path: &Path, text: &str) -> Result<(), Error> {
    replace(path, text).map_err(|error| Error::SettingsUnwritable {
        path: path.display().to_string(),
        detail: error.to_string(),
    })
}

pub fn write_toml(path: &Path, value: &impl Serialize) -> Result<(), Error> {
    write(path, &toml::to_string(value).map_err(|error| Error::bad(path.display(), error))?)
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    // Settings are often a link into a folder of dotfiles, and should stay one.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    path.parent().map_or(Ok(()), create_private_folder)?;
    replace_file(&path, text.as_bytes(), Permissions::OWNER_ONLY)
}

/// Where a parse failed. The parser's own report quotes the line, which may hold a key.
pub fn line_of(error: &toml::de::Error, text: &str) -> usize {
    let start = error.span().map_or(0, |span| span.start);
    text.bytes().take(start).filter(|&byte| byte == b'\n').count() + 1
}
