//! LaTeX's preamble, commands and math. The braces around an argument that is prose stay with it.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::tex_comments::{braced_name, command};
use super::tex_names::{self, Arguments};
use super::{Part, Span, gaps};
use crate::script::is_han;

/// No optional argument is longer, in bytes.
const LONGEST_OPTION: usize = 500;

/// These may cover some of `enclosed`, the comments and code, in which nothing is read.
pub fn spans(text: &str, enclosed: &[Span]) -> Vec<Span> {
    let mut blanked = String::with_capacity(text.len());
    for gap in gaps(enclosed, text.len()).chain(std::iter::once(text.len()..text.len())) {
        // Not spaces, or a line of comment would be a blank line and end its paragraph.
        blanked.extend(std::iter::repeat_n('\0', gap.start - blanked.len()));
        blanked.push_str(&text[gap]);
    }
    let text = blanked.as_str();
    let mut scanner =
        Scanner { text, groups: groups(text), unclosed: HashSet::new(), spans: Vec::new() };
    let body = scanner.preamble();
    scanner.scan(body..text.len());
    scanner.spans
}

/// Where each pair of braces ends, by where it starts.
fn groups(text: &str) -> HashMap<usize, usize> {
    let (mut groups, mut open, mut escaped) = (HashMap::new(), Vec::new(), None);
    for at in memchr::memchr3_iter(b'{', b'}', b'\\', text.as_bytes()) {
        match text.as_bytes()[at] {
            _ if escaped == Some(at) => {}
            b'\\' => escaped = Some(at + 1),
            b'{' => open.push(at),
            _ => groups.extend(open.pop().map(|start| (start, at + 1))),
        }
    }
    groups
}

/// Whether an argument raises something before any math opens in it, as `\si{m s^{-1}}` does.
fn is_formula(argument: &str) -> bool {
    let head = &argument[..argument.floor_char_boundary(LONGEST_OPTION)];
    head.split_once('^').is_some_and(|(before, _)| {
        !before.ends_with('\\')
            && ["$", "\\(", "\\[", "\\begin", "\n"].iter().all(|it| !before.contains(it))
    })
}

struct Scanner<'a> {
    text: &'a str,
    groups: HashMap<usize, usize>,
    /// Closing marks that the rest of the text lacks, so that it is searched once for each.
    unclosed: HashSet<String>,
    spans: Vec<Span>,
}

