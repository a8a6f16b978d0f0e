//! What is spared, and what is still read through markup.

use super::*;

#[test]
fn code_math_links_citations_and_front_matter_are_spared() {
    let spared = "---\ntitle: teh recieve\n---\n\n\
        See `teh`, $teh + x$, [this](https://example.com/teh), [that][teh], [@teh2020] and[^teh] \
        <span class=\"teh\">that</span> at https://example.com/recieve or teh@example.com.\n\n\
        ```\nteh the the\n```\n\n    teh recieve\n\n$$\nteh\n$$\n\n<pre>\nteh\n</pre>\n\n\
        {{< highlight sh >}}\nteh\n{{< /highlight >}}\n\n[teh]: https://example.com\n\n";
    corrects(&format!("{spared}It is definately so."), &format!("{spared}It is definitely so."));
}

#[test]
fn a_tag_quoted_in_code_spares_nothing_after_it() {
    corrects("Use `<pre>` for teh code.", "Use `<pre>` for the code.");
}

#[test]
fn emphasis_and_link_text_are_read_and_their_marks_kept() {
    corrects("It is a *open* door to [teh sea](a.md).", "It is an *open* door to [the sea](a.md).");
    corrects("It is __definately__ a snake_caes name.", "It is __definitely__ a snake_caes name.");
    leaves("Put the `x` the other way, in a `int` or the **the** slot.");
}

#[test]
fn latex_commands_are_spared_and_their_prose_is_read() {
    let text = |word| {
        format!(
            "\\documentclass{{artcle}}\nteh\n\\begin{{document}}\n\\section{{On {word} sea}}\n\
            See \\cite{{teh}}, \\texttt{{recieve}}, \\verb|teh| and $a +\nteh$ in a caf\\'e. % teh\n\
            It costs \\$5 for \\emph{{{word} boat}} and \\$6 more.\n\\end{{document}}\n"
        )
    };
    let found = findings(&text("teh"), Syntax::Tex, &Dictionary::default());
    assert_eq!(apply(&text("teh"), &found), text("the"));
}

#[test]
fn any_text_gives_ordered_findings_that_change_something() {
    let pieces = [
        "the", "teh", "a", "egg", " ", " ", "\n", "\r\n", "\n\n", "> ", "*", "_", "`", "[", "](x)",
        "雪", "，", ",", ".", "'", "’s", "é", "e\u{301}", "🌙", "Ａ", "\u{3000}", "\\", "$", "-",
        "(", ")", "“", "”", "...",
    ];
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..200 {
        let text: String = (0..24).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let mut end = 0;
        for finding in in_markdown(&text) {
            assert!(end <= finding.range.start, "{text:?}");
            assert_ne!(text[finding.range.clone()], finding.new, "{text:?}");
            end = finding.range.end;
        }
    }
}

#[test]
fn a_bibliography_keeps_its_half_width_marks() {
    let entries = "[1] 陈一.河运史[M].北京:某某出版社,2001:12-15.\n\n\
        2. 王二,李三.渡口考[J].河运,1999(2):3-9.\n\n[^a]: 赵四.旧船[EB/OL].(2020-01-02)[2021-03-04].\n";
    corrects(
        &format!("雨停了,他走出门。\n\n{entries}"),
        &format!("雨停了，他走出门。\n\n{entries}"),
    );
}

#[test]
fn addresses_tags_and_wiki_links_keep_their_marks_and_spaces() {
    let habit = "他用 Rust 写，也用 Go 写，写了 3 年又 2 个月，共 9 本。";
    leaves(&format!("{habit}见 https://example.org/wiki/渡口_(地名)?q=河,船 一文。"));
    leaves(&format!("{habit} #写作/第1稿 又见[[用Rust写作,第1篇]]和T.S.艾略特。"));
}

#[test]
fn private_text_is_not_proofread() {
    leaves("The ferry left. %%ask teh rent\n\nof teh boat%% {>> teh <<} Late.");
}

#[test]
fn the_pieces_of_a_latex_word_are_not_words() {
    let text =
        r#"It is na\"ive of the Schr{\"o}dinger school to see a fa\c{c}ade in the r\'esum\'e."#;
    assert_eq!(findings(text, Syntax::Tex, &Dictionary::default()), []);
}
