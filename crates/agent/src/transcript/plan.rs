//! The plan that a planning round hands in, and the writer's changes to it.

use std::sync::LazyLock;

use burnish_draft::markdown;
use regex::Regex;
use serde::Serialize;
use ts_rs::TS;

use super::{Body, PlanStep};

/// The outline in the last reply of a planning round, with the writer's changes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Plan {
    /// The block of the reply that the steps stand in for.
    pub block: usize,
    pub steps: Vec<PlanStep>,
}

/// "Five titles", "几个备选的书名", "what shall I call it?".
static CHOICES: LazyLock<Regex> = LazyLock::new(|| {
    let english = r"\b(\d+|two|three|four|five|six|seven|eight|nine|ten|dozen|some|few|several|other|more|suggest|possible)( [\w-]+){0,2} (titles|subtitles|headlines|names|options|alternatives)\b";
    let chinese = r"[\d一二两兩三四五六七八九十几幾] ?[个個种種条條些][^，。：\n]{0,8}(标题|標題|题目|題目|[书書篇]名|名字|[备備候][选選])";
    let naming = r"\bwhat (should|shall|could|can|do) (I|we) (call|name|title)\b|叫什[么麼](名字)?好|[起取][个個]?名字";
    Regex::new(&format!("(?i){english}|{chinese}|{naming}")).expect("the pattern is valid")
});
/// Not so "I plan to publish", or the 计划书 that is being written.
static PLANNING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?im)(^|\b(a|an|the|my|this|our|your|new|revised) )plan\b|\b(outline|steps)\b|(计划|計[劃畫])(如下|[：:，。是]|$)|[提大][纲綱]|步[骤驟]")
        .expect("the pattern is valid")
});

/// The plan in an item, if it has one.
pub fn of(body: &Body) -> Option<Plan> {
    let Body::Reply { text, planning: true, revised, .. } = body else { return None };
    let markdown::Outline { block, steps, .. } = markdown::outline(text)?;
    let handed_in =
        || steps.into_iter().map(|(title, detail)| PlanStep { title, detail }).collect();
    Some(Plan { block, steps: revised.clone().unwrap_or_else(handed_in) })
}

/// Whether the list in `reply` is one to choose from. The model is told to number steps and nothing
/// else, but not every model does, so what the prompt and the lead-in call the list counts too.
pub fn lists_choices(prompt: &str, reply: &str) -> bool {
    let Some(outline) = markdown::outline(reply) else { return false };
    let blocks = markdown::blocks(reply);
    let lead_in = blocks.get(outline.block).and_then(|list| reply.get(..list.range.start));
    let said = format!("{prompt}\n{}", lead_in.unwrap_or_default());
    (!outline.looks_like_steps || CHOICES.is_match(&said)) && !PLANNING.is_match(&said)
}

/// A plan as a numbered list, each step after a line break.
pub fn numbered(plan: &[PlanStep]) -> String {
    let step = |(number, PlanStep { title, detail }): (u32, &PlanStep)| {
        let colon = if title.is_empty() || detail.is_empty() { "" } else { ": " };
        format!("\n{number}. {title}{colon}{detail}")
    };
    (1..).zip(plan).map(step).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_of_choices_if_the_prompt_or_its_lead_in_says_so_and_neither_speaks_of_a_plan() {
        const LIST: &str = "1. **Dusk**: quiet\n2. **Dawn**: hopeful\n";
        for (prompt, lead_in, is_choice) in [
            ("Give me five titles", "", true),
            ("What shall I call it?", "Here are some working titles:", true),
            ("幫我起五個標題", "好的：", true),
            ("I plan to publish; give me five titles", "", true),
            ("给这个计划书起五个标题", "", true),
            ("What should I call it?", "", true),
            ("两个标题重复了", "修改计划如下：", false),
            ("叫什么好？", "以下是 5 个备选：", true),
            ("Give me five titles for chapters, as an outline", "", false),
            ("The two titles clash. Rework it", "My plan:", false),
            ("Mend the title and the opening", "A new order.", false),
            ("把三个小标题理顺", "提纲如下：", false),
        ] {
            let reply = format!("{lead_in}\n\n{LIST}");
            assert_eq!(lists_choices(prompt, &reply), is_choice, "{prompt}");
        }
    }

    #[test]
    fn bullets_and_bare_titles_are_steps_only_where_they_are_called_a_plan() {
        for list in [
            "1. The Night Ferry\n2. Slack Water\n3. Crossing: A Memoir",
            "1. **夜渡**\n2. **最后一班船**",
            "1. 《夜渡》：突出时间\n2. 「彼岸」——留白",
            "- **Dusk**: quiet\n- **Dawn**: hopeful",
        ] {
            assert!(lists_choices("Well?", list), "{list}");
            assert!(!lists_choices("Well?", &format!("提纲如下：\n\n{list}")), "{list}");
        }
        assert!(!lists_choices("Well?", "1. Cut the opening.\n2. 结尾留白。"));
    }
}
