//! Chinese punctuation and spacing.

use super::*;

#[test]
fn half_width_marks_among_chinese_become_full_width() {
    corrects("雨停了,我们走吧. 你来吗?他不来;我来!", "雨停了，我们走吧。你来吗？他不来；我来！");
    corrects("**提示:**先存稿", "**提示：**先存稿");
}

#[test]
fn marks_beside_quotations_dots_and_brackets_become_full_width() {
    corrects(
        "天黑了，雨停了。他说:“你好”.我们等了很久...真的吗?她说:\"好的\".",
        "天黑了，雨停了。他说：“你好”。我们等了很久……真的吗？她说：\"好的\"。",
    );
    corrects("走了(很快)", "走了（很快）");
    corrects("他走了 (很快,很急) 就没回来（真的).", "他走了（很快，很急）就没回来（真的）。");
    corrects("“好”, 他说: “...走吧.”", "“好”，他说：“……走吧。”");
}

#[test]
fn quotations_dots_and_brackets_that_are_not_chinese_prose_keep_their_marks() {
    leaves(
        "他在“12:30”算出“3.14”，存为\"报告\".docx，又调用了print(\"你好\")和`说:\"好\"...(甲)`。",
    );
    leaves("见[这里](笔记(一).md)、![图](图片.png)和成像(MRI)，数到1...10。\n\n第一章......3");
    leaves("The sign said \"你好\", and then \"再见\". It means goodbye (再见).");
    leaves("{\"名字\":\"张三\",\"城市\":\"北京\"}");
}

#[test]
fn half_width_quotation_marks_dots_and_brackets_can_be_a_drafts_convention() {
    for habit in ["他走了(很快)。", "等了很久...真的。", "他说:“好”。", "他说“好”."]
    {
        leaves(&habit.repeat(5));
        assert_ne!(in_markdown(&habit.repeat(4)), [], "{habit}");
    }
    leaves("一来,二去,三番,五次,七上,八下(很快)...");
}

#[test]
fn numbers_code_and_addresses_keep_their_marks() {
    leaves("圆周率是3.14，时间是12:30，共1,000人，见`甲,乙`和[这里](https://example.com/甲,乙)。");
}

#[test]
fn a_draft_that_spaces_latin_words_gets_the_missing_spaces() {
    let spaced = "他用 Rust 和 Go 写了 Web 服务，";
    let text = format!("{spaced}又用Python写脚本。");
    corrects(&text, &format!("{spaced}又用 Python 写脚本。"));
    assert_eq!(in_markdown(&text).len(), 1);
}

#[test]
fn a_draft_that_does_not_space_latin_words_gets_no_spaces() {
    leaves("他用Rust和Go写了3个服务，又用 Python写脚本。");
    leaves("他用 Rust 和 Go 写了服务，那是2019年5月的事。");
}

#[test]
fn a_mark_that_the_draft_always_sets_half_width_is_its_convention() {
    let paper = "设甲为真.则乙为真.故丙为假.又丁为真.于是得证.";
    corrects(&format!("{paper}其次,再证."), &format!("{paper}其次，再证."));
}

#[test]
fn a_space_beside_a_full_width_mark_goes_unless_markup_needs_it() {
    corrects("买了一部手机 ， 好开心！", "买了一部手机，好开心！");
    leaves("**提示：** 先存稿\n\n- 「甲」\n\n| 乙。 | 丙 |\n\n# 《边城》");
}

#[test]
fn full_width_letters_and_digits_are_narrowed_as_one() {
    let [finding] = &in_markdown("这个蛋糕只卖１０００元。")[..] else { panic!() };
    assert_eq!(finding.new, "1000");
}

#[test]
fn doubled_marks_and_particles_are_found() {
    corrects("他的的伞坏了，，要修。。", "他的伞坏了，要修。");
    leaves("这样做的目的的确是好的，的的确确。。。");
}

#[test]
fn indents_wraps_and_japanese_are_left() {
    leaves("\u{3000}\u{3000}第一回\u{3000}他用 Rust 和 Go 写了\nWeb 服务，\nPython 写脚本。");
    leaves("雨が止んだ,行こう.");
}

#[test]
fn a_dot_that_may_join_two_words_is_only_a_guess() {
    let guesses = |text| in_markdown(text).iter().map(|it| it.guess).collect::<Vec<_>>();
    for text in ["卡尔.马克思说过。", "一.总则", "文件叫草稿.旧稿，还在。"] {
        assert_eq!(guesses(text), [true], "{text}");
    }
    assert_eq!(guesses("雨停了.他走了."), [false, false]);
}

#[test]
fn an_entry_of_a_bibliography_needs_no_number_or_code_to_be_left() {
    leaves("雨停了。\n\n陈二.河运考.北京:某某出版社,2002.");
    leaves("雨停了。\n\n陈三. 论渡口. 历史研究, 2003(2): 1-9.");
    assert!(!in_markdown("雨停了.他走了.那是冬天,2002年.").is_empty());
}