impl Scanner<'_> {
    fn push(&mut self, range: Range<usize>, part: Part) -> usize {
        let end = range.end;
        self.spans.push(Span { range, part });
        end
    }

    /// Reads the preamble, of which only the title is prose, and says where it ends.
    fn preamble(&mut self) -> usize {
        const OPENING: &str = "\\begin{document}";
        let Some(end) = self.text.find(OPENING).map(|at| at + OPENING.len()) else { return 0 };
        let title = self.text[..end].find("\\title{").map(|at| at + "\\title".len());
        let title = title.and_then(|start| Some(start..*self.groups.get(&start)?));
        let mut at = 0;
        if let Some(title) = title.filter(|title| title.end < end) {
            self.push(0..title.start, Part::Preamble);
            at = title.end;
            self.scan(title);
        }
        let read = self.spans.last().map_or(0, |span| span.range.end);
        self.push(at.max(read)..end.max(read), Part::Preamble)
    }

    fn scan(&mut self, range: Range<usize>) {
        let mut at = range.start;
        while at < range.end
            && let Some(next) = memchr::memchr2(b'\\', b'$', &self.text.as_bytes()[at..range.end])
        {
            let start = at + next;
            at = match self.text[start..].starts_with('$') {
                true => self.dollars(start),
                false => self.command(start),
            };
        }
    }

    /// Math ends with its paragraph at the latest.
    fn dollars(&mut self, start: usize) -> usize {
        let mark = if self.text[start..].starts_with("$$") { "$$" } else { "$" };
        let mut at = start + mark.len();
        while let Some(next) = memchr::memchr3(b'$', b'\\', b'\n', &self.text.as_bytes()[at..]) {
            let rest = &self.text[at + next..];
            at += next + 1;
            if rest.starts_with(mark) {
                return self.push(start..at + mark.len() - 1, Part::Math);
            } else if rest.starts_with('\\') {
                at += command(rest).len();
            } else if rest.starts_with('\n')
                && rest[1..].trim_start_matches([' ', '\t', '\r']).starts_with('\n')
            {
                break;
            }
        }
        start + mark.len()
    }

    /// Reads the command at `start`, and says where to go on.
    fn command(&mut self, start: usize) -> usize {
        let text = self.text;
        let name = command(&text[start..]);
        let mut end = start + 1 + name.len();
        if tex_names::is_accent(name) || tex_names::is_character(name) {
            return self.character(start, end, tex_names::is_accent(name));
        }
        let enclosure = match name {
            "(" => Some(("\\)".into(), Part::Math)),
            "[" => Some(("\\]".into(), Part::Math)),
            "begin" => braced_name(&text[end..])
                .and_then(|name| Some((format!("\\end{{{name}}}"), tex_names::environment(name)?))),
            _ => tex_names::closing_shorthand(name).map(|closing| (closing, Part::Math)),
        };
        if let Some((closing, part)) = enclosure.filter(|(it, _)| !self.unclosed.contains(it)) {
            match text[end..].find(&closing) {
                Some(length) => return self.push(start..end + length + closing.len(), part),
                None => drop(self.unclosed.insert(closing)),
            }
        }
        end += usize::from(text[end..].starts_with('*'));
        let arguments = match name {
            "begin" => {
                let settings = braced_name(&text[end..]).map_or(0, tex_names::environment_settings);
                Arguments::Prose { after: 1 + settings }
            }
            "def" | "gdef" | "edef" => {
                let opening = text[end..].find(['{', '\n']).map(|at| end + at);
                let body = opening.and_then(|at| self.groups.get(&at).copied());
                return self.push(start..body.unwrap_or(end), Part::Command);
            }
            "newcommand" | "renewcommand" | "setlength" if text[end..].starts_with('\\') => {
                end += 1 + command(&text[end..]).len();
                Arguments::Settings(Part::Command)
            }
            _ if !name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '\\') => {
                return self.push(start..end, Part::Command);
            }
            _ => tex_names::arguments(name),
        };
        match arguments {
            // An item's label is read with it.
            Arguments::Prose { .. } if name == "item" => self.push(start..end, Part::Command),
            Arguments::Prose { after } => self.push(start..self.after(end, after), Part::Command),
            Arguments::Settings(part) => self.push(start..self.after(end, usize::MAX), part),
            Arguments::Typed | Arguments::Unknown => {
                end = self.push(start..self.after(end, 0), Part::Command);
                while let Some(&close) = self.groups.get(&end) {
                    let held = &text[end + 1..close - 1];
                    let is_name = || !held.contains(|c| " \n\\${".contains(c) || is_han(c));
                    let part = match arguments {
                        Arguments::Typed => Part::Identifier,
                        _ if is_name() => Part::Identifier,
                        _ if is_formula(held) => Part::Math,
                        _ => break,
                    };
                    end = self.push(end..close, part);
                }
                end
            }
        }
    }

    /// Where the options and so many arguments end, that follow `at`.
    fn after(&self, mut at: usize, mut arguments: usize) -> usize {
        loop {
            let rest = &self.text[at..];
            if rest.starts_with('[') {
                match rest.bytes().take(LONGEST_OPTION).position(|byte| byte == b']') {
                    Some(close) => at += close + 1,
                    None => return at,
                }
            } else if let Some(&close) = self.groups.get(&at).filter(|_| arguments > 0) {
                (at, arguments) = (close, arguments - 1);
            } else {
                return at;
            }
        }
    }

    /// A letter or a mark, however it is written: `\%`, `\"i`, `\c c`, `\ss{}` or `{\"o}`.
    fn character(&mut self, mut start: usize, mut end: usize, is_accent: bool) -> usize {
        let text = self.text;
        let is_word = text[..end].ends_with(|c: char| c.is_ascii_alphabetic());
        let rest = &text[end..];
        if let Some(&close) = self.groups.get(&end).filter(|&&it| is_accent || it == end + 2) {
            end = close;
        } else if is_accent {
            let letter = if is_word { rest.strip_prefix(' ').unwrap_or(rest) } else { rest };
            let length = match letter.starts_with('\\') {
                true => 1 + command(letter).len(),
                false => usize::from(letter.starts_with(|c: char| c.is_ascii_alphabetic())),
            };
            end = text.len() - letter.len() + length;
        }
        // The braces of an argument are left to it.
        let is_free = self.spans.last().is_none_or(|last| last.range.end + 1 < start);
        if is_free && start > 0 && self.groups.get(&(start - 1)) == Some(&(end + 1)) {
            (start, end) = (start - 1, end + 1);
        }
        self.push(start..end, Part::Escape)
    }
}
