//! What each style means. A style is known by its name, since its id changes with Word's language.

use std::collections::HashMap;

use super::properties::{ParagraphProperties, RunProperties};
use super::xml::{Element, Xml};
use crate::Error;
use crate::flow::Role;

/// Styles may be based on each other in a ring.
const LONGEST_CHAIN: usize = 32;
/// The outline level of body text.
const NO_OUTLINE: u8 = 9;

/// What a style's name says of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Heading(u8),
    Quote,
    Code,
    Rule,
    /// An export's empty paragraph after a table or a chapter.
    Spacer,
    /// A later paragraph of a list's item, if it has no number of its own.
    InItem,
    /// Under a figure, as an export and pandoc set it.
    FigureCaption,
    Verbatim,
    Strong,
    Emphasis,
    Link,
    /// Its look follows from what the text is, so nothing is lost with it.
    Furniture,
}

/// The styles of an export's running text, and those that word processors put in their place.
const PLAIN: [&str; 19] = [
    "normal",
    "normal(web)",
    "bodytext",
    "bodytextfirstindent",
    "bodytextindent",
    "textbody",
    "listbullet",
    "listnumber",
    "subtitle",
    "author",
    "abstract",
    "figure",
    "tablecaption",
    "tablecontents",
    "tableheading",
    "framecontents",
    "footnotetext",
    "footnote",
    "endnotetext",
];

impl Purpose {
    fn of(name: &str) -> Option<Self> {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        Some(match stem {
            "heading" | "标题" | "標題" => {
                Self::Heading(name[stem.len()..].parse().ok().filter(|level| *level > 0)?)
            }
            "title" => Self::Heading(1),
            "quote" | "intensequote" | "blocktext" | "blockquote" | "blockquotation"
            | "quotations" | "footnoteblocktext" | "引用" | "明显引用" => Self::Quote,
            "sourcecode" | "code" | "codeblock" | "htmlpreformatted" | "preformattedtext"
            | "verbatimchar" | "htmlcode" | "htmltypewriter" | "sourcetext" | "inlinecode"
            | "codechar" | "代码" => Self::Code,
            "keptsource" => Self::Verbatim,
            "horizontalline" | "horizontalrule" => Self::Rule,
            "imagecaption" => Self::FigureCaption,
            "spacer" => Self::Spacer,
            "listparagraph" | "listcontinue" | "列出段落" | "列表段落" => Self::InItem,
            "strong" | "strongemphasis" => Self::Strong,
            "emphasis" => Self::Emphasis,
            "hyperlink" | "followedhyperlink" | "internetlink" | "visitedinternetlink" => {
                Self::Link
            }
            "footnotereference"
            | "endnotereference"
            | "footnotecharacters"
            | "footnoteanchor"
            | "endnotecharacters"
            | "endnoteanchor"
            | "placeholdertext"
            | "subtitle"
            | "annotationreference"
            | "tocheading"
            | "contentsheading" => Self::Furniture,
            _ => return None,
        })
    }
}

/// A style, with all that it takes from those it is based on.
#[derive(Clone, Default)]
pub(super) struct Definition {
    pub name: String,
    pub purpose: Option<Purpose>,
    /// It marks a paragraph as something, such as a caption, that a draft has no mark for.
    pub is_special: bool,
    pub paragraph: ParagraphProperties,
    pub run: RunProperties,
}

impl Definition {
    /// With their fonts and layout, and none of their meaning.
    fn of_settings(paragraph: &ParagraphProperties, run: &RunProperties) -> Self {
        let mut definition = Self::default();
        definition.paragraph.settings.inherit(&paragraph.settings);
        definition.run.settings.inherit(&run.settings);
        definition
    }

    fn inherit(&mut self, base: &Self) {
        let (own, other) = (&mut self.paragraph, &base.paragraph);
        self.purpose = self.purpose.or(base.purpose);
        own.outline = own.outline.or(other.outline);
        own.list = own.list.or(other.list);
        own.level = own.level.or(other.level);
        own.indent = own.indent.or(other.indent);
        own.settings.inherit(&other.settings);
        self.run.inherit(&base.run);
    }

