//! Reads a paragraph, and decides what it is once its runs are known.

use super::labels::Labelled;
use super::properties::ParagraphProperties;
use super::story::{Scope, Story};
use super::styles::Purpose;
use super::xml::{Element, Xml};
use crate::flow::{
    Cell, Container, Content, Paragraph, ParagraphKind, Reshaped, Revision, Role, Run, Style,
    Tracked,
};
use crate::{Error, Feature};

/// In bytes. A style's id is looked up for every run, and Word keeps it under 256 characters.
const LONGEST_ID: usize = 1024;

impl Story<'_, '_> {
    pub fn paragraph(
        &mut self,
        xml: &mut Xml,
        parent: &Element,
        scope: &Scope,
    ) -> Result<(), Error> {
        let mut properties = ParagraphProperties::default();
        let mut scope = scope.clone();
        (scope.class.style, scope.class.is_in_cell) = (None, self.cell.is_some());
        while let Some(element) = xml.child(parent)? {
            match element.word() {
                "pPr" => {
                    properties = ParagraphProperties::read(xml, &element)?;
                    let style = properties.style.as_deref();
                    scope.class.style = style.filter(|id| id.len() <= LONGEST_ID).map(Into::into);
                }
                _ => self.element(xml, &element, &scope)?,
            }
        }
        self.page_break = None;
        // Words that are all moved alike stand on a line of their own.
        if !std::mem::take(&mut self.has_line) {
            self.runs.iter_mut().for_each(|run| run.style.shift = None);
        }
        self.count_layout(&properties, &scope.class);
        if let Some(section) = properties.section.take() {
            let purpose = self.shared.styles.get(properties.style.as_deref()).purpose;
            self.end_section(section, purpose == Some(Purpose::Spacer));
        }
        self.close(properties);
        self.has_loss = false;
        self.paragraphs.append(&mut self.boxed);
        Ok(())
    }

    fn close(&mut self, properties: ParagraphProperties) {
        let is_blank = self.runs.iter().all(Run::is_blank);
        self.put_label(&properties);
        let style = self.shared.styles.get(properties.style.as_deref());
        let (purpose, role) = (style.purpose, style.role(&properties));
        let is_numbered = properties.list.or(style.paragraph.list).is_some_and(|list| list > 0);
        let is_ruled = properties.is_underscored || purpose == Some(Purpose::Rule);
        let is_rule = is_blank && is_ruled && self.cell.is_none();
        let follows_code = self.previous().is_some_and(|previous| previous.role == Role::Code);
        if is_blank && !is_rule && !(role == Role::Code && follows_code) {
            if is_numbered && self.shared.stamp.is_some() {
                self.shared.shapes.count(&properties, &self.shared.styles);
            } else if is_numbered
                && properties.end == Tracked::default()
                && self.previous().is_none_or(|previous| previous.end == Tracked::default())
            {
                self.shared.shapes.skip(&properties, &self.shared.styles);
            }
            if let Some(cell) = &mut self.cell {
                cell.align = properties.align;
            }
            return self.leave_out(&properties.end);
        }
        if self.cell.is_some() {
            return self.close_in_cell(properties, role, is_numbered);
        }
        let [mut now, mut before] = self.shared.shapes.next(&properties, &self.shared.styles);
        let is_object =
            |run: &Run| matches!(run.content, Content::Image { .. } | Content::Footnote(_));
        for shape in [&mut now, &mut before] {
            if is_rule {
                shape.role = Role::Rule;
            } else if shape.role == Role::Code && self.runs.iter().any(is_object) {
                self.runs.iter_mut().for_each(|run| run.style.code = true);
                shape.role = Role::Body;
            }
        }
        let mut paragraph = Paragraph {
            role: now.role,
            kind: (purpose == Some(Purpose::FigureCaption)).then_some(ParagraphKind::FigureCaption),
            within: now.within,
            end: properties.end,
            ..Paragraph::default()
        };
        match properties.before {
            Some(change)
                if (before.role, &before.within) != (paragraph.role, &paragraph.within) =>
            {
                paragraph.reshaped = Some(Box::new(Reshaped {
                    by: change.0,
                    role: before.role,
                    within: before.within,
                }));
            }
            // Word restyles the paragraphs that it splits and joins, and so does an export.
            Some(change) if paragraph.end == Tracked::default() && !self.is_exported(&change.0) => {
                self.lose(Feature::TrackedLook)
            }
            _ => {}
        }
        paragraph.runs = std::mem::take(&mut self.runs);
        self.keep(paragraph);
    }

