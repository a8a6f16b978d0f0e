//! What encloses other text in Markdown and plain drafts: code, displayed math, comments and hidden
//! elements. Whichever opens first holds all that comes before its end.

use std::collections::HashSet;

use super::tex_names::environment;
use super::{Part, Span, front_matter, html};
use crate::prose::Syntax;
use crate::prose::layout::{body, lines, list_marker};

const COMMENTS: [(&str, &str); 6] = [
    ("<!--", "-->"),
    ("%%", "%%"),
    ("{>>", "<<}"),
    ("{% comment %}", "{% endcomment %}"),
    ("{{/*", "*/}}"),
    ("{/*", "*/}"),
];

pub fn spans(text: &str, syntax: Syntax, starts_draft: bool) -> Vec<Span> {
    let markdown = syntax == Syntax::Markdown;
    let mut scanner = Scanner { text, markdown, in_list: false, absent: HashSet::new() };
    let matter = front_matter(text).filter(|_| markdown && starts_draft);
    let mut at = matter.as_ref().map_or(0, |range| range.end);
    let mut spans = Vec::from_iter(matter.map(|range| Span { range, part: Part::FrontMatter }));
    let mut after_blank = true;
    while at < text.len() {
        let mut found = None;
        if at == 0 || text.as_bytes()[at - 1] == b'\n' {
            let line = lines(&text[at..]).next().map_or("", |(_, line)| line);
            found = scanner.block(at, line, after_blank);
            after_blank = line.trim().is_empty() || line.starts_with('#') || found.is_some();
        }
        match found.or_else(|| scanner.inline(at)) {
            Some((end, part)) => {
                spans.push(Span { range: at..end, part });
                at = end;
            }
            None => at = scanner.next_stop(at),
        }
    }
    spans
}

struct Scanner<'a> {
    text: &'a str,
    markdown: bool,
    /// There an indent goes on with the item or the footnote, and makes no code.
    in_list: bool,
    /// Closing marks that the rest of the text lacks, so that it is searched once for each.
    absent: HashSet<String>,
}

impl Scanner<'_> {
    /// The next place where something can open, given that nothing did at `at`.
    fn next_stop(&self, at: usize) -> usize {
        let bytes = self.text.as_bytes();
        let from = match bytes[at..] {
            [b'\n', ..] => return at + 1,
            [b'\\', next, ..] if next != b'\n' => at + 2,
            [b'`', ..] => at + backticks(&bytes[at..]),
            _ => at + 1,
        };
        let stop = |byte: &u8| matches!(byte, b'\n' | b'\\' | b'`' | b'<' | b'%' | b'{');
        bytes[from..].iter().position(stop).map_or(bytes.len(), |next| from + next)
    }

    /// The end of the first `closing` after `from`.
    fn after(&mut self, from: usize, closing: &str) -> Option<usize> {
        if self.absent.contains(closing) {
            return None;
        }
        let found = self.text[from..].find(closing);
        if found.is_none() {
            self.absent.insert(closing.into());
        }
        Some(from + found? + closing.len())
    }

    /// The end of the block that the line at `at` opens.
    fn block(&mut self, at: usize, line: &str, after_blank: bool) -> Option<(usize, Part)> {
        let words = body(line);
        let marker = list_marker(words);
        let is_indented = |line: &str| line.starts_with("    ") || line.starts_with('\t');
        if self.markdown && after_blank && !self.in_list && !words.is_empty() && is_indented(line) {
            // Paragraphs are indented too: Chinese ones, and any with a writer's note in it.
            let has_note = |line: &str| line.matches("%%").count() > 1 || line.contains("{>>");
            let code = lines(&self.text[at..])
                .take_while(|(_, line)| is_indented(line) && line.is_ascii() && !has_note(line));
            if let Some((start, last)) = code.last() {
                return Some((at + start + last.len(), Part::Code));
            }
        }
        if marker.is_some() || words.starts_with("[^") {
            self.in_list = true;
        } else if after_blank && !words.is_empty() && !line.starts_with([' ', '\t']) {
            self.in_list = false;
        }

        let (words, end) = (words[marker.unwrap_or(0)..].trim_end(), at + line.len());
        let mut later = lines(&self.text[end..]).skip(1);
        let end_of = |(start, line): (usize, &str)| end + start + line.len();
        match words.chars().next()? {
            // In a plain story, a row of tildes parts two scenes.
            '~' if !self.markdown => None,
            mark @ ('`' | '~') => {
                let (fence, info) =
                    words.split_at(words.len() - words.trim_start_matches(mark).len());
                if fence.len() < 3 || info.contains(mark) {
                    return None;
                }
                let closes = |line: &str| {
                    let rest = body(line).strip_prefix(fence);
                    rest.is_some_and(|rest| rest.trim_start_matches(mark).trim().is_empty())
                };
                let last = later.find(|(_, line)| closes(line));
                Some((last.map_or(self.text.len(), end_of), Part::Code))
            }
            '{' if template(words)
                .is_some_and(|it| it.starts_with("high") || it.starts_with("code")) =>
            {
                let closes = |line| {
                    template(line).is_some_and(|it| it.starts_with('/') || it.starts_with("end"))
                };
                let next = later.find(|(_, line)| template(line).is_some())?;
                closes(next.1).then(|| (end_of(next), Part::Code))
            }
            ':' if self.markdown && opens_hidden_division(words) => {
                Some((end + division_length(&self.text[end..]), Part::Hidden))
            }
            '$' if words == "$$" => Some((self.after(end, "$$")?, Part::Math)),
            '\\' if words == "\\[" => Some((self.after(end, "\\]")?, Part::Math)),
            '\\' => {
                let (name, _) = words.strip_prefix("\\begin{")?.split_once('}')?;
                let part = environment(name).filter(|&part| part != Part::Comment)?;
                Some((self.after(at, &format!("\\end{{{name}}}"))?, part))
            }
            _ => None,
        }
    }

    /// The end of the code span, comment or hidden element that opens at `at`.
    fn inline(&mut self, at: usize) -> Option<(usize, Part)> {
        let text = self.text;
        let rest = &text[at..];
        if rest.starts_with('`') {
            // In plain text a backtick also opens a quotation, `like this' and `this'.
            let is_code = |&end: &usize| {
                self.markdown
                    || (rest[..end].is_ascii()
                        && !rest[end..].starts_with(|c: char| c.is_ascii_alphabetic()))
            };
            return Some((at + code_span(rest).filter(is_code)?, Part::Code));
        }
        if !self.markdown {
            return None;
        }
        let opens_line = || {
            let before = text[..at].trim_end_matches([' ', '\t']);
            before.is_empty() || before.ends_with('\n')
        };
        let Some(&(opening, closing)) = COMMENTS.iter().find(|(it, _)| rest.starts_with(it)) else {
            return Some((at + html::hidden_element(rest, opens_line)?, Part::Hidden));
        };
        // `<!-->` is a whole comment.
        let end = self.after(at + opening.len().min(2), closing);
        match end {
            Some(end) if opening == "%%" && is_rate(text, at, end - closing.len()) => None,
            Some(end) => Some((end, Part::Comment)),
            // Left open, it hides the rest only where other programs would.
            None => {
                (!opening.starts_with('{') && opens_line()).then_some((text.len(), Part::Comment))
            }
        }
    }
}

