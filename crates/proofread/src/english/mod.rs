//! What the English checks stand on: which parts of a draft are English prose, its words, and how it
//! spells. It reports no errors itself.

pub mod lexicon;
mod speller;
pub mod variety;
mod word;

use std::ops::Range;

use burnish_draft::script::{is_han, is_wide};

pub use self::speller::Speller;
pub use self::word::Word;
use self::word::words;
use crate::paragraph::Paragraph;
use crate::{Dictionary, Variety};

/// Fewer Latin words in a row, among Chinese ones, are a term or a title.
const SHORTEST_QUOTATION: usize = 6;

pub struct EnglishHabits {
    pub speller: Speller,
    pub variety: Option<Variety>,
    /// How many more of the draft's apostrophes are curly than straight.
    curly_lead: isize,
}

/// A stretch of a paragraph that is English prose.
pub struct EnglishRun {
    pub range: Range<usize>,
    pub words: Vec<Word>,
}

impl EnglishHabits {
    pub fn new(dictionary: &Dictionary) -> Self {
        let speller = Speller::new(&dictionary.words);
        Self { speller, variety: dictionary.variety, curly_lead: 0 }
    }

    pub fn learn(&mut self, paragraph: &Paragraph) {
        for word in words(paragraph, 0..paragraph.chars.len()) {
            self.speller.count(word);
        }
        for pair in paragraph.chars.windows(2).filter(|pair| pair[0].is_ascii_alphabetic()) {
            self.curly_lead += isize::from(pair[1] == '’') - isize::from(pair[1] == '\'');
        }
    }

    /// To be called once the whole draft has been learnt.
    pub fn choose_variety(&mut self) {
        self.variety = self.variety.or_else(|| variety::usual(&self.speller.counts));
    }

    pub fn runs(&self, paragraph: &Paragraph) -> Vec<EnglishRun> {
        let has_chinese = paragraph.chars.iter().any(|&c| is_han(c));
        let (shortest, mut start) = (if has_chinese { SHORTEST_QUOTATION } else { 1 }, 0);
        let runs = paragraph.chars.split(|&c| is_wide(c)).map(|run| {
            let range = start..start + run.len();
            start = range.end + 1;
            EnglishRun { words: words(paragraph, range.clone()), range }
        });
        runs.filter(|it| it.words.len() >= shortest && self.speller.is_english(&it.words)).collect()
    }

    /// Gives new words the apostrophe that the draft uses.
    pub fn fit(&self, wording: &mut String) {
        if self.curly_lead > 0 {
            *wording = wording.replace('\'', "’");
        }
    }
}
