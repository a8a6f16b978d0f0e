//! Another program changes words that have unsaved typing in them.

use burnish_workspace::Error;
use burnish_workspace::wire::{Cause, DraftEvent, Keep, SaveState, VersionId};

use crate::desk::{Desk, Open};

const MINE: &str = "One bat.\n\nTwo dogs.\n";
const THEIRS: &str = "One cap.\n\nTwo dogs.\n";

fn clash() -> (Desk, Open) {
    let desk = Desk::with(&[("a.md", "One cat.\n\nTwo dogs.\n")]);
    let open = desk.open();
    open.type_over("a.md", "cat", "bat");
    desk.put("a.md", THEIRS);
    assert_eq!(open.drafts.save(), Err(Error::Conflict { path: "a.md".to_owned() }));
    (desk, open)
}

#[test]
fn both_texts_are_kept_and_the_question_survives_a_restart() {
    let (desk, open) = clash();
    let asked = open.wait_for(|event| match event {
        DraftEvent::Conflict { conflict, .. } => conflict,
        _ => None,
    });
    assert_eq!((&*asked.mine, &*asked.theirs), ("One bat.", "One cap."));
    let history = open.history("a.md");
    assert_eq!(history[1..], [(Cause::Mine, MINE.to_owned()), (Cause::Theirs, THEIRS.to_owned())]);
    assert!(open.close().is_err());
    let open = desk.open();
    let page = open.show("a.md");
    assert_eq!((&*page.text, page.conflict), (MINE, Some(asked)));
    assert_eq!((desk.read("a.md"), open.history("a.md")), (THEIRS.to_owned(), history));
}

#[test]
fn settling_gives_the_file_the_chosen_text_and_suggestions_stay() {
    for (keep, text, files) in
        [(Keep::Mine, MINE, 1), (Keep::Theirs, THEIRS, 1), (Keep::Both, MINE, 2)]
    {
        let (desk, open) = clash();
        let ids = open.suggest("a.md", "dogs", "owls");
        assert!(matches!(open.review.accept(&ids), Err(Error::Conflict { .. })));
        open.editor.resolve_conflict(open.draft("a.md"), keep).unwrap();
        assert_eq!((&*desk.read("a.md"), desk.names().len()), (text, files));
        assert!(keep != Keep::Both || desk.read(&desk.names()[0]) == THEIRS);
        drop(open);
        let page = desk.open().show("a.md");
        assert_eq!((&*page.text, page.conflict, page.save), (text, None, SaveState::Saved));
        assert_eq!(page.suggestions[0].id, ids[0]);
    }
}

#[test]
fn typing_that_went_on_during_a_conflict_is_kept_when_theirs_is_chosen() {
    let (_desk, open) = clash();
    open.type_over("a.md", "dogs", "hens");
    open.editor.resolve_conflict(open.draft("a.md"), Keep::Theirs).unwrap();
    assert!(open.history("a.md").contains(&(Cause::Mine, MINE.replace("dogs", "hens"))));
}

#[test]
fn a_conflict_ends_when_the_other_program_takes_its_change_back_or_a_version_is_restored() {
    let (desk, open) = clash();
    desk.put("a.md", "One cat.\n\nTwo dogs.\n");
    open.drafts.save().unwrap();
    assert_eq!((&*desk.read("a.md"), open.show("a.md").conflict), (MINE, None));
    let (desk, open) = clash();
    open.history.restore(open.draft("a.md"), VersionId(1)).unwrap();
    assert_eq!((&desk.read("a.md")[..8], open.show("a.md").conflict), ("One cat.", None));
}
