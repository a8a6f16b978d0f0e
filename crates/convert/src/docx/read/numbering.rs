//! The definitions of lists, and the numbers that Word would count for them.

use std::collections::{HashMap, HashSet};

use super::properties::ParagraphProperties;
use super::xml::{Element, Xml};
use crate::Error;

const LEVELS: usize = 9;
/// In characters.
const LONGEST_PATTERN: usize = 40;

#[derive(Clone, Default)]
pub(super) struct Level {
    /// As Word names it: `decimal`, `bullet`, `lowerRoman` and so on.
    pub format: String,
    /// The label, with `%1` for the first level's number.
    pub pattern: String,
    pub indent: Option<i32>,
    start: u64,
    style: Option<String>,
}

impl Level {
    fn read(xml: &mut Xml, parent: &Element) -> Result<Self, Error> {
        let mut level =
            Self { format: "decimal".into(), pattern: "%1.".into(), start: 1, ..Self::default() };
        while let Some(element) = xml.child(parent)? {
            match element.word() {
                "numFmt" => level.format = element.value().unwrap_or_default(),
                "lvlText" => {
                    level.pattern =
                        element.value().unwrap_or_default().chars().take(LONGEST_PATTERN).collect()
                }
                "start" => level.start = element.number::<u32>().unwrap_or(1).into(),
                "pStyle" => level.style = element.value(),
                "pPr" => level.indent = ParagraphProperties::read(xml, &element)?.indent,
                _ => {}
            }
        }
        Ok(level)
    }

    /// Whether it shows neither a bullet nor a number. U+F020 is the space of a symbol font.
    pub fn is_unmarked(&self) -> bool {
        self.format == "none"
            || matches!(&*self.pattern, " " | "\u{F020}")
            || (self.pattern.is_empty() && self.format != "bullet")
    }
}

/// What several lists may share, their count included.
#[derive(Default)]
struct Scheme {
    levels: [Option<Level>; LEVELS],
    /// The list style whose scheme stands in for this one.
    borrowed: Option<String>,
}

#[derive(Default)]
struct List {
    scheme: u32,
    levels: [Option<Level>; LEVELS],
    restarts: [Option<u64>; LEVELS],
}

#[derive(Default)]
pub(super) struct Numbering {
    schemes: HashMap<u32, Scheme>,
    lists: HashMap<u32, List>,
}

impl Numbering {
    pub fn read(xml: &mut Xml, root: &Element) -> Result<Self, Error> {
        let mut numbering = Self::default();
        let mut by_style = HashMap::new();
        let id = |element: &Element, name: &str| element.get(name)?.parse::<u32>().ok();
        while let Some(parent) = xml.child(root)? {
            let (mut scheme, mut list, mut depth) = (Scheme::default(), List::default(), 0);
            let scheme_id = id(&parent, "abstractNumId");
            while let Some(element) = xml.descendant(&parent)? {
                depth =
                    id(&element, "ilvl").map_or(depth, |level| (level as usize).min(LEVELS - 1));
                match element.word() {
                    "lvl" => scheme.levels[depth] = Some(Level::read(xml, &element)?),
                    "startOverride" => {
                        list.restarts[depth] = element.number::<u32>().map(u64::from)
                    }
                    "abstractNumId" => list.scheme = element.number().unwrap_or_default(),
                    "numStyleLink" => scheme.borrowed = element.value(),
                    "styleLink" => by_style.extend(element.value().zip(scheme_id)),
                    _ => {}
                }
            }
            match (scheme_id, id(&parent, "numId")) {
                (Some(id), _) => drop(numbering.schemes.insert(id, scheme)),
                // List 0 means no list.
                (_, Some(id @ 1..)) => {
                    drop(numbering.lists.insert(id, List { levels: scheme.levels, ..list }))
                }
                _ => {}
            }
        }
        for list in numbering.lists.values_mut() {
            let borrowed =
                numbering.schemes.get(&list.scheme).and_then(|scheme| scheme.borrowed.as_ref());
            list.scheme = *borrowed.and_then(|style| by_style.get(style)).unwrap_or(&list.scheme);
        }
        Ok(numbering)
    }

    pub fn level(&self, list: u32, depth: usize) -> Option<&Level> {
        let list = self.lists.get(&list)?;
        let shared = || self.schemes.get(&list.scheme)?.levels[depth].as_ref();
        list.levels.get(depth)?.as_ref().or_else(shared)
    }

