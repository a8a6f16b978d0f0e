//! How a draft is written, learnt from the text around an edit.

use super::Syntax;
use super::fold::line_breaks;
use super::layout::{Width, has_wraps, line_at};
use super::marks::{Marks, Tally};
use super::paragraph::paragraphs;
use super::punctuation::Punctuation;

pub struct Conventions<'a> {
    pub syntax: Syntax,
    pub marks: Marks,
    pub width: Option<Width>,
    /// No line is wrapped, at any width.
    pub unwrapped: bool,
    /// What a paragraph starts with.
    pub indent: &'a str,
    /// Paragraphs follow each other without a blank line.
    pub close_set: bool,
    /// Whether a space parts Chinese from Latin words.
    pub spaces_scripts: Option<bool>,
}

impl<'a> Conventions<'a> {
    pub fn of(sample: &'a str, syntax: Syntax, starts_draft: bool) -> Self {
        let punctuation = Punctuation::of(sample, syntax, starts_draft);
        let mut spaced = Tally::default();
        for index in 1..punctuation.tokens.len() {
            if punctuation.is_script_border(index) && !punctuation.starts_line(index) {
                spaced.add(!punctuation.tokens.gap(index).is_empty());
            }
        }

        let paragraphs = paragraphs(sample, syntax);
        let (mut indents, mut close_set) = (Tally::default(), Tally::default());
        for paragraph in &paragraphs {
            indents.add(&sample[line_at(sample, paragraph.start).start..paragraph.start]);
        }
        for pair in paragraphs.windows(2) {
            close_set.add(line_breaks(&sample[pair[0].end..pair[1].start]) == 1);
        }
        // In Markdown and LaTeX, ASCII indents and blank lines are markup, not habit.
        let plain = syntax == Syntax::Plain;
        let indent =
            indents.usual().filter(|indent| plain || !indent.is_ascii()).unwrap_or_default();
        let width = Width::of(sample);
        Conventions {
            syntax,
            marks: Marks::of(&punctuation, syntax),
            width,
            unwrapped: width.is_none() && !has_wraps(sample),
            indent,
            close_set: close_set.usual() == Some(true) && (plain || !indent.is_empty()),
            spaces_scripts: spaced.usual(),
        }
    }
}
