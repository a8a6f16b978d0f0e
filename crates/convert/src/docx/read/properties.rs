//! The properties of a paragraph and of a run, as a style or the text itself sets them.

use super::xml::{Element, Xml};
use crate::flow::{Align, Revision, Tracked};
use crate::{Error, Feature};

/// In characters. Every tracked run holds a copy of its author and date.
const LONGEST_NAME: usize = 100;
/// A colour whose channels lie closer than this is a shade of grey, as plain text often is.
const LEAST_HUE: u8 = 48;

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
    pub end: Tracked,
    pub before: Option<Box<(Revision, ParagraphProperties)>>,
}

impl ParagraphProperties {
    pub fn read(xml: &mut Xml, parent: &Element) -> Result<Self, Error> {
        let mut properties = Self::default();
        while let Some(element) = xml.child(parent)? {
            match element.word() {
                "pStyle" => properties.style = element.value(),
                "outlineLvl" => properties.outline = element.number(),
                "ind" => {
                    let indent = element.get("left").or_else(|| element.get("start"));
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
    pub font: Option<String>,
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
            match element.word() {
                "rStyle" => properties.style = element.value(),
                "b" => properties.bold = Some(element.is_on()),
                // Dots under the characters are how Chinese stresses them.
                "i" | "em" => properties.italic = either(properties.italic, &element),
                "strike" | "dstrike" => properties.strike = either(properties.strike, &element),
                "rFonts" => properties.font = element.get("ascii"),
                "vanish" => properties.hidden = Some(element.is_on()),
                "u" => {
                    properties.set(Feature::Underline, element.value().is_some() && element.is_on())
                }
                "color" => properties.set(Feature::Colour, has_hue(element.value())),
                "highlight" => {
                    let is_white = element.value().as_deref() == Some("white");
                    properties.set(Feature::Highlight, element.is_on() && !is_white);
                }
                "shd" if has_hue(element.get("fill")) => properties.set(Feature::Highlight, true),
                "caps" | "smallCaps" if element.is_on() => properties.set(Feature::Capitals, true),
                "vertAlign" => {
                    let place = element.value().unwrap_or_default();
                    properties.set(Feature::Superscript, place == "superscript");
                    properties.set(Feature::Subscript, place == "subscript");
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

fn has_hue(colour: Option<String>) -> bool {
    let Some(colour) = colour.and_then(|hex| u32::from_str_radix(&hex, 16).ok()) else {
        return false;
    };
    let [_, red, green, blue] = colour.to_be_bytes();
    red.max(green).max(blue) - red.min(green).min(blue) >= LEAST_HUE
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