    fn is_exported(&self, by: &Revision) -> bool {
        self.shared.stamp.as_ref().is_some_and(|stamp| stamp.wrote(&by.author, &by.date))
    }

    /// An empty paragraph is only spacing. The one before it ends wherever either mark stands.
    fn leave_out(&mut self, mark: &Tracked) {
        self.runs.retain(Run::is_comment_edge);
        if let Some(Paragraph { end, .. }) = self.previous() {
            keep_shared(end, mark);
        }
    }

    /// A cell of Markdown holds no headings, lists or blocks of code.
    fn close_in_cell(&mut self, properties: ParagraphProperties, role: Role, is_numbered: bool) {
        if is_numbered {
            self.shared.shapes.next(&properties, &self.shared.styles);
        }
        let purpose = self.shared.styles.get(properties.style.as_deref()).purpose;
        if matches!(role, Role::Heading(_)) || purpose == Some(Purpose::Quote) {
            self.lose(Feature::ParagraphStyle);
        }
        let cell = self.cell.clone();
        let within =
            |align| Vec::from_iter(cell.clone().map(|it| Container::Cell(Cell { align, ..it })));
        let reshaped = match properties.before.map(|change| *change) {
            Some((by, before)) if before.align != properties.align => {
                Some(Box::new(Reshaped { by, role: Role::Body, within: within(before.align) }))
            }
            Some((by, _)) if !self.is_exported(&by) => {
                self.lose(Feature::TrackedLook);
                None
            }
            _ => None,
        };
        let mut runs = std::mem::take(&mut self.runs);
        runs.iter_mut().for_each(|run| run.style.code |= role == Role::Code);
        self.paragraphs.push(Paragraph {
            within: within(properties.align),
            runs,
            reshaped,
            end: properties.end,
            ..Paragraph::default()
        });
    }

    fn put_label(&mut self, own: &ParagraphProperties) {
        let (styles, is_in_cell) = (&self.shared.styles, self.cell.is_some());
        let label =
            self.shared.shapes.label(&Labelled { own, runs: &self.runs, styles, is_in_cell });
        let level = self.shared.shapes.level(own, styles);
        let is_unknown = !label.is_empty() && level.is_some_and(|it| it.has_unknown_numerals());
        let is_odd = self.shared.stamp.is_some() && level.is_some_and(|it| it.has_odd_bullet());
        if is_unknown || is_odd {
            self.lose(if is_odd { Feature::BulletShape } else { Feature::ListLetters });
        }
        self.runs.splice(..0, label);
    }

    fn keep(&mut self, mut paragraph: Paragraph) {
        let is_ours = self.shared.stamp.is_some();
        let is_bold = paragraph.runs.iter().all(|run| run.is_blank() || run.style.bold);
        match paragraph.role {
            // Many people make a heading bold by hand, to no effect.
            Role::Heading(_) if !is_ours && paragraph.reshaped.is_none() && is_bold => {
                paragraph.runs.iter_mut().for_each(|run| run.style.bold = false);
            }
            Role::Code if paragraph.reshaped.is_none() => {
                for run in &mut paragraph.runs {
                    let Style { bold, italic, strike, link, .. } = std::mem::take(&mut run.style);
                    run.restyled = None;
                    // Elsewhere it is how the code's keywords are set.
                    if is_ours && (bold || italic || strike || link.is_some()) {
                        self.shared.tally.add(Feature::StyledCode, || run.characters().to_owned());
                    }
                }
                // Elsewhere each line of code may be a paragraph.
                if let Some(previous) = self.previous()
                    && !is_ours
                    && (previous.role, &previous.within, &previous.reshaped)
                        == (Role::Code, &paragraph.within, &None)
                {
                    let tracked = std::mem::replace(&mut previous.end, paragraph.end);
                    previous.runs.push(Run { tracked, ..Run::plain(Content::Break) });
                    return previous.runs.append(&mut paragraph.runs);
                }
            }
            _ => {}
        }
        self.paragraphs.push(paragraph);
    }
}

/// Keeps the kinds of change that `other` has too.
fn keep_shared(tracked: &mut Tracked, other: &Tracked) {
    tracked.inserted.take_if(|_| other.inserted.is_none());
    tracked.deleted.take_if(|_| other.deleted.is_none());
}
