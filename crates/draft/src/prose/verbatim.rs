//! The parts of a draft that are not prose, where a mark means exactly itself.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::Syntax;
use super::layout::{body, lines};

const LITERAL_ENVIRONMENTS: &[&str] = &[
    "verbatim",
    "lstlisting",
    "minted",
    "equation",
    "align",
    "gather",
    "multline",
    "eqnarray",
    "displaymath",
    "tabular",
    "tikzpicture",
];

/// Front matter, code blocks and displayed math, as whole lines.
pub fn blocks(text: &str, syntax: Syntax, starts_draft: bool) -> Vec<Range<usize>> {
    let mut blocks: Vec<Range<usize>> = Vec::new();
    if syntax == Syntax::Markdown && starts_draft {
        blocks.extend(front_matter(text));
    }
    let skipped = blocks.first().map_or(0, |block| block.end);
    let mut open: Option<(usize, String)> = None;
    for (start, line) in lines(text).skip_while(|&(start, _)| start < skipped) {
        match &open {
            None => open = closing(body(line), syntax).map(|closing| (start, closing)),
            Some((from, closing)) => {
                if body(line).starts_with(closing)
                    || (!closing.starts_with(['`', '~']) && line.contains(closing))
                {
                    blocks.push(*from..start + line.len());
                    open = None;
                }
            }
        }
    }
    blocks.extend(open.map(|(from, _)| from..text.len()));
    blocks
}

/// YAML or TOML at the start of a Markdown draft, with its fences.
pub fn front_matter(text: &str) -> Option<Range<usize>> {
    let mut lines = lines(text);
    let fence = lines
        .next()
        .map(|(_, line)| line.trim_end())
        .filter(|line| ["---", "+++"].contains(line))?;
    lines.next().filter(|(_, line)| line.contains([':', '=', '#']))?;
    lines
        .find(|(_, line)| [fence, "..."].contains(&line.trim_end()))
        .map(|(start, line)| 0..start + line.len())
}

/// What ends the block that this line opens, if it opens one.
fn closing(line: &str, syntax: Syntax) -> Option<String> {
    let first = line.chars().next()?;
    match (first, syntax) {
        // In a plain story, a row of tildes parts two scenes.
        ('`', Syntax::Markdown | Syntax::Plain) | ('~', Syntax::Markdown) => {
            let (fence, rest) = line.split_at(line.len() - line.trim_start_matches(first).len());
            (fence.len() >= 3 && !rest.contains(first)).then(|| fence.to_owned())
        }
        ('$', _) => (line.trim_end() == "$$").then(|| "$$".to_owned()),
        ('\\', _) if line.trim_end() == "\\[" => Some("\\]".to_owned()),
        ('\\', _) => {
            let (name, rest) = line.strip_prefix("\\begin{")?.split_once('}')?;
            let end = format!("\\end{{{name}}}");
            (LITERAL_ENVIRONMENTS.contains(&name.trim_end_matches('*')) && !rest.contains(&end))
                .then_some(end)
        }
        _ => None,
    }
}

