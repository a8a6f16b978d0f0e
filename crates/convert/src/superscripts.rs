//! Raised and lowered figures as characters of their own, which any draft can hold: 10⁶, CO₂.

use burnish_draft::prose::Syntax;

use crate::flow::{Content, Flow, Run, Shift};

const PLAIN: &str = "0123456789+-−=()";

/// Raised or lowered words where there is only the line. Ten to the sixth must not become 106.
pub(crate) fn on_the_line(words: &str, shift: Shift) -> String {
    match shift {
        _ if !words.starts_with(|c: char| c.is_alphanumeric() || "+-−.".contains(c)) => {
            words.into()
        }
        Shift::Raised if matches!(words, "st" | "nd" | "rd" | "th") => words.into(),
        Shift::Raised => small(words, shift).unwrap_or_else(|| format!("^({words})")),
        Shift::Lowered => small(words, shift).unwrap_or_else(|| format!("_({words})")),
    }
}

/// The same for a draft. One in Markdown has markup for it, which is not written here.
pub(crate) fn as_typed(words: String, shift: Option<Shift>, syntax: Syntax) -> String {
    match (syntax, shift.filter(|_| !words.trim().is_empty())) {
        (Syntax::Markdown, _) | (_, None) => words,
        (Syntax::Plain, Some(shift)) => on_the_line(&words, shift),
        (Syntax::Tex, Some(Shift::Raised)) => format!("\\textsuperscript{{{words}}}"),
        (Syntax::Tex, Some(Shift::Lowered)) => format!("\\textsubscript{{{words}}}"),
    }
}

impl Flow {
    /// Puts small characters for each raised or lowered passage that has them for all of its own.
    pub(crate) fn with_small_figures(mut self) -> Self {
        let is_shifted = |run: &Run| run.style.shift.is_some();
        for paragraph in self.all_paragraphs_mut().filter(|it| it.runs.iter().any(is_shifted)) {
            let mut runs: Vec<_> =
                paragraph.runs.iter_mut().filter(|run| !run.is_comment_edge()).collect();
            runs.chunk_by_mut(|a, b| a.style.shift == b.style.shift).for_each(shrink);
        }
        self
    }
}

fn shrink(passage: &mut [&mut Run]) {
    let figures = |run: &&mut Run| {
        let is_steady = run.restyled.as_ref().is_none_or(|it| it.1.shift == run.style.shift);
        small(run.text().filter(|_| is_steady && !run.style.code)?, run.style.shift?)
    };
    let Some(figures) = passage.iter().map(figures).collect::<Option<Vec<_>>>() else { return };
    for (run, figures) in passage.iter_mut().zip(figures) {
        (run.content, run.style.shift) = (Content::Text(figures), None);
        run.restyled.iter_mut().for_each(|before| before.1.shift = None);
    }
}

fn small(text: &str, shift: Shift) -> Option<String> {
    let forms = match shift {
        Shift::Raised => "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾",
        Shift::Lowered => "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎",
    };
    let form = |c: char| match c {
        ' ' => Some(c),
        c => PLAIN.chars().zip(forms.chars()).find(|&(plain, _)| plain == c).map(|(_, form)| form),
    };
    text.chars().map(form).collect()
}
