//! Keeps patches off what never went to Word: private text, and the front matter around a title.

use std::ops::Range;

use burnish_draft::prose::{Replacement, Syntax};

use super::margin::lines;
use super::patch::{Patch, patched};
use super::writer::Writer;
use crate::markdown::read::{Field, Form, withheld};

impl Writer<'_> {
    pub fn spare_unsent(&self, patches: &mut [Patch]) {
        // The first release sent all of it.
        if patches.is_empty() || self.new.is_first_release {
            return;
        }
        let block = &self.front_matter;
        block.fields.iter().for_each(|field| self.keep_field_whole(field, patches));
        let mut unsent = withheld(self.text, self.syntax);
        for range in unsent.iter_mut().filter(|_| self.syntax == Syntax::Tex) {
            // Without the end of its line, a comment would take in the words after it.
            let is_open = self.text[range.start..].starts_with('%');
            range.end += usize::from(is_open && self.text[range.end..].starts_with('\n'));
        }
        for patch in patches {
            let mut pieces = Vec::new();
            for mut piece in std::mem::take(&mut patch.pieces) {
                let Range { start, end } = piece.range;
                let ahead = &unsent[unsent.partition_point(|it| it.end <= start)..];
                let met = &ahead[..ahead.partition_point(|it| it.start < end)];
                let is_in_matter = start < block.range.end;
                let is_displaced = !piece.text.is_empty()
                    && ((is_in_matter && !patch.is_words) || (start == end && !met.is_empty()));
                if is_displaced {
                    let at =
                        met.first().filter(|_| !is_in_matter).map_or(block.range.end, |it| it.end);
                    pieces.push(self.lines_after(at, &std::mem::take(&mut piece.text)));
                }
                pieces.extend(self.around_unsent(piece, met, patch.is_words));
            }
            // A name that is cut from a list leaves its commas.
            let is_listed = |range: &Range<usize>| {
                let is_all = |it: &Field| it.form == Form::Bare && it.range == *range;
                block.fields.iter().any(is_all) && self.text[range.end..].starts_with([',', ']'])
            };
            for piece in pieces.iter_mut().filter(|it| it.text.is_empty() && is_listed(&it.range)) {
                piece.text = "''".into();
            }
            pieces.sort_by_key(|piece| piece.range.start);
            patch.pieces = pieces;
        }
    }

    /// New blocks after the line that ends at or after `at`.
    fn lines_after(&self, at: usize, blocks: &str) -> Replacement {
        let at = lines(self.text, at - 1..at - 1).end;
        let is_followed =
            self.text[at..].split('\n').nth(1).is_some_and(|it| !it.trim().is_empty());
        let text =
            ["\n\n", blocks.trim_matches('\n'), if is_followed { "\n" } else { "" }].concat();
        Replacement { range: at..at, text }
    }

    /// A piece for each part of its range that lies between the ranges that it has `met`.
    fn around_unsent(
        &self,
        piece: Replacement,
        met: &[Range<usize>],
        is_words: bool,
    ) -> Vec<Replacement> {
        let Replacement { mut range, mut text } = piece;
        if !met.is_empty() && !is_words && text.is_empty() {
            // What is left of the blocks keeps the blank lines around them.
            let rest = self.text[range.clone()].trim_start_matches('\n');
            range =
                range.end - rest.len()..range.end - rest.len() + rest.trim_end_matches('\n').len();
        }
        let mut pieces = Vec::new();
        for unsent in met {
            let clamp = |at: usize| at.clamp(range.start, range.end);
            let (mut until, resumes) = (clamp(unsent.start), clamp(unsent.end));
            // A piece that keeps the bytes around it has it already.
            let kept = self.text[until..resumes].trim_end();
            let (before, after) = match text.split_once(kept).filter(|_| !kept.is_empty()) {
                Some((before, after)) if self.text[..resumes].ends_with('\n') => {
                    (before, after.strip_prefix('\n').unwrap_or(after))
                }
                Some(parts) => parts,
                None if text.is_empty() => ("", ""),
                None => {
                    until = range.start + self.text[range.start..until].trim_end_matches(' ').len();
                    (text.as_str(), "")
                }
            };
            pieces.push(Replacement { range: range.start..until, text: before.into() });
            (range.start, text) = (resumes, after.to_owned());
        }
        pieces.push(Replacement { range, text });
        pieces
    }

    /// Makes one piece of the changes to a field, if its new words need quotes or escapes.
    fn keep_field_whole(&self, field: &Field, patches: &mut [Patch]) {
        let is_inside = |patch: &&mut Patch| {
            patch.is_words
                && field.range.start <= patch.range().start
                && patch.range().end <= field.range.end
        };
        let mut inside: Vec<_> = patches.iter_mut().filter(is_inside).collect();
        let words =
            patched(self.text, field.range.clone(), inside.iter().flat_map(|it| &it.pieces));
        let text = self.as_value(field, &words);
        let [first, others @ ..] = &mut inside[..] else { return };
        if text != words {
            first.pieces = vec![Replacement { range: field.range.clone(), text }];
            for piece in others.iter_mut().flat_map(|patch| &mut patch.pieces) {
                *piece = Replacement {
                    range: piece.range.start..piece.range.start,
                    text: String::new(),
                };
            }
        }
    }

    /// Words as a field has to hold them, for the front matter still to parse.
    fn as_value(&self, field: &Field, words: &str) -> String {
        let line = &self.text[lines(self.text, field.range.start..field.range.start)];
        let indent = " ".repeat((line.len() - line.trim_start().len()).max(2));
        let indented = |line: &str| match line.is_empty() || line.starts_with(' ') {
            true => format!("\n{line}"),
            false => format!("\n{indent}{line}"),
        };
        let mut lines = words.split('\n');
        let words =
            lines.next().unwrap_or_default().to_owned() + &lines.map(indented).collect::<String>();
        let is_listed = self.text[field.range.end..].starts_with([',', ']']);
        let needs_quotes = words.starts_with(|c| "-?:,[]{}#&*!|>'\"%@`".contains(c))
            || words.ends_with(':')
            || [": ", ":\n", " #"].iter().any(|it| words.contains(it))
            || (is_listed && words.contains([',', '[', ']']));
        match field.form {
            Form::Bare if needs_quotes => format!("'{}'", words.replace('\'', "''")),
            Form::Bare | Form::Block => words,
            // TOML has no way to write that mark there.
            Form::SingleQuoted if self.text.starts_with('+') => words.replace('\'', "’"),
            Form::SingleQuoted => words.replace("''", "'").replace('\'', "''"),
            Form::DoubleQuoted => {
                let escaped = |part: &str| part.replace('\\', "").replace('"', "\\\"");
                words.split("\\\\").map(escaped).collect::<Vec<_>>().join("\\\\")
            }
        }
    }
}
