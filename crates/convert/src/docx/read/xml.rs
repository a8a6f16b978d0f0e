//! A cursor over one XML part. It knows elements by namespace, and shows one side of each
//! `mc:AlternateContent`.

use std::fmt::Display;

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesStart, Event};
use quick_xml::name::ResolveResult;
use quick_xml::{NsReader, XmlVersion};

use crate::Error;

/// The readers call themselves once for each level, so this bounds the stack.
const DEEPEST: usize = 128;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Space {
    Word,
    Math,
    Vml,
    Relationships,
    Compatibility,
    /// Shapes as Word 2010 and later save them.
    Shapes,
    Other,
}

impl Space {
    /// Each namespace has a transitional name and a strict one.
    fn of(resolved: &ResolveResult) -> Self {
        let ResolveResult::Bound(namespace) = resolved else { return Self::Other };
        match namespace.into_inner() {
            "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
            | "http://purl.oclc.org/ooxml/wordprocessingml/main" => Self::Word,
            "http://schemas.openxmlformats.org/officeDocument/2006/math"
            | "http://purl.oclc.org/ooxml/officeDocument/math" => Self::Math,
            "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
            | "http://purl.oclc.org/ooxml/officeDocument/relationships" => Self::Relationships,
            "http://schemas.openxmlformats.org/markup-compatibility/2006" => Self::Compatibility,
            "urn:schemas-microsoft-com:vml" => Self::Vml,
            "http://schemas.microsoft.com/office/word/2010/wordprocessingShape"
            | "http://schemas.microsoft.com/office/word/2010/wordprocessingGroup"
            | "http://schemas.microsoft.com/office/word/2010/wordprocessingCanvas" => Self::Shapes,
            _ => Self::Other,
        }
    }
}

pub(super) struct Element<'a> {
    space: Space,
    start: BytesStart<'a>,
    depth: usize,
}

impl Element<'_> {
    pub fn name(&self) -> (Space, &str) {
        (self.space, self.start.local_name().into_inner())
    }

    /// Its name if it is one of Word's own, or else nothing.
    pub fn word(&self) -> &str {
        if self.space == Space::Word { self.name().1 } else { "" }
    }

    /// An attribute, whatever its prefix.
    pub fn get(&self, name: &str) -> Option<String> {
        self.find(|attribute| attribute.key.local_name().into_inner() == name)
    }

    /// An attribute that has two spellings. The first prevails.
    pub fn either(&self, first: &str, second: &str) -> Option<String> {
        self.get(first).or_else(|| self.get(second))
    }

    pub fn value(&self) -> Option<String> {
        self.get("val")
    }

    pub fn number<N: std::str::FromStr>(&self) -> Option<N> {
        self.value()?.trim().parse().ok()
    }

    /// A switch is on unless it says otherwise.
    pub fn is_on(&self) -> bool {
        !matches!(self.value().as_deref(), Some("0" | "false" | "off" | "none" | "nil"))
    }

    pub fn has_on(&self, name: &str) -> bool {
        matches!(self.get(name).as_deref(), Some("1" | "true" | "on" | "t"))
    }

    fn find(&self, test: impl Fn(&Attribute) -> bool) -> Option<String> {
        let mut attributes = self.start.attributes();
        let found = attributes.with_checks(false).map_while(Result::ok).find(test)?;
        Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
    }
}

/// An element that is open.
enum Frame {
    Shown,
    Alternatives { is_chosen: bool },
    Chosen,
}

pub(super) struct Xml<'a> {
    reader: NsReader<&'a [u8]>,
    part: &'a str,
    frames: Vec<Frame>,
    /// How many of the frames are shown.
    depth: usize,
}

impl<'a> Xml<'a> {
    /// The cursor, inside the root element.
    pub fn open(text: &'a str, part: &'a str) -> Result<(Self, Element<'a>), Error> {
        let mut reader = NsReader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        let mut xml = Self { reader, part, frames: Vec::new(), depth: 0 };
        loop {
            if let Some(root) = xml.step(None)? {
                return Ok((xml, root));
            }
        }
    }

