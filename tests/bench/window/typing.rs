//! From a key to the frame that shows it, in the middle of a novel under revision, while the model
//! thinks: beside bare CodeMirror, and in a long session beside a new one.

use std::ops::RangeInclusive;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use burnish_tests::Scratch;
use burnish_tests::scripted::{Gate, Scripted, reply};
use burnish_tests::window::Window;
use serde_json::{Value, json};

use super::keyboard::Keyboard;
use super::manuscript::{Manuscript, sees_all_pending};
use super::processes::Processes;
use crate::measure::percentile;
use crate::setting::{CHINESE, ENGLISH, Novel, Setting};
use crate::table::{Line, Skipped, Target, Unit};

const ROUNDS: usize = 200;
/// Each window gets the phrase this many times, by turns.
const TURNS: usize = 8;
const PHRASE: &str = " and the night ferry left at ten as it always had";
/// Between two keys, at random: about 100 words a minute.
const GAP_MS: RangeInclusive<u64> = 60..=180;
/// More than all the typing fills.
const ROWS: usize = 9;
const PATIENCE: Duration = Duration::from_mins(1);
/// Forty pieces of thinking a second, each about two tokens.
const PIECE_EVERY: Duration = Duration::from_millis(25);
const PIECE_BYTES: usize = 8;
/// Enough for more than twice the time that the typing should take.
const PIECES: usize = TURNS * PHRASE.len() * 12;

pub fn row(setting: &Setting) -> Result<Vec<Line>, Skipped> {
    let mut lines = Vec::new();
    for novel in [CHINESE, ENGLISH] {
        let [bare, new, long] = compare(setting, novel, &novel.text()?);
        let line = |what: &str, beside: &str, figures, times| Line {
            work: format!("Key to frame in `{}`, p95{what}", novel.name),
            beside: beside.into(),
            unit: Unit::Seconds,
            figures,
            target: Target::AtMost(times),
        };
        lines.push(line("", "bare CodeMirror", [new, bare], 1.5));
        lines.push(line(&format!(", after {ROUNDS} rounds"), "a new session", [long, new], 1.2));
    }
    Ok(lines)
}

#[tokio::main(flavor = "current_thread")]
async fn compare(setting: &Setting, novel: Novel, text: &str) -> [f64; 3] {
    let [short, long] = [0, ROUNDS].map(|rounds| Manuscript::new(setting, novel, text, rounds));
    let mut new = Typist::in_burnish(setting, &short, text).await;
    let mut long = Typist::in_burnish(setting, &long, text).await;
    let empty = Scratch::new(&[]);
    let mut bare = Typist::in_bare_editor(setting, &empty, text, &new).await;
    for turn in 0..TURNS {
        for typist in [&mut bare, &mut new, &mut long] {
            typist.type_phrase(turn).await;
        }
    }
    [bare.p95().await, new.p95().await, long.p95().await]
}

struct Typist {
    window: Window,
    /// The number of the line that is typed on.
    line: usize,
    keyboard: Arc<Keyboard>,
    delays: Vec<Duration>,
    thinking: Option<Thinking>,
}

/// A reply that gives one more piece for each gate that is released.
struct Thinking {
    gates: std::vec::IntoIter<Gate>,
    model: Scripted,
}

impl Typist {
    async fn in_burnish(setting: &Setting, book: &Manuscript, text: &str) -> Self {
        let thinking = Thinking::of(text);
        let window = book.open(setting, &thinking.model).await;
        window.ask("Think it over.").await;
        window.counts(".thinking.streaming", 1).await;
        window.run(&bundle()).await;
        let typist = Self::at(window, book.middle, Some(thinking)).await;
        typist.window.sees(".cm-line:has(.change ins)", "").await;
        typist
    }

    /// In the same program, once its window has left the page for a document with no script.
    async fn in_bare_editor(setting: &Setting, empty: &Scratch, text: &str, like: &Self) -> Self {
        let (program, folder) = (setting.program("burnish-desktop"), empty.workspace());
        let window = Window::of(program, Some(&folder), empty.bare_environment()).await;
        window.counts(".desk", 1).await;
        let sheet = window.run("return document.querySelector('link[rel=stylesheet]').href").await;
        window.go_to(sheet.as_str().expect("the page has a style sheet")).await;
        window.run(&bundle()).await;
        let look = like.window.run("return bench.look()").await;
        window.run(&format!("bench.showBare({}, {look})", json!(text))).await;
        Self::at(window, like.line, None).await
    }

