//! Reads the elements of pasted HTML. Only words, their styles and their structure are taken.

use burnish_draft::markdown::is_safe_link;
use burnish_draft::prose::on_one_line;
use htmd::node::Node;

use super::css::Css;
use super::gather::Gathered;
use super::lists::TypedItem;
use super::notes::Notes;
use crate::flow::{Container, Content, Item, Role, Shift, Style};
use crate::symbols::SymbolFont;

/// No page that a person wrote nests this deep, and the stack is not endless.
const DEEPEST: usize = 200;

const UNSEEN: [&str; 19] = [
    "audio", "button", "canvas", "embed", "head", "iframe", "noscript", "object", "rp", "rt",
    "script", "select", "style", "svg", "template", "textarea", "title", "video", "xml",
];
const BLOCKS: [&str; 24] = [
    "address",
    "article",
    "aside",
    "caption",
    "center",
    "dd",
    "details",
    "div",
    "dl",
    "dt",
    "fieldset",
    "figcaption",
    "figure",
    "footer",
    "form",
    "header",
    "main",
    "nav",
    "p",
    "section",
    "summary",
    "td",
    "th",
    "tr",
];
/// A formula's second, drawn copy, a comment and its mark in Word, text for screen readers, and the
/// links back from a note in Wikipedia.
const UNSEEN_CLASSES: [&str; 5] =
    ["katex-html", "MsoCommentReference", "MsoCommentText", "sr-only", "mw-cite-backlink"];

/// What text inherits from the elements around it.
#[derive(Clone, Default)]
pub(super) struct Inherited {
    style: Style,
    typewritten: bool,
    symbols: Option<SymbolFont>,
    keeps_line_breaks: bool,
    /// A heading is bold by its nature, and so is a table's head.
    pub heads: bool,
    pub is_in_note: bool,
    pub depth: usize,
}

#[derive(Default)]
pub(super) struct Reader {
    pub out: Gathered,
    /// Whether words in a typewriter's face are code. They are not where most of the text has it.
    pub typewritten_is_code: bool,
    pub letters: usize,
    pub typewritten_letters: usize,
    pub too_deep: bool,
    /// It has symbols, raised words or labels, which the clipboard's own text gets wrong.
    pub outdoes_text: bool,
    pub notes: Notes,
    /// Lists and tables so far, which gives each its id.
    pub containers: u32,
    /// The items that held the last of Word's list paragraphs, each with its indent.
    pub typed_items: Vec<(u32, Item)>,
}

impl Reader {
    pub fn children(&mut self, node: &Node<'_>, inherited: &Inherited) {
        for child in &node.children() {
            self.node(&child, inherited);
        }
    }

    pub fn node(&mut self, node: &Node<'_>, inherited: &Inherited) {
        if let Some(tag) = node.tag_name() {
            self.element(node, tag, inherited);
        } else if let Some(text) = node.text() {
            let shows = |c| inherited.symbols.map_or(c, |font| font.shows(c));
            let shown: String = text.chars().map(shows).collect();
            let is_shifted = inherited.style.shift.is_some() && !shown.trim().is_empty();
            self.outdoes_text |= is_shifted || shown != *text;
            self.text(&shown, inherited);
        }
    }

    fn text(&mut self, text: &str, inherited: &Inherited) {
        let in_block = self.out.role == Role::Code;
        let letters = text.chars().filter(|c| !c.is_whitespace()).count();
        self.letters += letters;
        if in_block || inherited.typewritten || inherited.style.code {
            self.typewritten_letters += letters;
        }
        if in_block {
            return self.out.literally(text, &Style::default());
        }
        let mut style = inherited.style.clone();
        style.bold &= !inherited.heads;
        style.code |= inherited.typewritten && self.typewritten_is_code;
        if !inherited.keeps_line_breaks {
            return self.out.words(text, &style);
        }
        for (index, line) in text.split('\n').enumerate() {
            if index > 0 {
                self.out.line_break();
            }
            self.out.words(line, &style);
        }
    }

    fn element(&mut self, node: &Node<'_>, tag: &str, outer: &Inherited) {
        let css = css_of(node);
        let class = node.attr("class");
        let class = class.as_deref().unwrap_or_default();
        let unseen = UNSEEN.contains(&tag)
            || node.attr("hidden").is_some()
            || css.hides()
            || class.split_whitespace().any(|name| UNSEEN_CLASSES.contains(&name));
        self.too_deep |= outer.depth > DEEPEST;
        if unseen || self.too_deep || self.note_part(node, outer) {
            return;
        }
        let inner = &inherit(node, tag, &css, outer);
        let is_block = BLOCKS.contains(&tag) || css.get("display") == Some("block");
        match (tag, class) {
            ("br", _) => self.out.line_break(),
            // WeChat gives each line of code an element of its own.
            _ if self.out.role == Role::Code => {
                if is_block || tag == "code" {
                    self.block(node, inner);
                } else {
                    self.children(node, inner);
                }
            }
            ("hr", _) => {
                self.out.end_paragraph();
                self.out.add(Role::Rule, Vec::new());
            }
            ("img", _) => self.image(node, inner),
            ("input", _) => self.checkbox(node),
            ("math", _) => self.formula(node, inner),
            ("pre", _) => self.in_role(Role::Code, node, inner),
            ("p", "MsoTitle") => self.in_role(Role::Heading(1), node, inner),
            ("h1" | "h2" | "h3" | "h4" | "h5" | "h6", _) => {
                self.in_role(Role::Heading(tag.as_bytes()[1] - b'0'), node, inner);
            }
            ("blockquote", _) | ("p", "MsoQuote" | "MsoIntenseQuote") => {
                self.inside(Container::Quote, |reader| reader.children(node, inner));
            }
            ("ul" | "ol", _) => self.list(node, inner),
            ("li", _) => self.item(node, inner),
            ("table", _) => self.table(node, inner),
            _ if is_block => match TypedItem::of(node, &css) {
                Some(item) => self.typed_item(item, inner),
                None => self.block(node, inner),
            },
            _ => self.children(node, inner),
        }
    }

