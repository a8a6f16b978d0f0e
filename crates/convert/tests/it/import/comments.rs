//! Comments arrive on their words.

use super::*;

fn start(id: u32) -> String {
    format!(r#"<w:commentRangeStart w:id="{id}"/>"#)
}

fn end(id: u32) -> String {
    format!(r#"<w:commentRangeEnd w:id="{id}"/>{}"#, reference(id))
}

fn reference(id: u32) -> String {
    format!(r#"<w:r><w:commentReference w:id="{id}"/></w:r>"#)
}

/// With a comment by "Editor" for each of `texts`, from id 1.
fn commented(body: &str, texts: &[&str]) -> Docx {
    let comments = (1..).zip(texts).map(|(id, text)| {
        format!(r#"<w:comment w:id="{id}" w:author="Editor"><w:p w15:paraId="P{id}">{{{text}}}</w:p></w:comment>"#)
    });
    Docx::of(body).part("comments", &comments.collect::<String>())
}

#[test]
fn a_comment_holds_its_words_across_markup_and_paragraphs() {
    let first =
        format!("{{a*b* }}{}{}{}{}", start(1), r("<w:b/>", "雪夜"), end(1), r("<w:b/>", "归人"));
    let body = p("", &first)
        + &start(2)
        + &p("", "{One.}")
        + &p("", &format!("{{Two.}}{}{{ Three.}}", end(2)));
    let draft = commented(&body, &["Why?", "Cut."]).draft();
    assert_eq!(remarks(&draft), [("Editor", "雪夜", "Why?"), ("Editor", "One.\n\nTwo.", "Cut.")]);
}

#[test]
fn a_comment_with_no_range_or_on_inserted_words_is_a_point() {
    let inserted = format!(r#"<w:ins w:author="Editor">{}{{new }}{}</w:ins>"#, start(2), end(2));
    let body = p("", &format!("{{One }}{}{{two }}{inserted}{{three}}", reference(1)));
    let draft = commented(&body, &["Here.", "Added.", "Nowhere."]).draft();
    let places: Vec<_> = draft
        .marks
        .comments
        .iter()
        .map(|comment| (comment.range.clone(), &*comment.text))
        .collect();
    assert_eq!(places, [(0..0, "Nowhere."), (4..4, "Here."), (8..8, "Added.")]);
}

#[test]
fn a_reply_shares_its_threads_passage_and_a_resolved_comment_is_listed() {
    let body = p("", &format!("{{One }}{}{{two}}{}{}", start(1), end(1), reference(3)));
    let threads = r#"<w15:commentEx w15:paraId="P2" w15:paraIdParent="P1"/><w15:commentEx w15:paraId="P3" w15:done="1"/>"#;
    let draft =
        commented(&body, &["Sure?", "Yes.", "Fixed."]).part("commentsExtended", threads).draft();
    assert_eq!(remarks(&draft), [("Editor", "two", "Sure?"), ("Editor", "two", "Yes.")]);
    assert_eq!(
        draft.losses,
        [Loss::ResolvedComment { author: "Editor".into(), text: "Fixed.".into() }]
    );
}

#[test]
fn a_comment_keeps_its_addresses_signs_and_emphasis_and_its_pictures_are_listed() {
    let runs = [
        r#"{See }<w:hyperlink r:id="h">{this}</w:hyperlink>{: 10}"#,
        &r(&val("vertAlign", "superscript"), "1.5"),
        &r(r#"<w:rFonts w:ascii="Symbol"/>"#, " m"),
        "{g in }",
        &r("<w:i/>", "Tides"),
        r#"{ }<w:r><w:drawing><a:blip r:embed="i"/></w:drawing></w:r>"#,
    ];
    let comment =
        format!(r#"<w:comment w:id="1" w:author="Ann">{}</w:comment>"#, p("", &runs.concat()));
    let mut docx = Docx::of(&p("", &format!("{}{{Dose}}{}", start(1), end(1))))
        .part("comments", &comment)
        .file("i", "image", "a.bmp", b"BM\0\0");
    let links = relation("h", "hyperlink", "https://example.com/a", "External")
        + &relation("i", "image", "a.bmp", "Internal");
    docx.parts.push(("word/_rels/comments.xml.rels".into(), relations(&links).into_bytes()));
    let draft = docx.draft();
    let said = "See this (https://example.com/a): 10^(1.5) μg in *Tides* ▣";
    assert_eq!(remarks(&draft), [("Ann", "Dose", said)]);
    assert!(draft.losses[0].to_string().starts_with("pictures in comments are left out"));
    assert_eq!((draft.losses.len(), draft.pictures.len()), (1, 0));
}
