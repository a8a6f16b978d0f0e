//! Reads a run: its formatting, and the characters and marks in it.

use super::census::Kind;
use super::fields::{LONGEST_ADDRESS, is_entry, leads_within, overstruck_words};
use super::properties::{RunProperties, track};
use super::settings::{Setting, Settings};
use super::story::{Scope, Story};
use super::styles::Purpose;
use super::symbols;
use super::xml::{Element, Space, Xml};
use crate::figures::{lowered, raised};
use crate::flow::{Content, Run, Style, words};
use crate::{Error, Feature};

/// How many runs back a link is looked for, past comments and tracked changes.
const NEARBY: usize = 8;

/// That of code in an export.
const CODE_FONT: &str = "Consolas";

/// What the contents of one run share.
pub(super) struct Format {
    /// A run that lacks only its content.
    pub model: Run,
    is_hidden: bool,
    /// Counted once the run turns out to show some words.
    lost: Vec<Feature>,
    by_hand: Settings,
    kind: Kind,
}

/// The label of a note in the flow. Footnotes and endnotes have ids of their own.
pub(super) fn note_label(element: &Element) -> Option<String> {
    let id: i64 = element.get("id")?.parse().ok()?;
    Some(if element.word().starts_with("endnote") { format!("e{id}") } else { id.to_string() })
}

