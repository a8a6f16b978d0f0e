//! Which changes are warned of, and which are not.

use burnish_draft::prose::{Replacement, Syntax, hunks};
use burnish_draft::warnings::{Warning, check};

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

#[test]
fn every_development_pair_is_judged_as_labelled() {
    let wrong: Vec<_> = pairs(DEVELOPMENT)
        .iter()
        .filter(|pair| !pair.is_judged_right())
        .map(Pair::describe)
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn held_out_pairs_are_judged_no_worse_than_the_manual_says() {
    let pairs = pairs(HELD_OUT);
    let errors = |language: &str, harmless: bool| {
        let group = pairs
            .iter()
            .filter(|pair| pair.language == language && (pair.label == "fine") == harmless);
        let wrong: Vec<_> =
            group.clone().filter(|pair| !pair.is_judged_right()).map(Pair::describe).collect();
        let error = if harmless { "false alarms" } else { "misses" };
        println!("{language} {error}: {} of {}\n{}", wrong.len(), group.count(), wrong.join("\n"));
        wrong.len()
    };
    let found =
        [errors("[en]", true), errors("[zh]", true), errors("[en]", false), errors("[zh]", false)];
    assert!(found.iter().zip([2, 1, 0, 0]).all(|(&found, most)| found <= most), "{found:?}");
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
    let old = format!("{filler}宝玉来了。{filler}她说：“天黑了。宝玉走了。点灯吧。”{filler}");
    let found = check(&old, Syntax::Plain, &hunks(&old, &old.replace("宝玉", "宝钗")));
    assert_eq!(found.iter().map(Vec::len).collect::<Vec<_>>(), [0, 1]);
}
