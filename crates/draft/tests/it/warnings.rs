//! Which changes are warned of, and which are not.

use burnish_draft::prose::{Replacement, Syntax, hunks, split};
use burnish_draft::warnings::{Warning, check};
use burnish_test_support::{corpus, samples};

struct Pair {
    language: &'static str,
    label: &'static str,
    old: String,
    new: String,
}

fn pairs(file: &'static str) -> Vec<Pair> {
    let (mut pairs, mut language) = (Vec::new(), "");
    for line in file.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let text = |field: &str| field.replace("\\n", "\n");
        match line.split(" | ").collect::<Vec<_>>()[..] {
            [label, old, new] => {
                pairs.push(Pair { language, label, old: text(old), new: text(new) })
            }
            [section @ ("[en]" | "[zh]")] => language = section,
            _ => panic!("not a pair: {line}"),
        }
    }
    pairs
}

/// The warnings of an Edit that is cut into the smallest suggestions.
fn warnings(old: &str, new: &str) -> Vec<Warning> {
    check(old, Syntax::Markdown, &hunks(old, new)).concat()
}

impl Pair {
    fn is_judged_right(&self) -> bool {
        let found = warnings(&self.old, &self.new);
        let is_due = |warning: &Warning| serde_json::json!(warning.kind) == self.label;
        if self.label == "fine" { found.is_empty() } else { found.iter().any(is_due) }
    }

    fn describe(&self) -> String {
        format!(
            "{} | {} | {} gave {:?}",
            self.label,
            self.old,
            self.new,
            lines(&warnings(&self.old, &self.new))
        )
    }
}

fn lines(warnings: &[Warning]) -> Vec<String> {
    warnings.iter().map(ToString::to_string).collect()
}

const DEVELOPMENT: &str = include_str!("../pairs/development.txt");
const HELD_OUT: &str = include_str!("../pairs/held-out.txt");
const FICTION_AND_NAMES: &str = include_str!("../pairs/held-out-fiction-and-names.txt");

