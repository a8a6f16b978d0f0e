//! The title, authors and abstract in a draft's front matter. They are found by their places, which
//! a YAML or TOML parser would not give, so that an editor's changes to them can be placed.

use std::ops::Range;

use burnish_draft::prose::{Replacement, Syntax, lines};
use burnish_draft::reading::front_matter;
use burnish_draft::script::joint;

use crate::flow::{Flow, Paragraph, ParagraphKind, Role, words};

#[derive(Default)]
pub(crate) struct TitleBlock {
    /// All of the front matter. It is empty where there is none.
    pub range: Range<usize>,
    /// In the order of the draft.
    pub fields: Vec<Field>,
    /// The names of the fields that are not shown.
    pub others: Vec<String>,
}

pub(crate) struct Field {
    kind: ParagraphKind,
    /// Its words, without their quotes.
    pub range: Range<usize>,
    pub form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Bare,
    SingleQuoted,
    DoubleQuoted,
    /// Indented lines under `|` or `>`.
    Block,
}

impl TitleBlock {
    pub fn of(text: &str, syntax: Syntax) -> Self {
        let Some(range) = front_matter(text).filter(|_| syntax == Syntax::Markdown) else {
            return Self::default();
        };
        let is_toml = text.trim_start().starts_with('+');
        let all = lines(&text[range.clone()]).skip_while(|(_, line)| line.trim().is_empty());
        let opens = |(_, line): &(usize, &str)| {
            line.starts_with(|c: char| !c.is_whitespace() && c != '#')
                && !line.starts_with("- ")
                && (is_toml || !line.starts_with([']', '[']))
        };
        let entries: Vec<_> = all.skip(1).filter(opens).collect();
        let (mut fields, mut others, mut in_table) = (Vec::new(), Vec::new(), false);
        for pair in entries.windows(2) {
            let [(start, line), (end, _)] = [pair[0], pair[1]];
            in_table |= line.starts_with('[');
            let Some((key, _)) = line.split_once(if is_toml { '=' } else { ':' }) else { continue };
            let value = start + key.len() + 1..end;
            let (kind, found) = match &*key.trim().to_lowercase() {
                _ if in_table => (ParagraphKind::Title, Vec::new()),
                "title" => (ParagraphKind::Title, Vec::from_iter(scalar(text, value, &[]))),
                "subtitle" => (ParagraphKind::Subtitle, Vec::from_iter(scalar(text, value, &[]))),
                "abstract" => (ParagraphKind::Abstract, Vec::from_iter(scalar(text, value, &[]))),
                "author" | "authors" => (ParagraphKind::Author, names(text, value)),
                _ => (ParagraphKind::Title, Vec::new()),
            };
            others.extend(found.is_empty().then(|| key.trim().to_owned()));
            fields.extend(found.into_iter().map(|(range, form)| Field { kind, range, form }));
        }
        Self { range, fields, others }
    }

    /// The front matter before each field, and after the last.
    pub fn gaps(&self) -> impl Iterator<Item = Range<usize>> {
        let starts = std::iter::once(0).chain(self.fields.iter().map(|field| field.range.end));
        let ends = self.fields.iter().map(|field| field.range.start).chain([self.range.end]);
        starts.zip(ends).map(|(start, end)| start..end).filter(|gap| !gap.is_empty())
    }

    /// What makes Markdown of it. A field of one line is read as a heading, so that only what is
    /// inside a line counts as markup.
    pub(super) fn as_markdown(&self, text: &str) -> Vec<Replacement> {
        let opening =
            |field: &Field| if field.kind == ParagraphKind::Abstract { "\n\n" } else { "\n\n# " };
        let openings = self.fields.iter().map(opening).chain(["\n"]);
        let gaps = self.gaps().zip(openings);
        let mut all: Vec<_> =
            gaps.map(|(range, text)| Replacement { range, text: text.into() }).collect();
        for Field { kind, range, form } in &self.fields {
            let written = lines(&text[range.clone()]).filter(|(_, line)| !line.trim().is_empty());
            let written: Vec<_> = written.map(|(at, line)| (range.start + at, line)).collect();
            for pair in written.windows(2) {
                let [(start, line), (next_start, next)] = [pair[0], pair[1]];
                let (line, words) = (line.trim_end(), next.trim_start());
                let range = start + line.len()..next_start + next.len() - words.len();
                let is_parted = *kind == ParagraphKind::Abstract
                    && text[range.clone()].matches('\n').count() > 1;
                let gap = if is_parted { "\n\n" } else { joint(line, words) };
                all.push(Replacement { range, text: gap.into() });
            }
            let doubled = text[range.clone()].match_indices("''").map(|(at, _)| range.start + at);
            let doubled = doubled.filter(|_| *form == Form::SingleQuoted);
            all.extend(doubled.map(|at| Replacement { range: at..at + 2, text: "'".into() }));
        }
        all
    }

