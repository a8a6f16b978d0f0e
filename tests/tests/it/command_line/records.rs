//! Whose the records in the data folder are, who can read them, and what a kill leaves of them.
#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::Command;

use burnish_test_support::skip;
use burnish_tests::scripted::say;
use serde_json::json;

use super::program::Burnish;
use super::{FERRY, polish};

fn everything_in(path: &Path) -> Vec<PathBuf> {
    let entries = path.read_dir().into_iter().flatten().flatten();
    entries.flat_map(|entry| everything_in(&entry.path())).chain([path.to_owned()]).collect()
}

fn mode(path: &Path) -> u32 {
    path.metadata().unwrap().mode() & 0o777
}

#[tokio::test]
async fn a_folder_with_only_its_house_style_and_glossary_in_common_starts_fresh() {
    let plain = [("STYLE.md", "Use British spelling.\n")];
    let importing = [("STYLE.md", "@terms.md\n"), ("terms.md", "Write pier, never jetty.\n")];
    for (name, shared) in [("other", &plain[..]), ("other", &importing), ("drafts", &importing)] {
        let burnish = Burnish::new(polish());
        shared.iter().for_each(|(path, text)| burnish.scratch.write(path, text));
        burnish.ok(&["ask", "tighten it", "--accept"]).await;
        burnish.ok(&["brief", "--set", "A secret"]).await;
        fs::remove_dir_all(burnish.scratch.workspace()).unwrap();

        let other = burnish.scratch.root().join(name);
        fs::create_dir(&other).unwrap();
        for (path, text) in shared.iter().chain(&[("ferry.md", "Sales rose in May.\n")]) {
            fs::write(other.join(path), text).unwrap();
        }
        let run = async |arguments: &[&str]| {
            let ran = burnish.command(arguments).current_dir(&other).output().await.unwrap();
            serde_json::from_slice::<serde_json::Value>(&ran.stdout).unwrap()
        };
        // A reader looks for the records by itself, and then finds what a writer has settled.
        for _ in 0..2 {
            assert_eq!(run(&["sessions", "--json"]).await, json!([]), "{name}");
            assert_eq!(run(&["history", "ferry.md", "--json"]).await, json!([]), "{name}");
            run(&["reject", "--all", "--json"]).await;
        }
    }
}

#[tokio::test]
async fn only_the_owner_can_read_the_data_folder_even_one_that_was_open_to_all() {
    let burnish = Burnish::new(polish());
    let home = burnish.scratch.home();
    let open =
        || Vec::from_iter(everything_in(&home).into_iter().filter(|it| mode(it) & 0o77 != 0));
    burnish.ok(&["ask", "tighten it", "--accept"]).await;
    assert_eq!(open(), [] as [PathBuf; 0]);
    for path in everything_in(&home) {
        let mode = if path.is_dir() { 0o755 } else { 0o644 };
        fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
    }
    burnish.ok(&["sessions"]).await;
    assert_eq!(open(), [] as [PathBuf; 0]);
}

#[tokio::test]
async fn a_conversation_about_a_draft_goes_with_that_draft_and_not_with_the_files_beside_it() {
    for (name, text, sessions) in [("renamed", FERRY, 1), ("drafts", "Sales rose in May.\n", 0)] {
        let burnish = Burnish::new([say("It is sound.")]);
        let shared = [
            ("STYLE.md", "@terms.md\n@names.md\n"),
            ("terms.md", "Pier.\n"),
            ("names.md", "Mara.\n"),
        ];
        shared.iter().for_each(|(path, text)| burnish.scratch.write(path, text));
        burnish.ok(&["ask", "is it like @terms and @names?", "--draft", "ferry.md"]).await;
        fs::remove_dir_all(burnish.scratch.workspace()).unwrap();

        let other = burnish.scratch.root().join(name);
        fs::create_dir(&other).unwrap();
        for (path, text) in shared.iter().chain(&[("ferry.md", text)]) {
            fs::write(other.join(path), text).unwrap();
        }
        let ran = burnish.command(&["sessions", "--json"]).current_dir(&other).output().await;
        let listed: Vec<serde_json::Value> = serde_json::from_slice(&ran.unwrap().stdout).unwrap();
        assert_eq!(listed.len(), sessions, "{name}");
    }
}

fn has_strace() -> bool {
    Command::new("strace").args(["-o", "/dev/null", "true"]).status().is_ok_and(|it| it.success())
}

/// Kills the program when it makes a system `call` for the `count`th time. False if it ended first.
fn is_killed_at(burnish: &Burnish, arguments: &[&str], call: &str, count: u32) -> bool {
    let inject = format!("inject={call}:signal=KILL:when={count}");
    let program = burnish.command(&[]).as_std().get_program().to_owned();
    let mut traced = Command::new("strace");
    traced.args(["-f", "-o", "/dev/null", "-e", &inject]).arg(program);
    traced.args(arguments).current_dir(burnish.scratch.workspace());
    !traced.env_clear().envs(&burnish.environment).output().unwrap().status.success()
}

