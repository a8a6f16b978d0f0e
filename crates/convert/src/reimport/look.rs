//! What counts as the same formatting, of words and of blocks, on both sides of a trip to Word.

use burnish_draft::markdown::is_safe_link;
use percent_encoding::percent_decode_str;

use crate::flow::{Cell, Container, Content, Paragraph, Role, Run, Shift, Style};

/// One kind of inline markup.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mark<'a> {
    Link(Address<'a>),
    Shift(Shift),
    Strike,
    Bold,
    Italic,
    Code,
}

#[derive(Debug, Clone, Copy)]
pub struct Address<'a>(pub &'a str);

/// A word processor encodes an address afresh, and may add a slash after the host.
impl PartialEq for Address<'_> {
    fn eq(&self, other: &Self) -> bool {
        fn plain(address: &str) -> impl Iterator<Item = u8> {
            let address = address.trim().trim_end_matches('#');
            let host = address.find("//").map_or(0, |at| at + "//".len());
            let path = address[host..].find(['/', '?', '#']).map_or(address.len(), |at| host + at);
            let (site, path) = address.split_at(path);
            let site = percent_decode_str(site).map(|byte| byte.to_ascii_lowercase());
            site.chain([b'/']).chain(percent_decode_str(path.strip_prefix('/').unwrap_or(path)))
        }
        self.0 == other.0 || plain(self.0).eq(plain(other.0))
    }
}

impl Mark<'_> {
    /// A link that leads to no web or mail address goes to Word as its words alone.
    pub fn is_seen(self) -> bool {
        !matches!(self, Self::Link(address) if !is_safe_link(address.0))
    }

    pub fn style(self) -> Style {
        let plain = Style::default();
        match self {
            Self::Link(address) => Style { link: Some(address.0.to_owned()), ..plain },
            Self::Shift(shift) => Style { shift: Some(shift), ..plain },
            Self::Strike => Style { strike: true, ..plain },
            Self::Bold => Style { bold: true, ..plain },
            Self::Italic => Style { italic: true, ..plain },
            Self::Code => Style { code: true, ..plain },
        }
    }
}

/// The marks of a run, outermost first.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Look<'a>([Option<Mark<'a>>; 6]);

impl<'a> Look<'a> {
    pub fn of(run: &'a Run) -> Self {
        let style = &run.style;
        let link = style.link.as_deref().map(|address| Mark::Link(Address(address)));
        Self([
            link.filter(|link| link.is_seen()),
            style.shift.filter(|_| run.text().is_some()).map(Mark::Shift),
            style.strike.then_some(Mark::Strike),
            style.bold.then_some(Mark::Bold),
            style.italic.then_some(Mark::Italic),
            (style.code && matches!(run.content, Content::Text(_))).then_some(Mark::Code),
        ])
    }

    pub fn shift(self) -> Option<Mark<'a>> {
        self.0[1]
    }

    pub fn with_shift(mut self, shift: Option<Mark<'a>>) -> Self {
        self.0[1] = shift;
        self
    }

    pub fn marks(self) -> impl Iterator<Item = Mark<'a>> {
        self.0.into_iter().flatten()
    }

    pub fn has(self, mark: Mark) -> bool {
        self.marks().any(|own| own == mark)
    }
}

/// What kind of block some paragraphs make, and what it stands in.
#[derive(Clone, Copy)]
pub struct Shape<'a>(pub &'a [Paragraph]);

impl<'a> Shape<'a> {
    /// Of a row, it is `Body`.
    pub fn role(self) -> Role {
        if self.row().is_some() { Role::Body } else { self.0[0].role }
    }

    /// Its first cell, if it is a row.
    pub fn row(self) -> Option<&'a Cell> {
        self.0[0].table_cell()
    }

    pub fn is_paragraph(self) -> bool {
        self.row().is_none() && self.role() == Role::Body
    }

    pub fn is_prose(self) -> bool {
        self.row().is_none() && matches!(self.role(), Role::Body | Role::Heading(_))
    }

    /// Its quotations and items.
    pub fn containers(self) -> &'a [Container] {
        self.0[0].quotes_and_items()
    }

    /// Whether the two stand in the same kinds of container. Word has only an indent to say
    /// whether a quotation is inside an item, around it, or after it in another quotation.
    pub fn is_beside(self, other: Self) -> bool {
        let lists = |shape: Self| {
            shape.containers().iter().filter_map(|container| match container {
                Container::Item(item) => Some(item.number.is_some()),
                _ => None,
            })
        };
        let is_quoted =
            |shape: Self| shape.containers().contains(&Container::Quote) && !shape.opens_item();
        self.containers().len() == other.containers().len()
            && (lists(self).eq(lists(other)) || (is_quoted(self) && is_quoted(other)))
    }

    pub fn opens_item(self) -> bool {
        self.containers().iter().any(|it| matches!(it, Container::Item(item) if item.opens))
    }

    pub fn matches(self, other: Self) -> bool {
        let columns = |shape: Self| shape.0[shape.0.len() - 1].table_cell().map(|cell| cell.column);
        match (self.row(), other.row()) {
            (Some(own), Some(cell)) => {
                (own.row == 0) == (cell.row == 0) && columns(self) == columns(other)
            }
            (None, None) => {
                self.role() == other.role()
                    && self.is_beside(other)
                    && self.opens_item() == other.opens_item()
            }
            _ => false,
        }
    }
}

pub fn is_same_kind(a: &Container, b: &Container) -> bool {
    match (a, b) {
        (Container::Item(a), Container::Item(b)) => a.number.is_some() == b.number.is_some(),
        _ => a == b,
    }
}
