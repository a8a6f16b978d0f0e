//! What the app tells the model. Whatever changes during a session is said here, in a user
//! message, and never by rewriting what the model has already seen.

use std::collections::HashMap;

use burnish_draft::{State, SuggestionId, Utf16};
use burnish_llm::Message;
use burnish_workspace::wire::DraftId;
use burnish_workspace::{DraftPath, Made, Selected};

use crate::transcript::{Outcome, PlanStep};
use crate::{Mode, tokens};

const PLAN_MODE: &str = include_str!("../../../assets/prompts/plan.md");
const VERDICT_TOKENS: usize = 600;

/// What the writer sends, with what they were looking at.
pub struct Prompt {
    pub text: String,
    pub mode: Mode,
    pub draft: Option<DraftPath>,
    pub selection: Option<Selection>,
    /// The steps to carry out; empty for an ordinary prompt.
    pub plan: Vec<PlanStep>,
}

pub struct Selection {
    pub draft: DraftId,
    pub from: Utf16,
    pub to: Utf16,
    pub passage: Selected,
}

/// What has happened since the session's last round.
#[derive(Default)]
pub struct Since {
    pub outcome: Option<Outcome>,
    /// Today, if the last round was on another day.
    pub new_date: Option<jiff::civil::Date>,
    /// The suggestions whose fate the model has not heard.
    pub verdicts: Vec<Made>,
}

pub fn unheard(made: Vec<Made>, told: &HashMap<SuggestionId, State>) -> Vec<Made> {
    let heard = |made: &Made| told.get(&made.id).copied().unwrap_or(State::Pending) == made.state;
    made.into_iter().filter(|made| made.state != State::Merged && !heard(made)).collect()
}

/// The first message of a round: the app's note, then the writer's own words.
pub fn opening(prompt: &Prompt, since: &Since, window: u32) -> Message {
    let mut lines = Vec::new();
    lines.extend(since.new_date.map(|date| format!("Today is {date}.")));
    if matches!(since.outcome, Some(Outcome::Stopped | Outcome::Failed { .. })) {
        lines.push("The last request was broken off. Take it up only if the writer asks.".into());
    }
    if !since.verdicts.is_empty() {
        lines.push(verdicts(&since.verdicts));
    }
    lines.push(match prompt.mode {
        Mode::Edit => "Edit mode: you may suggest edits.".into(),
        Mode::Plan => PLAN_MODE.trim_end().into(),
    });
    lines.extend(prompt.draft.as_ref().map(|path| format!("Open draft: {}", quote(path.as_str()))));
    if let Some(Selection { passage: Selected { proposed, line, .. }, .. }) = &prompt.selection {
        let text = tokens::shorten(proposed, tokens::share(window));
        lines.push(format!("The request is about this selection, from line {line}. Nothing outside it can be changed:\n{text}"));
    }

    let mut text = format!("{}\n\n{}", tagged(&lines.join("\n")), prompt.text);
    for (number, PlanStep { title, detail }) in (1..).zip(&prompt.plan) {
        let colon = if title.is_empty() || detail.is_empty() { "" } else { ": " };
        text.push_str(&format!("\n{number}. {title}{colon}{detail}"));
    }
    Message::User { text }
}

pub fn turns_left(left: u32) -> Message {
    let turns = if left == 1 { "1 turn is".into() } else { format!("{left} turns are") };
    note(&format!(
        "{turns} left in this round. Finish what matters most, and use the last turn to tell the \
         writer what remains."
    ))
}

pub fn cut_off() -> Message {
    note(
        "Your reply was cut off at the output limit, and none of its tool calls ran. Go on from \
         there in smaller parts, a paragraph or two at a time.",
    )
}

pub fn go_on(turns: u32) -> Message {
    note(&format!("The writer asks you to go on with the request. You have {turns} more turns."))
}

pub fn try_another_way(turns: u32) -> Message {
    note(&format!(
        "You were going round in circles. The writer asks you to go on in another way: Read the \
         passage again, or say what is in the way. You have {turns} more turns."
    ))
}

/// In quotes and on one line, so that a name or an excerpt cannot pass for the app's own words.
pub fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn verdicts(made: &[Made]) -> String {
    // Rejections lead, since they matter most when the list is cut.
    let mut made: Vec<_> = made.iter().collect();
    made.sort_by_key(|made| made.state != State::Rejected);
    let lines = made.iter().map(|made| {
        let excerpt = |text: &str| quote(&tokens::shorten(text, 40));
        let verdict = match (made.state, &made.adjusted) {
            (State::Accepted, Some(wording)) => format!("adjusted to {}", excerpt(wording)),
            (State::Accepted, None) => "accepted".into(),
            (State::Rejected, _) => "rejected".into(),
            (State::Stale | State::Merged, _) => "rewritten by the writer".into(),
            (State::Pending, _) => "undecided again".into(),
        };
        let (old, new) = (excerpt(&made.old), excerpt(&made.new));
        format!("- {verdict}, in {}: {old} → {new}", quote(&made.draft))
    });
    format!("Your suggestions:\n{}", tokens::list(lines, made.len(), VERDICT_TOKENS))
}

fn note(text: &str) -> Message {
    Message::User { text: tagged(text) }
}

fn tagged(text: &str) -> String {
    format!("<burnish>\n{}\n</burnish>", text.replace("</burnish>", "<\\/burnish>"))
}
