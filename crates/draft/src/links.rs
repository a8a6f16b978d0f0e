//! The places where a draft names another file, and how each would spell another name.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use percent_encoding::{percent_decode_str, percent_encode_byte};
use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use crate::pattern::pattern;
use crate::prose::{Replacement, Syntax};
use crate::reading::{Part, Reading, front_matter};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Of a link, an image or a definition, or in an HTML tag.
    Address,
    Wiki,
    /// The argument of a LaTeX command.
    Tex,
    /// A value in the front matter, such as a bibliography.
    Setting,
    /// After an `@` in the house style.
    Import,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Link {
    pub form: Form,
    /// Of the path alone, without any heading or title.
    pub range: Range<usize>,
    /// With its escapes undone, and its accents composed.
    pub path: String,
    /// The endings that are tried after it, in order.
    pub endings: &'static [&'static str],
}

/// Each form has one group, around what may be a path.
static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    let forms = [
        r"(?:\]\(|(?m:^[ >]*)\[[^\^\]\n][^\]\n]*\]:)\s*<([^<>\n]+)>",
        r#"\]\(\s*((?:[^()\\\n"]|\\.|\([^()\n]*\))+)"#,
        r"(?m:^[ >]*)\[[^\^\]\n][^\]\n]*\]:\s*(\S+)",
        r#"(?i:\s(?:src|href|poster))\s*=\s*(?:"([^"\n]+)"|'([^'\n]+)'|([^\s"'<>]+))"#,
    ];
    pattern(&forms.join("|"))
});
static WIKI: LazyLock<Regex> = LazyLock::new(|| pattern(r"\[\[([^\[\]\n|#^\\]+)[^\[\]\n]*\]\]"));
static TEX: LazyLock<Regex> = LazyLock::new(|| {
    let commands = "include(?:graphics|pdf|svg|only)?|input|subfile|lstinputlisting|graphicspath|\
                    bibliography|addbibresource";
    let argument = r"\*?\s*(?:\[[^\[\]]*\]\s*)*\{((?:[^{}\n]|\{[^{}\n]*\})+)\}";
    pattern(&format!(r"\\(?:{commands}){argument}|\\input +([^\s{{}}\\%]+)"))
});
static SETTING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"[^\s"'\[\],:=-][^"'\[\],:=\n]*\.[A-Za-z]{2,4}(?-u:\b)"#));
/// A name with spaces in it has to stand on a line of its own.
static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    let ending = r"\.(?:md|markdown|txt|tex)";
    pattern(&format!(
        r"(?im)^\s*@([^@\n]+{ending})\s*$|(?:^|[^a-z0-9`])@([^@\s]+?{ending})(?-u:\b)"
    ))
});

/// All that may be paths, whether or not they lead anywhere. They can overlap.
pub fn links(text: &str, syntax: Syntax) -> Vec<Link> {
    let forms = [(Form::Tex, &TEX), (Form::Wiki, &WIKI), (Form::Address, &ADDRESS)];
    let forms = match syntax {
        Syntax::Markdown => &forms[..],
        Syntax::Tex => &forms[..1],
        Syntax::Plain => return Vec::new(),
    };
    let reading = LazyLock::new(|| Reading::of(text, syntax));
    let is_shown_as_typed =
        |at| matches!(reading.part(at), Some(Part::Code | Part::Comment | Part::Escape));
    let mut links = Vec::new();
    for &(form, pattern) in forms {
        for (start, range) in groups(pattern, text).filter(|it| !is_shown_as_typed(it.0)) {
            let (paths, endings) = match form {
                Form::Tex => (arguments(text, start, range), endings_for(&text[start..])),
                Form::Address => (vec![before_any_title(text, range)], &["", ".md"][..]),
                _ => (vec![range], &[""][..]),
            };
            let found = paths.into_iter().filter_map(|range| Link::at(text, range, form));
            links.extend(found.map(|link| Link { endings, ..link }));
        }
    }
    if let Some(head) = front_matter(text).filter(|_| syntax == Syntax::Markdown) {
        let settings = SETTING.find_iter(&text[..head.end]);
        links.extend(settings.filter_map(|found| Link::at(text, found.range(), Form::Setting)));
    }
    links
}

/// The files that a file of the house style brings in.
pub fn imports(text: &str) -> Vec<Link> {
    groups(&IMPORT, text).filter_map(|(_, range)| Link::at(text, range, Form::Import)).collect()
}

