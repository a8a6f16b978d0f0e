//! Sets the runs of a paragraph: emphasis, links, images and the marks of notes.

use base64::prelude::{BASE64_STANDARD, Engine};
use burnish_draft::Picture;
use burnish_draft::markdown::is_safe_link;
use burnish_draft::script::is_han;
use burnish_picture::without_metadata;

use super::blocks::HtmlWriter;
use crate::Loss;
use crate::address::{embedded_without_metadata, is_on_web, shown_address};
use crate::flow::{Content, Run, Shift, Style, words};

type Layer = (&'static str, fn(&Style) -> bool);

/// Outermost first.
const LAYERS: [Layer; 6] = [
    ("strong", |style| style.bold),
    ("em", |style| style.italic),
    ("s", |style| style.strike),
    ("sup", |style| style.shift == Some(Shift::Raised)),
    ("sub", |style| style.shift == Some(Shift::Lowered)),
    ("code", |style| style.code),
];

impl HtmlWriter<'_> {
    pub fn runs(&mut self, runs: &[Run]) {
        // A note's mark is a link itself, and links do not nest.
        fn link(run: &Run) -> Option<&str> {
            run.style.link.as_deref().filter(|_| !matches!(run.content, Content::Footnote(_)))
        }
        for group in runs.chunk_by(|a, b| link(a) == link(b)) {
            match link(&group[0]).and_then(|address| self.destination(address)) {
                Some(address) => {
                    self.out.open_as("a", "a", &[("href", &address)]);
                    self.layers(group, &LAYERS);
                    self.out.close("a");
                }
                None => self.layers(group, &LAYERS),
            }
        }
    }

    fn destination(&mut self, address: &str) -> Option<String> {
        if is_safe_link(address) {
            return Some(address.to_owned());
        }
        let id = self.place.and_then(|place| place.anchors.target(self.draft, address));
        if id.is_none() {
            self.seen.dead_links.push(address.to_owned());
        }
        id.map(|id| format!("#{id}"))
    }

    fn layers(&mut self, runs: &[Run], layers: &[Layer]) {
        let [(tag, applies), inner @ ..] = layers else {
            return runs.iter().for_each(|run| self.content(run));
        };
        for group in runs.chunk_by(|a, b| applies(&a.style) == applies(&b.style)) {
            if !applies(&group[0].style) {
                self.layers(group, inner);
                continue;
            }
            let is_chinese = *tag == "em" && words(group).contains(is_han);
            self.out.open_as(tag, if is_chinese { "han" } else { tag }, &[]);
            self.layers(group, inner);
            self.out.close(tag);
        }
    }

    fn content(&mut self, run: &Run) {
        match &run.content {
            Content::Text(text) => self.out.text(text),
            Content::Break => self.out.open("br"),
            Content::Image { address, description } => {
                self.image(address, description, run.style.link.is_some());
            }
            Content::Footnote(index) => self.note_mark(self.numbering.number(*index)),
            Content::CommentStart(_) | Content::CommentEnd(_) => {}
        }
    }

    /// A page fetches nothing, so there an image on the web is a link to it. The editor that a
    /// fragment is pasted into fetches one if it wants to.
    fn image(&mut self, address: &str, description: &str, in_link: bool) {
        let on_web = is_on_web(address);
        let source = match on_web {
            true => (!self.out.is_page()).then(|| address.to_owned()),
            false if address.starts_with("data:image/") => embedded_without_metadata(address),
            false => (self.pictures)(address).map(|Picture { media_type, bytes, .. }| {
                format!(
                    "data:{media_type};base64,{}",
                    BASE64_STANDARD.encode(without_metadata(&bytes))
                )
            }),
        };
        if let Some(source) = source {
            return self.out.open_as("img", "img", &[("src", &source), ("alt", description)]);
        }
        self.seen.losses.push(Loss::image(self.draft, address));
        let shown = shown_address(address);
        let label = format!("[{}]", if description.is_empty() { &shown } else { description });
        if on_web && !in_link {
            self.out.open_as("a", "a", &[("href", address)]);
            self.out.text(&label);
            self.out.close("a");
        } else {
            self.out.text(&label);
        }
    }

    fn note_mark(&mut self, number: usize) {
        self.out.open("sup");
        if self.out.is_page() {
            let id = if self.seen.notes.insert(number) {
                format!("mark:{number}")
            } else {
                String::new()
            };
            let note = format!("#note:{number}");
            self.out.open_as("a", "a", &[("href", &note), ("id", &id), ("role", "doc-noteref")]);
            self.out.text(&number.to_string());
            self.out.close("a");
        } else {
            self.out.text(&format!("[{number}]"));
        }
        self.out.close("sup");
    }
}
