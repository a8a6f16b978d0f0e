//! Tells by its name a file that Burnish or a sync client made when two versions met.

use std::sync::LazyLock;

use regex::Regex;

/// Labels that nobody gives a chapter.
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    let labels = [
        // Burnish.
        r"\(other version \d{4}-",
        // Dropbox, Nextcloud, Obsidian, pCloud, Proton and Google Drive.
        r"[(\[][^()/]*conflicted(?: copy|[ \d]*[)\]])|\((?:case|selective sync|# edit|# name) (?:conflict|clash)",
        r"\[conflict(?: \d+)?\]|_conf\(\d+\)",
        // Syncthing, ownCloud, Seafile, Nutstore, Synology and Resilio.
        r"[._]-?(?:sync-)?conflict-\d{8}|(?-i:[SN][FS]Conflict|_\d{4}_\w*Conflict|\.Conflict\d*\.)",
        // The same and Baidu, in Chinese.
        r"[冲衝]突的?(?:副本|[复複]本|文件|版本)|-[冲衝]突-[^/]*_|[(（\[](?:同步|大小[写寫])?[冲衝]突[^()（）/]*\d",
        // OneDrive adds the computer's name.
        r"(?-i:-(?:DESKTOP|LAPTOP)-[A-Z0-9]{7}|-[^/]*(?:s[ -]|的 ?)(?:MacBook|iMac|Mac[ -]mini))",
    ];
    Regex::new(&format!("(?i){}", labels.join("|"))).expect("the pattern is valid")
});

/// What iCloud, Google Drive, Box, OneDrive and file managers add to a name. A writer might add the
/// same.
static ADDITION: LazyLock<Regex> = LazyLock::new(|| {
    let copy = r"(?: - | |的)(?:[Cc]opy|副本|拷[贝貝]|複製|複本)(?: ?\(?\d+\)?)?";
    Regex::new(&format!(r"^(?: \d{{1,2}}| ?[(（][^()（）]+[)）]|-[^a-z].*|{copy})$"))
        .expect("the pattern is valid")
});

/// Whether a name in the path says outright that it is a conflict copy.
pub fn is_labelled(path: &str) -> bool {
    LABEL.is_match(path)
}

/// The paths that it would be a conflict copy of, if its text were much the same as theirs.
pub fn possible_originals(stem: &str, ending: &str) -> impl Iterator<Item = String> {
    let cuts = stem.match_indices([' ', '(', '（', '-', '的']).map(|(at, _)| stem.split_at(at));
    let cuts = cuts.filter(|(_, added)| !added.contains('/') && ADDITION.is_match(added));
    cuts.map(move |(original, _)| format!("{original}.{ending}"))
}
