//! One round of Read, Edit and a reply, beside the engine of the Claude Agent SDK.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use burnish_tests::scripted::{KEY, LIGHT, Reply, Scripted, reply, say};
use burnish_tests::{Api, Scratch};
use serde_json::json;

use crate::measure::{self, Run, by_turns, median};
use crate::setting::Setting;
use crate::table::{Line, Skipped, Target, Unit};
use crate::terminal::{Terminal, listed};

const RUNS: usize = 11;
const PROMPT: &str = "Tighten ferry.md.";
const DRAFT: &str = "# The ferry\n\nThe boat was very late. We waited on the quay until dark.\n";
const OLD: &str = "very late";
const NEW: &str = "overdue";
const REPLY: &str = "I tightened one sentence.";

struct Round {
    run: Run,
    first_request_bytes: f64,
}

pub fn row(setting: &Setting) -> Result<Vec<Line>, Skipped> {
    let engine = std::env::var_os("BENCH_SDK_ENGINE").map(PathBuf::from);
    let Some(engine) = engine.filter(|path| path.is_file()) else {
        return Err(Skipped("BENCH_SDK_ENGINE names no program".into()));
    };
    if !has_only_loopback() {
        return Err(Skipped("the SDK's engine is run only where there is no network".into()));
    }
    let (ours, theirs) = by_turns(RUNS, || burnish(setting), || sdk(&engine));
    let line = |what: &str, unit, target, figure: fn(&Round) -> f64| Line {
        work: format!("`ask`: {what}"),
        beside: "SDK engine".into(),
        unit,
        figures: [median(&ours, figure), median(&theirs, figure)],
        target,
    };
    Ok(vec![
        line("time", Unit::Seconds, Target::TimesLess(10.0), |round| round.run.seconds),
        line("peak memory", Unit::Bytes, Target::TimesLess(8.0), |round| round.run.peak_bytes),
        line("first request", Unit::Bytes, Target::Smaller, |round| round.first_request_bytes),
    ])
}

fn burnish(setting: &Setting) -> Round {
    let terminal = Terminal::new(setting, &[("ferry.md", DRAFT)]);
    let model = Scripted::replies(script("ferry.md")).without_rules();
    let run = terminal.ask(&model, &[PROMPT]);
    assert_eq!(listed(&run, "/suggestions"), 1);
    Round::checked(run, &model)
}

fn sdk(engine: &Path) -> Round {
    let scratch = Scratch::new(&[("ferry.md", DRAFT)]);
    let path = scratch.workspace().join("ferry.md").display().to_string();
    let model = Scripted::replies(script(&path)).without_rules();
    let environment = HashMap::from([
        ("HOME".into(), scratch.home().display().to_string()),
        ("ANTHROPIC_BASE_URL".into(), model.base_url(Api::Anthropic)),
        ("ANTHROPIC_API_KEY".into(), KEY.into()),
        ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC".into(), "1".into()),
    ]);
    let arguments = [
        ["-p", PROMPT],
        ["--model", LIGHT],
        ["--tools", "Read,Edit,Write,Glob,Grep"],
        ["--system-prompt", "You edit prose."],
        ["--permission-mode", "acceptEdits"],
    ];
    let run = measure::run(engine, arguments.as_flattened(), &scratch.workspace(), &environment);
    assert_eq!(scratch.read("ferry.md"), DRAFT.replace(OLD, NEW));
    Round::checked(run, &model)
}

fn script(path: &str) -> [Reply; 3] {
    let edit = json!({ "file_path": path, "old_string": OLD, "new_string": NEW });
    [reply().read(path), reply().call("Edit", edit), say(REPLY)]
}

impl Round {
    fn checked(run: Run, model: &Scripted) -> Self {
        assert!(model.request(1).tool_results()[0].text.contains(OLD), "the draft was not read");
        assert!(run.printed.contains(REPLY), "the reply was not printed");
        Self { run, first_request_bytes: model.request(0).body.to_string().len() as f64 }
    }
}

fn has_only_loopback() -> bool {
    let links = Command::new("ip").args(["-brief", "link", "show", "up"]).output();
    links.is_ok_and(|links| {
        let links = String::from_utf8_lossy(&links.stdout);
        links.lines().filter_map(|link| link.split_whitespace().next()).eq(["lo"])
    })
}
