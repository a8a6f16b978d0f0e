//! `ask --verbose`: the round as the model saw it.

use burnish_engine::agent::scenes::{Said, Scene, Scenes, StopReason};

use crate::console::{PLAIN, QUIET, STRONG, Text, counted};

pub fn show(Scenes { system, tools, earlier, turns, unanswered }: &Scenes) -> Text {
    let mut text = Text::new(STRONG, "Behind the scenes\n");
    part(&mut text, "system", system);
    for tool in tools {
        part(
            &mut text,
            &format!("tool {}", tool.name),
            &format!("{}\n{}", tool.description, tool.schema),
        );
    }
    for (heading, all) in [("From earlier rounds".to_owned(), earlier.iter().chain(&[]))]
        .into_iter()
        .chain(turns.iter().map(|scene| (heading(scene), scene.sent.iter().chain(&scene.reply))))
        .chain([("Not yet answered".to_owned(), unanswered.iter().chain(&[]))])
    {
        let mut all = all.peekable();
        if all.peek().is_some() {
            text.end_line().push_inline(STRONG, &heading).end_line();
        }
        all.for_each(|it| said(&mut text, it));
    }
    text.end_line();
    text
}

fn heading(Scene { turn, provider, model, messages, stop, spent, .. }: &Scene) -> String {
    let stop = match stop {
        StopReason::EndTurn => "finished",
        StopReason::ToolUse => "called tools",
        StopReason::MaxTokens => "was cut off",
        StopReason::Refusal => "refused",
    };
    let messages = counted(*messages as usize, "message");
    let cost = spent.usd.map(|cost| format!(", {cost:.4} USD")).unwrap_or_default();
    format!(
        "Turn {turn}: {model} ({provider}) got {messages} and {stop}; {} tokens in, {} out{cost}",
        spent.input, spent.output
    )
}

fn said(text: &mut Text, said: &Said) {
    match said {
        Said::User { text: words } => part(text, "user", words),
        Said::Thinking { text: words } => part(text, "thinking", words),
        Said::Text { text: words } => part(text, "reply", words),
        Said::Call { id, name, arguments } => part(text, &format!("call {id}: {name}"), arguments),
        Said::Result { call_id, text: words, is_error } => {
            let kind = if *is_error { "error" } else { "result" };
            part(text, &format!("{kind} {call_id}"), words);
        }
    }
}

fn part(text: &mut Text, label: &str, words: &str) {
    text.push_inline(QUIET, label).end_line().push_indented(PLAIN, words.trim_end());
}
