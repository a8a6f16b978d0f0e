//! A whole-manuscript pass with a slow model, beside one that takes a section at a time.

use std::thread;
use std::time::{Duration, Instant};

use burnish_tests::scripted::{Gate, Reply, Request, Scripted, reply};

use crate::measure::Run;
use crate::setting::{CHINESE, Setting};
use crate::table::{Line, Skipped, Target, Unit};
use crate::terminal::{Terminal, listed};

const DELAY: Duration = Duration::from_secs(1);
/// Enough sections that the last few, which leave some runs idle, count for little.
const BYTES: usize = 350_000;
const EDITS: usize = 3;

pub fn row(setting: &Setting) -> Result<Vec<Line>, Skipped> {
    let novel = CHINESE.text()?;
    let manuscript = &novel[..novel.floor_char_boundary(BYTES)];
    let mut last = Instant::now();
    let one_at_a_time = move || {
        last = last.max(Instant::now()) + DELAY;
        last
    };
    let [ours, beside] = [
        pass(setting, manuscript, || Instant::now() + DELAY),
        pass(setting, manuscript, one_at_a_time),
    ];
    Ok(vec![Line {
        work: format!("pass over {} sections, 1 s a reply", sections(&ours)),
        beside: "one at a time".into(),
        unit: Unit::Seconds,
        figures: [ours.seconds, beside.seconds],
        target: Target::TimesLess(3.5),
    }])
}

/// `due` says when the request that has just come is to be answered.
fn pass(
    setting: &Setting,
    manuscript: &str,
    mut due: impl FnMut() -> Instant + Send + 'static,
) -> Run {
    let model = Scripted::answering(move |request| {
        let (gate, due) = (Gate::new(), due());
        let held = reply().hold(&gate);
        thread::spawn(move || {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            gate.release();
        });
        answer(request, held)
    });
    let terminal = Terminal::new(setting, &[(CHINESE.name, manuscript)]);
    let run = terminal.ask(&model, &["Polish it.", "--each-section"]);
    assert_eq!(model.requests().len(), 2 * sections(&run));
    assert_eq!(listed(&run, "/suggestions"), EDITS * sections(&run));
    run
}

/// Edits the start of a few of the section's paragraphs, and then says that it has.
fn answer(request: &Request, reply: Reply) -> Reply {
    if !request.tool_results().is_empty() {
        return reply.say("Done.");
    }
    let prompt = request.last_user_text();
    let paragraphs = prompt.lines().filter(|line| line.len() > 100 && !line.is_ascii());
    paragraphs.take(EDITS).fold(reply, |reply, paragraph| {
        let old: String = paragraph.trim().chars().take(20).collect();
        reply.edit(CHINESE.name, &old, &format!("那时{old}"), "Says when.")
    })
}

fn sections(run: &Run) -> usize {
    run.printed.lines().filter(|line| line.starts_with(r#"{"type":"section""#)).count()
}