    pub fn block(&mut self, node: &Node<'_>, inherited: &Inherited) {
        self.out.border();
        self.children(node, inherited);
        self.out.border();
    }

    pub fn inside(&mut self, container: Container, read: impl FnOnce(&mut Self)) {
        self.out.end_paragraph();
        self.out.within.push(container);
        read(self);
        self.out.end_paragraph();
        self.out.within.pop();
    }

    fn in_role(&mut self, role: Role, node: &Node<'_>, inherited: &Inherited) {
        self.out.end_paragraph();
        let outer = std::mem::replace(&mut self.out.role, role);
        self.children(node, &Inherited { heads: true, ..inherited.clone() });
        self.out.end_paragraph();
        self.out.role = outer;
    }

    fn image(&mut self, node: &Node<'_>, inherited: &Inherited) {
        let attribute = |name| node.attr(name).map(|value| value.trim().to_owned());
        // A page that loads its images late keeps the real address apart, as WeChat does.
        let late = attribute("data-src").filter(|address| is_safe_link(address));
        let is_beacon = ["width", "height"]
            .iter()
            .all(|side| matches!(node.attr(side).as_deref(), Some("0" | "1")));
        if let Some(address) = late.or(attribute("src")).filter(|_| !is_beacon) {
            let description = on_one_line(&attribute("alt").unwrap_or_default());
            let style = Style { link: inherited.style.link.clone(), ..Style::default() };
            self.out.object(Content::Image { address, description }, &style);
        }
    }

    /// MathML often holds the LaTeX that it was made from.
    fn formula(&mut self, node: &Node<'_>, inherited: &Inherited) {
        let source = node.find(|it| it.attr("encoding").as_deref() == Some("application/x-tex"));
        let source =
            source.map(|it| words_in(&it)).or_else(|| Some(node.attr("alttext")?.trim().into()));
        let Some(source) = source.filter(|it| !it.is_empty()) else {
            return self.children(node, inherited);
        };
        let signs = if node.attr("display").as_deref() == Some("block") { "$$" } else { "$" };
        self.outdoes_text = true;
        self.out.literally(
            &[signs, &source, signs].concat(),
            &Style { verbatim: true, ..Style::default() },
        );
    }

    fn checkbox(&mut self, node: &Node<'_>) {
        let opens_item =
            matches!(self.out.within.last(), Some(Container::Item(item)) if item.opens);
        if opens_item && node.attr("type").as_deref() == Some("checkbox") {
            let mark = if node.attr("checked").is_some() { "[x]" } else { "[ ]" };
            self.out.literally(mark, &Style { verbatim: true, ..Style::default() });
            self.out.words(" ", &Style::default());
        }
    }
}

pub(super) fn css_of(node: &Node<'_>) -> Css {
    Css::new(node.attr("style").as_deref().unwrap_or_default())
}

/// The text in an element, on one line.
pub(super) fn words_in(node: &Node<'_>) -> String {
    let mut text = String::new();
    node.find(|node| {
        text.extend(node.text().as_deref());
        false
    });
    on_one_line(&text)
}

/// The first font that an element names.
pub(super) fn face(node: &Node<'_>, css: &Css) -> Option<String> {
    let attribute = node.attr("face");
    Some(css.get("font-family").or(attribute.as_deref())?.split(',').next()?.to_owned())
}

/// Of an index or an exponent in MathML.
fn script(node: &Node<'_>) -> Option<Shift> {
    let shifts: &[Shift] = match node.parent()?.tag_name()? {
        "msup" => &[Shift::Raised],
        "msub" => &[Shift::Lowered],
        "msubsup" => &[Shift::Lowered, Shift::Raised],
        _ => return None,
    };
    let before = std::iter::successors(node.prev_sibling(), Node::prev_sibling);
    let place = before.filter(|it| it.tag_name().is_some()).take(shifts.len() + 1).count();
    shifts.get(place.checked_sub(1)?).copied()
}

fn inherit(node: &Node<'_>, tag: &str, css: &Css, outer: &Inherited) -> Inherited {
    let mut inner = Inherited { depth: outer.depth + 1, ..outer.clone() };
    let style = &mut inner.style;
    match tag {
        "b" | "strong" => style.bold = true,
        "i" | "em" | "cite" | "dfn" => style.italic = true,
        "s" | "strike" | "del" => style.strike = true,
        "sup" => style.shift = Some(Shift::Raised),
        "sub" => style.shift = Some(Shift::Lowered),
        _ if let Some(shift) = script(node) => style.shift = Some(shift),
        "code" | "kbd" | "samp" | "tt" => style.code = true,
        "a" => {
            let address = node.attr("href").map(|href| href.trim().replace(char::is_control, ""));
            style.link = address.filter(|address| is_safe_link(address));
        }
        _ => {}
    }
    css.restyle(style);
    inner.symbols = face(node, css).map_or(outer.symbols, |face| SymbolFont::named(&face));
    inner.typewritten = css.is_typewritten().unwrap_or(outer.typewritten);
    inner.keeps_line_breaks = css.keeps_line_breaks().unwrap_or(outer.keeps_line_breaks);
    inner
}
