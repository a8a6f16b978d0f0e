//! Counting paragraphs as a writer does.

use super::{WRAPPED, WRAPPED_CHINESE, compare};
use crate::prose::{Syntax, paragraphs};

/// Each case is a draft and its paragraphs, parted by `¶`.
#[track_caller]
fn check(syntax: Syntax, cases: &[[&str; 2]]) {
    let found = |text: &str| {
        paragraphs(text, syntax).into_iter().map(|at| &text[at]).collect::<Vec<_>>().join("¶")
    };
    compare(cases.iter().map(|[text, parted]| (found(text), *parted)));
}

#[test]
fn markup_and_titles_are_no_paragraphs() {
    check(
        Syntax::Markdown,
        &[
            [
                "---\ntitle: A day.\n---\n# Day\nOne.\n\n```\nCode.\n\nMore.\n```\n\n***\n\nTwo.\n",
                "One.¶Two.",
            ],
            [
                "Why?\n====\n\nOne.\n\n| A. |\n|---|\n| B. |\n\n![Map.](map.png)\n\n- Item.\n\n  More.\n\nTwo.",
                "One.¶Two.",
            ],
        ],
    );
    check(
        Syntax::Plain,
        &[
            ["渡口\n\n温某\n\n第一章 雨来了！\n\n天黑了。\n\n雨停了。", "天黑了。¶雨停了。"],
            ["CHAPTER 1. Rain.\n\nIt fell.", "It fell."],
            ["One.\n\n~~~\n\nTwo.", "One.¶Two."],
            ["just a note\n\nand another", "just a note¶and another"],
        ],
    );
    let latex = "\\usepackage{x}\nHidden.\n\\begin{document}\n\\section{A}\n\\label{a}\nOne.\n\n% Note.\nTwo.\n\\end{document}";
    check(Syntax::Tex, &[[latex, "One.¶Two."]]);
}

#[test]
fn only_a_blank_line_ends_a_paragraph_of_latex() {
    let long = format!("It rained. {}and so", "The ferry stayed at the quay ".repeat(6));
    let one = format!("{long}\n% Check.\ndid we\n\\cite{{log}}.\nThen it cleared. We left.");
    check(Syntax::Tex, &[[&format!("{one}\n\nIt sank."), &format!("{one}¶It sank.")]]);
}

#[test]
fn a_paragraph_may_be_a_line_a_wrapped_block_or_a_stanza() {
    let chinese = WRAPPED_CHINESE.trim().replace("\n\u{3000}\u{3000}", "¶");
    check(
        Syntax::Plain,
        &[
            ["渡口\n天黑了。雨停了。\n他走了。\n她没走。\n", "天黑了。雨停了。¶他走了。¶她没走。"],
            [&format!("{WRAPPED}\nShe slept."), &format!("{}¶She slept.", WRAPPED.trim())],
            [WRAPPED_CHINESE, &chinese],
            [
                "潮水退去，\n海鸥飞来。\n\n天色已晚，\n灯火未开。",
                "潮水退去，\n海鸥飞来。¶天色已晚，\n灯火未开。",
            ],
            [
                "It rained.\nHe left.\n\nShe stayed.\nShe slept.",
                "It rained.\nHe left.¶She stayed.\nShe slept.",
            ],
        ],
    );
}