// No pattern reads past another opening of its own kind, or a line of unclosed brackets would be
// read to its end once for each.
const EVERYWHERE: &[&str] = &[
    // Addresses, less the mark that ends their sentence.
    r"(?:[a-z]+://|www\.|mailto:|doi:)[!#-&*-;=?-Z_a-z~]*[0-9A-Za-z/=_#]",
    // Math. A price has a space before the next dollar sign; a formula has none.
    r"\$\$[^$]+\$\$|\$[^$ \n](?:[^$\n]*[^$ \n])?\$",
    r"\\\((?:[^\\\n]|\\[^()\n])*\\\)|\\\[(?:[^\\\n]|\\[^\[\]\n])*\\\]",
    // Commands whose arguments are names, then any other command or escape.
    r"\\(?:[a-z]*cite[a-z]*|[a-zC]*ref|label|url|input|include[a-z]*|usepackage|begin|end)\*?(?:\[[^\[\]\n]*\])*\{[^{}\n]*\}",
    r"\\[A-Za-z]+|\\.",
    // File names, and calls such as f(x, y).
    r"[0-9A-Za-z_]+(?:\.[0-9A-Za-z_]+)+|[0-9A-Za-z_]+\([ -'*-~]*\)",
];
const MARKDOWN: &[&str] = &[
    r"``[^\n]+?``|`[^`\n]+(?:\n[^`\n]+)?`",
    // Link targets and definitions, images, footnotes, citations and alerts.
    r"\]\((?:[^()\n]|\([^()\n]*\))*\)|(?m:^ *\[[^\^\]\n]+\]:.*$)|!\[|\[\^[^\[\]\n]+\]:?|\[[^\[\]\n]*@[^\[\]\n]+\]|\[![A-Za-z]+\]",
    r"@[0-9A-Za-z_]+(?:[:.-]+[0-9A-Za-z_]+)*",
    // HTML, templates, attributes, entities and emoji names.
    r"<!--(?s:.*?)(?:-->|\z)|</?[A-Za-z][^<>\n]*>|\{\{+[^{}\n]*\}\}+|\{[%#.][^{}\n]*\}|&#?[0-9A-Za-z]+;|:[a-z_]+:",
    // Rules, the lines under headings and table heads, and list numbers.
    r"(?m:^[ |:=-]*[-=][ |:=-]*$|^[ >]*[0-9]+[.)] )",
];
const INDENTED_CODE: &str = r"(?:\A|\n\n)(?:(?: {4}|\t)[ -~\t]*(?:\n|\z))+";
const TEX_COMMENT: &str = r"%.*";

fn pattern(parts: &[&[&str]]) -> Regex {
    Regex::new(&parts.concat().join("|")).expect("the patterns are fixed, and tested")
}

/// Everything in `text` that conventions of prose must leave alone.
pub struct Verbatim(Vec<Range<usize>>);

impl Verbatim {
    pub fn of(text: &str, syntax: Syntax, starts_draft: bool) -> Self {
        static IN_MARKDOWN: LazyLock<Regex> =
            LazyLock::new(|| pattern(&[&[INDENTED_CODE], MARKDOWN, EVERYWHERE]));
        static IN_PLAIN: LazyLock<Regex> = LazyLock::new(|| pattern(&[MARKDOWN, EVERYWHERE]));
        static IN_TEX: LazyLock<Regex> = LazyLock::new(|| pattern(&[EVERYWHERE, &[TEX_COMMENT]]));
        let inline = match syntax {
            Syntax::Markdown => &IN_MARKDOWN,
            Syntax::Plain => &IN_PLAIN,
            Syntax::Tex => &IN_TEX,
        };
        let mut spans = Vec::new();
        let mut at = 0;
        for block in blocks(text, syntax, starts_draft)
            .into_iter()
            .chain(std::iter::once(text.len()..text.len()))
        {
            spans.extend(
                inline
                    .find_iter(&text[at..block.start])
                    .map(|span| at + span.start()..at + span.end()),
            );
            at = block.end;
            spans.push(block);
        }
        Verbatim(spans)
    }

    /// In order, and disjoint.
    pub fn into_spans(self) -> Vec<Range<usize>> {
        self.0
    }

    fn span(&self, at: usize) -> Option<&Range<usize>> {
        self.0.get(self.0.partition_point(|span| span.end <= at)).filter(|span| span.start <= at)
    }

    /// Whether the character at `at` is verbatim.
    pub fn holds(&self, at: usize) -> bool {
        self.span(at).is_some()
    }

    /// Whether the characters on both sides of a gap belong to the same verbatim text.
    pub fn surrounds(&self, gap: Range<usize>) -> bool {
        self.span(gap.end).is_some_and(|span| span.start < gap.start && gap.start > 0)
    }
}
