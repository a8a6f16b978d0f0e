//! What the app tells the model. Whatever changes during a session is said here, in a user
//! message, and never by rewriting what the model has already seen.

use burnish_llm::Message;

use crate::transcript::PlanStep;

const OPEN: &str = "<burnish>\n";
const BRIEF: &str = "The brief for this work, in place of any earlier one:\n";

pub fn brief(text: &str) -> Message {
    note(&format!("{BRIEF}{}", if text.is_empty() { "There is none." } else { text }))
}

pub fn is_brief(message: &Message) -> bool {
    let Message::User { text, .. } = message else { return false };
    text.strip_prefix(OPEN).is_some_and(|text| text.starts_with(BRIEF))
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

/// A plan as a numbered list, each step after a line break.
pub fn steps(plan: &[PlanStep]) -> String {
    let step = |(number, PlanStep { title, detail }): (u32, &PlanStep)| {
        let colon = if title.is_empty() || detail.is_empty() { "" } else { ": " };
        format!("\n{number}. {title}{colon}{detail}")
    };
    (1..).zip(plan).map(step).collect()
}

pub fn note(text: &str) -> Message {
    Message::user(tagged(text))
}

pub fn tagged(text: &str) -> String {
    format!("{OPEN}{}\n</burnish>", text.replace("</burnish>", "<\\/burnish>"))
}
