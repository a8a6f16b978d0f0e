//! What stands inside a paragraph: links, fields, special characters, pictures and notes.

use burnish_convert::Feature;

use super::*;

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";

fn field(instruction: &str, result: &str) -> String {
    let mark = |kind| format!(r#"<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>"#);
    let instruction = instruction
        .split('|')
        .map(|piece| format!("<w:r><w:instrText>{piece}</w:instrText></w:r>"));
    let separate = if result.is_empty() { String::new() } else { mark("separate") };
    [mark("begin"), instruction.collect(), separate, result.into(), mark("end")].concat()
}

#[test]
fn a_link_may_be_an_element_or_a_field_and_other_fields_give_their_result() {
    let runs = [
        r#"<w:hyperlink r:id="h" w:anchor="top">{one}</w:hyperlink>"#.into(),
        field(r#" HYPER|LINK "https://example.com/b" \o "A tip" "#, &r(&val("u", "single"), "two")),
        r#"<w:fldSimple w:instr="HYPERLINK https://example.com/c">{three}</w:fldSimple>"#.into(),
        field(r#"HYPERLINK \l "_Toc1""#, "{four}"),
        field("DATE", "{five}") + &field(r#"XE "index""#, ""),
    ];
    Docx::of(&p("", &runs.join("{ }"))).external("h", "hyperlink", "https://example.com/a").check(
        "[one](https://example.com/a#top) [two](https://example.com/b) [three](https://example.com/c) four five",
        &[Feature::HiddenText, Feature::UnsafeLink],
    );
}

#[test]
fn a_link_that_could_run_something_keeps_only_its_words() {
    for address in ["javascript:alert(1)", "file:///C:/a.exe", r"\\host\share", " data:text/html,x"]
    {
        let docx = Docx::of(&p("", r#"<w:hyperlink r:id="h">{here}</w:hyperlink>"#));
        docx.external("h", "hyperlink", address).check("here", &[Feature::UnsafeLink]);
    }
}

#[test]
fn content_controls_and_smart_tags_give_what_they_hold() {
    let control = |inner: &str| {
        format!(
            "<w:sdt><w:sdtPr><w:alias w:val='x'/></w:sdtPr><w:sdtContent>{inner}</w:sdtContent></w:sdt>"
        )
    };
    let runs = control("{In }") + "<w:smartTag>{Li}<w:proofErr/>{sbon}</w:smartTag>";
    Docx::of(&control(&p("", &runs))).check("In Lisbon", &[]);
}

#[test]
fn tabs_breaks_hyphens_and_symbols_are_characters() {
    let run = r#"<w:r><w:br w:type="page"/><w:tab/><w:t>a</w:t><w:tab/><w:t>b</w:t><w:noBreakHyphen/><w:t>c</w:t>
        <w:softHyphen/><w:br/><w:sym w:font="Symbol" w:char="F061"/><w:sym w:font="Symbol" w:char="F0B3"/>
        <w:sym w:font="Wingdings" w:char="F0E0"/><w:sym w:font="Marlett" w:char="F021"/><w:br w:type="page"/></w:r>"#;
    Docx::of(&p("", run))
        .check("a\tb\u{2011}c\u{AD}\\\nα≥→\u{FFFD}", &[Feature::Symbol, Feature::PageBreak]);
}

#[test]
fn a_phonetic_guide_leaves_the_words_under_it() {
    let ruby = "<w:r><w:ruby><w:rt>{xuě}</w:rt><w:rubyBase>{雪}</w:rubyBase></w:ruby></w:r>";
    let older = field(r"EQ \* jc2 \o\ad(\s\up 9(yè),夜)", "");
    Docx::of(&p("", &format!("{ruby}{older}"))).check("雪夜", &[Feature::PhoneticGuide]);
}

#[test]
fn a_text_box_that_is_saved_in_two_forms_is_read_once() {
    let content = format!("<w:txbxContent>{}</w:txbxContent>", p("", "{Boxed.}"));
    let both = |requires: &str| {
        let choice = format!(
            r#"<mc:Choice Requires="{requires}"><w:drawing>{content}</w:drawing></mc:Choice>"#
        );
        format!(
            "<w:r><mc:AlternateContent>{choice}<mc:Fallback><w:pict>{content}</w:pict></mc:Fallback></mc:AlternateContent></w:r>"
        )
    };
    for requires in ["wps", "w15"] {
        Docx::of(&p("", &format!("{{Before }}{}{{after.}}", both(requires))))
            .check("Before after.\n\nBoxed.", &[]);
    }
}

#[test]
fn pictures_get_names_of_our_own_and_none_is_fetched() {
    let drawing = |blip: &str| {
        format!(r#"<w:r><w:drawing><a:docPr descr="A [map]"/><a:blip {blip}/></w:drawing></w:r>"#)
    };
    let vml =
        r#"<w:r><w:pict><v:shape alt="Again"><v:imagedata r:id="i"/></v:shape></w:pict></w:r>"#;
    let runs = [
        drawing(r#"r:embed="i""#),
        vml.into(),
        drawing(r#"r:link="web""#),
        drawing(r#"r:link="disk""#),
    ];
    let docx = Docx::of(&p("", &runs.concat()))
        .file("i", "image", "../run me.exe", PNG)
        .external("web", "image", "https://example.com/a.png")
        .external("disk", "image", "file:///C:/a.png");
    let draft = to_draft(&read_docx(&docx.bytes()).unwrap(), "book");
    let local = "(book/image-1.png)";
    assert_eq!(
        draft.text,
        format!("![A \\[map\\]]{local}![Again]{local}![A \\[map\\]](https://example.com/a.png)\n")
    );
    let pictures: Vec<_> =
        draft.pictures.iter().map(|(path, picture)| (&**path, &*picture.bytes)).collect();
    assert_eq!(pictures, [("book/image-1.png", PNG)]);
    assert_eq!(features(&draft), [Feature::MissingPicture]);
}

#[test]
fn only_a_picture_that_a_draft_cannot_show_is_listed() {
    let body = p("", r#"<w:r><w:drawing><a:blip r:embed="i"/></w:drawing></w:r>"#);
    let with = |name, bytes| Docx::of(&body).file("i", "image", name, bytes);
    with("a.bmp", b"BM\0\0").check("![](images/image-1.bmp)", &[]);
    with("a.emf", b"\x01\0\0\0").check("![](images/image-1.emf)", &[Feature::UnshownPicture]);
}

#[test]
fn footnotes_and_endnotes_are_numbered_together_as_they_are_cited() {
    let note = |kind: &str, inner: &str| format!(r#"<w:{kind} w:id="2">{inner}</w:{kind}>"#);
    let body = r#"{One}<w:r><w:endnoteReference w:id="2"/></w:r>{(two)}
        <w:r><w:footnoteReference w:id="2" w:customMarkFollows="1"/><w:t>†</w:t></w:r>"#;
    Docx::of(&p("", body))
        .part(
            "footnotes",
            &note("footnote", &(p("", "<w:r><w:footnoteRef/></w:r>{ Foot.}") + &p("", "{More.}"))),
        )
        .part("endnotes", &note("endnote", &p("", "{ End.}")))
        .check("One[^1]\\(two)[^2]\n\n[^1]: End.\n\n[^2]: Foot.\n\n    More.", &[]);
}

#[test]
fn what_cannot_be_carried_is_listed_once_for_each_kind() {
    let runs = [
        r(&val("u", "single"), "under"),
        r(&(val("u", "double") + &val("color", "FF0000")), " red 10"),
        r(&val("vertAlign", "superscript"), "th"),
        r("<w:vanish/>", "secret"),
        "<w:r><w:drawing><a:chart/></w:drawing><w:object/></w:r>".into(),
    ];
    let docx = Docx::of(&p("", &runs.concat())).part("header", &p("", "{A running title}"));
    let draft = docx.part("footer", &p("", "{Page 1 of 9}")).draft();
    assert_eq!(draft.text, "under red 10<sup>th</sup>\n");
    assert_eq!(
        draft.losses.iter().map(Loss::to_string).collect::<Vec<_>>(),
        [
            "hidden text is left out, at “secret”",
            "headers and footers are left out, at “A running title”",
            "charts and diagrams are left out, at “under red 10th”",
            "embedded objects are left out, except for any picture of them, at “under red 10th”",
            "underlining is left out (2), the first at “under”",
            "text colour is left out, at “red 10”",
        ]
    );
}
