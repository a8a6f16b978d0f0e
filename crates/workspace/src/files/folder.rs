//! Reads, replaces and finds the files of a workspace.

use std::fmt::Display;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use cap_std::fs::{Dir, OpenOptions};
use ignore::{DirEntry, WalkBuilder};

use super::path::{check_depth, confine, slashed, split_name};
use super::whole_file::{Permissions, Staged, is_temporary};
use super::{DraftPath, attributes};
use crate::error::Error;

const LIMIT_MB: u32 = 20;
const MAX_BYTES: u64 = LIMIT_MB as u64 * 1024 * 1024;
const MAX_DRAFTS: u32 = 20_000;

pub struct Folder {
    root: PathBuf,
    /// Opens nothing outside the root, even if a link appears after a path was checked.
    dir: Dir,
}

/// What a walk came across.
#[derive(Default)]
pub struct Contents {
    /// The drafts and bibliographies.
    pub files: Vec<DraftPath>,
    pub folders: Vec<String>,
    /// Files of writes that are under way, or were cut short.
    pub temporaries: Vec<PathBuf>,
}

/// Tells one content of a file from another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fingerprint {
    pub size: u32,
    pub hash: [u8; 32],
}

impl Fingerprint {
    /// Matches no file.
    pub const UNKNOWN: Self = Self { size: 0, hash: [0; 32] };

    pub fn of(bytes: &[u8]) -> Self {
        Self { size: bytes.len() as u32, hash: blake3::hash(bytes).into() }
    }
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self, Error> {
        check_depth(path)?;
        let open = || -> io::Result<Self> {
            let root = path.canonicalize()?;
            let dir = Dir::open_ambient_dir(&root, cap_std::ambient_authority())?;
            dir.entries()?;
            Ok(Self { root, dir })
        };
        open().map_err(|error| Error::NoFolder {
            path: path.display().to_string(),
            detail: error.to_string(),
        })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where a path from a writer or a model really leads, if that is inside. Empty for the root.
    pub fn confine(&self, asked: &str) -> Result<String, Error> {
        confine(&self.root, asked)
    }

    /// None if there is no such file.
    pub fn size(&self, path: &DraftPath) -> Option<u64> {
        self.dir.metadata(path.as_str()).ok().filter(|file| file.is_file()).map(|file| file.len())
    }

    /// The file's Unix permissions.
    pub fn mode(&self, path: &DraftPath) -> Option<u32> {
        attributes::mode_of(&self.root.join(path.as_str()))
    }

    /// None if there is no such file. One that cannot be read is never taken for empty.
    pub fn read(&self, path: impl AsRef<str>) -> Result<Option<Vec<u8>>, Error> {
        let path = path.as_ref();
        let unreadable = |error| Error::unreadable(path, error);
        let size = match self.dir.metadata(path) {
            Ok(file) if file.is_file() => file.len(),
            // Opening a pipe would wait for ever.
            Ok(_) => return Err(Error::unreadable(path, "it is not a file")),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let evicted = self.dir.exists(placeholder(path));
                return if evicted { Err(not_downloaded(&path)) } else { Ok(None) };
            }
            Err(error) => return Err(unreadable(error)),
        };
        read_whole(&path, size, self.dir.open(path).map_err(unreadable)?).map(Some)
    }

    pub fn read_existing(&self, path: impl AsRef<str>) -> Result<Vec<u8>, Error> {
        self.read(&path)?.ok_or_else(|| Error::NotFound { path: path.as_ref().to_owned() })
    }

    pub fn fingerprint(&self, path: impl AsRef<str>) -> Result<Option<Fingerprint>, Error> {
        Ok(self.read(path)?.map(|bytes| Fingerprint::of(&bytes)))
    }

    /// Replacing a file needs no leave to write it, so a read-only one has to be asked.
    pub fn check_writable(&self, path: impl AsRef<str>) -> Result<(), Error> {
        let path = path.as_ref();
        match self.dir.metadata(path) {
            Ok(file) if file.permissions().readonly() => {
                Err(Error::unwritable(path, "the file is read-only"))
            }
            Ok(file) if file.is_file() => {
                let opened = self.dir.open_with(path, OpenOptions::new().write(true));
                opened.map(drop).map_err(|error| Error::unwritable(path, error))
            }
            _ => Ok(()),
        }
    }

