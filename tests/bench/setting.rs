//! Where the programs and the novels are.

use std::path::{Path, PathBuf};

use burnish_test_support::corpus;

use crate::table::Skipped;

pub struct Setting {
    programs: PathBuf,
}

#[derive(Clone, Copy)]
pub struct Novel {
    /// Its folder in the corpus.
    pub language: &'static str,
    pub name: &'static str,
}

pub const CHINESE: Novel = Novel { language: "zh", name: "hongloumeng.txt" };
pub const ENGLISH: Novel = Novel { language: "en", name: "moby-dick.txt" };

impl Setting {
    /// None if there is no such folder.
    pub fn new(programs: &str) -> Option<Self> {
        Some(Self { programs: Path::new(programs).canonicalize().ok()? })
    }

    /// `burnish` or `burnish-desktop`.
    pub fn program(&self, name: &str) -> PathBuf {
        let path = self.programs.join(name);
        assert!(path.is_file(), "{} is not built", path.display());
        path
    }
}

impl Novel {
    pub fn text(self) -> Result<String, Skipped> {
        let name = format!("{}/{}", self.language, self.name);
        corpus::text(&name).ok_or_else(|| Skipped(format!("the corpus has no {name}")))
    }
}
