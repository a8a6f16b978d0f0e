//! Asking about drafts: it changes nothing, and everything that asks gets the same roles.

use burnish_workspace::wire::DraftEvent;
use burnish_workspace::{LeftOut, Role};

use crate::desk::Desk;

#[test]
fn reading_a_draft_leaves_its_undo_steps_to_the_editor_that_opens_it() {
    let desk = Desk::with(&[("a.md", "One cat.")]);
    let open = desk.open();
    let id = open.draft("a.md");
    open.review.accept(&open.suggest("a.md", "cat", "lynx")).unwrap();
    let read = open.texts.snapshot(id).unwrap();
    assert_eq!((&*read.text, read.words, read.undo.len()), ("One lynx.", 2, 0));
    // Only a draft that an editor has is told of its new name.
    open.arranger.rename("a.md", "b.md").unwrap();
    assert!(!open.events.try_iter().any(|event| matches!(event, DraftEvent::Moved { .. })));
    assert_eq!(open.editor.open(id).unwrap().undo.len(), 1);
}

#[test]
fn the_manuscript_is_what_is_neither_house_style_nor_a_conflict_copy() {
    let copy = "2 (conflicted copy 2026-01-02).md";
    let files = [
        ("10.md", "Ten."),
        ("2.md", "Two."),
        (copy, "Too."),
        ("STYLE.md", "@terms.md"),
        ("terms.md", "Pier."),
    ];
    let desk = Desk::with(&files);
    let open = desk.open();
    let roles = |path| {
        Vec::from_iter(open.roles.manuscript(path).unwrap().members.iter().map(|it| it.role))
    };
    use Role::{Chapter, ConflictCopy, HouseStyle};
    assert_eq!(roles(""), [Chapter, ConflictCopy, Chapter, HouseStyle, HouseStyle]);
    assert_eq!(roles("STYLE.md"), [Chapter]);

    open.roles.tick("", &[open.draft(copy)], true).unwrap();
    open.roles.tick("", &[open.draft("10.md")], false).unwrap();
    let manuscript = open.roles.manuscript("").unwrap();
    let chapters: Vec<_> =
        manuscript.chapters().map(|it| (it.path.as_str(), it.left_out())).collect();
    assert_eq!(chapters, [("2.md", None), (copy, None), ("10.md", Some(LeftOut::Unticked))]);
}
