//! Private text leaves by no way out.

use std::io::{Cursor, Read};

use burnish_convert::{Chapter, Destination, Proposal, rich_text, write_html};
use burnish_draft::Comment;
use burnish_draft::prose::{Syntax, hunks};
use burnish_test_support::programs::pandoc;

use super::{chapter, export, picture};

/// Every part of a Word file that is text.
fn unpacked(docx: &[u8]) -> String {
    let mut archive = zip::ZipArchive::new(Cursor::new(docx)).expect("an archive");
    let mut all = Vec::new();
    for index in 0..archive.len() {
        archive.by_index(index).expect("a part").read_to_end(&mut all).expect("it can be read");
    }
    String::from_utf8_lossy(&all).into_owned()
}

fn every_way_out(chapter: &Chapter) -> Vec<String> {
    let chapters = std::slice::from_ref(chapter);
    let page = write_html(chapters, "Ferry", |_, address| picture(address)).bytes;
    let mut ways = vec![unpacked(&export(chapters).bytes), String::from_utf8_lossy(&page).into()];
    let inside = chapter.text.find("SECRET").map(|at| at..chapter.text.len());
    for destination in [Destination::Anywhere, Destination::Wechat] {
        for selection in [None, inside.clone()] {
            let rich = rich_text(chapter, selection, destination, picture);
            ways.extend([rich.html, rich.plain]);
        }
    }
    ways
}

#[track_caller]
fn check(chapter: &Chapter) {
    for (index, out) in every_way_out(chapter).iter().enumerate() {
        assert!(!out.contains("SECRET"), "way {index} of {:?}", chapter.text);
        assert!(out.contains("Late"), "way {index} of {:?}", chapter.text);
    }
}

fn plain(text: &str) -> String {
    rich_text(&chapter(text), None, Destination::Anywhere, picture).plain
}

#[test]
fn no_export_or_copy_holds_a_private_comment_or_hidden_text() {
    for text in [
        "The ferry left. %%SECRET rent%% Late.",
        "It left.\n\n%%\nOne.\n\n# SECRET\n\n- SECRET\n%%\n\nLate.",
        "It left. %%One.\r\n\r\nSECRET%%\r\n\r\nLate.",
        "It left. <!-- One.\n\nSECRET --> Late.",
        "It left. {>> SECRET <<} Late.",
        "<div hidden>\n\nSECRET\n\n</div>\n\nLate.",
        "It <span style=\"display: none\">SECRET</span>left. Late.",
        "---\n\nstatus: SECRET\n---\n\nLate.",
        "# The ferry %%SECRET%%\n\nLate.",
        "---\ntitle: Ferry %%SECRET%% # SECRET\nauthor:\n  - name: Wen\n    email: SECRET\n---\nLate.",
        "![A map %%SECRET%%](4x4.png)\n\n[It%%SECRET%%](https://example.org)[^1] Late.\n\n[^1]: A %%SECRET%% note.",
        "| a %%SECRET | b%% |\n|-|\n| Late |",
        "![](/home/SECRET/a.png) ![b](C:\\\\SECRET\\\\b.png) ![](file:///SECRET/c.png) ![](../SECRET/d.png) Late.",
        "![img](/Users/SECRET/Library/Application Support/a.png \"A\") [Late](C:\\SECRET\\My Files\\a.pdf)",
        "![C:\\Users\\SECRET\\a.png](4x4.png)\n\nLate.",
        "It rose 5%%.\n\nIt left. %%SECRET%% Late.",
        "<img src=\"/home/SECRET/a.png\" alt=\"/home/SECRET/a.png\"> Late.",
    ] {
        check(&chapter(text));
    }
    for text in [
        "It left. % SECRET\nLate.",
        "% SECRET\n\\section{Tides} % SECRET\n\\begin{comment}\nSECRET\n\\end{comment}\nLate.",
        "\\iffalse SECRET \\fi Late.\n\\end{document}\nSECRET",
    ] {
        check(&Chapter { syntax: Syntax::Tex, ..chapter(text) });
    }
}

#[test]
fn a_comment_leaves_no_hole() {
    for (text, shown) in [
        ("The ferry left. %%ask%% Late %%very%%.", "The ferry left. Late."),
        ("%%ask%% **The** ferry%%a%% %%b%%\n\n渡船%%问%%开了", "The ferry\n\n渡船开了"),
        ("- a\n- %%b%%\n%%c%%\n- d", "• a\n• d"),
        ("1. a\n\n<!-- -->\n\n1. b", "1. a\n\n1. b"),
        ("| a |\n|-|\n%%b%%\n| c |", "a\nc"),
        ("`%%a%%` is 5%% or 7%%", "%%a%% is 5%% or 7%%"),
    ] {
        assert_eq!(plain(text), shown);
    }
}

#[test]
fn no_suggestion_reason_or_margin_note_takes_private_text_with_it() {
    let text = "The ferry left. %%ask SECRET about the rent%% Late.\n\nIt sank.\n";
    let note = |words: &str, text_of_it: &str| {
        let start = text.find(words).expect("the words are there");
        Comment { author: "Wen".into(), range: start..start + words.len(), text: text_of_it.into() }
    };
    for (old, new, reason) in [
        ("about the rent", "for SECRET money", "SECRET is plainer."),
        ("%%", "", "Plainer."),
        ("left. %%ask SECRET about the rent%% Late", "was Late", "Plainer."),
        ("It sank.", "It sank. %%SECRET%% Fast.", "Plainer."),
    ] {
        let hunks = hunks(text, &text.replace(old, new));
        let proposals = vec![Proposal { author: "Burnish".into(), reason: reason.into(), hunks }];
        let comments = vec![note("about", "A SECRET sum."), note("rent%% Late", "How late?")];
        let chapter = Chapter { proposals, comments, ..chapter(text) };
        check(&chapter);
        assert!(unpacked(&export(&[chapter]).bytes).contains("How late?"));
    }
}

#[test]
fn changes_since_a_version_show_nothing_that_was_or_has_become_private() {
    let text = "The ferry left. %%I owe SECRET the rent.%% Late.\n";
    for earlier in [
        "The boat left. %%I owe SECRET money.%% Late.\n",
        "The boat left. I owe SECRET the rent. Late.\n",
        "The boat left. Late.\n\n<!-- SECRET -->\n",
    ] {
        let chapter = Chapter { since: Some((earlier.into(), "Wen".into())), ..chapter(text) };
        check(&chapter);
        let docx = export(&[chapter]).bytes;
        let rejected = pandoc(&docx, &["-f", "docx", "-t", "plain", "--track-changes=reject"]);
        assert_eq!(rejected, "The boat left. Late.\n");
    }
}

#[test]
fn nor_what_was_moved_into_a_comment_or_has_a_long_note_beside_it() {
    let rest = "The boat left at six, as it had on every day of that winter.\n\nLate.\n\n";
    let note = "Keep this out for now, and ask the lawyer whether it can be said at all";
    for (earlier, text) in [
        (
            format!("My SECRET landlord is a thief.\n\n{rest}"),
            format!("{rest}%%Cuts: My SECRET landlord is a thief.%%"),
        ),
        (
            format!("房东SECRET是个小偷。\n\n{rest}"),
            format!("{rest}<!--\n{note}。房东SECRET是个小偷。\n-->"),
        ),
        (
            format!("{rest}He is a SECRET thief and a liar."),
            format!("{rest}He is %%a SECRET thief and a liar ({note})%%."),
        ),
    ] {
        check(&Chapter { since: Some((earlier, "Wen".into())), ..chapter(&(text + " Late.")) });
    }
}