    /// Of a paragraph in this style that has `own` properties.
    pub fn role(&self, own: &ParagraphProperties) -> Role {
        let outline = own.outline.or(self.paragraph.outline);
        match (self.purpose, outline) {
            (Some(Purpose::Code), _) => Role::Code,
            (Some(Purpose::Furniture), _) => Role::Body,
            (_, Some(outline)) if outline < NO_OUTLINE => Role::Heading((outline + 1).min(6)),
            (Some(Purpose::Heading(level)), None) => Role::Heading(level.min(6)),
            _ => Role::Body,
        }
    }
}

#[derive(Default)]
pub(super) struct Styles {
    by_id: HashMap<String, Definition>,
    /// What a paragraph with no style looks like, and nothing more.
    plain: Definition,
    none: Definition,
}

impl Styles {
    pub fn read(xml: &mut Xml, root: &Element) -> Result<Self, Error> {
        let mut declared: HashMap<String, (Definition, Option<String>)> = HashMap::new();
        let (mut plain, mut usual, mut of_paragraphs) = (Definition::default(), None, Vec::new());
        while let Some(style) = xml.child(root)? {
            if style.word() == "docDefaults" {
                plain = read_defaults(xml, &style)?;
            }
            let Some(id) = style.get("styleId") else { continue };
            let (mut definition, mut base) = (Definition::default(), None);
            while let Some(element) = xml.child(&style)? {
                match element.word() {
                    "name" => {
                        definition.name = element.value().unwrap_or_default();
                        let name = definition.name.to_lowercase();
                        let name: String = name.split([' ', '-', '_']).collect();
                        definition.purpose = Purpose::of(&name);
                        definition.is_special = !PLAIN.contains(&&*name)
                            && matches!(definition.purpose, None | Some(Purpose::Furniture));
                    }
                    "basedOn" => base = element.value(),
                    "pPr" => definition.paragraph = ParagraphProperties::read(xml, &element)?,
                    "rPr" => definition.run = RunProperties::read(xml, &element)?,
                    _ => {}
                }
            }
            if style.get("type").as_deref() == Some("paragraph") {
                usual = style.has_on("default").then(|| id.clone()).or(usual);
                of_paragraphs.push(id.clone());
            }
            declared.insert(id, (named(definition), base));
        }
        let resolve = |(id, first): (&String, &(Definition, Option<String>))| {
            let chain =
                std::iter::successors(Some(first), |(_, base)| declared.get(base.as_ref()?));
            let mut definition = first.0.clone();
            chain.skip(1).take(LONGEST_CHAIN).for_each(|(base, _)| definition.inherit(base));
            (id.clone(), definition)
        };
        let mut by_id: HashMap<_, _> = declared.iter().map(resolve).collect();
        for id in of_paragraphs {
            by_id.entry(id).and_modify(|definition| definition.inherit(&plain));
        }
        if let Some(usual) = usual.and_then(|id| by_id.get(&id)) {
            plain = Definition::of_settings(&usual.paragraph, &usual.run);
        }
        Ok(Self { by_id, plain, none: Definition::default() })
    }

    pub fn named(&self, name: &str) -> Option<&Definition> {
        self.by_id.values().find(|style| style.name.eq_ignore_ascii_case(name))
    }

    pub fn of_run(&self, id: Option<&str>) -> &Definition {
        id.and_then(|id| self.by_id.get(id)).unwrap_or(&self.none)
    }

    pub fn get(&self, id: Option<&str>) -> &Definition {
        id.and_then(|id| self.by_id.get(id)).unwrap_or(&self.plain)
    }
}

fn read_defaults(xml: &mut Xml, parent: &Element) -> Result<Definition, Error> {
    let (mut paragraph, mut run) = Default::default();
    while let Some(element) = xml.descendant(parent)? {
        match element.word() {
            "pPr" => paragraph = ParagraphProperties::read(xml, &element)?,
            "rPr" => run = RunProperties::read(xml, &element)?,
            _ => {}
        }
    }
    Ok(Definition::of_settings(&paragraph, &run))
}

/// Adds what a style's name implies, which it then keeps whatever it is based on.
fn named(mut definition: Definition) -> Definition {
    match definition.purpose {
        Some(Purpose::Heading(level)) => definition.paragraph.outline = Some(level.min(6) - 1),
        Some(Purpose::Strong) => definition.run.bold = Some(true),
        Some(Purpose::Emphasis) => definition.run.italic = Some(true),
        _ => {}
    }
    definition
}
