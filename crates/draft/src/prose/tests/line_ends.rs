//! Which lone line breaks are wraps.

use super::{WRAPPED, WRAPPED_CHINESE, compare};
use crate::prose::{LineEnd, LineRule, Syntax};

/// For each block of a Markdown draft: `_` is a wrap, `/` a break, `¶` a paragraph's end, and a `?`
/// after them marks a guess.
fn ends(text: &str) -> String {
    let (rule, mut start) = (LineRule::of(text, Syntax::Markdown), 0);
    let gap = if text.contains('\r') { "\r\n\r\n" } else { "\n\n" };
    let block = |block: &str| {
        let found = rule.ends(start..start + block.len());
        start += block.len() + gap.len();
        let sign = |end: &LineEnd| match end {
            LineEnd::Wrap => '_',
            LineEnd::Break => '/',
            LineEnd::Paragraph => '¶',
        };
        found.ends.iter().map(sign).chain(found.is_guess.then_some('?')).collect::<String>()
    };
    text.trim_end().split(gap).map(block).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check(cases: &[[&str; 2]]) {
    for ending in ["\n", "\r\n"] {
        compare(cases.iter().map(|[text, signs]| (ends(&text.replace('\n', ending)), *signs)));
    }
}

#[test]
fn an_indent_or_a_speaker_opens_a_paragraph() {
    check(&[
        ["　　雨停了，他走出门。\n　　河边没有人。", "¶"],
        ["　　雨停了。\n　　没有人。\n\n　　天亮了，他回到家。\n　　门开着。", "¶ ¶"],
        ["\"You cut the rope,\" he said.\n\"I did.\"", "¶"],
        ["It was late.\n\nShe looked up.\n“You cut it.”\nHe nodded.", " ¶¶"],
        ["天黑了。\n\n他问：「誰？」\n沒有人回答。", " ¶"],
        ["Il pleuvait.\n\n— Tu pars ?\n— Oui.", " ¶"],
        ["天黑了。雨停了。\n他走了，没有回头。她还站着。\n\n第二天。\n船来了。人没来。", "¶ ¶"],
    ]);
}

#[test]
fn verse_addresses_and_labelled_lines_keep_their_lines() {
    check(&[
        ["The tide comes in\non small grey feet.\n\nIt looks about\nand then moves on.", "/ /"],
        ["潮水退去，\n海鸥飞来。\n\n天色已晚\n灯火未开", "/ /"],
        ["春江潮水连海平，海上明月共潮生。\n滟滟随波千万里，何处春江无月明。\n\n好诗。", "/ "],
        [
            "I hear the ferry calling far across the water in the darkness of the morning,\n\
             And the gulls that wheel and scatter over all the rooftops of the sleeping town,\n\
             And the bell.",
            "//",
        ],
        ["The tide comes in\non small grey feet.", "/"],
        ["Yours,\nAnn", "/"],
        ["12 Quay Street\nHarbourside\nKent", "//"],
        ["作者：温某，某某大学中文系教授，长期研究河运史和沿岸的市镇生活\n来源：某某日报", "/"],
    ]);
}

#[test]
fn wrapped_prose_joins() {
    check(&[
        [WRAPPED, "___"],
        [WRAPPED_CHINESE, "__¶"],
        ["夜里下了雪，渡口没有\n一个人。船夫还在睡。", "_"],
        [&format!("{WRAPPED}\nThe ferry left\nearly that day."), "___ _?"],
        [&format!("{WRAPPED}She slept.\n\n{WRAPPED}"), "____ ___"],
        [&format!("{WRAPPED}\nThe tide comes in\nOn small grey feet."), "___ /"],
        [
            "- The ferry left at six, and by the time it cleared the point\n  the rain had set in.",
            "_",
        ],
    ]);
}

#[test]
fn a_paper_with_a_sentence_or_a_clause_to_a_line_joins() {
    let english = "We measured the tide at three stations along the river.[^1]\n\
        Each gauge was read twice a day, as Dr. Wen advised [@wen].";
    let chinese = "我们在河道沿岸的三个站点连续测量了一整年的潮位。\n每个水尺每天读数两次，并由两人分别记录。";
    let clauses = "All of the boats that work on the lower river are licensed\n\
        and are inspected once a year.\nNone has sunk.";
    check(&[
        [&format!("{english}\n\n{english}"), "_ _"],
        [&format!("{chinese}\n\n{english}"), "_ _"],
        [&format!("{clauses}\n\n{clauses}"), "__ __"],
    ]);
}

#[test]
fn sentences_that_could_be_meant_either_way_are_a_guess() {
    check(&[
        ["It rained.\nHe left.", "¶?"],
        ["The ferry left at six and the\nrain had set in by then.", "/?"],
        ["It rained.\nHe left.\n\nShe stayed.\nShe slept.", "_? _?"],
        ["It rained. It was cold.\n\nShe stayed.\nShe slept.", " /?"],
    ]);
}
