//! An Edit becomes pieces that each make sense if accepted alone.

use super::{compare, edit, marked};
use crate::prose::Syntax;
use crate::prose::split::split;

/// Each case is a draft, what the model makes of all of it, and the pieces.
#[track_caller]
fn check(cases: &[[&str; 3]]) {
    let pieces = |text, new| marked(text, &edit(text, Syntax::Markdown, text, new, false).unwrap());
    compare(cases.iter().map(|[text, new, shown]| (pieces(text, new), *shown)));
}

#[test]
fn each_changed_sentence_is_one_piece_trimmed_to_words() {
    check(&[
        [
            "He walked home. It rained. She slept.",
            "He walks home. It rained. She wept.",
            "He [walked→walks] home. It rained. She [slept→wept].",
        ],
        [
            "The big dog ran far away.",
            "The old dog ran far off.",
            "The [big dog ran far away→old dog ran far off].",
        ],
        ["He left. She wept.", "He left! They wept.", "He left[.→!] [She→They] wept."],
        ["他慢慢地走了。雨很大。", "他悄悄地走了。雨极大。", "他[慢慢→悄悄]地走了。雨[很→极]大。"],
        ["他说：“走吧。”她没动。", "他说：“回吧。”她不动。", "他说：“[走→回]吧。”她[没→不]动。"],
        [
            "- red apple\n- green pear",
            "- ripe apple\n- green plum",
            "- [red→ripe] apple\n- green [pear→plum]",
        ],
        ["It’s 3.14 now.", "It’s 3.15 now.", "It’s [3.14→3.15] now."],
    ]);
}

#[test]
fn abbreviations_numbers_and_closing_quotes_do_not_mislead() {
    check(&[
        [
            "We met Dr. Wen today.",
            "I met Dr. Wen twice.",
            "[We met Dr. Wen today→I met Dr. Wen twice].",
        ],
        [
            "Use one, e.g. Ash or 3.14 here.",
            "Try one, e.g. Ash or 3.14 now.",
            "[Use one, e.g. Ash or 3.14 here→Try one, e.g. Ash or 3.14 now].",
        ],
        ["“Go now!” he said.", "“Go home!” he cried.", "“Go [now!” he said→home!” he cried]."],
        ["“Go now.” He sat.", "“Go home.” He stood.", "“Go [now→home].” He [sat→stood]."],
    ]);
}

#[test]
fn whole_sentences_come_and_go_with_their_spaces() {
    check(&[
        ["It rained. He sat.", "It rained. He ran. He sat.", "It rained. [→He ran. ]He sat."],
        [
            "It rained. He ran. He sat down.",
            "It rained. He sat up.",
            "It rained. [He ran. →]He sat [down→up].",
        ],
        [
            "One came.\n\nTwo left.\n\nThree hid.",
            "One came.\n\nThree hid.",
            "One came.\n\n[Two left.\n\n→]Three hid.",
        ],
        ["He came. He saw it.", "He came, and he saw it.", "He came[. He→, and he] saw it."],
    ]);
}

#[test]
fn what_only_makes_sense_whole_stays_one() {
    let cases = [
        [
            "The ferry left at six. Rain fell. Nobody spoke a word.",
            "Rain fell. Nobody spoke a word. The ferry left at six.",
        ],
        ["渡船六点开出。雨下大了。没有人说话。", "雨下大了。没有人说话。渡船六点开出。"],
        [
            "He left in the dead of night. Rain fell. She woke.",
            "He left. Rain fell. She woke in the dead of night.",
        ],
        ["Go now. Do not wait. Run far.", "“Go now. Do not wait. Run far.”"],
        ["He said “Go now. Do not wait. Run far.”", "He said 「Go now. Do not wait. Run far.」"],
        ["Go now. Do not wait. Run far.", "**Go now. Do not wait. Run far.**"],
        ["It is so. We know.\n\nEnd.", "It is so.[^1] We know.\n\nEnd.\n\n[^1]: A source."],
        ["It rained.", "It rained.\n\nHe left. She stayed.\n\nNobody called."],
        ["下雨了。他走了。她没走。", "It rained. He left. She stayed."],
        [
            "The rain fell all night. He left before dawn came.",
            "La pluie tomba toute la nuit. Il partit avant le jour.",
        ],
    ];
    for [text, new] in cases {
        let pieces = edit(text, Syntax::Markdown, text, new, false).unwrap();
        assert_eq!(pieces.len(), 1, "{}", marked(text, &pieces));
    }
}

#[test]
fn a_new_list_item_goes_with_the_numbers_that_it_shifts() {
    let pieces = split("1. Mix.\n2. Bake.\n3. Eat.", "1. Mix.\n2. Rest.\n3. Bake.\n4. Eat.");
    assert_eq!(pieces.len(), 1, "{pieces:?}");
}
