//! Where a workspace's records live in the data folder, and how they follow it when it moves.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::data_folder::{HOMES, create_private_folder, make_private};
use crate::folder::{Fingerprint, Folder};
use crate::whole_file::{Permissions, replace_file};
use crate::{Access, Database, DraftPath, Error, catalog, likeness};

const DATABASE: &str = "records.sqlite";
/// Holds the workspace's path, so that a move can be told without opening every database.
const ROOT: &str = "root";
/// Marks records that have been copied to another path. They are kept, because what looked like a
/// move may have been a backup, opened while the original's disk was unplugged.
const HANDED_ON: &str = "handed-on";

/// A file name that stands for a real path.
pub(crate) fn name_for(path: &Path) -> String {
    blake3::hash(path.as_os_str().as_encoded_bytes()).to_hex()[..32].to_owned()
}

/// The path of the workspace's database, which need not exist yet. `files` are those in the folder.
pub(crate) fn database(
    data: &Path,
    folder: &Folder,
    files: &[DraftPath],
    access: Access,
) -> Result<PathBuf, Error> {
    make_private(data);
    let homes = data.join(HOMES);
    let home = homes.join(name_for(folder.root()));
    let is_current = home.join(DATABASE).exists() && !home.join(HANDED_ON).exists();
    let former = if is_current { None } else { former_home(&homes, folder, files) };
    if access == Access::Read {
        return Ok(former.unwrap_or(home).join(DATABASE));
    }
    settle(&home, former, &folder.root().to_string_lossy())
        .map_err(|error| Error::storage(format!("{}: {error}", home.display())))?;
    Ok(home.join(DATABASE))
}

fn settle(
    home: &Path,
    former: Option<PathBuf>,
    root: &str,
) -> Result<(), Box<dyn std::error::Error>> {
    create_private_folder(home)?;
    // Not written needlessly, so that a workspace still opens when the disk is full.
    if !fs::read_to_string(home.join(ROOT)).is_ok_and(|named| named == root) {
        replace_file(&home.join(ROOT), root.as_bytes(), Permissions::OWNER_ONLY)?;
    }
    if let Some(former) = former {
        Database::copy(&former.join(DATABASE), &home.join(DATABASE))?;
        replace_file(&former.join(HANDED_ON), b"", Permissions::OWNER_ONLY)?;
    }
    if home.join(HANDED_ON).exists() {
        fs::remove_file(home.join(HANDED_ON))?;
    }
    Ok(())
}

/// The records of a workspace that is gone from its path and had the drafts that are now here.
fn former_home(homes: &Path, folder: &Folder, files: &[DraftPath]) -> Option<PathBuf> {
    let gone = |home: &PathBuf| {
        !home.join(HANDED_ON).exists()
            && fs::read_to_string(home.join(ROOT)).is_ok_and(|root| !Path::new(&root).exists())
    };
    let homes = homes.read_dir().ok()?.flatten().map(|entry| entry.path()).filter(gone);
    let matched = homes.filter_map(|home| Some((drafts_here(&home, folder, files)?, home)));
    matched.max().map(|(_, home)| home)
}

/// How many of the drafts last read there are here, renamed or changed but not both. None unless at
/// least half are.
fn drafts_here(home: &Path, folder: &Folder, files: &[DraftPath]) -> Option<usize> {
    let database = Database::read_only(&home.join(DATABASE)).ok()?;
    let mut drafts = catalog::fingerprints(&database).ok()?;
    drafts.retain(|(_, print)| print.size > 0);
    let sizes: HashSet<_> = drafts.iter().map(|(_, print)| u64::from(print.size)).collect();
    let alike = files.iter().filter(|path| folder.size(path).is_some_and(|it| sizes.contains(&it)));
    let prints: HashSet<_> = alike.filter_map(|path| folder.fingerprint(path).ok()?).collect();
    let is_here = |(path, print): &&(DraftPath, Fingerprint)| {
        let stored = || likeness::stored_text(&database, path).ok().flatten();
        prints.contains(print)
            || stored().is_some_and(|text| likeness::lives_on(folder, path, &text))
    };
    Some(drafts.iter().filter(is_here).count()).filter(|&here| here > 0 && here * 2 >= drafts.len())
}
