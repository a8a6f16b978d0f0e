//! Where the programs and the novels are.

use std::path::{Path, PathBuf};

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
        let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/corpus");
        let path = corpus.join(self.language).join(self.name);
        std::fs::read_to_string(&path).map_err(|_| Skipped(format!("{} is absent", path.display())))
    }
}
