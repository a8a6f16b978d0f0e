//! Chapters as one page that needs no other file, runs no script and fetches nothing.

use burnish_draft::Picture;

use super::anchors::{Anchors, chapter_id};
use super::blocks::{HtmlWriter, Place, Seen};
use super::markup::{Markup, Medium};
use super::notes::Numbering;
use crate::flow::{Flow, Paragraph, ParagraphKind, Role, Script, words};
use crate::markdown::read::read_chapter;
use crate::{Chapter, Loss, Written};

const STYLES: &str = include_str!("../../../../assets/html/page.css");
const HEAD: &str = r#"<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
"#;

/// Writes the accepted text. A single chapter's own title, if it has one, goes before `title`.
pub fn write_html(
    chapters: &[Chapter],
    title: &str,
    mut pictures: impl FnMut(usize, &str) -> Option<Picture>,
) -> Written {
    let read = chapters.iter().map(read_chapter).map(|it| (it.flow, it.losses));
    let (flows, unread): (Vec<_>, Vec<_>) = read.unzip();
    let anchors = Anchors::of(chapters, &flows);
    let overall =
        language(Script::of(flows.iter().flat_map(|it| &it.paragraphs)), 1).unwrap_or("en");
    let own_title = if let [flow] = &flows[..] { title_of(flow) } else { None };

    let mut out = Markup::new(Medium::Page);
    out.html.push_str("<!DOCTYPE html>\n");
    out.open_as("html", "html", &[("lang", overall)]);
    out.html.push_str(HEAD);
    out.open("title");
    out.text(own_title.as_deref().unwrap_or(title));
    out.close_block("title");
    out.html.extend(["<style>\n", STYLES, "</style>\n</head>\n<body>\n"]);

    let (mut losses, mut notes) = (Vec::new(), 0);
    for (chapter, (flow, unread)) in flows.iter().zip(unread).enumerate() {
        losses.extend(unread);
        let language = language(Script::of(&flow.paragraphs), 1).unwrap_or(overall);
        let numbering = Numbering::of(flow, notes + 1);
        notes += numbering.order.len();
        out.open_as("article", "article", &[("id", &chapter_id(chapter)), ("lang", language)]);
        let writer = HtmlWriter {
            out: &mut out,
            pictures: &mut |address| pictures(chapter, address),
            draft: &chapters[chapter].name,
            numbering: &numbering,
            place: Some(Place { anchors: &anchors, chapter, language }),
            seen: Seen::default(),
        };
        losses.extend(writer.set(flow));
        losses.extend(Loss::uncited_notes(&chapters[chapter].name, flow));
        out.close_block("article");
    }
    out.html.push_str("</body>\n</html>\n");
    Written { bytes: out.html.into_bytes(), losses }
}

fn title_of(flow: &Flow) -> Option<String> {
    let is_title =
        |it: &&Paragraph| it.role == Role::Heading(1) || it.kind == Some(ParagraphKind::Title);
    Some(words(&flow.paragraphs.first().filter(is_title)?.runs)).filter(|title| !title.is_empty())
}

/// What most of the words are in, if there are at least `fewest`.
pub(super) fn language(script: Script, fewest: usize) -> Option<&'static str> {
    let tag = match (script.is_chinese(), script.is_traditional) {
        (true, true) => "zh-Hant",
        (true, false) => "zh",
        (false, _) => "en",
    };
    (script.chinese + script.others >= fewest).then_some(tag)
}
