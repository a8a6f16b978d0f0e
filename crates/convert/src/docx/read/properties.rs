//! The properties of a paragraph and of a run, as a style or the text itself sets them.

use super::pages::Section;
use super::settings::{Setting, Settings};
use super::xml::{Element, Xml};
use crate::flow::{Align, Revision, Shift, Tracked};
use crate::{Error, Feature};

/// In characters. Every run holds a copy of its font's name, and of any change's author and date.
pub(super) const LONGEST_NAME: usize = 100;
/// A colour whose channels lie closer than this is a shade of grey, as plain text often is.
const LEAST_HUE: u8 = 48;
/// A fill with no channel below this passes for white, as do that of an export's own code and,
/// often, that of text from the web.
const WHITE: u8 = 0xF0;
/// In half points. Text that is moved by less only evens out a line.
const LEAST_SHIFT: i32 = 4;

#[derive(Clone, Default)]
pub(super) struct ParagraphProperties {
    pub style: Option<String>,
    /// From 0, where 9 is body text.
    pub outline: Option<u8>,
    pub list: Option<u32>,
    pub level: Option<u8>,
    /// In twips.
    pub indent: Option<i32>,
    pub align: Option<Align>,
    pub is_underscored: bool,
    pub is_shaded: bool,
    pub opens_page: bool,
    /// The one that it ends.
    pub section: Option<Section>,
    pub settings: Settings,
    pub end: Tracked,
    pub before: Option<Box<(Revision, ParagraphProperties)>>,
}

impl ParagraphProperties {
    pub fn read(xml: &mut Xml, parent: &Element) -> Result<Self, Error> {
        let mut properties = Self::default();
        while let Some(element) = xml.child(parent)? {
            properties.settings.read_of_paragraph(&element);
            match element.word() {
                "pStyle" => properties.style = element.value(),
                "shd" => properties.is_shaded = is_shading(&element),
                "pageBreakBefore" => properties.opens_page = element.is_on(),
                "sectPr" => properties.section = Some(Section::read(xml, &element)?),
                "outlineLvl" => properties.outline = element.number(),
                "ind" => {
                    let indent = element.either("left", "start");
                    properties.indent = indent.and_then(|indent| indent.parse().ok());
                }
                "jc" => {
                    properties.align = match element.value().as_deref() {
                        // LibreOffice writes "start" where no alignment was chosen.
                        Some("left") => Some(Align::Left),
                        Some("center") => Some(Align::Centre),
                        Some("right" | "end") => Some(Align::Right),
                        _ => None,
                    }
                }
                "numPr" | "pBdr" => {
                    while let Some(part) = xml.child(&element)? {
                        properties.settings.read_of_paragraph(&part);
                        match part.word() {
                            "numId" => properties.list = part.number(),
                            "ilvl" => properties.level = part.number(),
                            "bottom" => properties.is_underscored = part.is_on(),
                            _ => {}
                        }
                    }
                }
                "rPr" => {
                    while let Some(mark) = xml.child(&element)? {
                        track(&mut properties.end, &mark);
                    }
                }
                "pPrChange" => {
                    let before = xml.child(&element)?.map(|before| Self::read(xml, &before));
                    let before = before.transpose()?.unwrap_or_default();
                    properties.before = Some(Box::new((revision(&element), before)));
                }
                _ => {}
            }
        }
        Ok(properties)
    }
}

#[derive(Clone, Default)]
pub(super) struct RunProperties {
    pub style: Option<String>,
    pub bold: Option<bool>,
    pub italic: Option<bool>,
    pub strike: Option<bool>,
    pub hidden: Option<bool>,
    /// As a superscript or a subscript, or neither.
    pub script: Option<Option<Shift>>,
    /// By a distance from the line.
    pub position: Option<Option<Shift>>,
    pub settings: Settings,
    /// Looks that Markdown has no way to say, each switched on or off.
    pub looks: Vec<(Feature, bool)>,
    pub before: Option<Box<(Revision, RunProperties)>>,
}

