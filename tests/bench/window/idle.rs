//! What a window uses while it is left alone: with a caret, suggestions pending and a round behind it.

use std::time::Duration;

use burnish_tests::scripted::{Scripted, think};

use super::manuscript::Manuscript;
use super::processes::Processes;
use crate::setting::{CHINESE, Setting};
use crate::table::{Line, Skipped, Target, Unit};

/// Typing is saved, and half a minute later kept as a version.
const SETTLING: Duration = Duration::from_secs(40);
const WATCHED: Duration = Duration::from_secs(30);

#[tokio::main(flavor = "current_thread")]
pub async fn row(setting: &Setting) -> Result<Vec<Line>, Skipped> {
    let manuscript = Manuscript::new(setting, CHINESE, &CHINESE.text()?, 0);
    let model = Scripted::replies([think("The opening is slow.").say("Cut the preface.")]);
    let window = manuscript.open(setting, &model).await;
    window.ask("How does it open?").await;
    window.sees(".reply", "Cut the preface.").await;

    let mut lines = Vec::new();
    for (place, field) in [("the prompt", ".composer textarea"), ("the draft", ".cm-line")] {
        window.click(field).await;
        window.type_text("qzx").await;
        window.sees(field, "qzx").await;
        tokio::time::sleep(SETTLING).await;
        let mut processes = Processes::under(window.pid());
        let before = processes.cpu_seconds();
        tokio::time::sleep(WATCHED).await;
        lines.push(Line {
            work: format!("Idle, with the caret in {place}: CPU time"),
            beside: "time passed".into(),
            unit: Unit::Seconds,
            figures: [processes.cpu_seconds() - before, WATCHED.as_secs_f64()],
            target: Target::TimesLess(1000.0),
        });
    }
    Ok(lines)
}
