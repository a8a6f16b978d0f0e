//! A panic on the background thread ends neither it nor saving, and is not passed over in silence.
#![allow(clippy::unwrap_used)]

use std::sync::atomic::{AtomicBool, Ordering};

use burnish_workspace::wire::{DraftEvent, SaveState};
use burnish_workspace::{Access, Error};

use crate::desk::{Desk, Open, open_hearing};

/// Its event sink panics at the first event that `is_fatal`.
fn open_to_panic(desk: &Desk, is_fatal: fn(&DraftEvent) -> bool) -> Open {
    let has_panicked = AtomicBool::new(false);
    let hear = move |event: &DraftEvent| {
        assert!(!is_fatal(event) || has_panicked.swap(true, Ordering::Relaxed), "as was planned");
    };
    open_hearing(desk.top(), "book", Access::Write, false, hear).unwrap()
}

#[test]
fn a_panic_in_a_job_gives_a_notice_and_the_draft_is_still_saved() {
    let desk = Desk::with(&[("a.md", "One cat.")]);
    let open = open_to_panic(&desk, |event| matches!(event, DraftEvent::Counted { .. }));
    open.type_over("a.md", "cat", "tiger");
    open.wait_for(|event| (event == DraftEvent::Notice { problem: Error::Panicked }).then_some(()));
    assert_eq!((open.wait_for_save(), desk.read("a.md")), (SaveState::Saved, "One tiger.".into()));
}

#[test]
fn a_panic_in_a_save_shows_as_a_failed_save_which_is_tried_again() {
    let desk = Desk::with(&[("a.md", "One cat. Two dogs.")]);
    // The save takes in the other program's change, and tells of it.
    let open = open_to_panic(
        &desk,
        |event| matches!(event, DraftEvent::Updated { update, .. } if update.client.is_none()),
    );
    open.type_over("a.md", "cat", "tiger");
    desk.put("a.md", "One cat. Two wolves.");
    assert_eq!(open.wait_for_save(), SaveState::Failed { problem: Error::Panicked });
    assert_eq!(open.wait_for_save(), SaveState::Saved);
    assert_eq!(desk.read("a.md"), "One tiger. Two wolves.");
}
