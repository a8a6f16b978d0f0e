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
    /// A later paragraph of a list's item, if it has no number of its own.
    InItem,
    Verbatim,
    Strong,
    Emphasis,
    Link,
    /// Its look follows from what the text is, so nothing is lost with it.
    Furniture,
}

impl Purpose {
    fn of(name: &str) -> Option<Self> {
        let name: String = name.to_lowercase().split([' ', '-', '_']).collect();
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
    pub purpose: Option<Purpose>,
    pub paragraph: ParagraphProperties,
    pub run: RunProperties,
}

impl Definition {
    fn inherit(&mut self, base: &Self) {
        let (own, other) = (&mut self.paragraph, &base.paragraph);
        self.purpose = self.purpose.or(base.purpose);
        own.outline = own.outline.or(other.outline);
        own.list = own.list.or(other.list);
        own.level = own.level.or(other.level);
        own.indent = own.indent.or(other.indent);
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
    plain: Definition,
}

impl Styles {
    pub fn read(xml: &mut Xml, root: &Element) -> Result<Self, Error> {
        let mut declared: HashMap<String, (Definition, Option<String>)> = HashMap::new();
        while let Some(style) = xml.child(root)? {
            let Some(id) = style.get("styleId") else { continue };
            let (mut definition, mut base) = (Definition::default(), None);
            while let Some(element) = xml.child(&style)? {
                match element.word() {
                    "name" => definition.purpose = element.value().as_deref().and_then(Purpose::of),
                    "basedOn" => base = element.value(),
                    "pPr" => definition.paragraph = ParagraphProperties::read(xml, &element)?,
                    "rPr" => definition.run = RunProperties::read(xml, &element)?,
                    _ => {}
                }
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
        Ok(Self { by_id: declared.iter().map(resolve).collect(), plain: Definition::default() })
    }

    pub fn get(&self, id: Option<&str>) -> &Definition {
        id.and_then(|id| self.by_id.get(id)).unwrap_or(&self.plain)
    }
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
