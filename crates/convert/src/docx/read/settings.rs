//! Fonts, sizes and layout, as a style or the text itself sets them. A draft holds none.

use super::properties::LONGEST_NAME;
use super::xml::Element;
use crate::Feature;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Setting {
    Font,
    /// For the letters and signs beyond ASCII.
    WiderFont,
    ChineseFont,
    /// An outline, a shadow, a frame, letters that are spread, or a heading that is not bold.
    Effect,
    Size,
    Grey,
    Alignment,
    LeftIndent,
    RightIndent,
    FirstLine,
    SpaceAbove,
    SpaceBelow,
    LineHeight,
    Border,
}

impl Setting {
    pub const OF_PARAGRAPHS: [Self; 8] = [
        Self::Alignment,
        Self::LeftIndent,
        Self::RightIndent,
        Self::FirstLine,
        Self::SpaceAbove,
        Self::SpaceBelow,
        Self::LineHeight,
        Self::Border,
    ];

    pub fn feature(self) -> Feature {
        match self {
            Self::Font | Self::WiderFont | Self::ChineseFont | Self::Effect => Feature::Font,
            Self::Size => Feature::FontSize,
            Self::Grey => Feature::Colour,
            Self::Alignment => Feature::Alignment,
            _ => Feature::Spacing,
        }
    }

    /// Whether a value says only what holds when nothing is said.
    fn is_neutral(self, value: &str) -> bool {
        matches!(
            (self, value),
            (_, "0" | "-0")
                | (Self::Grey, "auto" | "000000")
                | (Self::Alignment, "left" | "start")
                | (Self::LineHeight, "240")
        )
    }
}

/// Each with its value as Word writes it, or with an empty one if that is neutral.
#[derive(Clone, Default)]
pub(super) struct Settings(pub Vec<(Setting, String)>);

impl Settings {
    pub fn read_of_run(&mut self, element: &Element) {
        match element.word() {
            "rFonts" => {
                self.set(Setting::Font, element.either("asciiTheme", "ascii"));
                self.set(Setting::WiderFont, element.either("hAnsiTheme", "hAnsi"));
                self.set(Setting::ChineseFont, element.either("eastAsiaTheme", "eastAsia"));
            }
            "sz" => self.set(Setting::Size, element.value()),
            "color" => self.set(Setting::Grey, element.value()),
            name @ ("outline" | "shadow" | "emboss" | "imprint" | "bdr" | "spacing")
                if element.is_on() =>
            {
                self.set(Setting::Effect, Some(name.to_owned()))
            }
            _ => {}
        }
    }

    pub fn read_of_paragraph(&mut self, element: &Element) {
        match element.word() {
            "jc" => {
                self.set(Setting::Alignment, element.value().map(|it| it.replace("end", "right")))
            }
            "ind" => {
                let hanging = element.get("hanging").map(|width| format!("-{width}"));
                self.set(Setting::LeftIndent, element.either("left", "start"));
                self.set(Setting::RightIndent, element.either("right", "end"));
                self.set(Setting::FirstLine, hanging.or_else(|| element.get("firstLine")));
            }
            "spacing" => {
                self.set(Setting::SpaceAbove, element.get("before"));
                self.set(Setting::SpaceBelow, element.get("after"));
                self.set(Setting::LineHeight, element.get("line"));
            }
            "top" | "bottom" | "left" | "right" | "start" | "end" if element.is_on() => {
                self.set(Setting::Border, element.value())
            }
            _ => {}
        }
    }

    pub fn get(&self, setting: Setting) -> Option<&str> {
        self.0.iter().find(|(known, _)| *known == setting).map(|(_, value)| value.as_str())
    }

    pub fn retain(&mut self, keeps: impl Fn(Setting, &str) -> bool) {
        self.0.retain(|(setting, value)| keeps(*setting, value));
    }

    /// Takes from `base` whatever is not set here.
    pub fn inherit(&mut self, base: &Self) {
        base.0.iter().for_each(|(setting, value)| self.set(*setting, Some(value.clone())));
    }

    /// Those that differ from what a style gives anyway.
    pub fn beyond(mut self, style: &Self) -> Self {
        self.retain(|setting, value| style.get(setting).unwrap_or_default() != value);
        self
    }

    /// Unless it is set already.
    pub fn set(&mut self, setting: Setting, value: Option<String>) {
        if let Some(value) = value.filter(|_| self.get(setting).is_none()) {
            let length = if setting.is_neutral(&value) { 0 } else { LONGEST_NAME };
            self.0.push((setting, value.chars().take(length).collect()));
        }
    }
}
