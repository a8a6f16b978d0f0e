//! The definitions of lists, and the numbers that Word would count for them.

use std::collections::{HashMap, HashSet};

use super::properties::ParagraphProperties;
use super::styles::Styles;
use super::xml::{Element, Xml};
use crate::Error;
use crate::numerals::{numeral, with_gap};

const LEVELS: usize = 9;
/// In characters.
const LONGEST_PATTERN: usize = 40;

/// The bullets of an export, and those that word processors put for them or give a new list.
const USUAL_BULLETS: [&str; 6] = ["•", "–", "\u{F02D}", "\u{F0B7}", "o", "\u{F0A7}"];

/// What a level shows before an item.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Marker {
    #[default]
    None,
    Bullet,
    /// Its own number in figures and a full stop, as Markdown has it.
    Number,
    /// Any other label.
    Text,
}

#[derive(Clone, Default)]
pub(super) struct Level {
    pub marker: Marker,
    pub indent: Option<i32>,
    /// As Word names it: `decimal`, `bullet`, `lowerRoman` and so on.
    format: String,
    /// The label, with `%1` for the first level's number.
    pattern: String,
    start: u64,
    /// How many of the levels above it start it again. None is all.
    restarting_levels: Option<usize>,
    /// Its label has the numbers of all levels in figures.
    is_legal: bool,
    /// No space or tab follows its label.
    is_tight: bool,
    style: Option<String>,
}

impl Level {
    fn read(xml: &mut Xml, parent: &Element, depth: usize) -> Result<Self, Error> {
        let usual = format!("%{}.", depth + 1);
        let mut level =
            Self { format: "decimal".into(), pattern: usual.clone(), start: 1, ..Self::default() };
        while let Some(element) = xml.child(parent)? {
            match element.word() {
                "numFmt" => level.format = element.value().unwrap_or_default(),
                "lvlText" => {
                    let pattern = element.value().unwrap_or_default();
                    let shown = pattern.chars().map(|c| if c.is_control() { ' ' } else { c });
                    level.pattern = shown.take(LONGEST_PATTERN).collect()
                }
                "start" => level.start = element.number::<u32>().unwrap_or(1).into(),
                "lvlRestart" => level.restarting_levels = element.number(),
                "isLgl" => level.is_legal = element.is_on(),
                "suff" => level.is_tight = element.value().as_deref() == Some("nothing"),
                "pStyle" => level.style = element.value(),
                "pPr" => level.indent = ParagraphProperties::read(xml, &element)?.indent,
                _ => {}
            }
        }
        // U+F020 is the space of a symbol font.
        let pattern = level.pattern.trim_matches([' ', '\u{F020}']);
        level.marker = match level.format_of(&level) {
            "bullet" if level.pattern.is_empty() => Marker::Bullet,
            _ if pattern.is_empty() => Marker::None,
            "bullet" if pattern.chars().filter(|c| c.is_alphanumeric()).count() < 2 => {
                Marker::Bullet
            }
            "none" if !pattern.contains(char::is_alphabetic) => Marker::None,
            "decimal" if pattern == usual => Marker::Number,
            _ => Marker::Text,
        };
        Ok(level)
    }

    pub fn has_unknown_numerals(&self) -> bool {
        numeral(1, self.format_of(self)).is_none()
    }

    pub fn has_odd_bullet(&self) -> bool {
        self.marker == Marker::Bullet && !USUAL_BULLETS.contains(&&*self.pattern)
    }

    /// The format in which this level's label has the number of `level`.
    fn format_of<'a>(&self, level: &'a Self) -> &'a str {
        match &*level.format {
            format @ ("none" | "bullet" | "decimalZero") => format,
            _ if self.is_legal => "decimal",
            format => format,
        }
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
                    "lvl" => scheme.levels[depth] = Some(Level::read(xml, &element, depth)?),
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

    /// The list and the level of a paragraph that has `own` properties.
    pub fn place(&self, own: &ParagraphProperties, styles: &Styles) -> (u32, usize) {
        let style = &styles.get(own.style.as_deref()).paragraph;
        let list = own.list.or(style.list).unwrap_or(0);
        let is_tied = |level: &Level| level.style.is_some() && level.style == own.style;
        let tied = || (0..LEVELS).find(|&depth| self.level(list, depth).is_some_and(is_tied));
        (list, own.level.or(style.level).map(usize::from).or_else(tied).unwrap_or(0))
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
        let definition = numbering.lists.get(&list)?;
        let scheme = definition.scheme;
        let counts = self.by_scheme.entry(scheme).or_default();
        let resets = self.resets.entry(scheme).or_default();
        let first = |depth: usize, restarted_by| {
            let number =
                definition.restarts[depth].or(Some(numbering.level(list, depth)?.start))?;
            let sequence = Sequence { scheme, depth, reset: resets[depth], restarted_by };
            Some(Count { number, sequence })
        };
        // A level that is skipped shows its first number, and has used it.
        for (above, count) in counts[..depth].iter_mut().enumerate() {
            *count = count.or_else(|| first(above, None));
        }
        let restarts = definition.restarts[depth].is_some() && self.started.insert((list, depth));
        counts[depth] = match counts[depth].filter(|_| !restarts) {
            Some(last) => Some(Count { number: last.number + 1, ..last }),
            None => first(depth, restarts.then_some(list)),
        };
        for below in depth + 1..LEVELS {
            let restarting = numbering.level(list, below).and_then(|it| it.restarting_levels);
            if restarting.is_none_or(|levels| depth < levels) {
                (counts[below], resets[below]) = (None, paragraph);
            }
        }
        counts[depth]
    }

    /// Counts an item that is left out. Markdown cannot skip a number, so the next starts a list.
    pub fn skip(&mut self, numbering: &Numbering, list: u32, depth: usize, paragraph: usize) {
        let skipped =
            numbering.level(list, depth).and_then(|_| self.next(numbering, list, depth, paragraph));
        if let Some(Count { sequence, .. }) = skipped
            && let Some(Some(count)) =
                self.by_scheme.get_mut(&sequence.scheme).map(|it| &mut it[depth])
        {
            count.sequence.reset = paragraph;
        }
    }

    /// What Word shows before the item that was counted last, with the gap after it.
    pub fn label(&self, numbering: &Numbering, list: u32, depth: usize) -> Option<String> {
        let counts = self.by_scheme.get(&numbering.lists.get(&list)?.scheme)?;
        let own = numbering.level(list, depth)?;
        let mut label = own.pattern.clone();
        for (depth, count) in counts.iter().enumerate() {
            let Some(level) = numbering.level(list, depth) else { continue };
            let number = count.map_or(level.start, |count| count.number);
            let shown = numeral(number, own.format_of(level)).unwrap_or_else(|| number.to_string());
            label = label.replace(&format!("%{}", depth + 1), &shown);
        }
        Some(if own.is_tight { label } else { with_gap(&label) })
    }
}
