//! Finds the plan in a reply, as steps that the writer can change.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::{Source, top_level, words};
use crate::script::{columns, is_wide};

/// What can stand between a step's title and its detail.
const SEPARATORS: [&str; 6] = ["：", ": ", "——", "—", " – ", " - "];
/// Words before a separator that run longer than this are a sentence, not a title.
const TITLE_CHARACTERS: usize = 48;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Outline {
    /// The list's index among the reply's blocks.
    pub block: usize,
    /// Each step's title, which may be empty, and its detail, as plain text.
    pub steps: Vec<(String, String)>,
    /// It is numbered, and most of its items say more than a title does.
    pub looks_like_steps: bool,
}

/// The longest top-level numbered list, or bulleted one if none is numbered. A list of questions
/// is no outline.
pub fn outline(text: &str) -> Option<Outline> {
    let (mut numbered, mut bulleted) = (Vec::new(), Vec::new());
    for (block, (events, _)) in top_level(&Source::new(text)).enumerate() {
        if let Some(Event::Start(Tag::List(start))) = events.first() {
            let lists = if start.is_some() { &mut numbered } else { &mut bulleted };
            lists.push((block, items(&events)));
        }
    }
    let is_numbered = !numbered.is_empty();
    let lists = if is_numbered { numbered } else { bulleted };
    let (block, items) = lists
        .into_iter()
        .filter(|(_, items)| items.iter().filter(|item| item.asks()).count() * 2 <= items.len())
        .rev()
        .max_by_key(|(_, items)| items.len())?;
    let names = items.iter().filter(|item| item.only_names()).count();
    let looks_like_steps = is_numbered && names * 2 <= items.len();
    Some(Outline { block, steps: items.iter().map(Item::step).collect(), looks_like_steps })
}

/// A top-level list item as plain text.
#[derive(Default)]
struct Item {
    /// Its first paragraph.
    lead: String,
    /// The length of the bold run that opens `lead`.
    bold: Option<usize>,
    /// Its further paragraphs and nested items.
    rest: Vec<String>,
}

