//! Files as Word, pandoc, LibreOffice and Burnish itself save them.

use burnish_convert::flow::{Content, Flow};
use burnish_convert::{DocxOptions, Stamp, read_draft, write_docx, write_markdown};
use burnish_draft::markdown::is_safe_link;
use burnish_draft::prose::Syntax;
use burnish_test_support::programs::{by_libreoffice, by_pandoc};
use burnish_test_support::{corpus, samples};
use percent_encoding::percent_decode_str;

use super::markdown::EVERY_BLOCK;
use super::*;
use crate::archive::part;
use crate::chapter;

const SAMPLE: &str = "# 雪夜\n\n夜里下了**大雪**，他读完*《边城》*，写下 `draft_two` 和[链接](https://example.com/a)。[^1]\n\n\
## Late snow\n\nIt ~~never~~ fell on 2 * 3 “roofs”.\\\nThen it stopped.\n\n> Quoted.\n\n\
3. three\n   - nested\n4. four\n\n   Its second paragraph.\n\n5. five\n\n```\nlet a = 1;\n\n  b\n```\n\n\
| 名 | b |\n| :-: | --: |\n| 甲 | 1 |\n\n---\n\nEnd.\n\n[^1]: 注，*note*.\n";

fn export(text: &str) -> Vec<u8> {
    let options =
        DocxOptions { title: "A".into(), time: "2026-03-01T09:30:45Z".parse().expect("a time") };
    write_docx(&[chapter("a.md", text)], &options, |_, _| None).expect("it can be packed").bytes
}

/// Less what an export says that it leaves out, and with the notes numbered.
fn exported(mut flow: Flow) -> String {
    (1..).zip(&mut flow.footnotes).for_each(|(number, note)| note.label = format!("{number}"));
    let notes = flow.footnotes.iter_mut().flat_map(|note| &mut note.paragraphs);
    for run in flow.paragraphs.iter_mut().chain(notes).flat_map(|paragraph| &mut paragraph.runs) {
        if let Content::Image { address, .. } = &mut run.content
            && address.starts_with('/')
        {
            *address = address.rsplit('/').next().unwrap_or_default().to_owned();
        }
        // LibreOffice encodes an address afresh, and puts a slash after a bare host.
        let address = run.style.link.take().filter(|address| is_safe_link(address));
        run.style.link = address.map(|address| {
            percent_decode_str(&address).decode_utf8_lossy().trim_end_matches('/').to_owned()
        });
    }
    // LibreOffice does not tell a column that is set left from one that is left alone.
    write_markdown(&flow).replace(" :-- |", " --- |")
}

#[test]
fn the_files_that_word_saved_give_their_text_notes_comments_and_changes() {
    let names = ["footnotes", "tables", "comments", "tracked-word"];
    let [Some(footnotes), Some(tables), Some(comments), Some(tracked)] =
        names.map(|name| corpus::bytes(&format!("docx/{name}.docx")).map(|bytes| import(&bytes)))
    else {
        return;
    };
    assert_eq!(
        footnotes.text,
        "Ouch[^1].[^2]\n\n[^1]: A tachyon walks into a bar.\n\n[^2]: Fin.\n"
    );
    assert_eq!(
        tables.text,
        "Above\n\n| Top left | Top right |\n| --- | --- |\n| Bottom left | Bottom right |\n\nBelow\n"
    );
    assert_eq!(comments.text, "Ouch.\n");
    let author = "Michael Williamson";
    assert_eq!(
        remarks(&comments),
        [(author, "Ouch", "A tachyon walks into a bar."), (author, "", "Fin.")]
    );
    assert_eq!([footnotes.losses, tables.losses, comments.losses].concat(), []);
    assert_eq!(suggestions(&tracked), [("bokuweb, Legal", "", "# Hello “EWold\n")]);
    assert_eq!(features(&tracked), [Feature::Withdrawn]);
}

#[test]
fn a_file_from_pandoc_gives_its_markdown_back_before_and_after_libreoffice_saves_it() {
    let marked = r#"[Why?]{.comment-start id="0" author="编辑"}夜里[]{.comment-end id="0"}[下]{.deletion author="编辑"}[落]{.insertion author="编辑"}了雪。"#;
    let made = [by_pandoc(SAMPLE, "markdown-smart"), by_pandoc(marked, "markdown")];
    for files in [made.to_vec(), by_libreoffice(&made, "docx")] {
        let (plain, marked) = (import(&files[0]), import(&files[1]));
        assert_eq!((&*plain.text, plain.losses), (SAMPLE, Vec::new()));
        assert_eq!(suggestions(&marked), [("编辑", "下", "落")]);
        assert_eq!(remarks(&marked), [("编辑", "夜里", "Why?")]);
    }
}

#[test]
fn an_export_reads_back_as_its_draft_before_and_after_libreoffice_saves_it() {
    let nested = "- a\n- - b\n\n  | c |\n  | --- |\n  | d |\n\n> ## e\n>\n> ```\n> f\n> ```\n\n```\ng\n```\n\n```\nh\n```\n\n1. i\n\n> j\n";
    let mut texts = vec![EVERY_BLOCK.to_owned(), nested.to_owned()];
    texts.extend(samples::articles().into_iter().map(|(_, text)| text));
    let exports: Vec<_> = texts.iter().map(|text| export(text)).collect();
    for files in [exports.clone(), by_libreoffice(&exports, "docx")] {
        for (text, bytes) in texts.iter().zip(files) {
            let file = read_docx(&bytes).unwrap();
            let (chapters, date) = (vec![Stamp::fingerprint(text)], "2026-03-01T09:30:00Z".into());
            let stamp = file.stamp.expect("it is stamped");
            let tables = stamp.tables.clone();
            assert_eq!(stamp, Stamp { chapters, date, tables, ..Stamp::default() });
            assert_eq!(file.losses, []);
            let (found, expected) =
                (exported(file.flow), exported(read_draft(text, Syntax::Markdown)));
            let differing =
                found.lines().zip(expected.lines()).filter(|(found, expected)| found != expected);
            assert_eq!(differing.take(5).collect::<Vec<_>>(), []);
            assert_eq!(found.len(), expected.len());
        }
    }
}

#[test]
fn a_change_of_layout_that_an_editor_tracked_in_the_minute_of_the_export_is_listed() {
    let sent = export("Snow.");
    let change = r#"<w:pPrChange w:author="Ann" w:date="2026-03-01T09:30:00Z"/></w:pPr>"#;
    let names = ["_rels/.rels", "docProps/custom.xml", "word/document.xml"];
    let parts = names.map(|name| part(&sent, name).replace("</w:pPr>", change));
    let edited = archive(names.into_iter().zip(parts.iter().map(String::as_bytes)));
    assert_eq!(features(&import(&edited)), [Feature::TrackedLook]);
}

#[test]
fn a_doc_that_libreoffice_saved_is_named_as_an_old_file() {
    let old = by_libreoffice(&[by_pandoc("雪", "markdown")], "doc");
    assert_eq!(read_docx(&old[0]), Err(burnish_convert::Error::OldWordFile));
}