/// Whether the `%%` at `at` ends a rate in a thousand or a format string, as in `5%%`. Were it taken
/// for a comment's opening, it would hide the text up to the `next`, and show the comment after that.
fn is_rate(text: &str, at: usize, next: usize) -> bool {
    let may_be = |at: usize| {
        text[..at].ends_with(|c: char| c.is_ascii_digit())
            && !text[at + 2..].starts_with(char::is_alphabetic)
    };
    let next_opens = || {
        !text[..next].ends_with(char::is_alphanumeric)
            && text[next + 2..].starts_with(char::is_alphanumeric)
    };
    may_be(at) && (may_be(next) || next_opens() || text[at..next].contains('\n'))
}

/// `::: {.hidden}`, as pandoc and Quarto write it.
fn opens_hidden_division(line: &str) -> bool {
    let mut names = line.split([':', ' ', '{', '}']).map(|name| name.trim_start_matches('.'));
    line.starts_with(":::") && names.find(|name| !name.is_empty()) == Some("hidden")
}

/// How much of `text`, which follows a division's opening line, is the rest of that division.
fn division_length(text: &str) -> usize {
    let mut depth = 1;
    for (start, line) in lines(text).filter(|(_, line)| line.starts_with(":::")) {
        depth += if line.trim_end().bytes().all(|byte| byte == b':') { -1 } else { 1 };
        if depth == 0 {
            return start + line.len();
        }
    }
    text.len()
}

/// What a line says inside the tag of a site generator, which may open or close a block of code.
fn template(line: &str) -> Option<&str> {
    let inside = ["{{<", "{{%", "{%"].iter().find_map(|it| line.trim_start().strip_prefix(it));
    inside.map(str::trim_start)
}

fn backticks(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|&&byte| byte == b'`').count()
}

/// The length of the code span that opens `text`: up to as many backticks, in the same paragraph.
fn code_span(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let opening = backticks(bytes);
    let mut at = opening;
    loop {
        at += memchr::memchr2(b'`', b'\n', &bytes[at..])?;
        if bytes[at] == b'\n' {
            at += 1;
            if ends_code_span(&text[at..]) {
                return None;
            }
        } else {
            let run = backticks(&bytes[at..]);
            at += run;
            if run == opening {
                return Some(at);
            }
        }
    }
}

/// Whether the line that opens `text` is blank, or surely begins another block. A wrapped line of
/// code may begin with `%`, `$$` or `---`, so this takes fewer openings than `opens_block` does.
fn ends_code_span(text: &str) -> bool {
    let words = text.trim_start_matches([' ', '\t', '>', '\r']);
    words.is_empty()
        || words.starts_with(['\n', '\u{3000}'])
        || ["```", "# ", "##", "<!--", "|"].iter().any(|opening| words.starts_with(opening))
        || list_marker(words).is_some()
}