fn items(events: &[Event<'_>]) -> Vec<Item> {
    let mut items = Vec::new();
    let mut item = Item::default();
    let mut depth = 0;
    let mut opens_bold = false;
    for event in events {
        match event {
            Event::Start(Tag::Item) => depth += 1,
            Event::End(TagEnd::Item) => {
                depth -= 1;
                if depth == 0 {
                    items.push(std::mem::take(&mut item));
                } else {
                    item.end_line();
                }
            }
            Event::Start(Tag::Strong) => opens_bold = item.lead.is_empty(),
            Event::End(TagEnd::Strong) if opens_bold => item.bold = Some(item.lead.len()),
            Event::Start(Tag::List(_) | Tag::Paragraph | Tag::CodeBlock(_))
            | Event::End(TagEnd::Heading(_) | TagEnd::TableCell) => item.end_line(),
            _ => item.rest.last_mut().unwrap_or(&mut item.lead).extend(words(event)),
        }
    }
    items
}

impl Item {
    fn end_line(&mut self) {
        if !self.lead.is_empty() {
            self.rest.push(String::new());
        }
    }

    fn asks(&self) -> bool {
        let is_question = |line: &String| line.contains(['?', '？']);
        let under_a_label = self.split().is_none_or(|(_, detail)| detail.is_empty());
        is_question(&self.lead)
            || under_a_label
                && self.rest.iter().find(|line| !line.is_empty()).is_some_and(is_question)
    }

    /// It is a title or a name, with no word on what to do.
    fn only_names(&self) -> bool {
        let (lead, (title, detail)) = (self.lead.trim(), self.step());
        let is_quoted = lead.starts_with(['《', '〈', '「', '“', '"']);
        let is_sentence = lead.ends_with(['.', '。']) || columns(lead) > TITLE_CHARACTERS;
        is_quoted || (!is_sentence && (title.is_empty() || detail.is_empty()))
    }

    fn step(&self) -> (String, String) {
        let unsplit = if self.rest.is_empty() { ("", &*self.lead) } else { (&*self.lead, "") };
        let (title, detail) = self.split().unwrap_or(unsplit);
        let lines = self.rest.iter().map(|line| line.trim()).filter(|line| !line.is_empty());
        let title = title.trim().trim_end_matches([':', '：', '.', '。']);
        (title.to_owned(), lines.fold(detail.trim().to_owned(), run_on))
    }

    /// The title and what follows it in the first paragraph.
    fn split(&self) -> Option<(&str, &str)> {
        let end = self.bold.or_else(|| {
            let end = SEPARATORS.iter().filter_map(|separator| self.lead.find(separator)).min()?;
            (self.lead[..end].chars().count() <= TITLE_CHARACTERS).then_some(end)
        })?;
        let (title, detail) = self.lead.split_at(end);
        let marks = [' ', ':', '：', '—', '–', '-', '.', '。', ',', '，'];
        Some((title, detail.trim_start_matches(marks)))
    }
}

/// Adds a nested item to the detail, with the punctuation that its script needs.
fn run_on(detail: String, line: &str) -> String {
    let joint = match detail.chars().next_back() {
        None | Some('。' | '；' | '：' | '！' | '？' | '，') => "",
        Some('.' | ';' | ':' | '!' | '?' | ',') => " ",
        Some(last) if is_wide(last) => "；",
        Some(_) => "; ",
    };
    detail + joint + line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(text: &str, block: usize, steps: &[(&str, &str)]) {
        let steps = steps.iter().map(|&(title, detail)| (title.into(), detail.into())).collect();
        assert_eq!(outline(text).map(|it| (it.block, it.steps)), Some((block, steps)));
    }

    #[test]
    fn a_title_is_a_leading_bold_run_or_the_words_before_a_colon_or_dash() {
        check(
            "Here is a plan.\n\n1. **Opening.** Start at the *ferry*.\n2. Middle: cut `x`\n3. End — stop early\n4. Meet at 12:30 for a **well-made** close",
            1,
            &[
                ("Opening", "Start at the ferry."),
                ("Middle", "cut x"),
                ("End", "stop early"),
                ("", "Meet at 12:30 for a well-made close"),
            ],
        );
        check(
            "1. **开头：**从渡口写起\n2. **中段**：删去\n   重复\n3. 结尾——留白",
            0,
            &[("开头", "从渡口写起"), ("中段", "删去重复"), ("结尾", "留白")],
        );
    }

    #[test]
    fn nested_items_and_further_paragraphs_are_folded_into_the_detail() {
        check(
            "1. Opening\n   - the ferry\n   - the **fog**\n\n2. **结尾**：收束\n\n   回到渡口。\n   - 留白",
            0,
            &[("Opening", "the ferry; the fog"), ("结尾", "收束；回到渡口。留白")],
        );
    }

    #[test]
    fn the_longest_numbered_list_wins_and_bullets_serve_when_there_is_none() {
        check("- a\n- b\n- c\n\nx\n\n1. d\n\ny\n\n1. e\n2. f", 4, &[("", "e"), ("", "f")]);
        check("x\n\n- a\n- b", 1, &[("", "a"), ("", "b")]);
        assert_eq!(outline("No list here.\n\n> 1. quoted"), None);
    }

    #[test]
    fn a_list_of_questions_is_no_outline() {
        assert_eq!(
            outline("1. **Thesis**: what do you claim? One line will do.\n2. Who reads it?"),
            None
        );
        assert_eq!(
            outline("- 已读两篇\n\n请问：\n\n1. **论点**\n   - 想说什么？\n2. 写给谁？"),
            None
        );
        check(
            "1. Why now?\n2. Close\n\nAlso:\n\n1. Who?\n2. How long?\n3. When?",
            0,
            &[("", "Why now?"), ("", "Close")],
        );
    }
}