impl RunProperties {
    pub fn read(xml: &mut Xml, parent: &Element) -> Result<Self, Error> {
        let mut properties = Self::default();
        let either =
            |known: Option<bool>, element: &Element| Some(known == Some(true) || element.is_on());
        while let Some(element) = xml.child(parent)? {
            properties.settings.read_of_run(&element);
            match element.word() {
                "rStyle" => properties.style = element.value(),
                "b" => properties.bold = Some(element.is_on()),
                // Dots under the characters are how Chinese stresses them.
                "i" | "em" => properties.italic = either(properties.italic, &element),
                "strike" | "dstrike" => properties.strike = either(properties.strike, &element),
                "vanish" => properties.hidden = Some(element.is_on()),
                "u" => {
                    properties.set(Feature::Underline, element.value().is_some() && element.is_on())
                }
                "color" => {
                    let has_hue = has_hue(element.value());
                    properties.set(Feature::Colour, has_hue);
                    properties.settings.retain(|it, _| !(has_hue && it == Setting::Grey));
                }
                "highlight" => {
                    let is_white = element.value().as_deref() == Some("white");
                    properties.set(Feature::Highlight, element.is_on() && !is_white);
                }
                "shd" if is_shading(&element) => properties.set(Feature::Highlight, true),
                "caps" | "smallCaps" if element.is_on() => properties.set(Feature::Capitals, true),
                "vertAlign" => {
                    properties.script = Some(match element.value().as_deref() {
                        Some("superscript") => Some(Shift::Raised),
                        Some("subscript") => Some(Shift::Lowered),
                        _ => None,
                    })
                }
                "position" => {
                    properties.position = Some(match element.number().unwrap_or(0) {
                        LEAST_SHIFT.. => Some(Shift::Raised),
                        height if height <= -LEAST_SHIFT => Some(Shift::Lowered),
                        _ => None,
                    })
                }
                "rPrChange" => {
                    let before = xml.child(&element)?.map(|before| Self::read(xml, &before));
                    let before = before.transpose()?.unwrap_or_default();
                    properties.before = Some(Box::new((revision(&element), before)));
                }
                _ => {}
            }
        }
        Ok(properties)
    }

    /// Takes from `base` whatever is not set here.
    pub fn inherit(&mut self, base: &Self) {
        self.bold = self.bold.or(base.bold);
        self.italic = self.italic.or(base.italic);
        self.strike = self.strike.or(base.strike);
        self.hidden = self.hidden.or(base.hidden);
        self.script = self.script.or(base.script);
        self.position = self.position.or(base.position);
        self.settings.inherit(&base.settings);
        for &(look, is_on) in &base.looks {
            self.set(look, is_on);
        }
    }

    fn set(&mut self, look: Feature, is_on: bool) {
        if self.looks.iter().all(|(known, _)| *known != look) {
            self.looks.push((look, is_on));
        }
    }
}

pub(super) fn is_shading(element: &Element) -> bool {
    extremes(element.get("fill")).is_some_and(|(least, _)| least < WHITE)
}

fn has_hue(colour: Option<String>) -> bool {
    extremes(colour).is_some_and(|(least, most)| most - least >= LEAST_HUE)
}

/// The weakest and the strongest of a colour's channels.
fn extremes(hex: Option<String>) -> Option<(u8, u8)> {
    let [_, red, green, blue] = u32::from_str_radix(&hex?, 16).ok()?.to_be_bytes();
    Some((red.min(green).min(blue), red.max(green).max(blue)))
}

pub(super) fn revision(element: &Element) -> Revision {
    let [author, date] = ["author", "date"].map(|name| {
        let value = element.get(name).unwrap_or_default();
        value.trim().chars().filter(|c| !c.is_control()).take(LONGEST_NAME).collect()
    });
    Revision { author, date }
}

/// Adds `element` to `tracked`, if it marks a change. A move is a deletion and an insertion.
pub(super) fn track(tracked: &mut Tracked, element: &Element) {
    match element.word() {
        "ins" | "moveTo" => tracked.inserted = Some(revision(element)),
        "del" | "moveFrom" => tracked.deleted = Some(revision(element)),
        _ => {}
    }
}