    /// The level of `list` that is tied to a paragraph style.
    pub fn depth_of(&self, list: u32, style: &str) -> Option<usize> {
        (0..LEVELS).find(|&depth| {
            self.level(list, depth).is_some_and(|level| level.style.as_deref() == Some(style))
        })
    }
}

/// The count so far in each scheme.
#[derive(Default)]
pub(super) struct Counts {
    by_scheme: HashMap<u32, [Option<Count>; LEVELS]>,
    /// For each scheme, the paragraph that last set each level back to its start.
    resets: HashMap<u32, [usize; LEVELS]>,
    /// A list's own start holds only for its first item on a level.
    started: HashSet<(u32, usize)>,
}

#[derive(Clone, Copy)]
pub(super) struct Count {
    pub number: u64,
    pub sequence: Sequence,
}

/// The same for all the items that are counted on from each other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Sequence {
    scheme: u32,
    depth: usize,
    reset: usize,
    /// The list that gave it a start of its own.
    restarted_by: Option<u32>,
}

impl Counts {
    /// Counts `paragraph` as the next item. `depth` is a level that `list` has.
    pub fn next(
        &mut self,
        numbering: &Numbering,
        list: u32,
        depth: usize,
        paragraph: usize,
    ) -> Option<Count> {
        let (level, definition) = (numbering.level(list, depth)?, numbering.lists.get(&list)?);
        let counts = self.by_scheme.entry(definition.scheme).or_default();
        let restart = definition.restarts[depth].filter(|_| self.started.insert((list, depth)));
        let resets = self.resets.entry(definition.scheme).or_default();
        let (scheme, restarted_by) = (definition.scheme, restart.map(|_| list));
        let sequence = Sequence { scheme, depth, reset: resets[depth], restarted_by };
        resets[depth + 1..].fill(paragraph);
        counts[depth] = Some(match (restart, counts[depth]) {
            (None, Some(last)) => Count { number: last.number + 1, ..last },
            _ => Count { number: restart.unwrap_or(level.start), sequence },
        });
        counts[depth + 1..].fill(None);
        counts[depth]
    }

    /// What Word shows before the item that was counted last.
    pub fn label(&self, numbering: &Numbering, list: u32, depth: usize) -> Option<String> {
        let counts = self.by_scheme.get(&numbering.lists.get(&list)?.scheme)?;
        let mut label = numbering.level(list, depth)?.pattern.clone();
        for (depth, count) in counts.iter().enumerate() {
            let Some(level) = numbering.level(list, depth) else { continue };
            let number = count.map_or(level.start, |count| count.number);
            label = label.replace(&format!("%{}", depth + 1), &numeral(number, &level.format));
        }
        Some(label)
    }
}

fn numeral(number: u64, format: &str) -> String {
    let letter = |first: u8| char::from(first + (number - 1) as u8).to_string();
    match (format, number) {
        ("none", _) => String::new(),
        ("decimalZero", _) => format!("{number:02}"),
        ("lowerLetter", 1..=26) => letter(b'a'),
        ("upperLetter", 1..=26) => letter(b'A'),
        ("lowerRoman", 1..4000) => roman(number).to_lowercase(),
        ("upperRoman", 1..4000) => roman(number),
        (_, 1..10_000) if format.contains("Counting") => chinese(number),
        _ => number.to_string(),
    }
}

fn roman(mut number: u64) -> String {
    let values = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1];
    let mut numeral = String::new();
    for (value, letters) in values.into_iter().zip("M CM D CD C XC L XL X IX V IV I".split(' ')) {
        numeral.push_str(&letters.repeat((number / value) as usize));
        number %= value;
    }
    numeral
}

fn chinese(number: u64) -> String {
    const DIGITS: [&str; 10] = ["零", "一", "二", "三", "四", "五", "六", "七", "八", "九"];
    let mut numeral = String::new();
    for (value, unit) in [(1000, "千"), (100, "百"), (10, "十"), (1, "")] {
        match (number / value % 10) as usize {
            0 if numeral.is_empty() || numeral.ends_with('零') => {}
            0 => numeral.push('零'),
            1 if value == 10 && numeral.is_empty() => numeral.push_str(unit),
            digit => numeral.extend([DIGITS[digit], unit]),
        }
    }
    numeral.trim_end_matches('零').to_owned()
}