impl Story<'_, '_> {
    pub fn run(&mut self, xml: &mut Xml, parent: &Element, scope: &Scope) -> Result<(), Error> {
        let mut format = self.format(&RunProperties::default(), scope);
        let mut is_custom_mark = false;
        while let Some(element) = xml.child(parent)? {
            match element.name() {
                (Space::Word, "rPr") => {
                    format = self.format(&RunProperties::read(xml, &element)?, scope)
                }
                (Space::Word, "t" | "sym") if is_custom_mark => is_custom_mark = false,
                (Space::Word, "t" | "delText") | (Space::Math, "t") => {
                    self.text(&xml.text(&element)?, &mut format)
                }
                (Space::Word, "tab" | "ptab") => self.text("\t", &mut format),
                (Space::Word, "noBreakHyphen") => self.text("\u{2011}", &mut format),
                (Space::Word, "softHyphen") => self.text("\u{AD}", &mut format),
                (Space::Word, "br")
                    if matches!(element.get("type").as_deref(), Some("page" | "column")) =>
                {
                    self.lose(Feature::PageBreak);
                    let follows_words = self.runs.iter().rev().any(|run| !run.is_comment_edge());
                    self.page_break = follows_words
                        .then(|| Run { content: Content::Break, ..format.model.clone() });
                }
                (Space::Word, "br" | "cr") => self.put(Content::Break, &format),
                (Space::Word, "sym") => {
                    let [font, code] =
                        ["font", "char"].map(|name| element.get(name).unwrap_or_default());
                    match symbols::character(&font, &code) {
                        Some(c) => self.text(&c.to_string(), &mut format),
                        None => self.lose(Feature::Symbol),
                    }
                }
                (Space::Word, "footnoteReference" | "endnoteReference") => {
                    is_custom_mark = element.has_on("customMarkFollows");
                    let Some(label) = note_label(&element) else { continue };
                    let next = self.shared.notes.len();
                    let index = *self.shared.notes.entry(label).or_insert(next);
                    self.put(Content::Footnote(index), &format);
                }
                (Space::Word, "commentReference") => {
                    self.comment_edge(&element, Content::CommentEnd)
                }
                (Space::Word, "instrText" | "delInstrText") => {
                    self.fields.instruct(&xml.text(&element)?)
                }
                (Space::Word, "fldChar") => self.field(&element, &mut format),
                (Space::Word, "drawing" | "pict" | "object") => {
                    self.drawing(xml, &element, &format)?
                }
                (Space::Word, "contentPart") => self.lose(Feature::Shape),
                (Space::Word, "ruby") => self.ruby(xml, &element, scope)?,
                // In an equation the mark of a change is inside the run.
                (Space::Word, "ins" | "del") => {
                    let mut scope = scope.clone();
                    track(&mut scope.tracked, &element);
                    self.run(xml, &element, &scope)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn format(&self, own: &RunProperties, scope: &Scope) -> Format {
        // LibreOffice ends a link that has an anchor after its first run. The rest keep its style.
        let has_link_style =
            self.shared.styles.of_run(own.style.as_deref()).purpose == Some(Purpose::Link);
        let is_told = |run: &&Run| {
            run.style.link.is_some()
                || (!run.is_comment_edge() && run.tracked == Default::default())
        };
        let last = (has_link_style && !scope.is_link)
            .then(|| self.runs.iter().rev().take(NEARBY).find(is_told))
            .flatten();
        let cut_short =
            last.and_then(|run| run.style.link.as_deref()).filter(|it| it.contains('#'));
        let link = scope.link.as_deref().or(self.fields.link()).or(cut_short);
        let settle = |own: &RunProperties| {
            let definition = self.shared.styles.of_run(own.style.as_deref());
            let mut all = own.clone();
            let style_looks = all.looks.len()..;
            all.inherit(&definition.run);
            let purpose = definition.purpose;
            if purpose.is_some() {
                all.looks.drain(style_looks);
            }
            let style = Style {
                bold: all.bold == Some(true),
                italic: all.italic == Some(true),
                strike: all.strike == Some(true),
                // In a link, LibreOffice keeps only the font of a style.
                code: purpose == Some(Purpose::Code)
                    || (link.is_some() && own.settings.get(Setting::Font) == Some(CODE_FONT)),
                verbatim: purpose == Some(Purpose::Verbatim),
                shift: None,
                link: link.filter(|link| link.len() <= LONGEST_ADDRESS).map(str::to_owned),
            };
            (style, all)
        };
        let (style, all) = settle(own);
        let is_link = scope.is_link || link.is_some() || self.fields.is_open();
        let looks = all.looks.iter().filter_map(|&(look, is_on)| is_on.then_some(look));
        let mut lost: Vec<_> = looks
            .filter(|look| !(is_link && matches!(look, Feature::Underline | Feature::Colour)))
            .collect();
        lost.extend((link.is_some() && style.link.is_none()).then_some(Feature::UnsafeLink));
        let before = own.before.as_deref().map(|(by, before)| (by.clone(), settle(before).0));
        let restyled = before.filter(|(_, before)| *before != style).map(Box::new);
        let is_only_look =
            own.before.is_some() && restyled.is_none() && scope.tracked.inserted.is_none();
        lost.extend(is_only_look.then_some(Feature::TrackedLook));
        let by_hand = if style.code { Settings::default() } else { self.by_hand(own, &scope.kind) };
        let model =
            Run { style, restyled, tracked: scope.tracked.clone(), ..Run::plain(Content::Break) };
        Format {
            model,
            is_hidden: all.hidden == Some(true),
            lost,
            by_hand,
            kind: scope.kind.clone(),
        }
    }

    fn text(&mut self, text: &str, format: &mut Format) {
        if self.fields.is_hidden() {
            return;
        }
        let small = format.lost.iter().find_map(|look| match look {
            Feature::Superscript => raised(text),
            Feature::Subscript => lowered(text),
            _ => None,
        });
        let text = small.as_deref().unwrap_or(text);
        if !text.trim().is_empty() {
            if format.is_hidden {
                self.has_loss = true;
                return self.shared.tally.add(Feature::HiddenText, || text.to_owned());
            }
            self.count_fonts(text, format.by_hand.clone(), &format.kind);
            let is_lost = |look: &mut Feature| {
                small.is_none() || !matches!(look, Feature::Superscript | Feature::Subscript)
            };
            for look in format.lost.extract_if(.., is_lost) {
                // A raised letter alone would not say where it stands.
                let is_short = text.chars().nth(3).is_none();
                let lead = || if is_short { tail(&words(&self.runs)) } else { String::new() };
                self.shared.tally.add(look, || lead() + text);
            }
        }
        let shown = text.chars().filter_map(|c| match c {
            '\n' | '\r' | '\u{B}' | '\u{C}' => Some(' '),
            '\t' => Some(c),
            '\u{FFFE}' | '\u{FFFF}' => None,
            c => (!c.is_control()).then_some(c),
        });
        let shown: String = shown.collect();
        if !shown.is_empty() {
            self.put(Content::Text(shown), format);
        }
    }

    /// Word cuts text into runs wherever it likes, so those that are alike are joined.
    pub fn put(&mut self, content: Content, format: &Format) {
        let model = &format.model;
        self.runs.extend(self.page_break.take());
        if let (Content::Text(more), Some(last)) = (&content, self.runs.last_mut())
            && (&last.style, &last.tracked, &last.restyled)
                == (&model.style, &model.tracked, &model.restyled)
            && let Content::Text(text) = &mut last.content
        {
            return text.push_str(more);
        }
        self.runs.push(Run { content, ..model.clone() });
    }

    fn field(&mut self, mark: &Element, format: &mut Format) {
        match mark.get("fldCharType").as_deref() {
            Some("begin") => self.fields.begin(),
            Some("separate") => self.fields.separate(),
            _ => {
                let instruction = self.fields.end().unwrap_or_default();
                if let Some(words) = overstruck_words(&instruction) {
                    self.shared.tally.add(Feature::PhoneticGuide, || words.to_owned());
                    self.text(words, format);
                } else if is_entry(&instruction) {
                    self.shared.tally.add(Feature::HiddenText, || instruction);
                } else if leads_within(&instruction) {
                    self.lose(Feature::UnsafeLink);
                }
            }
        }
        // Google Docs puts a field's marks in the runs of its text.
        if let Some(link) = self.fields.link().filter(|link| link.len() <= LONGEST_ADDRESS) {
            format.model.style.link = Some(link.to_owned());
        }
    }

    fn ruby(&mut self, xml: &mut Xml, parent: &Element, scope: &Scope) -> Result<(), Error> {
        while let Some(element) = xml.child(parent)? {
            if element.word() == "rubyBase" {
                self.contents(xml, &element, scope)?;
            }
        }
        self.shared.tally.add(Feature::PhoneticGuide, || tail(&words(&self.runs)));
        Ok(())
    }
}

/// The last few characters.
fn tail(text: &str) -> String {
    text[text.char_indices().rev().nth(19).map_or(0, |(at, _)| at)..].to_owned()
}
