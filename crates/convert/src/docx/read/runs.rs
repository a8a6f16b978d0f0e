//! Reads a run: its formatting, and the characters and marks in it.

use super::census::TextClass;
use super::fields::{LONGEST_ADDRESS, is_entry, leads_within, overstruck_words};
use super::properties::{RunProperties, track};
use super::settings::{Setting, Settings};
use super::story::{Scope, Story};
use super::styles::Purpose;
use super::xml::{Element, Space, Xml};
use crate::flow::{Content, Run, Style, words};
use crate::symbols::{SymbolFont, UNKNOWN, is_moved_up};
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
    /// It stands off the line, and is no superscript or subscript.
    is_moved: bool,
    /// Its fonts for ASCII, for wider letters and for Chinese, where they are of symbols.
    symbols: [Option<SymbolFont>; 3],
    /// Counted once the run turns out to show some words.
    lost: Vec<Feature>,
    by_hand: Settings,
    class: TextClass,
}

impl Format {
    fn shows(&self, typed: char) -> char {
        let [ascii, wider, chinese] = self.symbols;
        let font = match typed {
            _ if typed.is_ascii() => ascii,
            _ if is_moved_up(typed) => wider.or(ascii).or(chinese),
            _ => wider,
        };
        font.map_or(typed, |font| font.shows(typed))
    }
}

/// What a `w:sym` stands for. Its code is in hexadecimal.
fn symbol(element: &Element) -> Option<char> {
    let code = char::from_u32(u32::from_str_radix(&element.get("char")?, 16).ok()?)?;
    match element.get("font").and_then(|font| SymbolFont::named(&font)) {
        Some(font) => Some(font.shows(code)),
        None => (!('\u{E000}'..='\u{F8FF}').contains(&code)).then_some(code),
    }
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
                (Space::Word, "t" | "delText") => {
                    let typed = xml.text(&element)?;
                    let shown: String = typed.chars().map(|c| format.shows(c)).collect();
                    if shown.contains(UNKNOWN) && !typed.contains(UNKNOWN) {
                        self.lose(Feature::Symbol);
                    }
                    self.text(&shown, &mut format)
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
                    let shown = symbol(&element).unwrap_or(UNKNOWN);
                    if shown == UNKNOWN {
                        self.lose(Feature::Symbol);
                    }
                    self.text(&shown.to_string(), &mut format)
                }
                (Space::Word, "footnoteReference" | "endnoteReference") => {
                    is_custom_mark = element.has_on("customMarkFollows");
                    self.cite(&element).into_iter().for_each(|mark| self.put(mark, &format));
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
                // The mark of a change may be inside the run.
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

    /// The mark of the note that `reference` names.
    pub fn cite(&mut self, reference: &Element) -> Option<Content> {
        let next = self.shared.notes.len();
        Some(Content::Footnote(*self.shared.notes.entry(note_label(reference)?).or_insert(next)))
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
        let with_style = |own: &RunProperties| {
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
                shift: all.script.flatten().or(all.position.flatten()),
                link: link.filter(|link| link.len() <= LONGEST_ADDRESS).map(str::to_owned),
            };
            (style, all)
        };
        let (style, all) = with_style(own);
        let is_link = scope.is_link || link.is_some() || self.fields.is_open();
        let looks = all.looks.iter().filter_map(|&(look, is_on)| is_on.then_some(look));
        let mut lost: Vec<_> = looks
            .filter(|look| !(is_link && matches!(look, Feature::Underline | Feature::Colour)))
            .collect();
        lost.extend((link.is_some() && style.link.is_none()).then_some(Feature::UnsafeLink));
        let before = own.before.as_deref().map(|(by, before)| (by.clone(), with_style(before).0));
        let restyled = before.filter(|(_, before)| *before != style).map(Box::new);
        let is_only_look =
            own.before.is_some() && restyled.is_none() && scope.tracked.inserted.is_none();
        lost.extend(is_only_look.then_some(Feature::TrackedLook));
        let around = &self.shared.styles.get(scope.class.style.as_deref()).run;
        let font = |setting| all.settings.get(setting).or(around.settings.get(setting));
        let symbols = [Setting::Font, Setting::WiderFont, Setting::ChineseFont]
            .map(|setting| font(setting).and_then(SymbolFont::named));
        let is_own_font = style.code || symbols[0].is_some();
        let by_hand =
            if is_own_font { Settings::default() } else { self.by_hand(own, &scope.class) };
        let model =
            Run { style, restyled, tracked: scope.tracked.clone(), ..Run::plain(Content::Break) };
        Format {
            is_hidden: all.hidden.or(around.hidden) == Some(true),
            is_moved: model.style.shift.is_some() && all.script.flatten().is_none(),
            model,
            symbols,
            lost,
            by_hand,
            class: scope.class.clone(),
        }
    }

    fn text(&mut self, text: &str, format: &mut Format) {
        if self.fields.is_hidden() {
            return;
        }
        if !text.trim().is_empty() {
            if format.is_hidden {
                self.has_loss = true;
                return self.shared.tally.add(Feature::HiddenText, || text.to_owned());
            }
            self.count_fonts(text, format.by_hand.clone(), &format.class);
            self.has_line |= !format.is_moved;
            for look in format.lost.drain(..) {
                // A letter alone would not say where it stands.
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
        let mut run = Run { content, ..model.clone() };
        // Only words are raised: a note's mark is so by its nature.
        if run.text().is_none() {
            run.style.shift = None;
            run.restyled.iter_mut().for_each(|before| before.1.shift = None);
        }
        self.runs.push(run);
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
