//! A novel in the middle of its revision: suggestions from end to end, and a session of any length.

use std::collections::HashMap;

use burnish_tests::Api;
use burnish_tests::scripted::{Reply, Scripted, Usage, reply, say, think};
use burnish_tests::window::Window;
use serde_json::json;

use crate::setting::{Novel, Setting};
use crate::terminal::{Terminal, listed};

pub const SUGGESTIONS: usize = 500;

pub struct Manuscript {
    novel: Novel,
    terminal: Terminal,
    /// The number of the first line of prose after the middle suggestion.
    pub middle: usize,
}

impl Manuscript {
    /// The first round makes the suggestions. Each of the others thinks, reads and replies.
    pub fn new(setting: &Setting, novel: Novel, text: &str, rounds: usize) -> Self {
        let terminal = Terminal::new(setting, &[(novel.name, text)]);
        let lines = spread(text);
        let edits = lines.iter().fold(reply(), |reply, (_, line)| {
            reply.edit(novel.name, line, &reworded(line), "It reads better.")
        });
        let run = terminal.ask(&Scripted::replies([edits, say("Done.")]), &["Revise it."]);
        assert_eq!(listed(&run, "/suggestions"), SUGGESTIONS);

        for &(number, _) in &lines[1..rounds] {
            let passage = |skip| String::from_iter(text.lines().skip(number + skip).take(6));
            let opening = |skip| String::from_iter(passage(skip).trim().chars().take(240));
            let read = json!({ "file_path": novel.name, "offset": number, "limit": 1 });
            let replies = [think(&opening(0)).call("Read", read), say(&opening(6))];
            let model = Scripted::replies(replies.map(uncompacted));
            terminal.ask(&model, &["--continue", &format!("What of line {number}?")]);
        }
        let mut after = (1..).zip(text.lines()).skip(lines[SUGGESTIONS / 2].0);
        let (middle, _) = after.find(|(_, line)| is_prose(line)).expect("the novel goes on");
        Self { novel, terminal, middle }
    }

    pub async fn open(&self, setting: &Setting, model: &Scripted) -> Window {
        let scratch = &self.terminal.scratch;
        let (program, file) =
            (setting.program("burnish-desktop"), scratch.workspace().join(self.novel.name));
        let environment = scratch.environment(model, Api::Anthropic);
        let window = Window::of(program, Some(&file), environment).await;
        sees_all_pending(&window).await;
        window
    }
}

pub async fn sees_all_pending(window: &Window) {
    window.reads(".review-bar .position", &[&format!("{SUGGESTIONS} suggestions")]).await;
}

/// Evenly spaced lines, with their numbers, of prose that occur only once.
fn spread(text: &str) -> Vec<(usize, &str)> {
    let mut counts = HashMap::<&str, usize>::new();
    text.lines().for_each(|line| *counts.entry(line.trim()).or_default() += 1);
    let fit: Vec<_> = (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| is_prose(line) && counts[line] == 1)
        .collect();
    (0..SUGGESTIONS).map(|index| fit[index * fit.len() / SUGGESTIONS]).collect()
}

fn is_prose(line: &str) -> bool {
    line.trim().chars().count() >= 60
}

/// With one more word in the middle.
fn reworded(line: &str) -> String {
    let (first, second) = line.split_at(line.floor_char_boundary(line.len() / 2));
    let is_chinese = line.len() > 2 * line.chars().count();
    [first, if is_chinese { "忽然" } else { " still " }, second].concat()
}

/// So few tokens that the session is never summarised.
fn uncompacted(reply: Reply) -> Reply {
    reply.usage(Usage { input: 1_000, output: 100, ..Usage::default() })
}
