//! What the model did not mean to change keeps the author's characters; what it meant is changed.

use super::{WRAPPED, WRAPPED_CHINESE, apply, check, compare, edit, marked, rewrite};
use crate::prose::Syntax;

#[test]
fn marks_that_the_model_flattened_stay_the_authors() {
    let asked = "她问：“走吗？”（无人回答）";
    check(
        Syntax::Markdown,
        &[
            [
                "“It’s late,” Mara said.",
                "\"It's late,\"",
                "\"It's early,\"",
                "“It’s early,” Mara said.",
            ],
            [
                "“It’s late,” Mara said.",
                "“It’s late,”",
                "\"It's early,\"",
                "“It’s early,” Mara said.",
            ],
            [asked, asked, "她问:\"回家吗?\"(无人回答)", "她问：“回家吗？”（无人回答）"],
            [asked, asked, "她问: \"回家吗?\" (无人回答)", "她问：“回家吗？”（无人回答）"],
            [asked, "她问:\"走吗?\"", "她问:\"回家吗?\"", "她问：“回家吗？”（无人回答）"],
            ["风、雨、雪都来了。", "风,雨,雪都来了", "风,雨,雪都停了", "风、雨、雪都停了。"],
            ["见第1、2条。", "见第1、2条", "见第1,3条", "见第1、3条。"],
            ["Wait—no… go.", "Wait—no… go.", "Wait - no... stay.", "Wait—no… stay."],
            [
                "\"It's late,\" he said.",
                "\"It's late,\"",
                "“It’s early,”",
                "\"It's early,\" he said.",
            ],
            ["他说：「走吧。」", "他说：「走吧。」", "他说：“回吧。”", "他说：「回吧。」"],
        ],
    );
}

#[test]
fn special_spaces_and_combining_marks_survive() {
    let walked = "Dr.\u{A0}Wen walked 5\u{202F}km.";
    let ran = "Dr.\u{A0}Wen ran 5\u{202F}km.";
    check(
        Syntax::Markdown,
        &[
            [walked, "Dr. Wen walked 5 km.", "Dr. Wen ran 5 km.", ran],
            [walked, walked, "Dr. Wen ran 5 km.", ran],
            ["\u{3000}\u{3000}他走了。", "  他走了。", "  他跑了。", "\u{3000}\u{3000}他跑了。"],
            [
                "\u{3000}\u{3000}他走了。",
                "\u{3000}\u{3000}他走了。",
                "她走了。",
                "\u{3000}\u{3000}她走了。",
            ],
            [
                "The cafe\u{301} shut.",
                "The café shut.",
                "The café opened.",
                "The cafe\u{301} opened.",
            ],
            ["One.  Two left.", "One. Two left.", "One. Two came.", "One.  Two came."],
            ["在 Linux 上很快。", "在 Linux 上很快。", "在Linux上很慢。", "在 Linux 上很慢。"],
            [
                "dawn\nnoon\ndusk\n",
                "dawn\r\nnoon",
                "dawn\r\nten\r\nnoon",
                "dawn\nten\nnoon\ndusk\n",
            ],
        ],
    );
}

#[test]
fn wrapped_lines_and_verse_keep_their_breaks() {
    let (snow, people) = (WRAPPED.replace("rain", "snow"), WRAPPED_CHINESE.replace("的人", "的客"));
    let verse = "The tide goes out,\nThe gulls come in,\nThe day is done.\n";
    check(
        Syntax::Plain,
        &[
            [WRAPPED, "the point the rain had", "the point the snow had", &snow],
            [WRAPPED, "the point\nthe rain had", "the point the snow had", &snow],
            [WRAPPED, "the point\nthe rain had", "the point the\nsnow had", &snow],
            [
                WRAPPED,
                "the point the rain",
                "the cape and rain",
                &WRAPPED.replace("point\nthe", "cape\nand"),
            ],
            [WRAPPED_CHINESE, "甲板上的人", "甲板上的客", &people],
            [
                verse,
                verse,
                "The tide goes out, The terns come in, The day is done.",
                &verse.replace("gulls", "terns"),
            ],
            [
                "> one two\n> three four\n",
                "two three four",
                "two three five",
                "> one two\n> three five\n",
            ],
        ],
    );
}