    /// Takes the fields' paragraphs out of a flow that has its places in the draft, title first.
    pub(super) fn take(&self, flow: &mut Flow) -> Vec<Paragraph> {
        let count = flow.paragraphs.partition_point(|it| it.source.start < self.range.end);
        let mut taken = Vec::new();
        for paragraph in flow.paragraphs.drain(..count) {
            let Some((first, last)) = paragraph.runs.first().zip(paragraph.runs.last()) else {
                continue;
            };
            let source = first.source.start..last.source.end;
            let field =
                self.fields.get(self.fields.partition_point(|it| it.range.end <= source.start));
            let kind = field.map(|field| field.kind);
            let role =
                if kind == Some(ParagraphKind::Title) { Role::Heading(1) } else { Role::Body };
            taken.push(Paragraph { role, kind, source, ..paragraph });
        }
        taken.sort_by_key(|paragraph| paragraph.kind);
        taken
    }
}

/// Puts a title block before the text. A title that the text opens with is not said twice, and an
/// author alone is only a property of the file.
pub(super) fn put_first(mut block: Vec<Paragraph>, flow: &mut Flow) {
    let heading = flow.paragraphs.first().filter(|it| matches!(it.role, Role::Heading(_)));
    let is_repeated = |title: &Paragraph| {
        let letters = |it: &Paragraph| words(&it.runs).trim().to_lowercase();
        title.kind == Some(ParagraphKind::Title)
            && heading.is_some_and(|it| letters(it) == letters(title))
    };
    if block.iter().all(|it| it.kind == Some(ParagraphKind::Author)) {
        return;
    }
    if block.first().is_some_and(is_repeated) {
        block[0] = flow.paragraphs.remove(0);
        if block.len() > 1 {
            block[0].kind = Some(ParagraphKind::Title);
        }
    }
    flow.paragraphs.splice(..0, block);
}

/// The text that opens `within`. Unless it is quoted, it ends at one of `stops`.
fn scalar(text: &str, within: Range<usize>, stops: &[char]) -> Option<(Range<usize>, Form)> {
    let value = text[within.clone()].trim_start();
    let start = within.end - value.len();
    let (skipped, length, form) = match value.chars().next()? {
        '"' => {
            let mut is_escaped = false;
            let closes = |c: char| {
                let closes = c == '"' && !is_escaped;
                is_escaped = c == '\\' && !is_escaped;
                closes
            };
            (1, value[1..].find(closes)?, Form::DoubleQuoted)
        }
        '\'' => (1, value[1..].replace("''", "  ").find('\'')?, Form::SingleQuoted),
        '|' | '>' => {
            let first = value.len() - value.split_once('\n')?.1.trim_start().len();
            let end = value[first..].find("\n#").unwrap_or(value.len() - first);
            (first, end, Form::Block)
        }
        '[' | '{' | '&' | '!' | '#' | '~' => return None,
        _ if value.starts_with("- ") || value.trim_end() == "null" => return None,
        _ => {
            let ends = [value.find(stops), value.find(" #"), value.find("\t#"), value.find("\n#")];
            let end = ends.into_iter().flatten().min().unwrap_or(value.len());
            // On a line of its own, `key: value` is a field inside this one.
            if text[within.start..start].contains('\n') && is_field(value) {
                return None;
            }
            (0, end, Form::Bare)
        }
    };
    let length = value[skipped..skipped + length].trim_end().len();
    (length > 0).then_some((start + skipped..start + skipped + length, form))
}

fn is_field(text: &str) -> bool {
    let rest = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '-' || c == '_');
    rest.strip_prefix(':').is_some_and(|it| it.starts_with(char::is_whitespace))
}

/// One name, a list of them, or a list of records that each have a `name`.
fn names(text: &str, within: Range<usize>) -> Vec<(Range<usize>, Form)> {
    let value = text[within.clone()].trim_start();
    if value.starts_with('[') {
        let (mut names, mut at) = (Vec::new(), within.end - value.len() + 1);
        loop {
            let name = scalar(text, at..within.end, &[',', ']']);
            let end = name.as_ref().map_or(at, |(range, _)| range.end);
            let rest = text[end..within.end].trim_start_matches(['"', '\'', ' ']);
            names.extend(name);
            let Some(rest) = rest.strip_prefix(',') else { break };
            at = within.end - rest.len();
        }
        return names;
    }
    if let Some(name) = scalar(text, within.clone(), &[]) {
        return vec![name];
    }
    // A name further in than the first entry is an affiliation's.
    let mut depth = None;
    let name = |(at, line): (usize, &str)| {
        let entry = line.trim_start();
        let (is_item, entry) =
            entry.strip_prefix("- ").map_or((false, entry), |it| (true, it.trim_start()));
        let column = line.len() - entry.len();
        if entry.is_empty() || entry.starts_with('#') || *depth.get_or_insert(column) != column {
            return None;
        }
        let end = within.start + at + line.len();
        let name = entry
            .strip_prefix("name:")
            .or((is_item && !is_field(&text[end - entry.len()..])).then_some(entry))?;
        scalar(text, end - name.len()..end, &[])
    };
    lines(&text[within.clone()]).filter_map(name).collect()
}
