//! Where a workspace's records live in the data folder, and how they follow it when it moves.

use std::fs;
use std::path::{Path, PathBuf};

use crate::folder::Folder;
use crate::{Access, Database, Error, catalog};

const DATABASE: &str = "records.sqlite";
/// Holds the workspace's path, so that a move can be told without opening every database.
const ROOT: &str = "root";

/// A file name that stands for a real path.
pub(crate) fn name_for(path: &Path) -> String {
    blake3::hash(path.as_os_str().as_encoded_bytes()).to_hex()[..32].to_owned()
}

/// The path of the workspace's database, which need not exist yet.
pub(crate) fn database(data: &Path, folder: &Folder, access: Access) -> Result<PathBuf, Error> {
    let homes = data.join("workspaces");
    let home = homes.join(name_for(folder.root()));
    let former = if home.exists() { None } else { former_home(&homes, folder) };
    if access == Access::Read {
        return Ok(former.unwrap_or(home).join(DATABASE));
    }
    let root = folder.root().to_string_lossy();
    // Not written needlessly, so that a workspace still opens when the disk is full.
    let is_named = || fs::read_to_string(home.join(ROOT)).is_ok_and(|named| named == root);
    former
        .map_or_else(|| fs::create_dir_all(&home), |former| fs::rename(former, &home))
        .and_then(
            |()| if is_named() { Ok(()) } else { fs::write(home.join(ROOT), root.as_bytes()) },
        )
        .map_err(|error| Error::storage(format!("{}: {error}", home.display())))?;
    Ok(home.join(DATABASE))
}

/// The records of a workspace that is gone from its path and had the drafts that are now here.
fn former_home(homes: &Path, folder: &Folder) -> Option<PathBuf> {
    let gone = |home: &PathBuf| {
        fs::read_to_string(home.join(ROOT)).is_ok_and(|root| !Path::new(&root).exists())
    };
    let homes = homes.read_dir().ok()?.flatten().map(|entry| entry.path()).filter(gone);
    let matched = homes.filter_map(|home| Some((likeness(&home, folder)?, home)));
    matched.max().map(|(_, home)| home)
}

/// How many of the drafts last read there are here unchanged. None unless at least half are.
fn likeness(home: &Path, folder: &Folder) -> Option<usize> {
    let database = Database::read_only(&home.join(DATABASE)).ok()?;
    let mut drafts = catalog::fingerprints(&database).ok()?;
    drafts.retain(|(_, print)| print.size > 0);
    let same = drafts.iter().filter(|(path, print)| folder.fingerprint(path) == Ok(Some(*print)));
    Some(same.count()).filter(|&same| same > 0 && same * 2 >= drafts.len())
}
