//! Counts the fonts, sizes and layout that were set by hand, and set some words apart from the rest.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use burnish_draft::script::{is_han, is_wide};

use super::properties::RunProperties;
use super::settings::{Setting, Settings};
use super::story::Story;
use crate::feature::Tally;
use crate::loss::excerpt;

/// Text that a reader expects to look alike.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct TextClass {
    /// The id of its paragraph's style.
    pub style: Option<Rc<str>>,
    pub is_in_note: bool,
    pub is_in_cell: bool,
}

/// Many programs set the body's font on every run, and its layout on every paragraph.
#[derive(Default)]
pub(super) struct Census {
    /// How much text each setting could show on.
    all: HashMap<(TextClass, Setting), usize>,
    /// How much of that has each value.
    set: HashMap<(TextClass, Setting, String), usize>,
    /// Each run or paragraph that has any, with its opening.
    passages: Vec<(TextClass, Settings, String)>,
}

impl Census {
    /// `shown` are the settings that could show on the passage, each with how much of it.
    pub fn count(
        &mut self,
        class: &TextClass,
        mut by_hand: Settings,
        shown: &[(Setting, usize)],
        words: impl FnOnce() -> String,
    ) {
        by_hand.retain(|setting, _| shown.iter().any(|it| it.0 == setting && it.1 > 0));
        for &(setting, amount) in shown {
            *self.all.entry((class.clone(), setting)).or_default() += amount;
            if let Some(value) = by_hand.get(setting) {
                *self.set.entry((class.clone(), setting, value.to_owned())).or_default() += amount;
            }
        }
        if !by_hand.0.is_empty() {
            self.passages.push((class.clone(), by_hand, excerpt(&words())));
        }
    }

    /// The id of each paragraph style that has any text.
    pub fn styles(&self) -> BTreeSet<&str> {
        self.all.keys().filter_map(|(class, _)| class.style.as_deref()).collect()
    }

    /// An export sets nothing by hand, so in one that `is_ours` even a habit is the editor's.
    pub fn report(self, is_ours: bool, tally: &mut Tally) {
        for (class, Settings(settings), words) in self.passages {
            let is_habit = |(setting, value): &(Setting, String)| {
                let set = self.set[&(class.clone(), *setting, value.clone())];
                let is_display = matches!(&**value, "center" | "right");
                let is_usual = 3 * set >= 2 * self.all[&(class.clone(), *setting)];
                // Plain text that was pasted from the web is often grey.
                !is_ours && (*setting == Setting::Grey || (is_usual && !is_display))
            };
            let lost = settings.iter().filter(|it| !is_habit(it)).map(|it| it.0.feature());
            BTreeSet::from_iter(lost).into_iter().for_each(|it| tally.add(it, || words.clone()));
        }
    }
}

impl Story<'_, '_> {
    /// What a run sets beyond its styles.
    pub fn by_hand(&self, own: &RunProperties, class: &TextClass) -> Settings {
        let styles = &self.shared.styles;
        let around = &styles.get(class.style.as_deref()).run;
        let named = &styles.of_run(own.style.as_deref()).run.settings;
        // In a table, LibreOffice repeats the paragraph's font over that of the run's style.
        let mut by_hand = own.settings.clone().beyond(&around.settings);
        by_hand.retain(|setting, value| named.get(setting) != Some(value));
        if (around.bold, own.bold) == (Some(true), Some(false)) {
            by_hand.set(Setting::Effect, Some("light".into()));
        }
        by_hand
    }

    /// Any program may pick a font of its own for signs and punctuation.
    pub fn count_fonts(&mut self, text: &str, by_hand: Settings, class: &TextClass) {
        let letters = text.chars().filter(|&c| c.is_alphanumeric() && !is_wide(c)).count();
        let chinese = text.chars().filter(|&c| is_han(c)).count();
        let [size, grey, effect] =
            [Setting::Size, Setting::Grey, Setting::Effect].map(|it| (it, text.len()));
        let shown = [(Setting::Font, letters), (Setting::ChineseFont, chinese), size, grey, effect];
        self.shared.census.count(class, by_hand, &shown, || text.to_owned());
    }
}
