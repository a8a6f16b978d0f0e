//! The system prompt, made once for a session.

use crate::{notes, tokens};

const TEMPLATE: &str = include_str!("../../../assets/prompts/system.md");
const OUTLINE_TOKENS: usize = 200;

pub fn build(date: jiff::civil::Date, drafts: &[String]) -> String {
    let outline = if drafts.is_empty() {
        "The folder has no drafts yet.".into()
    } else {
        let lines = drafts.iter().map(|path| format!("- {}", notes::quote(path)));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prompt_tools_and_outline_fit_two_thousand_tokens_in_any_workspace() {
        let drafts: Vec<_> = (0..20_000).map(|n| format!("第{n}回 贾宝玉神游太虚境.md")).collect();
        let prompt = build(jiff::civil::date(2026, 3, 1), &drafts);
        let tools = serde_json::to_string(&crate::tools::specs()).unwrap();
        let size = tokens::estimate(&prompt) + tokens::estimate(&tools);
        assert!(size <= 2000, "{size} tokens");
        assert!(prompt.contains("2026-03-01") && prompt.contains("第0回"), "{prompt}");
    }
}
