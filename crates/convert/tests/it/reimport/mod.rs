//! Word files that come back from an editor, placed on their drafts.

mod cases;
mod law;
mod own;
mod pictures;
mod resaved;
mod sweep;
mod unsent;

use burnish_convert::flow::{Container, Content, Flow, Paragraph};
use burnish_convert::{
    Chapter, DocxOptions, Marks, Returned, Sent, WordFile, read_docx, reimport, write_docx,
};
use burnish_draft::prose::Syntax;
use burnish_draft::{Found, Picture};

fn chapter(text: &str, syntax: Syntax) -> Chapter {
    Chapter { syntax, ..crate::chapter("draft", text) }
}

fn markdown(text: &str) -> Chapter {
    chapter(text, Syntax::Markdown)
}

pub fn sent(chapter: &Chapter) -> Sent {
    let Chapter { name, syntax, text, proposals, comments, .. } = chapter.clone();
    Sent {
        pending: proposals.into_iter().map(|it| it.hunks).collect(),
        margin: comments.into_iter().map(|it| (it.author, it.text)).collect(),
        ..Sent::unchanged(name, syntax, text, "images".into())
    }
}

/// A PNG file of one grey.
fn png(width: u32, height: u32, grey: u8, colour: png::ColorType) -> Picture {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(colour);
    let samples = vec![grey; (width * height) as usize * colour.samples()];
    encoder
        .write_header()
        .and_then(|mut it| it.write_image_data(&samples))
        .expect("it is in memory");
    Picture { media_type: "image/png", extension: "png", bytes }
}

/// `dot.png` and `spot.png` differ only in their grey. `same-dot.png` is `dot.png` stored otherwise.
fn on_disk(_chapter: usize, address: &str) -> Option<Picture> {
    match address {
        "dot.png" => Some(png(40, 30, 0, png::ColorType::Rgb)),
        "same-dot.png" => Some(png(40, 30, 0, png::ColorType::Grayscale)),
        "spot.png" => Some(png(40, 30, 99, png::ColorType::Rgb)),
        _ => None,
    }
}

fn export(chapters: &[Chapter]) -> Vec<u8> {
    let time = "2026-03-01T09:30:00Z".parse().expect("a time");
    let options = DocxOptions { title: "Ferry".into(), time };
    write_docx(chapters, &options, on_disk).expect("it can be packed").bytes
}

fn exported(chapters: &[Chapter]) -> WordFile {
    read_docx(&export(chapters)).expect("an export can be read")
}

/// A file that went out as `sent`, and whose changes and comments were all made later.
fn returned(sent: &[Chapter], edited: &[Chapter]) -> WordFile {
    let mut file = exported(edited);
    file.stamp = exported(sent).stamp;
    file.stamp.as_mut().expect("an export is stamped").date = "2026-02-01T09:30:00Z".into();
    file
}

/// `edited`, with what leads to it from `draft` tracked as Ann's.
fn tracked(draft: &Chapter, edited: &str) -> Chapter {
    Chapter { since: Some((draft.text.clone(), "Ann".into())), ..chapter(edited, draft.syntax) }
}

fn bring_back(file: &WordFile, drafts: &[Chapter]) -> Returned {
    let returned = reimport(file, &drafts.iter().map(sent).collect::<Vec<_>>(), on_disk)
        .expect("it is this one");
    for pair in returned.marks.iter().flat_map(|marks| marks.changes.windows(2)) {
        let (a, b) = (&pair[0].1.range, &pair[1].1.range);
        assert!(
            a.end < b.start || (a.end == b.start && !a.is_empty() && !b.is_empty()),
            "{pair:?}"
        );
    }
    returned
}

fn accept<'a>(
    text: &str,
    changes: impl DoubleEndedIterator<Item = &'a (Option<String>, Found)>,
) -> String {
    let mut text = text.to_owned();
    changes.rev().for_each(|(_, found)| text.replace_range(found.range.clone(), &found.new));
    text
}

/// Each change as `author: old → new`.
fn listed(text: &str, marks: &Marks) -> Vec<String> {
    let line = |(author, found): &(Option<String>, Found)| {
        format!(
            "{}: {} → {}",
            author.as_deref().unwrap_or("?"),
            &text[found.range.clone()],
            found.new
        )
    };
    marks.changes.iter().map(line).collect()
}

#[track_caller]
fn assert_nothing(returned: &Returned, drafts: &[Chapter], context: &str) {
    for (marks, draft) in returned.marks.iter().zip(drafts) {
        assert_eq!(listed(&draft.text, marks), [""; 0], "{context}");
        assert_eq!(marks.comments, [], "{context}");
    }
    assert_eq!(returned.losses, [], "{context}");
}

/// What a reader sees, a line for each paragraph. A change of style shows as its initials.
fn seen(flow: &Flow) -> Vec<String> {
    fn shown(flow: &Flow, paragraph: &Paragraph) -> String {
        let mut line = format!("{:?} ", paragraph.role);
        line.extend(paragraph.within.iter().map(|container| match container {
            Container::Quote => "> ".into(),
            Container::Item(item) => format!("({} {}) ", item.number.is_some(), item.opens),
            Container::Cell(cell) => format!("{},{} ", cell.row, cell.column),
        }));
        let mut last = String::new();
        for run in &paragraph.runs {
            let style = &run.style;
            let marks =
                [(style.bold, "b"), (style.italic, "i"), (style.strike, "s"), (style.code, "c")];
            let mut look: String = marks.iter().filter(|it| it.0).map(|it| it.1).collect();
            look.extend(style.link.as_deref());
            match &run.content {
                Content::Text(text) => {
                    for c in text.chars() {
                        if !c.is_whitespace() && look != last {
                            line += &format!("‹{look}›");
                            last.clone_from(&look);
                        }
                        line.push(c);
                    }
                }
                Content::Break => line.push('\n'),
                Content::Image { description, .. } => line += &format!("‹image {description}›"),
                Content::Footnote(index) => {
                    let note = flow.footnotes[*index].paragraphs.iter().map(|it| shown(flow, it));
                    line += &format!("‹note {:?}›", note.collect::<Vec<_>>());
                }
                Content::CommentStart(_) | Content::CommentEnd(_) => {}
            }
        }
        line
    }
    flow.paragraphs.iter().map(|paragraph| shown(flow, paragraph)).collect()
}
