//! What a lone line break means: a wrap, a new line or a new paragraph.
//!
//! The page shows every one, so a line break stays unless the writer evidently made it for the
//! file's sake: by wrapping at a width, or by giving each sentence or clause of a paragraph a line.

use std::cell::OnceCell;
use std::ops::Range;

use super::layout::{
    Width, body, first_word_columns, indent, is_stray_wrap, lines, opens_block, stands_alone,
};
use super::paragraph::{Line, prose_blocks};
use super::token::Tokens;
use super::{Syntax, sentence};
use crate::ranges::holding;
use crate::reading;
use crate::script::{columns, is_han};

/// In columns. Verse is mostly shorter than this, and a line of prose mostly longer.
const PROSE_LINE: usize = 44;
/// In columns. Hardly anyone wraps prose at less than this, and hardly a poem reaches it.
const NARROW: usize = 60;
/// Enough lines of a draft to show its habit.
const SAMPLE: usize = 200;
/// LaTeX's commands that lay the text out, beyond those that `opens_block` knows.
const LAYOUT_COMMANDS: &str = "appendix bibliography caption centering clearpage include input label maketitle newpage part \
     printbibliography tableofcontents vspace";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineEnd {
    /// It reads as a space, or as nothing in Chinese.
    Wrap,
    Break,
    Paragraph,
}

/// What ends each line of a block but the last.
#[derive(Debug)]
pub struct LineEnds {
    pub ends: Vec<LineEnd>,
    /// Whether the writer may as well have meant it the other way.
    pub is_guess: bool,
}

/// The rule, with what it needs to know of one draft's habits.
pub struct LineRule<'a> {
    text: &'a str,
    syntax: Syntax,
    width: Option<Width>,
    pub(super) blocks: Vec<Vec<Line<'a>>>,
    /// How many of the blocks have a sentence.
    pub(super) with_sentences: usize,
    /// LaTeX's preamble, math and code.
    literal: Vec<Range<usize>>,
    habit: OnceCell<Habit>,
}

struct Habit {
    /// Hardly a line has two sentences, and blank lines part the paragraphs.
    by_sentence: bool,
    /// More than one paragraph shows it, in lines too long for verse.
    is_clear: bool,
    /// Its lines are all narrow, and within a sentence mostly end on a mark or with room to spare.
    is_verse: bool,
}

impl<'a> LineRule<'a> {
    pub fn of(text: &'a str, syntax: Syntax) -> Self {
        let literal = reading::blocks(text, syntax);
        let blocks = prose_blocks(text, syntax, &literal);
        let has_sentence = |block: &&Vec<Line>| block.iter().any(|(_, line)| is_finished(line));
        Self {
            text,
            syntax,
            width: Width::of(&text[..text.floor_char_boundary(64 * 1024)]),
            with_sentences: blocks.iter().filter(has_sentence).count(),
            blocks,
            literal,
            habit: OnceCell::new(),
        }
    }

    /// `block` is some lines of the draft with no blank one among them.
    pub fn ends(&self, block: Range<usize>) -> LineEnds {
        let placed = |(at, line)| (block.start + at, line);
        self.of_lines(&lines(&self.text[block.clone()]).map(placed).collect::<Vec<_>>())
    }

