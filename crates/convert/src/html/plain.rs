//! A flow as bare text, for a program that takes no HTML.

use super::notes::Numbering;
use crate::flow::{Container, Content, Flow, Paragraph, Role};
use crate::superscripts::on_the_line;

pub(super) fn write(flow: &Flow, numbering: &Numbering) -> String {
    let mut text = String::new();
    paragraphs(&flow.paragraphs, numbering, &mut text);
    for (place, &(index, number)) in numbering.order.iter().enumerate() {
        text += &format!("{}[{number}] ", if place == 0 { "\n\n" } else { "\n" });
        paragraphs(&flow.footnotes[index].paragraphs, numbering, &mut text);
    }
    text
}

fn paragraphs(paragraphs: &[Paragraph], numbering: &Numbering, text: &mut String) {
    let mut last = None;
    for paragraph in paragraphs {
        if let Some(last) = last.replace(paragraph) {
            text.push_str(parting(last, paragraph));
        }
        for (depth, container) in paragraph.within.iter().enumerate() {
            let Container::Item(item) = container else { continue };
            match item.number {
                _ if !item.opens || depth + 1 < paragraph.within.len() => text.push_str("  "),
                Some(number) => *text += &format!("{number}. "),
                None if super::blocks::is_task(paragraph) => {}
                None => text.push_str("• "),
            }
        }
        if paragraph.role == Role::Rule {
            text.push_str("* * *");
        }
        for run in &paragraph.runs {
            match &run.content {
                Content::Text(words) if let Some(shift) = run.style.shift => {
                    *text += &on_the_line(words, shift);
                }
                Content::Text(words) | Content::Image { description: words, .. } => *text += words,
                Content::Break => text.push('\n'),
                Content::Footnote(index) => *text += &format!("[{}]", numbering.number(*index)),
                Content::CommentStart(_) | Content::CommentEnd(_) => {}
            }
        }
    }
}

fn parting(before: &Paragraph, after: &Paragraph) -> &'static str {
    match (before.within.last(), after.within.last()) {
        (Some(Container::Cell(a)), Some(Container::Cell(b))) if a.table == b.table => {
            if a.row == b.row { "\t" } else { "\n" }
        }
        (Some(Container::Item(a)), Some(Container::Item(b)))
            if a.list == b.list || before.within.len() + after.within.len() > 2 =>
        {
            "\n"
        }
        _ => "\n\n",
    }
}
