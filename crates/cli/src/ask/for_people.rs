//! A round as a person reads it: thinking as it streams, quiet tool lines, the reply, the changes.

use burnish_engine::agent::transcript::{Body, Outcome, SessionEvent, ToolStatus, ToolUse};

use super::{Ending, Voice};
use crate::console::{Console, PLAIN, QUIET, STRONG, THINKING, Text, WARNING, counted};
use crate::diff;
use crate::review;

/// Keeps track of the last line, so that passages stand one blank line apart.
#[derive(Default)]
pub struct Page {
    last: Last,
    /// Line breaks that are held back until more words follow them.
    breaks: usize,
}

#[derive(Default, PartialEq)]
enum Last {
    #[default]
    Blank,
    Words,
    Tool,
}

impl Page {
    pub fn event(&mut self, event: &SessionEvent, voice: Voice) -> Text {
        let mut text = Text::default();
        match event {
            SessionEvent::ItemDelta { text: words, .. } => self.stream(&mut text, words, voice),
            SessionEvent::ItemFinished { item, .. } => match &item.item.body {
                Body::Tool(tool) => {
                    tool_line(&mut text, tool);
                    self.last = Last::Tool;
                }
                _ => self.leave_blank_line(&mut text),
            },
            SessionEvent::Briefed { .. }
            | SessionEvent::Listed { .. }
            | SessionEvent::Retrying { .. }
            | SessionEvent::TurnStarted { .. }
            | SessionEvent::ItemStarted { .. } => {}
        }
        text
    }

    fn stream(&mut self, text: &mut Text, words: &str, voice: Voice) {
        let (margin, style) = match voice {
            Voice::Thinking => ("│ ", THINKING),
            Voice::Reply => ("", PLAIN),
        };
        for (index, line) in words.split('\n').enumerate() {
            self.breaks += usize::from(index > 0);
            if line.is_empty() {
                continue;
            }
            if self.last != Last::Words {
                self.leave_blank_line(text);
                text.push(QUIET, margin);
                self.last = Last::Words;
            }
            for _ in 0..std::mem::take(&mut self.breaks) {
                text.end_line().push(QUIET, margin);
            }
            text.push(style, line);
        }
    }

    fn leave_blank_line(&mut self, text: &mut Text) {
        let breaks = match std::mem::take(self).last {
            Last::Blank => "",
            Last::Words => "\n\n",
            Last::Tool => "\n",
        };
        text.push(PLAIN, breaks);
    }
}

fn tool_line(text: &mut Text, tool: &ToolUse) {
    text.push_inline(QUIET, format!("· {} {}", tool.name, tool.target).trim_end());
    if tool.status == ToolStatus::Failed {
        text.push_inline(QUIET, &format!(" (failed: {})", tool.detail));
    } else if !tool.suggestions.is_empty() {
        text.push(QUIET, &format!(" ({})", counted(tool.suggestions.len(), "suggestion")));
    }
    text.end_line();
}

pub fn ending(ending: &Ending, console: &mut Console) {
    ending.made.iter().for_each(|listed| console.print(&diff::show(listed)));
    ending.comments.iter().for_each(|comment| console.print(&comment.show()));
    if ending.waiting > 0 {
        console.print(
            &ending
                .taken
                .as_ref()
                .map_or_else(|| review::waiting(ending.waiting), review::Taken::show),
        );
    }

    let turns = counted(ending.turns as usize, "turn");
    let (style, how) = match &ending.outcome {
        Outcome::Completed => (PLAIN, format!("completed in {turns}.")),
        Outcome::Stopped => (WARNING, "was stopped.".into()),
        Outcome::MaxTurns { .. } => (WARNING, format!("reached its limit of {turns}.")),
        Outcome::MaxBudget { limit } => (WARNING, format!("reached its budget of {limit} USD.")),
        Outcome::Stuck => (WARNING, "ended because the model was stuck.".into()),
        Outcome::Refused { explanation: None } => (WARNING, "was refused by the model.".into()),
        Outcome::Refused { explanation: Some(why) } => {
            (WARNING, format!("was refused by the model: {why}"))
        }
        Outcome::Failed { .. } => (WARNING, "failed.".into()),
    };
    let mut text = Text::new(STRONG, &format!("Round {} ", ending.round));
    text.push_inline(style, &how);
    if matches!(
        ending.outcome,
        Outcome::Stopped | Outcome::MaxTurns { .. } | Outcome::MaxBudget { .. } | Outcome::Stuck
    ) {
        text.push(QUIET, " To go on, ask again with --continue.");
    }
    console.print(text.end_line());
}
