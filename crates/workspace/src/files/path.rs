//! The one check that keeps a path inside the workspace.

use std::ffi::{OsStr, OsString};
use std::fmt;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf, Prefix};

use burnish_draft::prose::Syntax;
use unicode_normalization::UnicodeNormalization;

use crate::error::Error;

/// How many folders deep a path may go. Checking one costs far more than in proportion.
const MAX_DEPTH: u32 = 100;

/// A draft or a bibliography in the workspace: relative, free of links, not hidden, and spelt as
/// on disk. The file need not exist.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DraftPath {
    path: String,
    /// None for a bibliography, which is only ever read.
    syntax: Option<Syntax>,
}

impl DraftPath {
    /// What `new` takes for a draft.
    pub const ENDINGS: [&str; 4] = ["md", "markdown", "txt", "tex"];

    /// `path` has come from `confine`, or from a walk of the folder. None for any other ending.
    pub(crate) fn new(path: String) -> Option<Self> {
        let syntax = match Path::new(&path).extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "md" | "markdown" => Some(Syntax::Markdown),
            "txt" => Some(Syntax::Plain),
            "tex" => Some(Syntax::Tex),
            "bib" => None,
            _ => return None,
        };
        Some(Self { path, syntax })
    }

    pub fn as_str(&self) -> &str {
        &self.path
    }

    pub fn syntax(&self) -> Syntax {
        self.syntax.unwrap_or(Syntax::Tex)
    }

    pub fn is_draft(&self) -> bool {
        self.syntax.is_some()
    }

    pub(crate) fn is_markdown(&self) -> bool {
        self.syntax == Some(Syntax::Markdown)
    }

    /// The path before its ending, and the ending.
    pub(crate) fn split_ending(&self) -> (&str, &str) {
        self.path.rsplit_once('.').unwrap_or((&self.path, ""))
    }

    /// A sibling whose name has `label` before the ending.
    pub(crate) fn labelled(&self, label: &str) -> Self {
        let (stem, ending) = self.split_ending();
        Self { path: format!("{stem} ({label}).{ending}"), syntax: self.syntax }
    }
}

impl AsRef<str> for DraftPath {
    fn as_ref(&self) -> &str {
        &self.path
    }
}

impl fmt::Display for DraftPath {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.path.fmt(formatter)
    }
}

/// Where `asked` really leads, relative to `root`, which is a real path. Empty for the root.
pub(super) fn confine(root: &Path, asked: &str) -> Result<String, Error> {
    let outside = || Error::Outside { path: asked.to_owned() };
    let mut real = root.to_owned();
    for part in Path::new(asked).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => _ = real.pop(),
            // Merely looking at another computer's share makes Windows log in to it.
            Component::Prefix(prefix)
                if !matches!(prefix.kind(), Prefix::Disk(_) | Prefix::VerbatimDisk(_))
                    && !Path::new(asked).starts_with(root) =>
            {
                return Err(outside());
            }
            Component::RootDir | Component::Prefix(_) => real.push(part),
            Component::Normal(name) => {
                let inside = real.starts_with(root);
                real.push(if inside { spelling(&real, name) } else { name.to_owned() });
                check_depth(real.strip_prefix(root).unwrap_or(&real))?;
                match real.symlink_metadata() {
                    // Writing through a dangling link would make a file wherever it points.
                    Ok(_) => real = real.canonicalize().map_err(|_| outside())?,
                    Err(_) if inside && name.to_string_lossy().contains(char::is_control) => {
                        let cause = "a name cannot have a line break or a control character in it";
                        return Err(Error::unwritable(asked.escape_debug(), cause));
                    }
                    Err(error) if error.kind() == ErrorKind::NotFound => {}
                    Err(error) if inside => return Err(Error::unreadable(asked, error)),
                    Err(_) => return Err(outside()),
                }
            }
        }
    }
    let relative = real.strip_prefix(root).map_err(|_| outside())?;
    if is_hidden(relative) {
        return Err(Error::Hidden { path: asked.to_owned() });
    }
    slashed(relative).ok_or_else(|| Error::unreadable(asked, "its real name is not UTF-8"))
}

/// Names only the start of a path that is refused, which is where the writer has to look.
pub(crate) fn check_depth(path: &Path) -> Result<(), Error> {
    if path.iter().nth(MAX_DEPTH as usize).is_some() {
        let start = PathBuf::from_iter(path.iter().take(4)).join("…");
        return Err(Error::TooDeep { path: start.display().to_string(), limit: MAX_DEPTH });
    }
    Ok(())
}

pub(crate) fn is_hidden(relative: &Path) -> bool {
    relative.iter().any(|part| part.as_encoded_bytes().starts_with(b"."))
}

/// The folder, with its slash, and the name.
pub(crate) fn split_name(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |at| at + 1))
}

pub(crate) fn slashed(relative: &Path) -> Option<String> {
    Some(relative.iter().map(OsStr::to_str).collect::<Option<Vec<_>>>()?.join("/"))
}

/// How `folder` spells `name`: a Mac writes é as two code points, and a model as one.
fn spelling(folder: &Path, name: &OsStr) -> OsString {
    let unsure = |name: &&str| !name.is_ascii() && folder.join(name).symlink_metadata().is_err();
    let Some(name) = name.to_str().filter(unsure) else { return name.to_owned() };
    let mut names =
        folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
    names
        .find(|other| other.to_str().is_some_and(|other| other.nfc().eq(name.nfc())))
        .unwrap_or_else(|| name.nfc().collect::<String>().into())
}
