//! The errors in Chinese that `assets/proofreading.toml` gives a pattern for.

use super::Context;
use crate::chinese::{Custom, without_wide_spaces};
use crate::paragraph::Fix;
use crate::rules::RULES;

pub fn check(Context { paragraph, chinese, .. }: &Context) -> Vec<Fix> {
    let Some(habits) = chinese else { return Vec::new() };
    let (text, mut fixes) = (without_wide_spaces(paragraph), Vec::new());
    for rule in &RULES.chinese {
        for found in rule.pattern.captures_iter(&text).filter_map(|found| found.get(1)) {
            let start = text[..found.start()].chars().count();
            let range = start..start + found.as_str().chars().count();
            if !habits.is_habit(Custom::HalfWidth(paragraph.get(start))) {
                let fix = Fix::certain(range, &rule.new, &rule.reason);
                fixes.push(Fix { is_certain: !rule.guess, ..fix });
            }
        }
    }
    fixes
}
