//! Raised and lowered text stays so, whatever its characters.

use super::*;

fn up(text: &str) -> String {
    r(&val("vertAlign", "superscript"), text)
}

fn down(text: &str) -> String {
    r(&val("vertAlign", "subscript"), text)
}

#[test]
fn figures_become_small_characters_and_anything_else_keeps_its_tags() {
    let bold = r(&(val("vertAlign", "superscript") + "<w:b/>"), "n");
    for (runs, markdown) in [
        (["{10}", &up("−"), &up("6"), "{ CO}", &down("2")].concat(), "10⁻⁶ CO₂"),
        (["{10}", &up("1.5")].concat(), "10<sup>1.5</sup>"),
        (["{10}", &up("1"), &up("."), &up("5 "), "{m}"].concat(), "10<sup>1.5</sup> m"),
        (["{So.}", &up("1,3–5")].concat(), "So.<sup>1,3–5</sup>"),
        (["{V}", &down("max"), &up("注"), "{。}"].concat(), "V<sub>max</sub><sup>注</sup>。"),
        (["{x}", &up("2"), &bold, "{y}"].concat(), "x<sup>2**n**</sup>y"),
        (["{p}", &up("*"), "{ q}", &up("*")].concat(), r"p<sup>\*</sup> q<sup>\*</sup>"),
        ("{a^2^ b~2~ c^[d]}".into(), r"a\^2\^ b\~2\~ c\^[d]"),
    ] {
        Docx::of(&p("", &runs)).check_both_ways(markdown);
    }
}

#[test]
fn a_style_or_a_position_raises_text_too_unless_it_moves_the_whole_paragraph() {
    let raised = format!("<w:rPr>{}</w:rPr>", val("vertAlign", "superscript"));
    let moved = |by: i32, text| r(&val("position", by), text);
    let body = p("", &format!("{{Note}}{}", r(&val("rStyle", "f"), "3a")))
        + &p("", &format!("{{10}}{}{{ x}}{}", moved(6, "1.5"), moved(-4, "i")))
        + &p("", &moved(6, "All of it."));
    let docx = Docx::of(&body).part("styles", &style("f", "footnote reference", &raised));
    docx.check_both_ways("Note<sup>3a</sup>\n\n10<sup>1.5</sup> x<sub>i</sub>\n\nAll of it.");
}

#[test]
fn a_tracked_raising_is_a_suggestion() {
    let change = r#"<w:rPrChange w:author="Ann"><w:rPr/></w:rPrChange>"#;
    let raised = r(&(val("vertAlign", "superscript") + change), "6");
    let draft = Docx::of(&p("", &format!("{{10}}{raised}"))).draft();
    assert_eq!([&draft.text, &accept(&draft, |_| true)], ["106\n", "10<sup>6</sup>\n"]);
}
