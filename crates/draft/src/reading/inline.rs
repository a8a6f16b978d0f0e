//! The addresses, links, math, tags and names that stand among a draft's words.

use std::sync::LazyLock;

use regex::Regex;
use regex_automata::{Input, meta};

use super::{Part, Span, gaps};
use crate::pattern::pattern;
use crate::prose::Syntax;
use crate::script::is_han;

/// A pattern with no part is prose that a later one would take. No pattern reads past another
/// opening of its own kind, or a line of unclosed brackets would be read to its end once for each.
type Patterns = &'static [(Option<Part>, &'static str)];

/// Letters beyond ASCII, without the marks of any script. Unicode's own classes are slow to build.
const LETTERS: &str = r"\xC0-\x{1FFF}\x{3040}-\x{D7FF}\x{20000}-\x{3FFFF}";

const EVERYWHERE: Patterns = &[
    // An address's path can be in any script. The mark that ends its sentence is no part of it.
    (
        Some(Part::Address),
        r"(?:[a-z]+://|www\.|doi:)[0-9A-Za-z.:@_-]+[/?#](?:[!#-'*-;=?-Z_a-z~LETTERS]|\([!#-'*-;=?-Z_a-z~LETTERS]*\))*(?:[0-9A-Za-z/=_#LETTERS]|\([!#-'*-;=?-Z_a-z~LETTERS]*\))",
    ),
    (Some(Part::Address), r"(?:[a-z]+://|www\.|mailto:|doi:)[!#-&*-;=?-Z_a-z~]*[0-9A-Za-z/=_#]"),
    (Some(Part::Address), r"[0-9A-Za-z][0-9A-Za-z._+-]*@[0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)+"),
    // Initials, with the Chinese that tells a single one from a sentence's last letter.
    (Some(Part::Identifier), r"(?-u:\b)(?:(?:[A-Z]\.){2,}|[A-Z]\.[\x{3400}-\x{9FFF}])"),
    // File names, calls such as f(x, y), and .NET.
    (Some(Part::Identifier), r"[0-9A-Za-z_]+(?:\.[0-9A-Za-z_]+)+|[0-9A-Za-z_]+\([ -'*-~]*\)"),
    (None, r"\.\.+"),
    (Some(Part::Identifier), r"(?-u:\B)\.(?:[A-Z]{2,}|[a-z]+)(?-u:\b)"),
];

const MARKDOWN: Patterns = &[
    (Some(Part::WikiLink), r"!?\[\[[^\[\]\n]+\]\]"),
    (Some(Part::LinkTarget), r"\]\((?:[^()\n]|\([^()\n]*\))*\)|!\["),
    (Some(Part::LinkTarget), r"(?m:^ *\[[^\^\]\n]+\]:.*$)|\]\[(?:[^\^@\[\]\n][^\[\]\n]*)?\]"),
    (Some(Part::FootnoteMark), r"\[\^[^\[\]\n]+\]:?"),
    (Some(Part::Citation), r"\[[^\[\]\n]*@[^\[\]\n]+\]|@[0-9A-Za-z_]+(?:[:.-]+[0-9A-Za-z_]+)*"),
    (Some(Part::Code), r"(?s:<(?:pre|code|kbd)[ >].*?(?:</(?:pre|code|kbd)>|\z))"),
    (Some(Part::Address), r"<[a-z]+:[^<> \n]+>|<[^<>@ \n]+@[^<>@ \n]+>"),
    // HTML, templates, attributes, alerts and emoji names. Only a plain draft's comment gets here.
    (Some(Part::Tag), r"<!--[^<>]*-->|</?[A-Za-z][^<>\n]*>|\{\{+[^{}\n]*\}\}+|\[![A-Za-z]+\]"),
    (Some(Part::Tag), r"\{(?:[%#.]|[a-z-]+=)[^{}\n]*\}|:[a-z_]+:"),
    (Some(Part::Escape), r"&#?[0-9A-Za-z]+;"),
    (Some(Part::Hashtag), r"(?-u:\B)#[0-9_/-]*[A-Za-zLETTERS][0-9A-Za-z_/LETTERS-]*"),
    (Some(Part::Rule), r"(?mR:^[ |:=-]*[-=][ |:=-]*$|^[ >]*[0-9]+[.)] )"),
    // A price has a space before the next dollar sign; a formula has none.
    (Some(Part::Math), r"\$\$[^$]+\$\$|\$[^$ \n](?:[^$\n]*[^$ \n])?\$"),
    (Some(Part::Math), r"\\\((?:[^\\\n]|\\[^()\n])*\\\)|\\\[(?:[^\\\n]|\\[^\[\]\n])*\\\]"),
    // LaTeX, as pandoc lets it into Markdown.
    (Some(Part::Citation), r"\\[a-z]*cite[a-z]*\*?(?:\[[^\[\]\n]*\])*\{[^{}\n]*\}"),
    (Some(Part::Command), r"\\[A-Za-z]+\*?(?:\[[^\[\]\n]*\])*\{[^{} \n]*\}|\\[A-Za-z]+"),
    (Some(Part::Escape), r"\\."),
];

