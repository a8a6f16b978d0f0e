//! Fonts, sizes and layout are listed where they set words apart, and not where they are a habit.

use super::*;

fn font(name: &str, size: u32) -> String {
    format!(r#"<w:rFonts w:ascii="{name}" w:eastAsia="{name}"/>{}"#, val("sz", size))
}

/// As many programs save a text: with its font on every run, and its layout on every paragraph.
fn ordinary() -> String {
    let layout = val("jc", "both") + r#"<w:ind w:firstLine="420"/><w:spacing w:line="360"/>"#;
    let body =
        p(&layout, &(r(&font("Georgia", 22), "It snowed.") + &r(&font("Georgia", 22), "下雪了。")));
    p(&val("pStyle", "H"), &r(&font("Arial", 32), "Snow")) + &body.repeat(8)
}

#[test]
fn a_file_with_one_font_and_layout_throughout_lists_none() {
    assert_eq!(Docx::of(&ordinary()).draft().losses, []);
}

#[test]
fn words_that_stand_out_by_their_font_size_or_alignment_are_counted() {
    let more = [
        p("", &(r(&font("Courier", 22), "STOP") + &r(&font("楷体", 22), "停"))),
        p("", &(r(&font("Georgia", 40), "Loud") + &r(&font("Segoe UI Emoji", 22), "☃"))),
        p(&val("jc", "center"), &r(&font("Georgia", 22), "The end")),
    ];
    let draft = Docx::of(&(ordinary() + &more.concat())).draft();
    assert_eq!(
        draft.losses.iter().map(Loss::to_string).collect::<Vec<_>>(),
        [
            "changes of font are left out (2), the first at “STOP”",
            "changes of font size are left out, at “Loud”",
            "the alignment of paragraphs and single cells is left out, at “The end”",
        ]
    );
}

#[test]
fn a_tracked_change_to_a_columns_alignment_is_a_suggestion() {
    let centred = val("jc", "center") + r#"<w:pPrChange w:author="Ann"><w:pPr/></w:pPrChange>"#;
    let rows = ["{Boat}", "{Tug}"].map(|words| row("", &[&p(&centred, words)]));
    let draft = Docx::of(&format!("<w:tbl>{}</w:tbl>", rows.concat())).draft();
    assert_eq!(draft.text, "| Boat |\n| --- |\n| Tug |\n");
    assert_eq!(accept(&draft, |_| true), "| Boat |\n| :-: |\n| Tug |\n");
    assert_eq!(suggestions(&draft)[0].0, "Ann");
}
