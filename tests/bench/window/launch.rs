//! From launch until a novel is ready for typing, beside ghostwriter.

use std::path::{Path, PathBuf};
use std::time::Instant;

use burnish_tests::Scratch;
use burnish_tests::window::{Desktop, eventually, signal};

use super::processes::Processes;
use crate::measure::{by_turns, median};
use crate::setting::{CHINESE, ENGLISH, Novel, Setting};
use crate::table::{Line, Skipped, Target, Unit};

const RUNS: usize = 5;
const GHOSTWRITER: &str = "/usr/bin/ghostwriter";
/// In neither novel.
const TYPED: [&str; 3] = ["q", "z", "x"];

struct Launch {
    seconds: f64,
    bytes: f64,
}

pub fn row(setting: &Setting) -> Result<Vec<Line>, Skipped> {
    let (burnish, ghostwriter) = (setting.program("burnish-desktop"), PathBuf::from(GHOSTWRITER));
    if !ghostwriter.is_file() {
        return Err(Skipped("ghostwriter is not installed".into()));
    }
    let mut lines = Vec::new();
    for novel in [CHINESE, ENGLISH] {
        let text = novel.text()?;
        let launch = |program| launch(program, novel, &text);
        let (ours, theirs) = by_turns(RUNS, || launch(&burnish), || launch(&ghostwriter));
        let line = |what: &str, unit, share, figure: fn(&Launch) -> f64| Line {
            work: format!("Launch on `{}`: {what}", novel.name),
            beside: "ghostwriter".into(),
            unit,
            figures: [median(&ours, figure), median(&theirs, figure)],
            target: Target::AtMost(share),
        };
        lines.push(line("time", Unit::Seconds, 0.6, |launch| launch.seconds));
        lines.push(line("memory", Unit::Bytes, 0.85, |launch| launch.bytes));
    }
    Ok(lines)
}

/// A first launch: a new home and desktop, no network, and no WebDriver.
#[tokio::main(flavor = "current_thread")]
async fn launch(program: &Path, novel: Novel, text: &str) -> Launch {
    let scratch = Scratch::new(&[(novel.name, text)]);
    let mut environment = scratch.bare_environment();
    // Chromium's sandbox does not start under root, or inside another namespace.
    environment.insert("QTWEBENGINE_DISABLE_SANDBOX".into(), "1".into());
    let mut desktop = Desktop::start(scratch.root(), environment);
    let file = scratch.workspace().join(novel.name);
    let arguments =
        ["--net", "--map-current-user", &program.to_string_lossy(), &file.to_string_lossy()];

    let (log, start) = (desktop.log(), Instant::now());
    let id = desktop.spawn("unshare", &arguments, log.into()).id();
    let mut processes = Processes::under(id.to_string());
    let seconds = (processes.quiet() - start).as_secs_f64();
    let bytes = processes.memory_bytes();

    // The keys are not pressed again, so they are lost unless it really was ready.
    TYPED.iter().for_each(|key| desktop.press(key));
    desktop.press("ctrl+s");
    eventually(async || {
        let saved = scratch.read(novel.name);
        let landed =
            saved.contains(&TYPED.concat()) && saved.lines().count() >= text.lines().count();
        landed.then_some(()).ok_or(format!("{} took no keys", program.display()))
    })
    .await;
    processes.ids().iter().for_each(|id| signal("KILL", id));
    Launch { seconds, bytes }
}
