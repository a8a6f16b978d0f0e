//! Real texts, out and back, and through other programs on the way.

use burnish_convert::flow::Content;
use burnish_convert::{Chapter, Proposal, read_docx, read_draft};
use burnish_draft::Comment;
use burnish_draft::prose::{Replacement, Syntax};
use burnish_test_support::programs::{by_libreoffice, by_pandoc};
use burnish_test_support::{corpus, samples};

use super::{
    accept, assert_nothing, bring_back, export, exported, listed, markdown, returned, seen, tracked,
};

const NOVELS: [&str; 2] = ["zh/hongloumeng.txt", "en/moby-dick.txt"];
const STORIES: [&str; 2] = ["zh/luxun-kong-yiji.txt", "zh/luxun-baicaoyuan.txt"];

fn drafts(names: &[&str]) -> Vec<Chapter> {
    let draft = |name: &&str| Some(crate::chapter(name, &corpus::draft(name)?));
    names.iter().filter_map(draft).collect()
}

fn articles() -> Vec<Chapter> {
    samples::articles().iter().map(|(name, text)| crate::chapter(name, text)).collect()
}

/// Changes a common word wherever it stands in running text.
fn revised(text: &str) -> String {
    text.replace(" and ", " plus ").replace("的", "之")
}

/// The draft as `export`, `export --tracked` and `export --since` send it.
fn exports(draft: &Chapter) -> [Chapter; 3] {
    let places = draft.text.match_indices(" the ").chain(draft.text.match_indices("的"));
    let mut ranges: Vec<_> = places.step_by(5).map(|(at, it)| at..at + it.len()).collect();
    ranges.sort_by_key(|range| range.start);
    let comments = vec![Comment {
        author: "Writer".into(),
        range: ranges[ranges.len() / 2].clone(),
        text: "Why?".into(),
    }];
    let proposal = |range| {
        let hunks = vec![Replacement { range, text: " a ".into() }];
        Proposal { author: "Burnish".into(), reason: "Plainer.".into(), hunks }
    };
    let proposals = ranges.into_iter().map(proposal).collect();
    let since = Some((revised(&draft.text), "Writer".into()));
    [
        draft.clone(),
        Chapter { proposals, comments, ..draft.clone() },
        Chapter { since, ..draft.clone() },
    ]
}

#[test]
fn articles_that_libreoffice_saves_again_give_nothing_but_what_was_changed_in_them() {
    let sample = "# Ferry\n\nIt left at the *first* light and ![A dot](dot.png) came back.[^n]\n\n\
        > - a quoted item\n>\n>   and more\n\n1. one\\\n   line\n   - two\n\n---\n\n[^n]: At [dusk](https://example.com).\n";
    let mut drafts = [articles(), drafts(&STORIES)].concat();
    drafts.push(markdown(sample));
    drafts.push(markdown(
        "| *夜里* the | |\n|:-:|--:|\n| [`a` 的](https://example.com/A) | |\n\n1. a\n\n> > b\n",
    ));
    let sent: Vec<_> = drafts.iter().flat_map(exports).map(|chapter| [chapter]).collect();
    let mut files: Vec<_> = sent.iter().map(|it| export(it)).collect();
    files.push(export(&[tracked(
        &markdown(&sample.replace("came", "went")),
        &sample.replace("came", "went").replace("dusk", "nine"),
    )]));
    let saved = by_libreoffice(&files, "docx");
    for (sent, files) in sent.iter().zip(files.iter().zip(&saved)) {
        for (docx, by) in [(files.0, "as exported"), (files.1, "saved again")] {
            let file = read_docx(docx).expect("it can be read");
            assert_nothing(&bring_back(&file, sent), sent, &format!("{}, {by}", sent[0].name));
        }
    }

    let mut edited = read_docx(&saved[saved.len() - 1]).expect("it can be read");
    edited.stamp = None;
    let back = bring_back(&edited, &[markdown(sample)]);
    assert_eq!(listed(sample, &back.marks[0]), ["?: came → went", "Ann: dusk → nine"]);
}

#[test]
fn a_file_that_pandoc_wrote_gives_only_what_was_changed_in_it() {
    let text = "# Ferry\n\nIt left at *first* light.[^n]\n\n- rope\n- a lamp\n\n> Nobody waved.\n\n[^n]: About six.\n";
    let edited = text
        .replace("lamp", "[lantern]{.insertion author=Ann}[lamp]{.deletion author=Ann}")
        .replace("six", "five");
    let file = read_docx(&by_pandoc(&edited, "markdown"));
    let back = bring_back(&file.expect("it can be read"), &[markdown(text)]);
    assert_eq!(listed(text, &back.marks[0]), ["Ann: lamp → lantern", "?: six → five"]);
}

#[test]
fn a_folder_of_articles_takes_changes_all_through_it() {
    let drafts = articles();
    let edited: Vec<_> = drafts
        .iter()
        .map(|it| markdown(&it.text.replace(" and ", " plus ").replace("，", "；")))
        .collect();
    let back = bring_back(&returned(&drafts, &edited), &drafts);
    assert_eq!(back.losses, []);
    for ((draft, edited), marks) in drafts.iter().zip(&edited).zip(&back.marks) {
        let result = accept(&draft.text, marks.changes.iter());
        let read = |text| seen(&read_draft(text, Syntax::Markdown));
        read(&result).iter().zip(read(&edited.text)).for_each(|(a, b)| assert_eq!(*a, b));
        // Only a picture's description is written afresh, without its wraps.
        assert!(draft.text.lines().count() - result.lines().count() < 3, "{}", draft.name);
    }
}

#[test]
fn novels_give_nothing_unchanged_and_keep_their_layout_through_thousands_of_changes() {
    let own = [("en.txt", samples::english_novel(70)), ("zh.txt", samples::chinese_novel(90))];
    let own = own.map(|(name, text)| crate::chapter(name, &text));
    for draft in own.into_iter().chain(drafts(&NOVELS)) {
        let drafts = [draft];
        let draft = &drafts[0];
        let mut file = exported(&drafts);
        assert_nothing(&bring_back(&file, &drafts), &drafts, &draft.name);
        let revised = |text: &str| text.replace("whale", "shark").replace("笑", "哭");
        for run in file.flow.paragraphs.iter_mut().flat_map(|it| &mut it.runs) {
            if let Content::Text(text) = &mut run.content {
                *text = revised(text);
            }
        }
        let changes = &bring_back(&file, &drafts).marks[0].changes;
        assert!(changes.len() > 1000, "{}", changes.len());
        assert!(accept(&draft.text, changes.iter()) == revised(&draft.text), "{}", draft.name);
    }
}
