//! An equation keeps its characters, with plain signs for its powers, fractions and roots.

use super::story::{Scope, Story};
use super::xml::{Element, Space, Xml};
use crate::flow::{Content, Run, words};
use crate::{Error, Feature};

impl Story<'_, '_> {
    pub fn math(&mut self, xml: &mut Xml, element: &Element, scope: &Scope) -> Result<(), Error> {
        let name = element.name().1;
        let (open, close) = match name {
            "sup" => ("^", ""),
            "sub" | "lim" => ("_", ""),
            "den" => ("/", ""),
            "rad" => ("√", ""),
            "nary" => ("∫", ""),
            "d" => ("(", ")"),
            "fName" | "mr" => ("", " "),
            _ => ("", ""),
        };
        let (mut open, mut close) = (open.to_owned(), close.to_owned());
        let outer = std::mem::take(&mut self.runs);
        while let Some(child) = xml.child(element)? {
            if !matches!(child.name(), (Space::Math, name) if name.ends_with("Pr")) {
                self.element(xml, &child, scope)?;
                continue;
            }
            while let Some(property) = xml.child(&child)? {
                match (name, property.name().1) {
                    ("d", "begChr") | ("nary", "chr") => {
                        open = property.value().unwrap_or_default()
                    }
                    ("d", "endChr") => close = property.value().unwrap_or_default(),
                    _ => {}
                }
            }
        }
        let inner = std::mem::replace(&mut self.runs, outer);
        let text = words(&inner);
        if matches!(name, "sup" | "sub" | "lim" | "num" | "den" | "rad")
            && text.chars().nth(1).is_some()
        {
            open.push('(');
            close.push(')');
        }
        // The signs come and go with the characters, if those all come or go together.
        let first = inner.first().map(|first| &first.tracked);
        let shared = first.filter(|first| inner.iter().all(|run| run.tracked == **first));
        let [open, close] = [open, close].map(|signs| {
            let tracked = shared.unwrap_or(&scope.tracked).clone();
            let is_shown = !signs.is_empty() && !text.is_empty();
            is_shown.then(|| Run {
                tracked,
                ..Run::plain(Content::Text(signs.replace(char::is_control, "")))
            })
        });
        self.runs.extend(open.into_iter().chain(inner).chain(close));
        if name == "oMath" {
            self.shared.tally.add(Feature::Equation, || text);
        }
        Ok(())
    }
}
