//! A text as a reader meets it: paragraphs of styled runs. Markdown and Word are both read into
//! this shape, and written from it, so that the two can be compared.

mod captions;
mod contents;
mod resolve;
mod script;

use std::ops::Range;

pub(crate) use self::contents::words;
pub(crate) use self::script::Script;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Flow {
    /// In reading order. A table is its cells' paragraphs, row by row, at least one for a cell.
    pub paragraphs: Vec<Paragraph>,
    pub footnotes: Vec<Footnote>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Footnote {
    /// Its name in Markdown, or its id in Word. One that stands in the text, `^[so]`, has none.
    pub label: String,
    pub paragraphs: Vec<Paragraph>,
    /// Its whole definition in the draft, or its words if it stands in the text.
    pub source: Range<usize>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Paragraph {
    pub role: Role,
    pub kind: Option<ParagraphKind>,
    /// Outermost first.
    pub within: Vec<Container>,
    pub runs: Vec<Run>,
    /// Word tracks the mark that ends a paragraph. Without it, this one runs on into the next.
    pub end: Tracked,
    /// What it was before a tracked change of its style.
    pub reshaped: Option<Box<Reshaped>>,
    /// Where it stands in the draft, its own marks included. Empty if it was read from Word.
    pub source: Range<usize>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reshaped {
    pub by: Revision,
    pub role: Role,
    pub within: Vec<Container>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Role {
    #[default]
    Body,
    /// From 1 to 6.
    Heading(u8),
    /// A whole block of code, with a `Break` between its lines.
    Code,
    Rule,
}

/// What a paragraph is set as, beyond its role. A title block is in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ParagraphKind {
    Title,
    Subtitle,
    Author,
    Abstract,
    TableCaption,
    /// One image, whose description is its caption.
    Figure,
    /// Only Word has that caption as a paragraph of its own.
    FigureCaption,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Container {
    Quote,
    Item(Item),
    Cell(Cell),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Item {
    /// The same for every item of one list.
    pub list: u32,
    /// None for a bullet.
    pub number: Option<u64>,
    /// Whether this is the item's first paragraph, which carries its bullet or number.
    pub opens: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Cell {
    /// The same for every cell of one table.
    pub table: u32,
    /// Row 0 is the head.
    pub row: usize,
    pub column: usize,
    pub align: Option<Align>,
    /// Of the whole row.
    pub tracked: Tracked,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    /// A word processor does not tell a column that is set left from one that is left alone.
    pub(crate) fn shown(align: Option<Self>) -> Self {
        align.unwrap_or(Self::Left)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Run {
    pub content: Content,
    pub style: Style,
    pub tracked: Tracked,
    /// Its style before a tracked change of formatting.
    pub restyled: Option<Box<(Revision, Style)>>,
    /// Where it stands in the draft. Text that reads as its source does maps byte for byte; any
    /// other (an escape, an entity, a wrapped line's end) is a run of its own and is taken whole.
    pub source: Range<usize>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Content {
    /// Holds no line break. It is empty for the end of a wrapped line of Chinese.
    Text(String),
    Break,
    /// `address` is as the draft has it, or the name of a picture in a Word file.
    Image {
        address: String,
        description: String,
    },
    /// An index into `Flow::footnotes`.
    Footnote(usize),
    /// The ends of a comment's passage, by its index among the document's comments.
    CommentStart(usize),
    CommentEnd(usize),
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Style {
    pub bold: bool,
    pub italic: bool,
    pub strike: bool,
    pub code: bool,
    /// Math or a citation key, which is shown as its source and is never escaped.
    pub verbatim: bool,
    pub shift: Option<Shift>,
    pub link: Option<String>,
}

/// Superscript or subscript.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shift {
    Raised,
    Lowered,
}

/// Both are set where one person deleted what another had inserted.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tracked {
    pub inserted: Option<Revision>,
    pub deleted: Option<Revision>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Revision {
    pub author: String,
    /// As Word stores it, or empty.
    pub date: String,
}