/// Where each match starts, and its group.
fn groups<'a>(
    pattern: &'a Regex,
    text: &'a str,
) -> impl Iterator<Item = (usize, Range<usize>)> + 'a {
    pattern.captures_iter(text).filter_map(|found| {
        let mut groups = found.iter().flatten();
        Some((groups.next()?.start(), groups.next()?.range()))
    })
}

fn endings_for(command: &str) -> &'static [&'static str] {
    let is = |names: &[&str]| names.iter().any(|name| command[1..].starts_with(name));
    if is(&["bibliography"]) {
        &[".bib", ""]
    } else if is(&["includegraphics", "includepdf", "includesvg"]) {
        &["", ".pdf", ".png", ".jpg", ".jpeg", ".eps", ".svg"]
    } else {
        &[".tex", ""]
    }
}

/// Some commands take a list.
fn arguments(text: &str, command: usize, range: Range<usize>) -> Vec<Range<usize>> {
    let takes_list = ["\\bib", "\\includeonly"].iter().any(|it| text[command..].starts_with(it));
    let parts = |c| matches!(c, '{' | '}' | '"') || (takes_list && c == ',');
    let mut at = range.start;
    let place = |path: &str| {
        at += path.len() + 1;
        at - path.len() - 1..at - 1
    };
    text[range].split(parts).map(place).collect()
}

fn before_any_title(text: &str, range: Range<usize>) -> Range<usize> {
    let address = &text[range.clone()];
    let is_enclosed = text[..range.start].ends_with(['<', '"', '\'']);
    let titles = [(" '", '\''), (" (", ')')].into_iter();
    let title = titles.filter(|(_, end)| !is_enclosed && address.trim_end().ends_with(*end));
    let ends = title.filter_map(|(opening, _)| address.find(opening));
    range.start..range.start + ends.chain(address.find(['#', '?'])).min().unwrap_or(address.len())
}

impl Link {
    fn at(text: &str, range: Range<usize>, form: Form) -> Option<Self> {
        let spelt = text[range.clone()].trim();
        let start = range.end - text[range].trim_start().len();
        let path = read(spelt, form);
        let range = start..start + spelt.len();
        (!path.is_empty()).then_some(Self { form, range, path, endings: &[""] })
    }

    /// The change to `text` after which this link names `path`.
    pub fn leading_to(&self, text: &str, path: &str) -> Replacement {
        let Range { start, end } = self.range;
        if self.form == Form::Import && path.contains(' ') {
            let is_blank = |rest: Option<&str>| rest.is_none_or(|it| it.trim().is_empty());
            let part = |is_blank| if is_blank { "" } else { "\n" };
            let before = part(is_blank(text[..start - 1].rsplit('\n').next()));
            let after = part(is_blank(text[end..].split('\n').next()));
            return Replacement { range: start - 1..end, text: format!("{before}@{path}{after}") };
        }
        let spelt = &text[start..end];
        let kept: HashMap<_, _> = spelt.split('/').map(|it| (read(it, self.form), it)).collect();
        let takes_spaces = text[..start].ends_with(['<', '"', '\'']) && !spelt.contains("%20");
        let is_all_escaped = spelt.is_ascii() && !self.path.is_ascii();
        let needs_escape = |c: char| match c {
            _ if self.form != Form::Address => false,
            ' ' | '(' | ')' => !takes_spaces,
            '<' | '>' | '#' | '?' | '%' | '"' | '\'' | '\\' | '&' | '|' | ':' => true,
            _ => c.is_whitespace() || (is_all_escaped && !c.is_ascii()),
        };
        let escaped = |c: char| match needs_escape(c) {
            true => c.to_string().bytes().map(percent_encode_byte).collect(),
            false => c.to_string(),
        };
        let names = path.split('/').map(|name| match kept.get(name) {
            Some(&spelt) => spelt.to_owned(),
            None => name.chars().map(escaped).collect(),
        });
        Replacement { range: start..end, text: Vec::from_iter(names).join("/") }
    }
}

fn read(spelt: &str, form: Form) -> String {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\([[:punct:]])|(&)amp;"));
    if form != Form::Address {
        return spelt.nfc().collect();
    }
    percent_decode_str(&ESCAPE.replace_all(spelt, "$1$2")).decode_utf8_lossy().nfc().collect()
}
