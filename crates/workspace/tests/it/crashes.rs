//! A process that dies loses no typing, and leaves each file wholly old or wholly new.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, hint};

use burnish_workspace::{Access, Error};

use crate::desk::{Desk, open};

const VICTIM: &str = "BURNISH_TEST_VICTIM";

#[test]
fn unsaved_typing_is_replayed_and_merged_with_what_changed_meanwhile() {
    let desk = Desk::with(&[("a.md", "One cat.\n\nTwo dogs.\n\nThree owls.\n")]);
    let crashed = desk.open();
    crashed.suggest("a.md", "dogs", "wolves");
    crashed.type_over("a.md", "cat", "tiger");
    drop(crashed);
    desk.put("a.md", "One cat.\n\nTwo dogs.\n\nThree hens.\n");
    let open = desk.open();
    assert_eq!(desk.read("a.md"), "One tiger.\n\nTwo dogs.\n\nThree hens.\n");
    assert_eq!(open.text("a.md").unwrap(), "One tiger.\n\nTwo wolves.\n\nThree hens.\n");
}

#[test]
fn a_crash_between_the_save_and_its_record_is_no_conflict() {
    let desk = Desk::with(&[("a.md", "one")]);
    desk.open().type_over("a.md", "one", "one two");
    desk.put("a.md", "one two");
    assert_eq!(desk.open().text("a.md").unwrap(), "one two");
    assert_eq!(desk.names(), ["a.md"]);
}

fn page(number: u32) -> String {
    format!("{number}\n\n{}\nEnd {number}\n", "夜里下了雪。\n".repeat(50))
}

fn number(text: &str) -> u32 {
    text.lines().next().and_then(|line| line.parse().ok()).expect("a number on the first line")
}

/// Changes both ends of the draft at once, over and over, and says when each change is saved.
fn work_until_killed(top: &Path) -> Result<(), Box<dyn std::error::Error>> {
    let open = open(top, "book", Access::Write, false)?;
    let path = open.catalog.resolve("a.txt")?;
    loop {
        let next = number(&open.show("a.txt").text) + 1;
        open.proposals.write(&path, &page(next), crate::desk::source())?;
        open.review.accept(
            &open.review.pending()?.iter().map(|listed| listed.suggestion.id).collect::<Vec<_>>(),
        )?;
        println!("\nsaved {next}");
    }
}

#[test]
fn a_kill_at_any_moment_leaves_the_file_whole_and_the_records_usable() {
    if let Some(top) = env::var_os(VICTIM) {
        return work_until_killed(Path::new(&top)).unwrap();
    }
    let desk = Desk::with(&[("a.txt", &page(0))]);
    let this_test = std::thread::current().name().unwrap().to_owned();
    for kill in 0..200_u32 {
        let mut command = Command::new(env::current_exe().unwrap());
        command.args(["--exact", &this_test, "--nocapture"]).env(VICTIM, desk.top());
        let mut victim = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(victim.stdout.take().unwrap()).lines().map_while(Result::ok);
        let saved = lines.find_map(|line| line.strip_prefix("saved ")?.parse::<u32>().ok());
        let held = open(desk.top(), "book", Access::Write, false).err();
        // Spreads the kills over the steps of suggesting, accepting and saving.
        (0..kill * 5_000).for_each(|turn| _ = hint::black_box(turn));
        victim.kill().unwrap();
        victim.wait().unwrap();
        assert!(matches!(held, Some(Error::Busy { .. })));
        let file = desk.read("a.txt");
        assert_eq!(file, page(number(&file)));
        assert!(number(&file) >= saved.unwrap());
    }
    let open = desk.open();
    assert_eq!((open.paths(), open.notices()), (vec!["a.txt".to_owned()], vec![]));
    assert_eq!(open.show("a.txt").text, desk.read("a.txt"));
    assert_eq!(desk.names(), ["a.txt"]);
}