#[tokio::test]
async fn a_kill_at_any_write_of_the_first_opening_damages_nothing() {
    if !has_strace() {
        return skip("strace does not work here");
    }
    for call in ["pwrite64", "fsync", "/^rename", "/^unlink"] {
        for count in 1..12 {
            let burnish = Burnish::new([]);
            let was_killed = is_killed_at(&burnish, &["reject", "--all"], call, count);
            for arguments in [&["suggestions"][..], &["reject", "--all"]] {
                assert_eq!(burnish.ok(arguments).await.error, "", "{call} {count}");
            }
            if !was_killed {
                break;
            }
        }
    }
}

#[tokio::test]
async fn a_killed_export_is_wholly_old_or_wholly_new_and_the_next_leaves_no_temporary_file() {
    if !has_strace() {
        return skip("strace does not work here");
    }
    let burnish = Burnish::new([]);
    let export = ["export", "ferry.md", "-o", "../sent/ferry.html"];
    let sent = burnish.scratch.root().join("sent");
    let out = sent.join("ferry.html");
    fs::create_dir(&sent).unwrap();
    burnish.ok(&export).await;
    let new = fs::read(&out).unwrap();
    for call in ["write", "fsync", "/^rename"] {
        for count in 1..12 {
            fs::write(&out, "old").unwrap();
            if !is_killed_at(&burnish, &export, call, count) {
                assert!(count > 1, "{call} was never reached");
                break;
            }
            let found = fs::read(&out).unwrap();
            assert!(found == b"old" || found == new, "{call} {count}");
            burnish.ok(&export).await;
            assert_eq!(sent.read_dir().unwrap().count(), 1, "{call} {count}");
        }
    }
}

#[tokio::test]
async fn an_export_over_a_hard_link_leaves_the_draft_that_shares_its_file() {
    let burnish = Burnish::new([]);
    let folder = burnish.scratch.workspace();
    fs::hard_link(folder.join("ferry.md"), folder.join("ferry.html")).unwrap();
    burnish.ok(&["export", "ferry.md", "-o", "ferry.html"]).await;
    assert_eq!(burnish.scratch.read("ferry.md"), FERRY);
    assert!(burnish.scratch.read("ferry.html").starts_with("<!DOCTYPE"));
}

#[tokio::test]
async fn a_saved_draft_keeps_its_tags_its_owner_and_its_other_names() {
    for is_linked in [false, true] {
        let burnish = Burnish::new(polish());
        let file = burnish.scratch.workspace().join("ferry.md");
        let link = burnish.scratch.root().join("link.md");
        let tag =
            Command::new("setfattr").args(["-n", "user.xdg.tags", "-v", "红"]).arg(&file).status();
        if !tag.is_ok_and(|status| status.success()) {
            return skip("setfattr does not work here");
        }
        // Only root can give a file away.
        _ = std::os::unix::fs::chown(&file, Some(1234), Some(4321));
        is_linked.then(|| fs::hard_link(&file, &link).unwrap());
        let standing = || file.metadata().map(|it| (it.uid(), it.gid(), it.nlink())).unwrap();
        let before = standing();

        burnish.ok(&["ask", "tighten it", "--accept"]).await;
        assert_ne!(burnish.scratch.read("ferry.md"), FERRY);
        assert!(!is_linked || fs::read(&link).unwrap() == burnish.bytes("ferry.md"));
        burnish.ok(&["restore", "ferry.md", "1"]).await;
        assert!(!is_linked || fs::read_to_string(&link).unwrap() == FERRY);

        let tags = Command::new("getfattr")
            .args(["--only-values", "-n", "user.xdg.tags"])
            .arg(&file)
            .output();
        assert_eq!((tags.unwrap().stdout, standing()), ("红".into(), before));
        assert_eq!(burnish.scratch.snapshot().len(), 1);
    }
}

#[tokio::test]
async fn a_deleted_draft_is_restored_with_its_permissions() {
    let burnish = Burnish::new(polish());
    let file = burnish.scratch.workspace().join("ferry.md");
    fs::set_permissions(&file, Permissions::from_mode(0o600)).unwrap();
    burnish.ok(&["ask", "tighten it", "--accept"]).await;
    fs::remove_file(&file).unwrap();
    burnish.ok(&["restore", "ferry.md", "1"]).await;
    assert_eq!(mode(&file), 0o600);
}

#[tokio::test]
async fn folders_that_go_too_deep_are_refused_by_name() {
    let burnish = Burnish::new([]);
    let deep = |depth| format!("{}a.md", "d/".repeat(depth));
    burnish.scratch.write(&deep(99), "One cat.");
    burnish.ok(&["count", &deep(99)]).await;
    burnish.run(&["count", &deep(1_000), "--json"]).await.failed("workspace", "100 folders deep");
    burnish.scratch.write(&deep(100), "One cat.");
    burnish.run(&["count", "ferry.md", "--json"]).await.failed("workspace", "d/d/d/d/…");
}
