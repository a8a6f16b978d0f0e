//! What an element's own `style` says about its text.

use crate::flow::{Align, Shift, Style};

const TYPEWRITER_FACES: [&str; 6] = ["mono", "courier", "consolas", "menlo", "monaco", "code"];

/// In lower case.
pub(super) struct Css(String);

impl Css {
    pub fn new(style: &str) -> Self {
        Self(style.to_ascii_lowercase())
    }

    /// The last declaration of a property wins.
    pub fn get(&self, property: &str) -> Option<&str> {
        let mut declarations = self.0.rsplit(';').filter_map(|one| one.split_once(':'));
        let (_, value) = declarations.find(|(name, _)| name.trim() == property)?;
        Some(value.trim().trim_end_matches("!important").trim_end())
    }

    pub fn hides(&self) -> bool {
        self.get("display") == Some("none")
            || self.get("visibility") == Some("hidden")
            || self.get("mso-hide") == Some("all")
    }

    /// Overrules the tag: Google Docs wraps a whole copy in a `b` of normal weight.
    pub fn restyle(&self, style: &mut Style) {
        match self.get("font-weight") {
            Some("bold" | "bolder") => style.bold = true,
            Some("normal" | "lighter") => style.bold = false,
            Some(weight) => style.bold = weight.parse().map_or(style.bold, |n: u16| n >= 600),
            None => {}
        }
        match self.get("font-style") {
            Some("italic" | "oblique") => style.italic = true,
            Some("normal") => style.italic = false,
            _ => {}
        }
        match self.get("vertical-align") {
            Some("super") => style.shift = Some(Shift::Raised),
            Some("sub") => style.shift = Some(Shift::Lowered),
            _ => {}
        }
        let lines = [self.get("text-decoration"), self.get("text-decoration-line")];
        style.strike |= lines.iter().flatten().any(|lines| lines.contains("line-through"));
    }

    /// None where it names no face.
    pub fn is_typewritten(&self) -> Option<bool> {
        let mut faces = self.get("font-family")?.split(',').map(str::trim);
        let first = faces.next()?;
        let mut words = first.split(|c: char| !c.is_alphanumeric());
        let named = words.any(|word| TYPEWRITER_FACES.iter().any(|face| word.starts_with(face)));
        Some(named || faces.any(|face| face == "monospace"))
    }

    /// How a list is numbered, by the name that Word has for it.
    pub fn numerals(&self) -> Option<&'static str> {
        let mut names = self.get("list-style-type").or(self.get("list-style"))?.split(' ');
        names.find_map(|name| {
            Some(match name {
                "decimal" => "decimal",
                "decimal-leading-zero" => "decimalZero",
                "lower-alpha" | "lower-latin" => "lowerLetter",
                "upper-alpha" | "upper-latin" => "upperLetter",
                "lower-roman" => "lowerRoman",
                "upper-roman" => "upperRoman",
                "lower-greek" => "lowerGreek",
                "cjk-ideographic" | "simp-chinese-informal" | "trad-chinese-informal" => {
                    "chineseCountingThousand"
                }
                "simp-chinese-formal" => "chineseLegalSimplified",
                "trad-chinese-formal" => "ideographLegalTraditional",
                "cjk-heavenly-stem" => "ideographTraditional",
                "cjk-earthly-branch" => "ideographZodiac",
                _ => return None,
            })
        })
    }

    pub fn keeps_line_breaks(&self) -> Option<bool> {
        let value = self.get("white-space").or(self.get("white-space-collapse"))?;
        Some(value.starts_with("pre") || value == "break-spaces")
    }

    pub fn align(&self) -> Option<Align> {
        self.get("text-align").and_then(align)
    }

    /// How deep Word says that a paragraph is in a list, as in `l0 level2 lfo1`.
    pub fn list_level(&self) -> Option<u32> {
        self.get("mso-list")?.split_whitespace().nth(1)?.strip_prefix("level")?.parse().ok()
    }

    pub fn hangs(&self) -> bool {
        self.get("text-indent").is_some_and(|indent| indent.starts_with('-'))
    }

    /// In points.
    pub fn left_margin(&self) -> Option<u32> {
        let length = self.get("margin-left").or_else(|| self.get("margin")?.split(' ').nth(3))?;
        let units = [("pt", 1.0), ("px", 0.75), ("in", 72.0), ("cm", 28.35)];
        units.iter().find_map(|(unit, points)| {
            Some((length.strip_suffix(unit)?.parse::<f32>().ok()? * points).round() as u32)
        })
    }
}

/// Left is what every cell has unless it says otherwise.
pub(super) fn align(name: &str) -> Option<Align> {
    match name {
        "center" => Some(Align::Centre),
        "right" => Some(Align::Right),
        _ => None,
    }
}
