//! The system prompt, made once for a session.

use super::{reminders, tokens};

const TEMPLATE: &str = include_str!("../../../../assets/prompts/system.md");
const OUTLINE_TOKENS: usize = 200;

pub fn build(date: jiff::civil::Date, drafts: &[String]) -> String {
    let outline = if drafts.is_empty() {
        "The folder has no drafts yet.".into()
    } else {
        let lines = drafts.iter().map(|path| format!("- {}", reminders::quote(path)));
        format!("Drafts in the folder:\n{}", tokens::list(lines, drafts.len(), OUTLINE_TOKENS))
    };
    TEMPLATE.trim_end().replace("{date}", &date.to_string()).replace("{outline}", &outline)
}

pub fn with_style(system: &str, style: &str) -> String {
    if style.trim().is_empty() {
        return system.into();
    }
    format!("{system}\n\nThe writer's house style, which every edit follows:\n\n{style}")
}
