//! Writes paragraphs with their styles: those of a chapter, or of one footnote.

use super::chinese::has_chinese_marks;
use super::numbering::DEEPEST_LEVEL;
use super::part::Part;
use super::table::table_mark;
use super::{Shared, TEXT_WIDTH};
use crate::flow::{Align, Container, Content, Paragraph, ParagraphKind, Role, Tracked};

/// Of each quotation or list, in twips, as in styles.xml and numbering.xml.
const INDENT: usize = 480;
const HANGING: &str = "360";
const HEADINGS: [&str; 6] =
    ["Heading1", "Heading2", "Heading3", "Heading4", "Heading5", "Heading6"];

pub(super) struct Story<'a, 'p> {
    pub part: &'a mut Part,
    pub shared: &'a mut Shared<'p>,
    pub chapter: usize,
    pub draft: &'a str,
    pub is_chinese: bool,
    /// Of its Chinese, where that is not the document's.
    pub language: Option<&'static str>,
    pub is_footnote: bool,
    /// A footnote's own number, until its first paragraph has shown it.
    pub number: Option<Tracked>,
}

impl Story<'_, '_> {
    pub fn write(&mut self, paragraphs: &[Paragraph]) {
        for block in paragraphs.chunk_by(Paragraph::shares_table) {
            if block[0].table_cell().is_some() {
                self.table(block);
                // Word would join two tables, and sets text hard against the foot of one.
                let end = table_mark(block);
                self.part.xml.fixed("<w:p><w:pPr>").value("w:pStyle", "Spacer");
                self.end_mark(&end);
                self.part.xml.fixed("</w:pPr></w:p>");
            } else {
                self.paragraph(&block[0], TEXT_WIDTH - indent(&block[0].within));
            }
        }
    }

    /// `room` is its width, in twips.
    pub fn paragraph(&mut self, paragraph: &Paragraph, room: usize) {
        self.part.xml.fixed("<w:p><w:pPr>");
        self.shape(paragraph, paragraph.role, &paragraph.within);
        self.end_mark(&paragraph.end);
        if let Some(before) = &paragraph.reshaped {
            self.shared.ids.open(&mut self.part.xml, "w:pPrChange", &before.by);
            self.part.xml.fixed("<w:pPr>");
            self.shape(paragraph, before.role, &before.within);
            self.part.xml.fixed("</w:pPr></w:pPrChange>");
        }
        self.part.xml.fixed("</w:pPr>");
        if let Some(tracked) = self.number.take() {
            self.footnote_number(&tracked);
        }
        self.runs(&paragraph.runs, has_chinese_marks(paragraph, self.is_chinese), room);
        self.part.xml.fixed("</w:p>");
    }

    fn end_mark(&mut self, end: &Tracked) {
        if *end != Tracked::default() {
            self.shared.ids.mark(self.part.xml.fixed("<w:rPr>"), end);
            self.part.xml.fixed("</w:rPr>");
        }
    }

    fn shape(&mut self, paragraph: &Paragraph, role: Role, within: &[Container]) {
        let style = self.style(paragraph, role, within);
        let xml = self.part.xml.value("w:pStyle", style);
        if let Some(Container::Cell(cell)) = within.last() {
            match cell.align {
                Some(Align::Left) => xml.value("w:jc", "left"),
                Some(Align::Centre) => xml.value("w:jc", "center"),
                Some(Align::Right) => xml.value("w:jc", "right"),
                None => xml,
            };
            return;
        }
        let items = within
            .iter()
            .filter_map(|it| if let Container::Item(item) = it { Some(item) } else { None });
        let (items, left) = (Vec::from_iter(items), indent(within).to_string());
        if let Some(item) = items.last().filter(|item| item.opens) {
            let level = (items.len() - 1).min(DEEPEST_LEVEL);
            let id = self.shared.numbering.id(self.chapter, item, level);
            xml.fixed("<w:numPr>").value("w:ilvl", &level.to_string());
            xml.value("w:numId", &id.to_string()).fixed("</w:numPr>");
            if within.len() > level + 1 {
                xml.empty("w:ind", &[("w:left", &left), ("w:hanging", HANGING)]);
            }
        } else if !(within.is_empty()
            || (within.len() == 1 && matches!(style, "Quote" | "ListParagraph")))
        {
            xml.empty("w:ind", &[("w:left", &left)]);
        }
    }

    fn style(&self, paragraph: &Paragraph, role: Role, within: &[Container]) -> &'static str {
        let shown = || paragraph.runs.iter().filter(|run| !run.is_comment_edge());
        let named = match paragraph.kind.filter(|_| role == paragraph.role && within.is_empty()) {
            Some(ParagraphKind::Title) => Some("Title"),
            Some(ParagraphKind::Subtitle) => Some("Subtitle"),
            Some(ParagraphKind::Author) => Some("Author"),
            Some(ParagraphKind::Abstract) => Some("Abstract"),
            Some(ParagraphKind::TableCaption) => Some("TableCaption"),
            Some(ParagraphKind::FigureCaption) => Some("ImageCaption"),
            Some(ParagraphKind::Figure) | None => None,
        };
        match (role, within.last()) {
            _ if let Some(name) = named => name,
            (Role::Heading(level), _) => HEADINGS[usize::from(level.clamp(1, 6)) - 1],
            // Pandoc knows "Source Code", but drops the words of any tracked change in it.
            (Role::Code, _) if shown().any(|run| run.tracked != Tracked::default()) => "CodeBlock",
            (Role::Code, _) => "SourceCode",
            (Role::Rule, _) => "HorizontalRule",
            (_, Some(Container::Cell(cell))) if cell.row == 0 => "TableHeading",
            (_, Some(Container::Cell(_))) => "TableContents",
            _ if within.contains(&Container::Quote) => "Quote",
            (_, Some(Container::Item(item))) if !item.opens => "ListParagraph",
            _ if self.is_footnote => "FootnoteText",
            (_, Some(Container::Item(item))) if item.number.is_some() => "ListNumber",
            (_, Some(_)) => "ListBullet",
            _ if shown().count() > 0
                && shown().all(|run| matches!(run.content, Content::Image { .. })) =>
            {
                "Figure"
            }
            _ => {
                let is_verse = shown().any(|run| run.content == Content::Break);
                let opening = shown().find_map(|run| run.text().filter(|text| !text.is_empty()));
                let has_indent = opening.is_some_and(|text| text.starts_with('\u{3000}'));
                if self.is_chinese && !is_verse && !has_indent {
                    "BodyTextFirstIndent"
                } else {
                    "BodyText"
                }
            }
        }
    }
}

pub(super) fn indent(within: &[Container]) -> usize {
    let depth = within.iter().filter(|it| !matches!(it, Container::Cell(_))).count();
    depth.min(DEEPEST_LEVEL + 1) * INDENT
}
