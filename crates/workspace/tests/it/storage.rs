//! The room that the data folder takes, and giving it back.
#![allow(clippy::unwrap_used)]

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use burnish_workspace::wire::StoredWorkspace;
use burnish_workspace::{Access, Error, usage};

use crate::desk::{Desk, Open, open};

fn stored(desk: &Desk, folder: &str) -> Option<StoredWorkspace> {
    let all = usage::storage(&desk.top().join("data")).workspaces;
    all.into_iter().find(|it| it.path.ends_with(folder))
}

fn forget(desk: &Desk, id: &str) -> Result<(), Error> {
    usage::forget(&desk.top().join("data"), id).map(drop)
}

/// Opens a new folder beside the book, with a draft of its own.
fn open_new(desk: &Desk, folder: &str) -> Open {
    desk.put(&format!("../{folder}/a.md"), format!("All about {folder}.\n"));
    open(desk.top(), folder, Access::Write, false).unwrap()
}

fn work_in(desk: &Desk, folder: &str) {
    let opened = open_new(desk, folder);
    opened.suggest("a.md", "All", "Much");
    opened.close().unwrap();
}

#[test]
fn forgetting_a_workspace_erases_its_records_and_no_one_elses_and_leaves_its_drafts() {
    let desk = Desk::with(&[]);
    ["essay", "novel"].iter().for_each(|folder| work_in(&desk, folder));
    let (data, essay) = (desk.top().join("data"), stored(&desk, "essay").unwrap());
    let before = usage::storage(&data).bytes;
    assert!(essay.bytes > 0 && !essay.gone && !essay.unsaved);

    forget(&desk, &essay.id).unwrap();
    assert_eq!(usage::storage(&data).bytes, before - essay.bytes);
    assert_eq!(desk.read("../essay/a.md"), "All about essay.\n");
    let pending = |folder| open_new(&desk, folder).catalog.drafts()[0].pending;
    assert_eq!([pending("essay"), pending("novel")], [0, 1]);
}

#[test]
fn an_open_workspace_cannot_be_forgotten_but_the_one_around_it_can() {
    let desk = Desk::with(&[]);
    work_in(&desk, "novel");
    let _open = open_new(&desk, "novel/part");
    let refused = forget(&desk, &stored(&desk, "part").unwrap().id);
    assert!(matches!(refused, Err(Error::Busy { .. })), "{refused:?}");
    forget(&desk, &stored(&desk, "novel").unwrap().id).unwrap();
    assert!(stored(&desk, "novel").is_none() && stored(&desk, "part").is_some());
}

#[test]
fn an_id_is_never_taken_for_a_path() {
    let desk = Desk::with(&[]);
    work_in(&desk, "novel");
    for id in ["", ".", "..", "../../novel"] {
        forget(&desk, id).unwrap();
    }
    assert!(stored(&desk, "novel").is_some_and(|it| !it.gone));
}

#[test]
fn only_old_records_of_a_folder_that_is_gone_and_had_no_work_go_by_themselves() {
    let desk = Desk::with(&[]);
    work_in(&desk, "worked");
    for folder in ["looked", "recent", "present", "damaged", "typed"] {
        let opened = open_new(&desk, folder);
        let unsent = if folder == "typed" { "A long prompt" } else { "" };
        let layout = format!(r#"{{"panel":true,"unsent":"{unsent}"}}"#);
        opened.store.remember("layout", Some(layout)).unwrap();
        opened.store.remember("draft", Some(1)).unwrap();
        opened.close().unwrap();
    }
    let home = |folder| desk.top().join("data/workspaces").join(stored(&desk, folder).unwrap().id);
    fs::write(home("damaged").join("damaged-1.sqlite"), "what was left").unwrap();
    for folder in ["worked", "looked", "present", "damaged", "typed"] {
        let records = File::options().write(true).open(home(folder).join("records.sqlite"));
        let long_ago = SystemTime::now() - Duration::from_secs(31 * 24 * 60 * 60);
        records.unwrap().set_modified(long_ago).unwrap();
    }
    for folder in ["worked", "looked", "recent", "damaged", "typed"] {
        fs::remove_dir_all(desk.top().join(folder)).unwrap();
    }

    open_new(&desk, "new").close().unwrap();
    let gone = ["worked", "looked", "recent", "present", "damaged", "typed"]
        .map(|folder| stored(&desk, folder).map(|it| it.gone));
    assert_eq!(gone, [Some(true), None, Some(true), Some(false), Some(true), Some(true)]);
}

#[test]
fn the_locks_of_closed_workspaces_do_not_pile_up() {
    let desk = Desk::with(&[]);
    let _open = open_new(&desk, "kept");
    let locks_after = |folder| {
        open_new(&desk, folder).close().unwrap();
        desk.top().join("data/locks").read_dir().unwrap().count()
    };
    assert_eq!([locks_after("two"), locks_after("three")], [locks_after("one"); 2]);
    assert!(matches!(open(desk.top(), "kept", Access::Write, false), Err(Error::Busy { .. })));
}
