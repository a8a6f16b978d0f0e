//! Reads a drawing, in either of Word's two forms, for its pictures and its text boxes.

use burnish_draft::Picture;

use super::runs::Format;
use super::story::{Scope, Story};
use super::xml::{Element, Space, Xml};
use crate::address::is_on_web;
use crate::flow::{Content, Paragraph, Role, Run};
use crate::picture_stamp::pixels;
use crate::{Error, Feature};

/// In a drawing's units.
const POINT: u64 = 12_700;
/// An empty shape that is no higher is a rule.
const THICKEST_RULE: u64 = 3 * POINT;
/// The attributes that crop, turn or mirror a picture.
const RETOUCHES: [&str; 7] = ["l", "t", "r", "b", "rot", "flipH", "flipV"];
/// The elements that give a picture a shadow, other colours or the like.
const EFFECTS: [&str; 8] =
    ["outerShdw", "innerShdw", "glow", "reflection", "softEdge", "grayscl", "duotone", "biLevel"];
/// The kinds of picture that a draft shows.
const SHOWN: [&str; 7] = ["png", "jpg", "gif", "webp", "avif", "bmp", "svg"];

impl Story<'_, '_> {
    pub fn drawing(
        &mut self,
        xml: &mut Xml,
        drawing: &Element,
        format: &Format,
    ) -> Result<(), Error> {
        let mut description = String::new();
        let (mut is_carried, mut is_rule, mut is_retouched) = (false, false, false);
        let (mut width, first) = (None, self.runs.len());
        let mut lost = (drawing.word() == "object").then_some(Feature::EmbeddedObject);
        while let Some(element) = xml.descendant(drawing)? {
            let first_of = |names: [&str; 2]| {
                names
                    .into_iter()
                    .filter_map(|name| element.get(name))
                    .find(|text| !text.trim().is_empty())
            };
            match element.name() {
                (Space::Other, "docPr") => {
                    description = first_of(["descr", "title"]).unwrap_or_default()
                }
                (Space::Vml, "shape") => {
                    description = first_of(["alt", "title"]).unwrap_or_default()
                }
                (Space::Other, "blip") | (Space::Vml, "imagedata") => {
                    let id = ["embed", "link", "id"].into_iter().find_map(|name| {
                        xml.relationship(&element, name).filter(|id| !id.is_empty())
                    });
                    // WPS gives every shape an `imagedata` that leads nowhere.
                    if let Some(id) = id {
                        self.picture(&id, &description, format)?;
                        is_carried = true;
                    }
                }
                (Space::Word, "txbxContent") => {
                    let scope = Scope { tracked: format.model.tracked.clone(), ..Scope::default() };
                    let mut story = Story::new(self.shared, self.relations);
                    story.cell = self.cell.clone();
                    self.boxed.extend(story.read(xml, &element, &scope)?);
                    is_carried = true;
                }
                (Space::Vml, "textpath") if let Some(words) = element.get("string") => {
                    self.put(Content::Text(words.replace(char::is_control, " ")), format);
                    is_carried = true;
                }
                (Space::Vml, "rect") => is_rule = element.has_on("hr"),
                (Space::Other, "extent") => {
                    width = element.get("cx").and_then(|width| width.parse().ok());
                    let height = element.get("cy").and_then(|height| height.parse::<u64>().ok());
                    is_rule = height.is_some_and(|height| height <= THICKEST_RULE);
                }
                (Space::Other, "srcRect" | "xfrm") => {
                    let is_set =
                        |name| element.get(name).is_some_and(|it| it != "0" && it != "false");
                    is_retouched |= RETOUCHES.into_iter().any(is_set);
                }
                // An export sets each picture in its line.
                (Space::Other, "anchor") => is_retouched |= self.shared.stamp.is_some(),
                (Space::Other, effect) if EFFECTS.contains(&effect) => is_retouched = true,
                (Space::Other, "chart" | "relIds") => lost = Some(Feature::Chart),
                _ => {}
            }
        }
        let picture = self.runs[first..].iter().find_map(Run::image);
        if picture.is_some_and(|part| is_retouched || self.is_resized(part, width)) {
            let near = Some(description).filter(|it| !it.is_empty());
            self.shared.tally.add(Feature::PictureLook, || near.unwrap_or("▣".into()));
        }
        match lost {
            Some(feature) => self.lose(feature),
            None if is_carried => {}
            None if is_rule && self.cell.is_none() => {
                let end = format.model.tracked.clone();
                self.boxed.push(Paragraph { role: Role::Rule, end, ..Paragraph::default() });
            }
            None => self.lose(Feature::Shape),
        }
        Ok(())
    }

    /// Whether the export showed such a picture, but never at this width.
    fn is_resized(&self, part: &str, width: Option<u64>) -> bool {
        let size = self.shared.pictures.get(part).and_then(|picture| pixels(&picture.bytes));
        size.zip(width).is_some_and(|(size, width)| {
            let had =
                |from, to| self.shared.widths.range((size, from)..=(size, to)).next().is_some();
            had(0, u64::MAX) && !had(width.saturating_sub(POINT), width.saturating_add(POINT))
        })
    }

    fn picture(&mut self, id: &str, description: &str, format: &Format) -> Result<(), Error> {
        let relation = self.relations.0.get(id);
        let is_kept = match relation {
            Some(relation) if relation.is_external => {
                is_on_web(&relation.target) && !relation.target.contains(char::is_control)
            }
            Some(relation) => self.unpack(&relation.target)?,
            None => false,
        };
        match relation.filter(|_| is_kept) {
            Some(relation) => {
                let description = description.replace(char::is_control, " ");
                self.put(Content::Image { address: relation.target.clone(), description }, format);
            }
            None => self.lose(Feature::MissingPicture),
        }
        Ok(())
    }

    /// Whether the part is there, and is a picture.
    fn unpack(&mut self, part: &str) -> Result<bool, Error> {
        if self.shared.pictures.contains_key(part) {
            return Ok(true);
        }
        let Some(bytes) = self.shared.package.bytes(part)? else { return Ok(false) };
        let known =
            infer::get(&bytes).filter(|kind| kind.matcher_type() == infer::MatcherType::Image);
        let (media_type, extension) = match (known, part.rsplit('.').next()) {
            (Some(kind), _) => (kind.mime_type(), kind.extension()),
            (None, Some("svg")) => ("image/svg+xml", "svg"),
            (None, Some("emf")) => ("image/emf", "emf"),
            (None, Some("wmf")) => ("image/wmf", "wmf"),
            (None, _) => return Ok(false),
        };
        if !SHOWN.contains(&extension) {
            self.lose(Feature::UnshownPicture);
        }
        self.shared.pictures.insert(part.to_owned(), Picture { media_type, extension, bytes });
        Ok(true)
    }
}