#[test]
fn every_development_pair_is_judged_as_labelled() {
    let wrong: Vec<_> = pairs(DEVELOPMENT)
        .iter()
        .filter(|pair| !pair.is_judged_right())
        .map(Pair::describe)
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// The false alarms in English and in Chinese, and then the misses.
fn errors(file: &'static str) -> [usize; 4] {
    let pairs = pairs(file);
    [("[en]", true), ("[zh]", true), ("[en]", false), ("[zh]", false)].map(
        |(language, harmless)| {
            let group = pairs
                .iter()
                .filter(|pair| pair.language == language && (pair.label == "fine") == harmless);
            let wrong: Vec<_> = group.clone().filter(|pair| !pair.is_judged_right()).collect();
            let error = if harmless { "false alarms" } else { "misses" };
            let silent =
                wrong.iter().filter(|pair| warnings(&pair.old, &pair.new).is_empty()).count();
            println!(
                "{language} {error}: {} of {} ({silent} unwarned)",
                wrong.len(),
                group.count()
            );
            wrong.iter().for_each(|pair| println!("    {}", pair.describe()));
            wrong.len()
        },
    )
}

#[test]
fn held_out_pairs_are_judged_no_worse_than_the_manual_says() {
    let sets = [(HELD_OUT, [3, 1, 0, 0]), (FICTION_AND_NAMES, [1, 1, 0, 0])];
    for (found, most) in sets.map(|(file, most)| (errors(file), most)) {
        assert!(found.iter().zip(most).all(|(&found, most)| found <= most), "{found:?}");
    }
}

/// Each is made wherever it fits in the chapter, as an Edit of its own.
const POLISH: &[(&str, &str)] = &[
    (" very ", " "),
    (" quite ", " "),
    (" just ", " "),
    (" upon ", " on "),
    (" little ", " small "),
    (" ye ", " you "),
    (" thou ", " you "),
    (" look ", " glance "),
    (" old ", " aged "),
    ("便", "就"),
    ("甚么", "什么"),
    ("如今", "现在"),
    ("一面", "一边"),
    ("这里", "这儿"),
    ("已经", "已"),
];

#[test]
fn polish_in_a_real_chapter_of_dialogue_is_seldom_warned_of() {
    let chapters = [
        ("en/moby-dick.txt", "CHAPTER 16. The Ship", "CHAPTER 17."),
        ("zh/hongloumeng.txt", "第六回", "第七回"),
    ];
    let shares = chapters.map(|(name, start, end)| {
        let Some(book) = corpus::text(name) else { return (0, 0) };
        let text = &book[book.rfind(start).expect("the book has it")..];
        let text = text[..text.find(end).expect("the book has it")].replace("\r\n", "\n");
        let (mut warned, mut cards) = (0, 0);
        for (old, new) in POLISH {
            for (at, _) in text.match_indices(old) {
                let change = Replacement { range: at..at + old.len(), text: (*new).to_owned() };
                let found = check(&text, Syntax::Plain, &[change]).concat();
                found.iter().for_each(|warning| println!("    {warning}"));
                (warned, cards) = (warned + usize::from(!found.is_empty()), cards + 1);
            }
        }
        println!("{name}: {warned} of {cards} cards warn");
        (warned, cards)
    });
    assert!(shares.iter().all(|(warned, cards)| 20 * warned <= *cards), "{shares:?}");
}

#[test]
fn polish_all_through_a_story_is_not_warned_of_but_a_changed_figure_among_it_is() {
    for (story, (old, new), figure) in [
        (samples::english_novel(2), ("watched", "eyed"), "They paid 12 shillings."),
        (samples::chinese_novel(2), ("照旧", "照样"), "账上记的是12。"),
    ] {
        let text = format!("{story}\n{figure}\n");
        let changes = split(&text, &text.replace(old, new).replace("12", "15"));
        assert!(changes.len() > 10);
        let found = check(&text, Syntax::Plain, &changes).concat();
        assert_eq!(lines(&found), ["Changes a number: 12 → 15"], "{figure}");
    }
}

#[test]
fn a_large_cut_warns_and_so_does_a_wipe_of_the_smallest_draft() {
    let cuts = |old: &str, new: &str| {
        let found = check(old, Syntax::Markdown, &split(old, new)).concat();
        lines(&found).iter().any(|line| line.starts_with("Cuts"))
    };
    for (sentence, last) in
        [("The tide came in over the flats. ", "We left."), ("潮水慢慢漫过了滩涂。", "我们走了。")]
    {
        let paragraph = |sentences| sentence.repeat(sentences) + "\n\n";
        let rest = format!("{last}\n\n").repeat(300);
        assert!(cuts(last, "") && cuts(last, "\n"));
        assert!(cuts(&(paragraph(20) + &rest), &rest));
        assert!(cuts(&(paragraph(40) + &rest), &(paragraph(10) + &rest)));
        assert!(cuts(&(paragraph(4).repeat(5) + &rest), &rest));
        assert!(!cuts(&(paragraph(2) + &rest), &rest));
        assert!(!cuts(&(paragraph(20) + &rest), &(rest.clone() + &paragraph(20))));
    }
}

fn replace(text: &str, old: &str, new: &str) -> Replacement {
    let start = text.find(old).expect("the text has it");
    Replacement { range: start..start + old.len(), text: new.to_owned() }
}

fn each(text: &str, changes: &[(&str, &str)]) -> Vec<Vec<String>> {
    let changes: Vec<_> = changes.iter().map(|(old, new)| replace(text, old, new)).collect();
    check(text, Syntax::Markdown, &changes).iter().map(|warnings| lines(warnings)).collect()
}

#[test]
fn a_warning_names_the_whole_fact_and_goes_on_the_change_that_made_it() {
    let text =
        "A big crowd of 4,200 came on 3 March 2021. This may suggest a need. It was not planned.";
    let found = each(
        text,
        &[("big", "large"), ("2", "3"), ("March", "May"), ("may suggest", "shows"), ("not ", "")],
    );
    let expected: [&[&str]; 5] = [
        &[],
        &["Changes a number: 4,200 → 4,300"],
        &["Changes a date: 3 March 2021 → 3 May 2021"],
        &["Hardens a claim: may suggest → shows"],
        &["Drops a negation: not"],
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_long_quotation_is_shown_by_the_words_around_each_change() {
    let filler = "The tide came in and went out again. ".repeat(10);
    let text = format!("She wrote: “{filler}We saw a whale. {filler}We saw a gull. {filler}”");
    let found = each(&text, &[("whale", "shark"), ("gull", "tern")]);
    for (lines, words) in found.iter().zip([["whale", "shark"], ["gull", "tern"]]) {
        assert_eq!(lines.len(), 1);
        assert!(
            lines[0].len() < 200 && words.iter().all(|word| lines[0].contains(word)),
            "{lines:?}"
        );
    }
}

#[test]
fn a_fact_may_move_between_far_paragraphs_of_one_edit() {
    let text =
        format!("It may cost $40 [2]. We began.\n\n{}We ended.", "Time passed.\n\n".repeat(1000));
    let cut = ("It may cost $40 [2]. ", "");
    assert_eq!(each(&text, &[cut, ("ended", "ended, and it may cost $40 [2]")]).concat(), [""; 0]);
    assert_eq!(each(&text, &[cut]).concat(), ["Drops a number: $40", "Drops a citation: [2]"]);
}

#[test]
fn five_thousand_changes_each_get_their_own_warning_in_paragraphs_or_on_one_line() {
    for gap in ["\n\n", " "] {
        let (mut text, mut changes) = (String::new(), Vec::new());
        for index in 0..5000 {
            text.push_str(&format!("Crate {index} held "));
            let new = if index % 2 == 0 { "seven" } else { "6" };
            changes.push(Replacement { range: text.len()..text.len() + 3, text: new.to_owned() });
            text.push_str(&format!("six pears.{gap}"));
        }
        for (index, found) in check(&text, Syntax::Markdown, &changes).iter().enumerate() {
            assert_eq!(
                lines(found),
                ["Changes a number: six → seven"][..1 - index % 2],
                "change {index}"
            );
        }
    }
}

#[test]
fn any_splice_of_one_pair_into_another_gets_an_answer_and_an_empty_one_no_warning() {
    let pairs = pairs(DEVELOPMENT);
    for (index, pair) in pairs.iter().enumerate() {
        for step in 1..8 {
            let (text, donor) = (&pair.old, &pairs[(index * 7 + step * 31) % pairs.len()].new);
            let start = text.floor_char_boundary(text.len() * step / 8);
            let range = start..text.floor_char_boundary(start + step * 2);
            let same = Replacement { range: range.clone(), text: text[range.clone()].to_owned() };
            assert_eq!(check(text, Syntax::Tex, &[same]), [[]]);
            let piece = donor[donor.floor_char_boundary(step * 3)..].to_owned();
            assert_eq!(check(text, Syntax::Plain, &[Replacement { range, text: piece }]).len(), 1);
        }
    }
}

#[test]
fn a_word_swapped_deep_in_a_paragraph_is_judged_by_its_own_sentence_and_quotation() {
    let filler = "夜里下了雪。".repeat(50);
    let old = format!("{filler}轿子来了。{filler}她写道：“天黑了。轿子走了。点灯吧。”{filler}");
    let found = check(&old, Syntax::Plain, &hunks(&old, &old.replace("轿子", "车子")));
    assert_eq!(found.iter().map(Vec::len).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn latex_is_read_for_its_sources_and_not_for_its_comments() {
    let found = |old: &str, new: &str| lines(&check(old, Syntax::Tex, &hunks(old, new)).concat());
    assert_eq!(found("It holds. % not in 1990\n", "It holds. % ask Bo\n"), [""; 0]);
    assert_eq!(found(r"By \citet{ng} and \citet{li}.", r"By \citep{li,ng}."), [""; 0]);
    for (old, new) in [
        (r"It holds \cite{ng}.", r"It holds."),
        (r"See \ref{fig:a}.", r"See \ref{fig:b}."),
        (r"See \href{a.html}{this}.", r"See \href{b.html}{this}."),
        (r"It holds\footnote{Or so.}.", r"It holds."),
        (r"It is 40\% full.", r"It is 40 mg full."),
        (r"It holds for 40 boats.", r"It holds % for 40 boats."),
        ("\\begin{align}\na = b\n\\end{align}", "\\begin{align}\na = c\n\\end{align}"),
    ] {
        assert_eq!(found(old, new).len(), 1, "{old}");
    }
}
