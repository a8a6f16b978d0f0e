//! What the page is told of a draft's length and shape.

use burnish_draft::Utf16;
use burnish_workspace::wire::{Counts, DraftEvent};

use crate::desk::Desk;

#[test]
fn words_are_counted_for_the_draft_for_a_range_and_with_the_suggestions_accepted() {
    let desk = Desk::with(&[("a.md", "# 🌙 雪夜\n\nA **very** old ferry.")]);
    let open = desk.open();
    let id = open.show("a.md").id;
    open.suggest("a.md", "**very** old ", "");
    let counted = DraftEvent::Counted { draft: id, words: 7, words_if_accepted: 5 };
    open.wait_for(|event| (event == counted).then_some(()));
    let counts = open.texts.counts(&open.catalog.resolve("a.md").unwrap());
    assert_eq!(counts, Ok(Counts { words: 7, words_if_accepted: 5 }));
    assert_eq!(open.show("a.md").words_if_accepted, 5);
    assert_eq!(open.texts.count_range(id, Utf16(5), Utf16(19)), Ok(4));
    assert!(open.texts.count_range(id, Utf16(5), Utf16(99)).is_err());
}

#[test]
fn the_outline_follows_unsaved_typing_and_counts_as_the_editor_does() {
    let desk = Desk::with(&[("a.md", "# 🌙\n\nSnow\n")]);
    let open = desk.open();
    open.type_over("a.md", "Snow", "## Snow");
    let outline = open.texts.outline(open.draft("a.md")).unwrap();
    let outline: Vec<_> = outline.iter().map(|it| (it.level, &*it.title, it.at.0)).collect();
    assert_eq!(outline, [(1, "🌙", 0), (2, "Snow", 6)]);
}
