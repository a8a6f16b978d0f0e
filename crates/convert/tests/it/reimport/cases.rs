//! What an editor did becomes small suggestions that touch nothing else.

use burnish_convert::flow::Content;
use burnish_convert::{Chapter, Error, Loss, reimport};
use burnish_draft::Comment;
use burnish_draft::prose::Syntax;

use super::{
    accept, bring_back, chapter, exported, listed, markdown, on_disk, returned, sent, tracked,
};

#[test]
fn each_case_gives_its_text_whether_or_not_the_changes_were_tracked() {
    let mut failures = Vec::new();
    for case in include_str!("cases.txt").split("=== ").skip(1) {
        let (title, texts) = case.split_once('\n').expect("a title");
        let (name, count) = title.split_once(" | ").expect("a count");
        let texts: Vec<_> = texts.split("~~~\n").collect();
        let drafts = [markdown(texts[0])];
        for (edited, author) in
            [(markdown(texts[1]), None), (tracked(&drafts[0], texts[1]), Some("Ann"))]
        {
            let back = bring_back(&returned(&drafts, &[edited]), &drafts);
            let changes = &back.marks[0].changes;
            let result = accept(texts[0], changes.iter());
            let is_right = result == texts[texts.len() - 1]
                && back.losses.is_empty()
                && changes.iter().all(|(name, _)| name.as_deref() == author)
                && (author.is_some() || changes.len().to_string() == count);
            if !is_right {
                let changes = listed(texts[0], &back.marks[0]);
                failures
                    .push(format!("{name} ({author:?})\n{result}{changes:?}\n{:?}", back.losses));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn an_untracked_change_beside_a_tracked_one_is_not_put_under_its_name() {
    let drafts = [markdown("The quick brown fox ran very very far.")];
    let edited = tracked(
        &markdown("The quick red fox ran very very far."),
        "The slow red fox ran very far.",
    );
    let back = bring_back(&returned(&drafts, &[edited]), &drafts);
    let changes = listed(&drafts[0].text, &back.marks[0]);
    assert_eq!(changes[..2], ["Ann: quick → slow", "?: brown → red"]);
    assert_eq!((changes.len(), changes[2].replace(' ', "")), (3, "Ann:very→".into()));
}

#[test]
fn plain_text_takes_words_unescaped_and_reports_the_styles_that_it_cannot_hold() {
    let text = "　　夜里下了雪。渡口没有人。\n　　船夫还在睡。天快亮了。\n";
    let drafts = [chapter(text, Syntax::Plain)];
    let edited = "夜里下了\\*雪\\*。渡口没有人。\n\n狗叫了两声。\n\n**船夫**还在睡。天快亮了。\n";
    let back = bring_back(&returned(&drafts, &[markdown(edited)]), &drafts);
    let expected = "　　夜里下了*雪*。渡口没有人。\n　　狗叫了两声。\n　　船夫还在睡。天快亮了。\n";
    assert_eq!(accept(text, back.marks[0].changes.iter()), expected);
    let loss = Loss::InexactUntrackedChange { draft: "draft".into(), excerpt: "船夫".into() };
    assert_eq!(back.losses, [loss]);
}

#[test]
fn signs_that_an_editor_types_in_latex_are_escaped_in_prose_and_nowhere_else() {
    let table = "\\begin{tabular}{lll}\nTug & 2 \\\\\n\\end{tabular}\n\nIt sank.\n";
    let text = format!("Fares rose \\emph{{fast}}, see \\url{{a.org}}.\n\nWe asked.\n\n{table}");
    let edit = |escape: &str| {
        text.replace("rose", &format!("rose 40{escape}%"))
            .replace(
                "asked.",
                &format!("asked R{escape}&D for {escape}$5, 9\\% and my{escape}_file."),
            )
            .replace("2 ", &format!("2{escape}% & 3 "))
            .replace("sank.", "sank. % sad")
    };
    let drafts = [chapter(&text, Syntax::Tex)];
    let mut file = exported(&drafts);
    // What an editor types is no comment, so its signs are put in after the reading.
    file.flow = burnish_convert::read_draft(&edit("").replace('%', "‰"), Syntax::Tex);
    for run in file.flow.paragraphs.iter_mut().flat_map(|paragraph| &mut paragraph.runs) {
        if let Content::Text(words) = &mut run.content {
            *words = words.replace('‰', "%");
        }
    }
    let back = bring_back(&file, &drafts);
    assert_eq!(accept(&text, back.marks[0].changes.iter()), edit("\\"));
    assert_eq!(back.losses, []);
}

const ONE: &str = "# One\n\nThe ferry left at dawn.\n\nNobody waved from the pier.\n";
const TWO: &str = "It came back at dusk.\n\nThe lamps were lit along the quay.\n";

#[test]
fn changes_at_the_edge_of_a_chapter_go_to_the_chapter_that_they_belong_to() {
    let drafts = [markdown(ONE), markdown(TWO)];
    for edited in [
        [format!("{ONE}\nA gull cried.\n"), format!("# Two\n\n{TWO}")],
        [
            ONE.replace("\nNobody waved from the pier.\n", ""),
            TWO.replace("It came back at dusk.\n\n", ""),
        ],
    ] {
        let back =
            bring_back(&returned(&drafts, &edited.each_ref().map(|it| markdown(it))), &drafts);
        assert_eq!(
            [0, 1].map(|it| accept(&drafts[it].text, back.marks[it].changes.iter())),
            edited
        );
    }
}

#[test]
fn a_draft_that_an_unstamped_file_does_not_hold_is_left_alone() {
    let drafts = [markdown(ONE), Chapter { name: "two.md".into(), ..markdown(TWO) }];
    let mut file = exported(&[markdown(&ONE.replace("dawn", "six"))]);
    file.stamp = None;
    let back = bring_back(&file, &drafts);
    assert_eq!(listed(ONE, &back.marks[0]), ["?: dawn → six"]);
    assert!(back.marks[1].changes.is_empty());
    assert_eq!(back.losses, [Loss::AbsentDraft { draft: "two.md".into() }]);
}

#[test]
fn another_manuscript_is_refused_unless_its_stamp_says_that_it_is_this_one() {
    let drafts = [markdown(&ONE.repeat(4))];
    let other = [markdown("Whisk the eggs with the sugar, and fold in the flour at the end.")];
    assert_eq!(
        reimport(&exported(&other), &[sent(&drafts[0])], on_disk).err(),
        Some(Error::OtherManuscript)
    );
    let back = bring_back(&returned(&drafts, &other), &drafts);
    assert_eq!(accept(&drafts[0].text, back.marks[0].changes.iter()).trim(), other[0].text);
}

#[test]
fn comments_go_on_their_words_or_beside_what_was_added_and_explain_a_tracked_change() {
    let drafts = [markdown(
        "When the tide had turned and the fog was gone, the _old_ ferry left\nat dawn.[^n] It was cold.\n\n[^n]: About six.\n",
    )];
    let edited = "When the tide had turned and the fog was gone, the *old* ferry left at dawn.[^n] It was bitterly cold.\n\n[^n]: About six.\n";
    let on = |words: &str| {
        let start = edited.find(words).expect("the words are there");
        Comment {
            author: "Ann".into(),
            range: start..start + words.len(),
            text: format!("On {words}"),
        }
    };
    let comments = vec![on("old"), on("left at dawn"), on("bitterly")];
    let file = returned(&drafts, &[Chapter { comments, ..tracked(&drafts[0], edited) }]);
    let marks = &bring_back(&file, &drafts).marks[0];
    let placed = marks.comments.iter().map(|it| (&drafts[0].text[it.range.clone()], &*it.text));
    let expected =
        [("old", "On old"), ("left\nat dawn", "On left at dawn"), ("was", "On bitterly")];
    assert_eq!(placed.collect::<Vec<_>>(), expected);
    assert!(marks.comments.iter().all(|comment| comment.author == "Ann"));
    assert_eq!(marks.changes[0].1.reason, "On bitterly");
}

#[test]
fn raised_text_keeps_its_delimiters_and_a_change_in_it_stays_raised() {
    let text = "It is 10<sup>1.5</sup> by 10^6^ of V~max~ and CO₂, on the 4th.\n";
    for (old, new) in [("1.5", "2.5"), ("It is", "It was"), ("th.", "<sup>th</sup>.")] {
        let (drafts, edited) = ([markdown(text)], text.replace(old, new));
        for chapter in [markdown(&edited), tracked(&drafts[0], &edited)] {
            let back = bring_back(&returned(&drafts, &[chapter]), &drafts);
            assert_eq!(
                (accept(text, back.marks[0].changes.iter()), back.losses),
                (edited.clone(), vec![])
            );
        }
    }
}

#[test]
fn text_that_an_editor_raises_in_plain_text_or_latex_is_not_run_into_the_line() {
    for (syntax, raised) in [(Syntax::Plain, "^(1.5)"), (Syntax::Tex, "\\textsuperscript{1.5}")] {
        let drafts = [chapter("It is 10 deep.\n", syntax)];
        let back =
            bring_back(&returned(&drafts, &[markdown("It is 10<sup>1.5</sup> deep.")]), &drafts);
        let found = accept(&drafts[0].text, back.marks[0].changes.iter());
        assert_eq!((found, back.losses), (format!("It is 10{raised} deep.\n"), vec![]));
    }
}