    pub(super) fn of_lines(&self, lines: &[Line]) -> LineEnds {
        let gaps = || lines.windows(2).map(|pair| (pair[0], pair[1]));
        if self.syntax == Syntax::Tex || lines.len() < 2 {
            let ends = gaps().map(|(line, next)| self.in_tex(line, next)).collect();
            return LineEnds { ends, is_guess: false };
        }
        let markdown = self.syntax == Syntax::Markdown;
        if markdown && is_set_in_lines(lines) {
            return LineEnds { ends: vec![LineEnd::Break; lines.len() - 1], is_guess: false };
        }
        let is_column = markdown && is_narrow_column(lines);
        let wraps: Vec<_> =
            gaps().map(|(line, next)| is_column || self.is_full(line, next)).collect();
        let whole = unwrapped(lines, &wraps);
        let is_wrapped = whole.len() < lines.len();
        let length = mean_columns(&lines[..lines.len() - 1]);
        let breaks_off =
            gaps().any(|(line, next)| line.1.ends_with(char::is_alphanumeric) && runs_on(next.1));
        // In a wrapped draft, an edit can leave a line short.
        let is_full = self.width.is_some_and(|width| lines.len() == 2 || 2 * length >= width.0);
        let is_cut = breaks_off && is_full;
        // A line of prose stops in mid-sentence, which no writer means a reader to see.
        let by_clause = markdown
            && (is_wrapped || is_cut || length >= PROSE_LINE)
            && gaps().any(|(line, next)| !is_finished(line.1) && runs_on(next.1));
        let is_parted = is_speech(&whole) || whole[1..].iter().any(|it| opens_anew(it.0));
        // Where blank lines part the paragraphs, a sentence may have a line without being one.
        let has_gaps = markdown && self.with_sentences > 1 && !is_parted;
        let by_sentence = has_gaps
            && whole.iter().all(|it| is_finished(it.1))
            && !is_metrical(lines)
            && self.habit().by_sentence;
        let joins =
            by_sentence || (has_gaps && is_wrapped) || (!is_wrapped && by_clause && !is_parted);
        let parts = self.are_paragraphs(&whole, is_parted) && !(markdown && is_metrical(lines));
        let end = |((line, next), is_full): ((Line, Line), bool)| {
            let goes_on = by_clause && !is_finished(line.1) && !opens_anew(next.1);
            match is_full || joins || (goes_on && (runs_on(next.1) || is_wrapped)) {
                true => LineEnd::Wrap,
                false if parts => LineEnd::Paragraph,
                false => LineEnd::Break,
            }
        };
        let ends: Vec<_> = gaps().zip(wraps).map(end).collect();
        // Chinese verse is too short to be taken for wrapped.
        let is_open = |line: &str| !is_finished(line) && !line.ends_with(is_han);
        let joins_a_clause =
            || gaps().zip(&ends).any(|((line, _), &end)| end == LineEnd::Wrap && is_open(line.1));
        if markdown && length < NARROW && !is_parted && joins_a_clause() && self.habit().is_verse {
            return LineEnds { ends: vec![LineEnd::Break; ends.len()], is_guess: true };
        }
        let are_sentences = || whole.iter().all(|it| is_finished(it.1) && !has_sentences(it.1));
        let is_guess = markdown
            && !(is_wrapped || is_parted || is_metrical(lines))
            && if joins {
                !self.habit().is_clear
                    && (length < PROSE_LINE || gaps().any(|it| is_finished(it.0.1)))
            } else {
                are_sentences() || (breaks_off && 2 * length > PROSE_LINE)
            };
        LineEnds { ends, is_guess }
    }

    /// Only a blank line ends a paragraph, but commands and formulas keep their lines.
    fn in_tex(&self, (start, line): Line, (next_start, next): Line) -> LineEnd {
        let stays = line.trim_end().ends_with("\\\\")
            || is_layout(line)
            || is_layout(next)
            || opens_block(body(next))
            || [start, next_start].into_iter().any(|at| holding(&self.literal, at).is_some());
        if stays { LineEnd::Break } else { LineEnd::Wrap }
    }

    /// Whether a line ends only because it reached the draft's width.
    fn is_full(&self, (start, line): Line, (next_start, next): Line) -> bool {
        let gap = start + line.len()..next_start;
        (self.width.is_some_and(|width| width.wraps(line, next)) || is_stray_wrap(self.text, gap))
            && !(self.syntax == Syntax::Markdown && opens_anew(next))
    }