    /// Puts `bytes` in the file's place in one step, keeping its attributes. False, with nothing
    /// written, if the file is no longer what the caller `expected`.
    pub fn replace(
        &self,
        path: impl AsRef<str>,
        bytes: &[u8],
        expected: Option<Fingerprint>,
    ) -> Result<bool, Error> {
        self.replace_as(path, bytes, expected, Permissions::Usual)
    }

    pub fn replace_as(
        &self,
        path: impl AsRef<str>,
        bytes: &[u8],
        expected: Option<Fingerprint>,
        permissions: Permissions,
    ) -> Result<bool, Error> {
        let path = path.as_ref();
        check_size(&path, bytes.len())?;
        self.check_in_place()?;
        self.check_writable(path)?;
        let target = self.root.join(self.confine(path)?);
        let unwritable = |error| Error::unwritable(path, error);
        if let Some((parent, _)) = path.rsplit_once('/') {
            self.dir.create_dir_all(parent).map_err(unwritable)?;
        }
        // The slow part comes first, so that the rename follows the last look closely.
        let staged = Staged::write(&target, bytes, permissions).map_err(unwritable)?;
        if self.fingerprint(path)? != expected {
            return Ok(false);
        }
        staged.replace_under_every_name().map_err(unwritable)?;
        Ok(true)
    }

    /// False, with nothing removed, if the file is no longer what the caller `expected`.
    pub fn remove(&self, path: &DraftPath, expected: Option<Fingerprint>) -> Result<bool, Error> {
        self.check_writable(path)?;
        if self.fingerprint(path)? != expected {
            return Ok(false);
        }
        self.dir.remove_file(path.as_str()).map_err(|error| Error::unwritable(path, error))?;
        Ok(true)
    }

    /// Whether there is anything at all at `path`.
    pub fn has(&self, path: &str) -> bool {
        self.dir.symlink_metadata(path).is_ok()
    }

    pub fn create_folder(&self, path: &str) -> Result<(), Error> {
        if self.has(path) {
            return Err(Error::Exists { path: path.to_owned() });
        }
        self.dir.create_dir_all(path).map_err(|error| Error::unwritable(path, error))
    }

    /// Refuses `to` if it is taken. Where letter case is ignored, `from` answers to a name that
    /// differs only in that, and the listing of its folder tells whether there is another.
    pub fn check_free(&self, from: &str, to: &str) -> Result<(), Error> {
        let ((folder, name), (old_folder, old_name)) = (split_name(to), split_name(from));
        let is_respelt = folder == old_folder && name.to_lowercase() == old_name.to_lowercase();
        let is_listed = || {
            let entries = self.root.join(folder).read_dir();
            entries.map_or(true, |entries| entries.flatten().any(|it| it.file_name() == name))
        };
        if self.has(to) && (!is_respelt || is_listed()) {
            return Err(Error::Exists { path: to.to_owned() });
        }
        Ok(())
    }

    pub fn rename(&self, from: &str, to: &str) -> Result<(), Error> {
        let made =
            to.rsplit_once('/').map_or(Ok(()), |(folder, _)| self.dir.create_dir_all(folder));
        let renamed = made.and_then(|()| self.dir.rename(from, &self.dir, to));
        renamed.map_err(|error| Error::not_moved(from, error))
    }

    /// Moves whatever is at `path` to the system's trash.
    pub fn trash(&self, path: &str) -> Result<(), Error> {
        let trashed = if self.has(path) { trash::delete(self.root.join(path)) } else { Ok(()) };
        trashed
            .map_err(|error| Error::NotTrashed { path: path.to_owned(), detail: cause_of(error) })
    }

