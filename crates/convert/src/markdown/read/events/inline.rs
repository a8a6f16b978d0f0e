//! The events that hold words, each as runs with their exact sources.

use std::ops::Range;

use pulldown_cmark::Event;

use super::Reader;
use crate::flow::{Content, Role, Style};

impl Reader<'_> {
    pub(super) fn leaf(&mut self, event: Event, range: Range<usize>) {
        if event == Event::Rule {
            self.close();
            self.open = Some((Role::Rule, range));
            return self.close();
        }
        self.inline(&range);
        let style = self.style.clone();
        match event {
            Event::Text(code) if matches!(self.open, Some((Role::Code, _))) => {
                self.code(&code, range.clone())
            }
            Event::Text(words) => self.words(&words, range.clone()),
            Event::Code(code) => {
                let style = Style { code: true, ..style };
                let ticks =
                    self.text[range.clone()].bytes().take_while(|&byte| byte == b'`').count();
                let inner = range.start + ticks..range.end - ticks;
                match self.masked[inner.clone()].find(&*code).map(|at| inner.start + at) {
                    Some(start) => self.runs.copy(start..start + code.len(), &style),
                    None => self.runs.push(Content::Text(code.into_string()), &style, inner),
                }
            }
            Event::Html(_) | Event::InlineHtml(_) => {
                let block = self.open.as_ref().filter(|_| matches!(event, Event::Html(_)));
                let end = block.map_or(range.end, |(_, block)| block.end);
                self.html.read(&self.text[..end], range.clone(), &mut self.style, &mut self.runs);
                if matches!(event, Event::InlineHtml(_)) {
                    self.html.end_block();
                }
            }
            Event::FootnoteReference(label) => {
                let index = self.footnote(&label);
                self.runs.push(Content::Footnote(index), &style, range.clone());
            }
            Event::SoftBreak | Event::HardBreak => match self.verbatim_from(range.end) {
                Some(span) if span.start < range.start => {
                    self.runs.line_break(range.clone(), &Style { verbatim: true, ..style });
                }
                _ if event == Event::HardBreak => self.runs.line_break(range.clone(), &style),
                _ => {
                    self.line_ends.extend(self.interrupted.is_none().then_some(range.end));
                    self.runs.wrap(range.clone(), &style);
                }
            },
            Event::TaskListMarker(done) => {
                let end = range.end + usize::from(self.text[range.end..].starts_with(' '));
                self.inline(&(range.start..end));
                let mark = Content::Text(if done { "☑ " } else { "☐ " }.into());
                self.runs.push(mark, &style, range.start..end);
            }
            _ => {}
        }
        self.read_to = range.end;
    }

    fn words(&mut self, words: &str, mut range: Range<usize>) {
        if self.masked[range.clone()] != *words {
            let words = Content::Text(words.replace(['\n', '\r'], " "));
            return self.runs.push(words, &self.style, range);
        }
        let escaped = self.read_to < range.start && self.text[..range.start].ends_with('\\');
        if escaped && words.starts_with(|c: char| c.is_ascii_punctuation()) {
            let mark = Content::Text(self.text[range.start..][..1].to_owned());
            self.runs.push(mark, &self.style, range.start - 1..range.start + 1);
            range.start += 1;
        }
        while let Some(span) = self.verbatim_from(range.start).filter(|span| span.start < range.end)
        {
            let span = span.start.max(range.start)..span.end.min(range.end);
            self.runs.copy(range.start..span.start, &self.style);
            self.runs.copy(span.clone(), &Style { verbatim: true, ..self.style.clone() });
            range.start = span.end;
            if range.is_empty() {
                break;
            }
        }
        self.runs.copy(range, &self.style);
    }

    pub(super) fn code(&mut self, code: &str, range: Range<usize>) {
        // The parser makes up spaces for a tab that is partly indentation.
        let exact = self.masked[range.clone()] == *code;
        let mut at = range.start;
        for line in code.split_inclusive('\n') {
            let words = line.trim_end_matches(['\n', '\r']);
            let (end, next) =
                if exact { (at + words.len(), at + line.len()) } else { (range.end, range.end) };
            if exact {
                self.runs.copy(at..end, &self.style);
            } else {
                self.runs.push(Content::Text(words.to_owned()), &self.style, at..end);
            }
            if line.ends_with('\n') {
                self.runs.line_break(end..next, &self.style);
            }
            at = next;
        }
    }

    /// The words of the image that has just started.
    pub(super) fn description<'e>(
        &self,
        events: impl Iterator<Item = (Event<'e>, Range<usize>)>,
    ) -> String {
        let (mut description, mut depth) = (String::new(), 0);
        for (event, range) in events {
            match event {
                Event::Start(_) => depth += 1,
                Event::End(_) if depth == 0 => break,
                Event::End(_) => depth -= 1,
                Event::Text(words) if self.masked[range.clone()] == *words => {
                    description += &self.text[range]
                }
                Event::Text(words) | Event::Code(words) => description += &words,
                Event::SoftBreak | Event::HardBreak => description.push(' '),
                _ => {}
            }
        }
        description
    }

    /// The first verbatim span that ends after `at`.
    fn verbatim_from(&self, at: usize) -> Option<Range<usize>> {
        self.verbatim.get(self.verbatim.partition_point(|span| span.end <= at)).cloned()
    }
}
