//! An equation becomes the LaTeX that says the same.

use super::*;

fn m(name: &str, inner: &str) -> String {
    format!("<m:{name}>{inner}</m:{name}>")
}

/// An element with its properties, and with a run in each of its parts.
fn built(name: &str, properties: &str, parts: &[(&str, &str)]) -> String {
    let parts: String = parts.iter().map(|(part, text)| m(part, &m("r", &m("t", text)))).collect();
    m(name, &(m(&format!("{name}Pr"), properties) + &parts))
}

#[test]
fn an_equation_keeps_its_powers_roots_accents_and_rows() {
    let row = |a, b| built("mr", "", &[("e", a), ("e", b)]);
    for (equation, latex) in [
        (built("sSup", "", &[("e", "x"), ("sup", "2")]), "x^2"),
        (built("sSubSup", "", &[("e", "x"), ("sub", "ij"), ("sup", "1.5")]), "x_{ij}^{1.5}"),
        (built("f", "", &[("num", "a+b"), ("den", "c")]), r"\frac{a+b}{c}"),
        (built("rad", "", &[("deg", "3"), ("e", "x")]), r"\sqrt[3]{x}"),
        (built("acc", "<m:chr m:val='\u{304}'/>", &[("e", "x")]), r"\bar{x}"),
        (built("d", "<m:sepChr m:val=','/>", &[("e", "a"), ("e", "5%")]), r"\left(a,5\%\right)"),
        (
            built("nary", "<m:chr m:val='∑'/>", &[("sub", "i=1"), ("sup", "n"), ("e", "i")]),
            r"\sum_{i=1}^n i",
        ),
        (built("func", "", &[("fName", "sin"), ("e", "x")]), r"\sin x"),
        (m("m", &(row("a", "b") + &row("c", "d"))), r"\begin{matrix}a & b \\ c & d\end{matrix}"),
    ] {
        let docx = Docx::of(&p("", &format!("{{So }}{}{{.}}", m("oMath", &equation))));
        docx.check_both_ways(&format!("So ${latex}$."));
    }
    Docx::of(&p("", &m("oMathPara", &m("oMath", &m("r", &m("t", "x=1")))))).check("$$x=1$$", &[]);
}

#[test]
fn a_tracked_change_in_an_equation_is_one_suggestion() {
    let tracked =
        |kind, text| m("r", &format!(r#"<w:{kind} w:author="Ann">{}</w:{kind}>"#, m("t", text)));
    let runs = m("r", &m("t", "x=")) + &tracked("del", "1") + &tracked("ins", "2");
    let draft = Docx::of(&p("", &m("oMath", &runs))).draft();
    assert_eq!(suggestions(&draft), [("Ann", "$x=1$", "$x=2$")]);
}