    async fn at(window: Window, line: usize, thinking: Option<Thinking>) -> Self {
        window.run(&format!("return bench.goToLine({line})")).await;
        let rows = window.run(&format!("return bench.rowsAhead({ROWS})")).await;
        let rows = serde_json::from_value(rows).expect("the page names an area");
        let keyboard = Keyboard::watching(window.desktop.display(), rows);
        let keyboard = Arc::new(keyboard.expect("the X server takes keys and reports damage"));
        Self { window, line, keyboard, delays: Vec::new(), thinking }
    }

    /// Every window gets the same rhythm in the same turn.
    async fn type_phrase(&mut self, turn: usize) {
        let thought = self.thought().await;
        let (keyboard, began) = (self.keyboard.clone(), Instant::now());
        let mut rhythm = fastrand::Rng::with_seed(turn as u64);
        let gaps = std::iter::repeat_with(move || Duration::from_millis(rhythm.u64(GAP_MS)));
        let typing = std::thread::spawn(move || keyboard.time_letters(PHRASE.chars().zip(gaps)));
        let mut pieces = 0;
        while !typing.is_finished() {
            assert!(began.elapsed() < PATIENCE, "a letter was never drawn");
            if let Some(thinking) = &mut self.thinking {
                thinking.gates.next().expect("the thinking outlasts the typing").release();
                pieces += 1;
            }
            tokio::time::sleep(PIECE_EVERY).await;
        }
        let delays = typing.join().expect("the typing ended");
        self.delays.extend(delays.expect("the X server answers"));
        // White space and the marks of Markdown are not shown, so not every byte is.
        let shown = self.thought().await - thought;
        assert!(shown >= pieces * PIECE_BYTES / 2, "only {shown} bytes of thinking were drawn");
        // What this window still has to do, such as saving, must not fall on the next one.
        Processes::under(self.window.pid()).quiet();
    }

    /// How many bytes of thinking the last round shows.
    async fn thought(&self) -> usize {
        let script = "return document.querySelector('.thinking.streaming')?.textContent ?? ''";
        self.window.run(script).await.as_str().map_or(0, str::len)
    }

    /// In seconds, once it is sure that every key arrived.
    async fn p95(&self) -> f64 {
        let line = self.window.run(&format!("return bench.lineText({})", self.line)).await;
        let arrived = matches!(&line, Value::String(line) if line.ends_with(&PHRASE.repeat(TURNS)));
        assert!(arrived, "the line reads {line}");
        if self.thinking.is_some() {
            sees_all_pending(&self.window).await;
        }
        percentile(self.delays.iter().map(Duration::as_secs_f64), 95)
    }
}

impl Thinking {
    /// The novel's own paragraphs, from its second quarter.
    fn of(text: &str) -> Self {
        let text = &text[text.floor_char_boundary(text.len() / 4)..];
        // Trimmed, since Markdown takes an indented paragraph for code.
        let lines = text.lines().map(str::trim).take(PIECES);
        let text = Vec::from_iter(lines).join("\n");
        let (mut rest, mut thinking) = (text.as_str(), reply());
        let gates = Vec::from_iter((0..PIECES).map(|_| Gate::new()));
        for gate in &gates {
            let piece;
            (piece, rest) = rest.split_at(rest.ceil_char_boundary(PIECE_BYTES));
            thinking = thinking.think(piece).hold(gate);
        }
        Self { gates: gates.into_iter(), model: Scripted::replies([thinking.stall()]) }
    }
}

/// `ui/bench/typing.ts` with its CodeMirror, as a script that defines `bench`.
fn bundle() -> String {
    let ui = Path::new(env!("CARGO_MANIFEST_DIR")).join("../ui");
    let mut rolldown = Command::new(ui.join("node_modules/.bin/rolldown"));
    rolldown.args(["bench/typing.ts", "--format=iife", "--name=bench", "--minify"]).current_dir(ui);
    let output = rolldown.output().expect("the page's packages are installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    format!("{}\nwindow.bench = bench;", String::from_utf8_lossy(&output.stdout))
}