    /// The next child of `parent`. What was left unread of the one before is passed over.
    pub fn child(&mut self, parent: &Element) -> Result<Option<Element<'a>>, Error> {
        while let Some(element) = self.descendant(parent)? {
            if element.depth == parent.depth + 1 {
                return Ok(Some(element));
            }
        }
        Ok(None)
    }

    /// The next element at any depth inside `parent`.
    pub fn descendant(&mut self, parent: &Element) -> Result<Option<Element<'a>>, Error> {
        while self.depth >= parent.depth {
            if let Some(element) = self.step(None)? {
                return Ok(Some(element));
            }
        }
        Ok(None)
    }

    /// All the characters in the element that was just opened.
    pub fn text(&mut self, element: &Element) -> Result<String, Error> {
        let mut text = String::new();
        while self.depth >= element.depth {
            self.step(Some(&mut text))?;
        }
        Ok(text)
    }

    /// An attribute that names a relationship, on the element that was just opened.
    pub fn relationship(&self, element: &Element, name: &str) -> Option<String> {
        element.find(|attribute| {
            let (space, local) = self.reader.resolver().resolve_attribute(attribute.key);
            local.into_inner() == name && Space::of(&space) == Space::Relationships
        })
    }

    fn step(&mut self, text: Option<&mut String>) -> Result<Option<Element<'a>>, Error> {
        match (self.reader.read_event().map_err(|error| self.damaged(error))?, text) {
            (Event::Start(start), _) => return self.enter(start),
            (Event::End(_), _) => {
                self.depth -= usize::from(matches!(self.frames.pop(), Some(Frame::Shown)))
            }
            (Event::Eof, _) => return Err(self.damaged("it is cut short")),
            (Event::Text(words), Some(text)) => text.push_str(&words.xml10_content()),
            (Event::CData(words), Some(text)) => text.push_str(&words.xml10_content()),
            (Event::GeneralRef(name), Some(text)) => {
                match (name.resolve_char_ref(), resolve_xml_entity(&name)) {
                    (Ok(Some(c)), _) => text.push(c),
                    (_, Some(entity)) => text.push_str(entity),
                    _ => return Err(self.damaged("it has an entity that XML does not define")),
                }
            }
            _ => {}
        }
        Ok(None)
    }

    fn enter(&mut self, start: BytesStart<'a>) -> Result<Option<Element<'a>>, Error> {
        if self.frames.len() >= DEEPEST {
            return Err(self.damaged(format!("its elements are more than {DEEPEST} deep")));
        }
        let space = Space::of(&self.reader.resolver().resolve_element(start.name()).0);
        let element = Element { space, start, depth: self.depth + 1 };
        let frame = match element.name() {
            (Space::Compatibility, "AlternateContent") => Frame::Alternatives { is_chosen: false },
            (Space::Compatibility, side) => {
                let is_usable = side == "Fallback" || self.requires_only_shapes(&element);
                match self.frames.last_mut() {
                    Some(Frame::Alternatives { is_chosen }) if is_usable && !*is_chosen => {
                        *is_chosen = true
                    }
                    _ => {
                        let skipped = self.reader.read_to_end(element.start.name());
                        return skipped.map(|_| None).map_err(|error| self.damaged(error));
                    }
                }
                Frame::Chosen
            }
            _ => {
                self.frames.push(Frame::Shown);
                self.depth += 1;
                return Ok(Some(element));
            }
        };
        self.frames.push(frame);
        Ok(None)
    }

    fn requires_only_shapes(&self, choice: &Element) -> bool {
        choice.get("Requires").unwrap_or_default().split_whitespace().all(|prefix| {
            let name = format!("{prefix}:any");
            let resolved = self.reader.resolver().resolve_element(quick_xml::name::QName(&name));
            Space::of(&resolved.0) == Space::Shapes
        })
    }

    fn damaged(&self, cause: impl Display) -> Error {
        let (part, cause) = (crate::loss::excerpt(self.part), cause.to_string());
        let cause: String = cause.chars().filter(|c| !c.is_control()).take(200).collect();
        Error::DamagedWordFile { detail: format!("{part}: {cause}") }
    }
}
