//! A novel in the middle of its revision: suggestions from end to end, and a session of any length.

use std::collections::HashMap;

use burnish_tests::Api;
use burnish_tests::scripted::{Scripted, reply, say, think};
use burnish_tests::window::Window;
use serde_json::json;

use crate::setting::{Novel, Setting};
use crate::terminal::{Terminal, listed};

pub const SUGGESTIONS: usize = 500;
/// Short enough that 200 rounds fit the model's window with no summary.
const PASSAGE_BYTES: usize = 360;

pub struct Manuscript {
    novel: Novel,
    terminal: Terminal,
    rounds: usize,
    /// The number of the first line of prose after the middle suggestion.
    pub middle: usize,
}

impl Manuscript {
    /// One session makes the suggestions. Another has so many rounds that think, read and reply.
    pub fn new(setting: &Setting, novel: Novel, text: &str, rounds: usize) -> Self {
        let terminal = Terminal::new(setting, &[(novel.name, text)]);
        let lines = spread(text);
        let edits = lines.iter().fold(reply(), |reply, (_, line)| {
            reply.edit(novel.name, line, &reworded(line), "It reads better.")
        });
        let run = terminal.ask(&Scripted::replies([edits, say("Done.")]), &["Revise it."]);
        assert_eq!(listed(&run, "/suggestions"), SUGGESTIONS);

        for (round, (_, line)) in lines[..rounds].iter().enumerate() {
            let from = text.find(line).expect("the line is in the text");
            let (thought, said) = (passage(text, from), passage(text, from + PASSAGE_BYTES));
            let read = json!({ "file_path": novel.name, "limit": 1 });
            let model = Scripted::replies([think(thought).call("Read", read), say(said)]);
            let session: &[&str] = if round == 0 { &[] } else { &["--continue"] };
            terminal.ask(&model, &[session, &["What of this passage?"]].concat());
        }
        let mut after = (1..).zip(text.lines()).skip(lines[SUGGESTIONS / 2].0);
        let (middle, _) = after.find(|(_, line)| is_prose(line)).expect("the novel goes on");
        Self { novel, terminal, rounds, middle }
    }

    /// On the session of those rounds, which is a new one if there are none.
    pub async fn open(&self, setting: &Setting, model: &Scripted) -> Window {
        let scratch = &self.terminal.scratch;
        let (program, file) =
            (setting.program("burnish-desktop"), scratch.workspace().join(self.novel.name));
        let environment = scratch.environment(model, Api::Anthropic);
        let window = Window::of(program, Some(&file), environment).await;
        sees_all_pending(&window).await;
        if self.rounds == 0 {
            window.click("[data-action=new-session]").await;
        }
        window.counts(".round", self.rounds).await;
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

fn passage(text: &str, from: usize) -> &str {
    &text[text.floor_char_boundary(from)..text.floor_char_boundary(from + PASSAGE_BYTES)]
}
