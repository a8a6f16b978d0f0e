//! Real novels, articles and Word files, which lie outside the project and may be absent.

use std::path::{Path, PathBuf};

/// None, after saying that the test skipped, if the file is absent.
pub fn path(name: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/corpus").join(name);
    if !path.exists() {
        println!("skipped: {} is absent", path.display());
        return None;
    }
    Some(path)
}

pub fn text(name: &str) -> Option<String> {
    Some(std::fs::read_to_string(path(name)?).expect("the corpus is UTF-8"))
}