    /// Whether lines are a paragraph each, and no verse.
    fn are_paragraphs(&self, whole: &[(&str, &str)], is_parted: bool) -> bool {
        let lasts = || whole.iter().map(|it| it.1);
        let finished = lasts().filter(|line| is_finished(line)).count();
        let unfinished = lasts().filter(|line| line.ends_with([',', ';', '，', '；'])).count();
        let indented = whole[1..].iter().any(|it| !indent(it.0).is_empty());
        // In Markdown a title has a mark, so one open line of two is verse.
        2 * finished >= whole.len() + usize::from(self.syntax == Syntax::Markdown)
            && finished > 2 * unfinished
            && (self.with_sentences <= 1 || is_parted || indented || lasts().any(has_sentences))
    }

    fn habit(&self) -> &Habit {
        self.habit.get_or_init(|| {
            let sample: Vec<_> = self.blocks.iter().flatten().take(SAMPLE).collect();
            let others =
                sample.iter().filter(|(_, line)| has_sentences(line) || is_spoken(line, line));
            let by_sentence = 5 * others.count() <= sample.len();
            let mut examples =
                self.blocks.iter().filter(|it| it.len() > 1 && mean_columns(it) >= PROSE_LINE);
            let widest = sample.iter().map(|(_, line)| columns(line)).max().unwrap_or(0);
            let pairs = self.blocks.iter().flat_map(|it| it.windows(2)).take(SAMPLE);
            let gaps: Vec<_> = pairs.filter(|it| !is_finished(it[0].1)).collect();
            let chosen = gaps.iter().filter(|it| ends_by_choice(it[0].1, it[1].1, widest)).count();
            Habit {
                by_sentence,
                is_clear: by_sentence && examples.nth(1).is_some(),
                is_verse: widest < NARROW && 2 * chosen >= gaps.len().max(1),
            }
        })
    }
}

/// A line of LaTeX that is no part of a sentence.
pub(super) fn is_layout(line: &str) -> bool {
    let is_named = |name: &str| LAYOUT_COMMANDS.split(' ').any(|it| name.starts_with(it));
    stands_alone(body(line)) || body(line).strip_prefix('\\').is_some_and(is_named)
}

/// The lines as they would be if no width had been set, each as its first and its last part.
fn unwrapped<'a>(lines: &[Line<'a>], wraps: &[bool]) -> Vec<(&'a str, &'a str)> {
    let mut whole: Vec<(&str, &str)> = Vec::new();
    for (&(_, line), &goes_on) in lines.iter().zip([&false].into_iter().chain(wraps)) {
        match whole.last_mut() {
            Some((_, last)) if goes_on => *last = line,
            _ => whole.push((line, line)),
        }
    }
    whole
}

fn mean_columns(lines: &[Line]) -> usize {
    lines.iter().map(|(_, line)| columns(line)).sum::<usize>() / lines.len().max(1)
}

/// Whether a line ends where one that was wrapped at `width` seldom does.
fn ends_by_choice(line: &str, next: &str, width: usize) -> bool {
    let had_room = columns(line) + first_word_columns(next) + 2 < width;
    had_room || !line.trim_end().ends_with(char::is_alphanumeric)
}

/// The marks of notes and citations may follow a sentence's stop.
fn is_finished(line: &str) -> bool {
    let mut line = line.trim_end();
    while let Some((before, _)) = line.strip_suffix(']').and_then(|it| it.rsplit_once('[')) {
        line = before.trim_end_matches([' ', '^']);
    }
    sentence::ends(line) || line.ends_with([':', '：'])
}

fn has_sentences(line: &str) -> bool {
    let tokens = Tokens::of(body(line));
    (1..tokens.len()).any(|index| sentence::starts_at(&tokens, index) && tokens.get(index) != "[")
}

/// A line without the marks that open its emphasis.
fn words(line: &str) -> &str {
    body(line).trim_start_matches(['*', '_'])
}

