//! New text takes the draft's conventions, except where it is not prose.

use super::{WRAPPED, WRAPPED_CHINESE, apply, check, compare, edit};
use crate::prose::Syntax;

/// Each case is text that the model adds to the end of `draft`, and how it should be written.
#[track_caller]
fn check_added(syntax: Syntax, draft: &str, cases: &[[&str; 2]]) {
    let added = |new| {
        let pieces = edit(draft, syntax, draft, &format!("{draft}{new}"), false).unwrap();
        apply(draft, &pieces)[draft.len()..].to_owned()
    };
    compare(cases.iter().map(|[new, written]| (added(new), *written)));
}

#[test]
fn new_quotes_and_dashes_take_the_drafts_style() {
    check_added(
        Syntax::Markdown,
        "“Wait—it’s late…” he said.",
        &[
            [" \"Don't say 'no',\" she said.", " “Don’t say ‘no’,” she said."],
            [" The boys' hats--from the '90s...", " The boys’ hats—from the ’90s…"],
            [" A 12\" disc, a well-worn --flag.", " A 12\" disc, a well-worn --flag."],
        ],
    );
    check_added(
        Syntax::Markdown,
        "\"Wait,\" he said.",
        &[[" “Don’t,” she said.", " \"Don't,\" she said."]],
    );
    check_added(
        Syntax::Markdown,
        "他说：「走吧。」",
        &[["她问:\"什么叫'走'?\"", "她问：「什么叫『走』？」"], ["她说：“好。”", "她说：「好。」"]],
    );
    check_added(Syntax::Plain, "‘Wait,’ he said.", &[[" \"Say 'no' now.\"", " ‘Say “no” now.’"]]);
    check_added(
        Syntax::Tex,
        "He said ``go'' --- twice.",
        &[[" She said \"no\" — once.", " She said ``no'' --- once."]],
    );
}

#[test]
fn new_marks_in_chinese_are_full_width() {
    check_added(
        Syntax::Markdown,
        "天黑了，雨还在下。",
        &[
            ["他问: \"走吗?\" 没人答(都睡了).", "他问：“走吗？”没人答（都睡了）。"],
            ["等等...别走--好吗!", "等等……别走——好吗！"],
            ["他在纸上写下Hello, world两个词,就走了.", "他在纸上写下Hello, world两个词，就走了。"],
            ["\n\nIt rained, and he left (early).", "\n\nIt rained, and he left (early)."],
        ],
    );
    check_added(Syntax::Plain, "天黑了．雨还在下．", &[["他走了。", "他走了．"]]);
    check_added(Syntax::Plain, "天黑了,雨还在下,很冷.", &[["他走了,没回头.", "他走了,没回头."]]);
}

#[test]
fn what_is_not_prose_is_spared() {
    let spared = [
        "圆周率约为3.14，12:30开会，共1,000人。",
        "请运行`print(\"你好\", 1)`再看报告.docx和f(x)。",
        "详见[说明](https://example.com/a?b=1,2 \"标题\")和![图](图.png)。",
        "网址是https://example.com/a_(b)?c=d。",
        "公式$f(中), g'(x)$见文献[@wen2020, p. 3; @li:2019]。",
        "<span class=\"note\">注意</span>&nbsp;这里[^1]。\n\n[^1]: 脚注。",
        "\n\n1. 第一项\n2) 第二项",
        "\n\n```py\nprint(\"你好\", '世界')\n\nx = (1, \"中\")\n```",
        "\n\n| 甲 | 乙 |\n|:--|--:|\n| 一 | 二 |\n\n---",
    ];
    check_added(Syntax::Markdown, "他说：“天黑了——走吧。”", &spared.map(|text| [text, text]));
    let latex = "见\\cite{wen:2020,li}与\\ref{fig:a}，间距\\,很小。 % 注释, \"原样\"";
    check_added(Syntax::Tex, "他说：“天黑了。”", &[[latex, latex]]);
    let front = "---\ntitle: 夜\n---\n\n他说：“走。”\n";
    let code = "“Hi,” he said.\n\n```\nlet a = 1;\n\nlet b = 2;\n```\n";
    check(
        Syntax::Markdown,
        &[
            [
                front,
                "title: 夜",
                "title: \"夜,雨\"\n作者: 温",
                &front.replace("夜", "\"夜,雨\"\n作者: 温"),
            ],
            [code, "b = 2", "b = \"it's\"", &code.replace('2', "\"it's\"")],
            [code, "let a = 1", "  let a = 3", &code.replace("let a = 1", "  let a = 3")],
        ],
    );
}

