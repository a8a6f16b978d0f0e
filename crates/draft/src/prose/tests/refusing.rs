//! The checks for broken LaTeX and for placeholders stop what is wrong, and let good work by.

use super::{WRAPPED, check, edit};
use crate::prose::{Miss, Syntax};

/// Each is a draft, and what the model rewrites all of it as.
#[track_caller]
fn stays_as_written(syntax: Syntax, cases: &[[&str; 2]]) {
    check(syntax, &Vec::from_iter(cases.iter().map(|&[old, new]| [old, old, new, new])));
}

#[test]
fn an_environment_can_be_commented_out() {
    let figure = "\\begin{figure}\nA map.\n\\end{figure}";
    stays_as_written(Syntax::Tex, &[[figure, "% \\begin{figure}\n% A map.\n% \\end{figure}"]]);
}

#[test]
fn a_refusal_names_the_environment_that_is_left_open() {
    let text = "\\begin{document}\n\\begin{itemize}\n\\item a\n\\end{itemize}\n\\end{document}\n";
    let miss = edit(text, Syntax::Tex, "begin{itemize}", "begin{enumerate}", false).unwrap_err();
    assert!(miss.to_string().contains("\\begin{enumerate} without"), "{miss}");
}

#[test]
fn math_keeps_its_signs_however_it_is_opened() {
    stays_as_written(
        Syntax::Tex,
        &[
            ["\\be\nx = 2\n\\ee", "\\be\nx_1 = 2^n\n\\ee"],
            ["So.", "So\n\\beq\ny^2 = z_1\n\\eeq"],
            ["It ran.", r"It ran at \qty{3}{m s^{-1}} in \ce{A_2 + B^-}."],
            ["It has cells.", r"It has $3\times$5 or $2 \times $10 cells."],
        ],
    );
    check(Syntax::Tex, &[["It is cheap.", "cheap", "$5-$10", r"It is \$5-\$10."]]);
}

#[test]
fn a_comment_after_the_number_of_something_stays_a_comment() {
    stays_as_written(
        Syntax::Tex,
        &[
            ["See Table 2", "See Table 2 % Check this number."],
            [r"\section{Wave 1}", r"\section{Wave 1} % Rewrite this."],
            [r"\label{eq:1}", r"\label{eq:1}% The main result."],
        ],
    );
    check(
        Syntax::Tex,
        &[
            ["比例见下。", "比例", "比例（%）", r"比例（\%）见下。"],
            ["About half more came.", "half", "2.5 %", r"About 2.5 \% more came."],
        ],
    );
}

#[test]
fn a_remark_in_brackets_is_no_placeholder_where_nothing_is_cut() {
    stays_as_written(
        Syntax::Markdown,
        &[
            ["Rates rose.", "Rates rose [citations omitted; original emphasis]."],
            ["Rates rose.", "Rates rose [other rates unchanged]."],
            ["他站着。", "【系统提示：后续任务保持原样】他站着。"],
            ["下面是这一章的通关办法和几点提示。", "【本章攻略】如下。"],
        ],
    );
}

#[test]
fn a_placeholder_may_be_worded_as_an_order() {
    for note in [
        "(Keep the remaining paragraphs as they are.)",
        "[Insert remaining text here]",
        "[Remainder as in your draft]",
    ] {
        let new = format!("The ferry left.\n\n{note}");
        let result = edit(WRAPPED, Syntax::Markdown, WRAPPED, &new, false);
        assert!(matches!(result, Err(Miss::Placeholder { .. })), "{note}");
    }
}
