//! Very many changes in one draft, at ten times the usual size beside the usual size.

use burnish_tests::scripted::{Request, Scripted, reply, say};
use serde_json::json;

use crate::measure::{Run, by_turns, median};
use crate::setting::Setting;
use crate::table::{Line, Skipped, Target, Unit};
use crate::terminal::{Terminal, listed};

const RUNS: usize = 3;
const TIMES: usize = 10;
const PARAGRAPHS: usize = 400;
const FLAGS: usize = 4_000;
const DRAFT: &str = "book.md";

pub fn row(setting: &Setting) -> Result<Vec<Line>, Skipped> {
    let line = |name: &str, usual: usize, work: fn(&Setting, usize) -> Run| {
        let runs = by_turns(RUNS, || work(setting, usual * TIMES), || work(setting, usual));
        Line {
            work: format!("{name}, at {TIMES} times the size: CPU"),
            beside: "usual size".into(),
            unit: Unit::Seconds,
            figures: [runs.0, runs.1].map(|runs| median(&runs, |run| run.cpu_seconds)),
            target: Target::AtMost(12.0),
        }
    };
    Ok(vec![
        line("pass with an Edit in each paragraph", PARAGRAPHS, pass),
        line("`replace_all` in a row of flags", FLAGS, flags),
    ])
}

fn pass(setting: &Setting, paragraphs: usize) -> Run {
    let paragraph = |number| {
        format!(
            "Boat {number} was very late, and the rain had set in so heavily that nobody on the \
             upper deck could make out the lights of the town. Mara stayed at the rail.\n\n"
        )
    };
    let terminal =
        Terminal::new(setting, &[(DRAFT, &String::from_iter((0..paragraphs).map(paragraph)))]);
    let model = Scripted::answering(|request: &Request| {
        if !request.tool_results().is_empty() {
            return say("Done.");
        }
        let section = request.last_user_text();
        let openings = section.lines().filter_map(|line| line.split_once(" very late"));
        openings.fold(reply(), |reply, (boat, _)| {
            reply.edit(DRAFT, &format!("{boat} very late"), &format!("{boat} overdue"), "Shorter.")
        })
    });
    let run = terminal.ask(&model, &["Polish it.", "--each-section"]);
    assert_eq!(listed(&run, "/suggestions"), paragraphs);
    run
}

fn flags(setting: &Setting, flags: usize) -> Run {
    let terminal = Terminal::new(setting, &[(DRAFT, &"🇨🇳".repeat(flags))]);
    let edit =
        json!({ "file_path": DRAFT, "old_string": "🇨🇳", "new_string": "🇸🇬", "replace_all": true });
    let run =
        terminal.ask(&Scripted::replies([reply().call("Edit", edit), say("Done.")]), &["Go on."]);
    assert_eq!(listed(&run, "/suggestions"), 1);
    run
}