#[test]
fn a_translation_takes_the_marks_of_its_own_language() {
    check(
        Syntax::Markdown,
        &[
            [
                "It rained, so he left.",
                "It rained, so he left.",
                "下雨了,他就走了.",
                "下雨了，他就走了。",
            ],
            [
                "下雨了，他就走了。",
                "下雨了，他就走了。",
                "It rained, so he left.",
                "It rained, so he left.",
            ],
        ],
    );
}

#[test]
fn new_paragraphs_are_set_like_the_others() {
    check_added(
        Syntax::Markdown,
        "\u{3000}\u{3000}天黑了。\n\n\u{3000}\u{3000}雨停了。",
        &[["\n\n他走了。", "\n\n\u{3000}\u{3000}他走了。"], ["\n\n## 第二章", "\n\n## 第二章"]],
    );
    check_added(
        Syntax::Plain,
        "\u{3000}\u{3000}天黑了。\n\u{3000}\u{3000}雨停了。",
        &[["\n\n他走了。\n她来了。", "\n\u{3000}\u{3000}他走了。\n\u{3000}\u{3000}她来了。"]],
    );
}

#[test]
fn only_new_text_is_wrapped() {
    let long = "rail. She had promised herself that she would not look back, and for the most part she kept her word.";
    let wrapped = "rail. She had promised herself that she\nwould not look back, and for the most part she kept her\nword.";
    let chinese = "边。她答应过自己不再回头，一路上大体也做到了，只是手一直没有松开。";
    let chinese_wrapped = "边。她答应过自己不再回头，一路上\n大体也做到了，只是手一直没有松开。";
    let verse = "rail.\n\nThe tide goes out,\nThe gulls come in.";
    let heading =
        "rail.\n\n## A heading that is a great deal longer than any line of this wrapped draft";
    check(
        Syntax::Markdown,
        &[
            [WRAPPED, "rail.", long, &WRAPPED.replace("rail.", wrapped)],
            [WRAPPED_CHINESE, "边。", chinese, &WRAPPED_CHINESE.replace("边。", chinese_wrapped)],
            [WRAPPED, "rain", "drizzle", &WRAPPED.replace("rain", "drizzle")],
            [WRAPPED, "rail.", verse, &WRAPPED.replace("rail.", verse)],
            [WRAPPED, "rail.", heading, &WRAPPED.replace("rail.", heading)],
            ["She stayed at the rail.\n", "rail.", long, &format!("She stayed at the {long}\n")],
        ],
    );
}

#[test]
fn a_break_that_a_change_removes_is_given_back_within_it() {
    let (old, new) = ("by the time it cleared the point the rain had set", "by then rain was set");
    let result = WRAPPED.replace("the time it cleared the point\nthe rain had", "then\nrain was");
    check(Syntax::Plain, &[[WRAPPED, old, new, &result]]);
}

#[test]
fn a_models_own_wraps_are_undone_in_a_draft_that_has_none() {
    let flowing = WRAPPED.trim_end().replace('\n', " ");
    let verse = "\n\nAnd all the boats that ever left the harbour in the rain,\nWill come again.";
    check_added(
        Syntax::Markdown,
        "It was late.",
        &[[&format!("\n\n{}", WRAPPED.trim_end()), &format!("\n\n{flowing}")], [verse, verse]],
    );
    let snow = WRAPPED.trim_end().replace("rain", "snow");
    check(
        Syntax::Markdown,
        &[
            [&flowing, &flowing, &snow, &flowing.replace("rain", "snow")],
            [&flowing, &flowing, WRAPPED.trim_end(), WRAPPED.trim_end()],
        ],
    );
}

#[test]
fn a_new_dash_is_spaced_like_the_others() {
    check_added(Syntax::Markdown, "Wait—no.", &[[" Go -- now.", " Go—now."]]);
    check_added(
        Syntax::Markdown,
        "Wait — no.",
        &[[" Go—now.", " Go — now."], [" See 3--5.", " See 3--5."]],
    );
}

#[test]
fn a_long_line_of_unclosed_brackets_is_read_once() {
    let line = r"[a.b \( {{ [^".repeat(8000);
    let pieces = edit("Start.", Syntax::Markdown, "Start.", &line, false).unwrap();
    assert!(apply("Start.", &pieces) == line);
}
