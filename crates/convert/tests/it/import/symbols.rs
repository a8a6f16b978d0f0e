//! A symbol font draws shapes of its own in the places of letters.

use super::*;

fn font(name: &str) -> String {
    format!(r#"<w:rFonts w:ascii="{name}" w:hAnsi="{name}"/>"#)
}

#[test]
fn a_letter_in_the_symbol_font_is_the_sign_that_word_shows() {
    for (name, typed, shown) in [
        ("Symbol", "m", "μ"),
        ("symbol", "\u{F06D}", "μ"),
        ("SymbolMT", "³ a微", "≥ α微"),
        ("Wingdings", "Jü(", "☺✓🕿"),
        ("Wingdings 3", "\u{F070}", "▲"),
        ("Webdings", "Y", "♥"),
        ("Zapf Dingbats", "4", "✔"),
    ] {
        let docx = Docx::of(&p("", &format!("{{5 }}{}{{g}}", r(&font(name), typed))));
        docx.check_both_ways(&format!("5 {shown}g"));
    }
}

#[test]
fn the_font_may_come_from_a_style_or_the_defaults_and_the_run_may_overrule_it() {
    let symbol = format!("<w:rPr>{}</w:rPr>", font("Symbol"));
    let styles = style("g", "Greek", &symbol) + &style("h", "More Greek", &val("basedOn", "g"));
    let body = p("", &(r(&val("rStyle", "h"), "m") + "{g}"))
        + &p(&val("pStyle", "h"), &("{m}".to_owned() + &r(&font("Arial"), "g")));
    assert_eq!(Docx::of(&body).part("styles", &styles).draft().text, "μg\n\nμg\n");
    let defaults = format!("<w:docDefaults><w:rPrDefault>{symbol}</w:rPrDefault></w:docDefaults>");
    Docx::of(&p("", "{abg}")).part("styles", &defaults).check("αβγ", &[]);
}

#[test]
fn a_symbol_with_no_character_is_marked_and_never_a_letter() {
    let docx = Docx::of(&p("", &format!("{{a }}{}", r(&font("MT Extra"), "l"))));
    docx.check("a \u{FFFD}", &[Feature::Symbol]);
}