#[test]
fn a_change_of_form_that_was_meant_is_made() {
    check(
        Syntax::Markdown,
        &[
            ["他来了,又走了。", "他来了,又走了", "他来了，又走了", "他来了，又走了。"],
            ["他来了,又走了。", "他来了,又走了", "她来了，又走了", "她来了，又走了。"],
            ["He came，and left.", "came，and left", "came, and went", "He came, and went."],
            ["\"Go,\" he said.", "\"Go,\"", "“Go,”", "“Go,” he said."],
            ["“Go,” he said.", "“Go,”", "\"Go,\"", "\"Go,\" he said."],
            ["他说：“走。”", "“走。”", "「走。」", "他说：「走。」"],
            ["风，雨都来了。", "风，雨都来了", "风、雨都停了", "风、雨都停了。"],
            ["See pages 3-5 now.", "pages 3-5 now", "pages 3–5 first", "See pages 3–5 first."],
            ["One.  Two.", "One.  Two", "One. Two", "One. Two."],
            ["在Linux上", "在Linux上", "在 Linux 上", "在 Linux 上"],
            ["He left. She stayed.", "left. She", "left.\n\nShe", "He left.\n\nShe stayed."],
            ["He left.\n\nShe stayed.", "left.\n\nShe", "left. She", "He left. She stayed."],
            ["- one\n- two\n", "one\n- two", "first\n  - two", "- first\n  - two\n"],
            ["A.\n\nHe left.", "He left.", "> He went.", "A.\n\n> He went."],
        ],
    );
}

#[test]
fn splitting_a_paragraph_leaves_its_other_wraps() {
    let old = "cleared the point\nthe rain had set in";
    let split = WRAPPED.replace("rain had", "rain\n\nhad");
    check(Syntax::Plain, &[[WRAPPED, old, "cleared the point the rain\n\nhad set in", &split]]);
}

#[test]
fn writing_a_whole_draft_changes_only_what_was_meant() {
    let unwrapped = WRAPPED.replace('\n', " ").replace("rain", "snow");
    let cases = [
        [
            "她问：“走吗？”（无人回答）\n",
            "她问:\"回家吗?\"(无人回答)",
            "她问：“[走→回家]吗？”（无人回答）\n",
        ],
        ["One day.\n", "One day.", "One day.\n"],
        ["One day.", "One night.\r\n", "One [day→night]."],
        ["One.\n", "One.\n\nTwo.", "One.[→\n\nTwo.]\n"],
        ["\"Go.\"\n", "“Go.”\n", "[\"Go.\"→“Go.”]\n"],
        ["", "A \"new\" draft. Two.\n", "[→A \"new\" draft. Two.\n]"],
        ["Gone.\n", "", "[Gone.\n→]"],
        [WRAPPED, &unwrapped, &WRAPPED.replace("rain", "[rain→snow]")],
    ];
    compare(cases.iter().map(|[text, content, shown]| {
        (marked(text, &rewrite(text, Syntax::Markdown, content)), *shown)
    }));
}

#[test]
fn marks_that_are_plainly_restyled_change_together_with_the_words() {
    check(
        Syntax::Markdown,
        &[
            [
                "她问：“走吗？”",
                "她问：“走吗？”",
                "她又问：「走吗？」「不。」",
                "她又问：「走吗？」「不。」",
            ],
            ["她问:\"走吗?\"", "她问:\"走吗?\"", "她又问：“走吗？”", "她又问：“走吗？”"],
        ],
    );
}

#[test]
fn a_paragraph_item_or_row_that_is_cut_leaves_no_hole() {
    let three = "One.\n\nTwo.\n\nThree.\n";
    let indented = "\u{3000}\u{3000}甲。\n\n\u{3000}\u{3000}乙。\n\n\u{3000}\u{3000}丙。";
    check(
        Syntax::Markdown,
        &[
            [three, "One.", "", "Two.\n\nThree.\n"],
            [three, "Two.", "", "One.\n\nThree.\n"],
            [three, "Two.\n", "", "One.\n\nThree.\n"],
            [three, "\n\nTwo.\n\n", "\n\n", "One.\n\nThree.\n"],
            [three, "Three.", "", "One.\n\nTwo.\n"],
            [indented, "乙.", "", "\u{3000}\u{3000}甲。\n\n\u{3000}\u{3000}丙。"],
            ["- a\n- b\n- c\n", "- b", "", "- a\n- c\n"],
            ["- a\n  - b\n- c\n", "- b", "", "- a\n- c\n"],
            ["| a |\n| b |\n\nText.", "| b |", "", "| a |\n\nText."],
            ["> One.\n>\n> Two.\n>\n> Three.", "Two.", "", "> One.\n>\n> Three."],
            ["One. Two.\n\nThree.", "Two.", "", "One.\n\nThree."],
        ],
    );
    let text = "One.\n\nTODO\n\nTODO\n\nTwo.\n\nTODO\nTODO\n\nThree.";
    let pieces = edit(text, Syntax::Markdown, "TODO", "", true).unwrap();
    assert_eq!(apply(text, &pieces), "One.\n\nTwo.\n\nThree.");
}
