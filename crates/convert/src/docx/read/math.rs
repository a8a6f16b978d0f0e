//! Reads an equation, which becomes math in LaTeX. A tracked change in one replaces it whole.

use super::latex::Part;
use super::properties::track;
use super::story::{Scope, Story};
use super::xml::{Element, Space, Xml};
use crate::Error;
use crate::flow::{Content, Revision, Run, Style, Tracked};

impl Story<'_, '_> {
    pub fn math(&mut self, xml: &mut Xml, element: &Element, scope: &Scope) -> Result<(), Error> {
        let (first, mut change) = (self.runs.len(), None);
        let equation = self.math_part(xml, element, scope.tracked.clone(), &mut change)?;
        let signs = if element.name().1 == "oMathPara" { "$$" } else { "$" };
        let now = equation.latex(|it| it.deleted.is_none());
        let before = equation.latex(|it| it.inserted.is_none());
        let readings = match now == before {
            true => vec![(now, Tracked::default())],
            false => vec![
                (before, Tracked { deleted: change.clone(), inserted: None }),
                (now, Tracked { inserted: change, deleted: None }),
            ],
        };
        let shown = readings.into_iter().filter(|(latex, _)| !latex.is_empty());
        let shown = shown.map(|(latex, tracked)| Run {
            tracked,
            style: Style { verbatim: true, ..Style::default() },
            ..Run::plain(Content::Text([signs, &latex, signs].concat()))
        });
        let (starts, others): (Vec<_>, Vec<_>) = self
            .runs
            .drain(first..)
            .partition(|run| matches!(run.content, Content::CommentStart(_)));
        self.runs.extend(starts.into_iter().chain(shown).chain(others));
        Ok(())
    }

    /// The marks of comments and notes go among the runs. `change` is set to the first in it.
    fn math_part(
        &mut self,
        xml: &mut Xml,
        element: &Element,
        mut tracked: Tracked,
        change: &mut Option<Revision>,
    ) -> Result<Part, Error> {
        track(&mut tracked, element);
        let (space, name) = element.name();
        let mut part = Part { name: name.to_owned(), value: element.value(), ..Part::default() };
        match (space, name) {
            (_, "t" | "delText") => {
                part.text = xml.text(element)?.replace(char::is_control, " ");
                *change = change.take().or(tracked.inserted.clone()).or(tracked.deleted.clone());
            }
            (Space::Word, "rPr") => {}
            (Space::Word, "commentRangeStart") => self.comment_edge(element, Content::CommentStart),
            (Space::Word, "commentRangeEnd" | "commentReference") => {
                self.comment_edge(element, Content::CommentEnd)
            }
            (Space::Word, "footnoteReference" | "endnoteReference") => {
                let mark = self.cite(element).map(Run::plain);
                self.runs.extend(mark.map(|mark| Run { tracked: tracked.clone(), ..mark }));
            }
            _ => {
                while let Some(child) = xml.child(element)? {
                    part.parts.push(self.math_part(xml, &child, tracked.clone(), change)?);
                }
            }
        }
        Ok(Part { tracked, ..part })
    }
}