    /// What is at or under a confined path. Links are not followed.
    pub fn walk(&self, under: &str) -> Result<Contents, Error> {
        self.check_in_place()?;
        let mut walk = WalkBuilder::new(self.root.join(under));
        walk.standard_filters(false).filter_entry(|entry| {
            let is_file = entry.file_type().is_some_and(|kind| kind.is_file());
            !is_hidden(entry) || is_file && is_temporary(entry.file_name())
        });
        let mut found = Contents::default();
        let mut drafts = 0;
        for entry in walk.build().flatten() {
            let Ok(relative) = entry.path().strip_prefix(&self.root) else { continue };
            check_depth(relative)?;
            let Some((relative, kind)) = slashed(relative).zip(entry.file_type()) else { continue };
            if is_temporary(entry.file_name()) {
                found.temporaries.push(entry.into_path());
            } else if kind.is_dir() && !relative.is_empty() {
                found.folders.push(relative);
            } else if let Some(path) = DraftPath::new(relative).filter(|_| kind.is_file()) {
                drafts += usize::from(path.is_draft());
                self.check_count(drafts)?;
                found.files.push(path);
            }
        }
        Ok(found)
    }

    /// Files are read through `dir` but replaced by path, so the two must be the same folder.
    pub fn check_in_place(&self) -> Result<(), Error> {
        if self.is_in_place() {
            return Ok(());
        }
        let detail = "it has been moved or removed; if it was moved, open it where it is now";
        Err(Error::NoFolder { path: self.root.display().to_string(), detail: detail.to_owned() })
    }

    #[cfg(unix)]
    fn is_in_place(&self) -> bool {
        use std::os::unix::fs::MetadataExt as _;

        use cap_std::fs::MetadataExt as _;

        let both = self.root.metadata().ok().zip(self.dir.dir_metadata().ok());
        both.is_some_and(|(named, held)| (named.dev(), named.ino()) == (held.dev(), held.ino()))
    }

    /// Windows does not move a folder that is held open.
    #[cfg(not(unix))]
    fn is_in_place(&self) -> bool {
        self.root.is_dir()
    }

    pub fn check_count(&self, drafts: usize) -> Result<(), Error> {
        if drafts > MAX_DRAFTS as usize {
            let path = self.root.display().to_string();
            return Err(Error::TooManyDrafts { path, limit: MAX_DRAFTS });
        }
        Ok(())
    }
}

/// The bytes of a file that claims to hold `size` of them.
pub fn read_whole(path: &impl Display, size: u64, file: impl Read) -> Result<Vec<u8>, Error> {
    check_size(path, size as usize)?;
    let mut bytes = Vec::with_capacity(size as usize);
    let read = file.take(MAX_BYTES + 1).read_to_end(&mut bytes);
    read.map_err(|error| Error::unreadable(path, error))?;
    check_size(path, bytes.len())?;
    if bytes.is_empty() && size > 0 {
        return Err(not_downloaded(path));
    }
    Ok(bytes)
}

fn is_hidden(entry: &DirEntry) -> bool {
    #[cfg(windows)]
    if entry
        .metadata()
        .is_ok_and(|it| std::os::windows::fs::MetadataExt::file_attributes(&it) & 2 != 0)
    {
        return true;
    }
    entry.file_name().as_encoded_bytes().starts_with(b".")
}

/// The library's own message is a dump of the whole error.
fn cause_of(error: trash::Error) -> String {
    match error {
        trash::Error::Unknown { description } | trash::Error::Os { description, .. } => description,
        #[cfg(all(unix, not(target_os = "macos")))]
        trash::Error::FileSystem { source, .. } => source.to_string(),
        other => other.to_string(),
    }
}

fn not_downloaded(path: &impl Display) -> Error {
    Error::unreadable(path, "it has not been downloaded")
}

/// What iCloud leaves in place of a file that it has taken off the disk.
fn placeholder(path: &str) -> String {
    let (folder, name) = split_name(path);
    format!("{folder}.{name}.icloud")
}

pub fn check_size(path: &impl Display, bytes: usize) -> Result<(), Error> {
    if bytes as u64 > MAX_BYTES {
        return Err(Error::TooLarge { path: path.to_string(), limit_mb: LIMIT_MB });
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_claims_a_size_and_gives_nothing_is_not_taken_for_empty() {
        assert_eq!(read_whole(&"a.md", 4096, io::empty()), Err(not_downloaded(&"a.md")));
        assert_eq!(read_whole(&"a.md", 0, io::empty()), Ok(Vec::new()));
    }
}