struct Finder {
    regex: meta::Regex,
    parts: Vec<Option<Part>>,
}

impl Finder {
    fn new(patterns: &[Patterns]) -> Self {
        let filled =
            patterns.concat().into_iter().map(|(part, it)| (part, it.replace("LETTERS", LETTERS)));
        let (parts, patterns): (Vec<_>, Vec<_>) = filled.unzip();
        let regex = meta::Regex::new_many(&patterns).expect("the patterns are fixed, and tested");
        Self { regex, parts }
    }
}

/// What stands between the spans that were read before.
pub fn spans(text: &str, syntax: Syntax, known: &[Span]) -> Vec<Span> {
    static IN_MARKDOWN: LazyLock<Finder> = LazyLock::new(|| Finder::new(&[MARKDOWN, EVERYWHERE]));
    static IN_TEX: LazyLock<Finder> = LazyLock::new(|| Finder::new(&[EVERYWHERE]));
    let finder = if syntax == Syntax::Tex { &IN_TEX } else { &IN_MARKDOWN };
    let found = gaps(known, text.len())
        .flat_map(|gap| finder.regex.find_iter(Input::new(&text[..gap.end]).span(gap)));
    let spans = found.filter_map(|found| {
        let (part, mut range) = (finder.parts[found.pattern()]?, found.range());
        if part == Part::Identifier {
            range.end = range.start + text[range.clone()].trim_end_matches(is_han).len();
        }
        // In "$5-$10" the second sign opens a price.
        let is_price = part == Part::Math
            && text[..range.end].ends_with('$')
            && text[range.end..].starts_with(|c: char| c.is_ascii_digit());
        (!is_price).then_some(Span { range, part })
    });
    spans.collect()
}

/// The lines that are entries of a bibliography: those with a year, and a number in brackets before
/// them, one of GB/T 7714's codes for the kind of work, or its “author.title.publisher,year”.
pub fn references(text: &str) -> Vec<Span> {
    static SIGN: LazyLock<Regex> = LazyLock::new(|| {
        let number = r"(?m:^[ \t]*\\?\[[0-9]+\\?\][^(:\[\n])";
        let code = r"[^ \n\]]\\?\[(?:[A-Z]|DB|CP|EB|CM|DS)(?:/[A-Z]{2})?\\?\](?:[.．]|//)";
        let imprint = r"[一-鿿]\.[^.。\n]+\.[^.。\n]*[一-鿿], ?[0-9]{4}[:(.]";
        pattern(&format!("{number}|{code}|{imprint}"))
    });
    let has_year = |line: &str| line.split(|c: char| !c.is_ascii_digit()).any(|it| it.len() == 4);
    let (mut spans, mut at) = (Vec::new(), 0);
    let may_have = text.contains('[') || (text.contains(',') && text.contains(is_han));
    while let Some(sign) = may_have.then(|| SIGN.find_at(text, at)).flatten() {
        let start = text[..sign.start()].rfind('\n').map_or(0, |end| end + 1);
        let line_end = |from: usize| text[from..].find('\n').map_or(text.len(), |end| from + end);
        at = line_end(sign.start());
        // A wrapped entry goes on with a hanging indent.
        while text[at..].starts_with("\n ") && !text[at..].trim_start().starts_with('[') {
            at = line_end(at + 1);
        }
        if has_year(&text[start..at]) {
            let end = start + text[start..at].trim_end().len();
            spans.push(Span { range: start..end, part: Part::Reference });
        }
    }
    spans
}