/// Whether a line starts as the rest of a sentence may.
fn runs_on(line: &str) -> bool {
    !words(line).starts_with(char::is_uppercase) && !opens_anew(line)
}

/// Whether a line has an indent, a bullet or a number that Markdown does not know.
fn opens_anew(line: &str) -> bool {
    let is_figure = |c: char| c.is_numeric() || "一二三四五六七八九十".contains(c);
    let label = words(line).trim_start_matches(['（', '[']);
    let after = label.trim_start_matches(is_figure);
    let is_numbered =
        after.len() < label.len() && (after.starts_with(['、', '）']) || after.starts_with("] "));
    indent(line).contains(|c: char| !c.is_ascii())
        || ["&emsp;", "&nbsp;", "&ensp;"].iter().any(|space| line.starts_with(space))
        || words(line).starts_with(|c| matches!(c, '•' | '●' | '◆' | '■' | '①'..='⑳'))
        || is_numbered
}

/// Whether what runs from one line to another is a character's speech.
fn is_spoken(first: &str, last: &str) -> bool {
    let opens =
        words(first).starts_with(['"', '“', '‘', '\'', '「', '『', '«', '„', '—', '–', '―']);
    let closes = last.trim_end().ends_with(['"', '”', '」', '』', '»', '’']);
    (opens && is_finished(last)) || (closes && (opens || sentence::ends(last)))
}

/// In a story, each speaker gets a paragraph.
fn is_speech(whole: &[(&str, &str)]) -> bool {
    let spoken = whole.iter().filter(|it| is_spoken(it.0, it.1)).count();
    spoken > 0 && 4 * spoken >= whole.len()
}

/// Classical Chinese verse, whose lines are of one length.
fn is_metrical(lines: &[Line]) -> bool {
    let length = |line: &str| columns(body(line).trim_end());
    let is_like_the_first = |(_, line): &Line| {
        length(line) == length(lines[0].1)
            && line.trim_end().ends_with(|c| "，。？！；".contains(c))
    };
    (10..=32).contains(&length(lines[0].1)) && lines.iter().all(is_like_the_first)
}

/// Chinese that was wrapped at a width too small for `Width`: its lines are of one length, and
/// break anywhere but at the marks inside them.
fn is_narrow_column(lines: &[Line]) -> bool {
    let full = &lines[..lines.len() - 1];
    let width = columns(lines[0].1);
    let has_marks = |line: &str| line.trim_end_matches(|c| !is_han(c)).contains(['，', '。']);
    width >= 20
        && full.iter().all(|(_, line)| columns(line).abs_diff(width) <= 2)
        && full.iter().any(|(_, line)| line.ends_with(is_han) && has_marks(line))
        && columns(lines[full.len()].1) <= width + 2
        && is_finished(lines[full.len()].1)
        && !lines[1..].iter().any(|(_, line)| opens_anew(line))
}

/// Verse with a capital to each line, or lines such as `Date: 3 May`, however long they are.
fn is_set_in_lines(lines: &[Line]) -> bool {
    let unfinished = || lines.windows(2).filter(|pair| !is_finished(pair[0].1));
    let has_capitals = unfinished().nth(1).is_some()
        && lines[1..].iter().all(|(_, line)| words(line).starts_with(char::is_uppercase))
        && (lines.len() > 3 || unfinished().all(|pair| pair[0].1.ends_with([',', ';'])));
    let has_label = |(_, line): &Line| {
        words(line).split_once([':', '：']).is_some_and(|(label, rest)| {
            let label = label.trim_end_matches(['*', '_']);
            (1..=16).contains(&columns(label))
                && label.chars().all(|c| c.is_alphanumeric() || c == ' ')
                && label.starts_with(|c: char| c.is_uppercase() || is_han(c))
                && !rest.starts_with(['“', '「'])
        })
    };
    has_capitals || lines.iter().all(has_label)
}
