//! The sample drafts that a first run opens.

use std::path::{Path, PathBuf};

use burnish_workspace::{Error, Permissions, create_file, create_private_folder};

const ENGLISH: (&str, &str) =
    ("The Harbour Clock.md", include_str!("../../../assets/samples/The Harbour Clock.md"));
const CHINESE: (&str, &str) = ("修伞的人.md", include_str!("../../../assets/samples/修伞的人.md"));

/// Copies the samples into the data folder, keeping any that are there already, and gives the
/// path of the one to show first.
pub fn copy(data: &Path, chinese: bool) -> Result<PathBuf, Error> {
    let folder = data.join(if chinese { "示例文稿" } else { "Sample drafts" });
    let write = || -> std::io::Result<()> {
        create_private_folder(&folder)?;
        for (name, text) in [ENGLISH, CHINESE] {
            if !folder.join(name).try_exists()? {
                create_file(&folder.join(name), text.as_bytes(), Permissions::OWNER_ONLY)?;
            }
        }
        Ok(())
    };
    write().map_err(|error| Error::Unwritable {
        path: folder.display().to_string(),
        detail: error.to_string(),
    })?;
    Ok(folder.join(if chinese { CHINESE.0 } else { ENGLISH.0 }))
}
