//! The page under a writer's own habits of typing and clicking.

use burnish_tests::scripted::{Scripted, reply, say};
use burnish_tests::window::{Key, Window};
use burnish_tests::{Api, Scratch};

use super::saved;

const CTRL: &[Key] = &[Key::Control];

#[tokio::test]
#[ignore = "needs the window"]
async fn marks_typed_by_habit_come_out_once_and_an_indent_is_handed_on() {
    let scratch = Scratch::new(&[("a.md", "　　雨停了。")]);
    let window = Window::on_draft(&scratch, "a.md", &Scripted::replies([]), Api::Anthropic).await;
    let lines = async |lines: &[&str]| {
        for line in lines {
            window.press(Key::Enter).await;
            window.type_text(line).await;
        }
    };
    window.click(".cm-line").await;
    window.chord(CTRL, Key::End).await;
    lines(&["It was "]).await;
    window.chord(CTRL, 'b').await;
    window.type_text("late ").await;
    window.chord(CTRL, 'b').await;
    window.type_text("now.").await;
    window.reads(".cm-line strong", &["late"]).await;

    lines(&["", "- one", "- two"]).await;
    window.press(Key::Tab).await;
    window.chord(&[Key::Shift], Key::Tab).await;
    window.press(Key::Tab).await;
    window.chord(CTRL, 'z').await;
    lines(&["", "| a | b |", "|---|---|", "| c | d |"]).await;
    let typed =
        "　　雨停了。\n　　It was **late** now.\n\n- one\n- two\n\n| a | b |\n|---|---|\n| c | d |";
    saved(&scratch, "a.md", typed).await;
}

#[tokio::test]
#[ignore = "needs the window"]
async fn a_click_on_struck_words_goes_to_the_card_where_a_cut_can_be_adjusted() {
    let scratch = Scratch::new(&[("a.md", "It was very cold.\n\nThe boat was really late.\n")]);
    let model = Scripted::replies([
        reply().edit("a.md", "very cold", "cold", "Plainer.").edit(
            "a.md",
            "really late",
            "late",
            "",
        ),
        say("Two cuts."),
    ]);
    let window = Window::on_draft(&scratch, "a.md", &model, Api::Anthropic).await;
    window.ask("tighten").await;
    window.sees(".reply", "Two cuts.").await;

    window.click(".change del").await;
    window.sees(".suggestion:focus", "Plainer.").await;
    window.type_text("e").await;
    window.counts(".suggestion textarea:focus", 1).await;
    window.type_text("quite").await;
    window.press(Key::Enter).await;
    window.reads(".change del", &["really"]).await;
    window.click(".change del").await;
    window.counts(".suggestion:focus", 1).await;
    window.press(Key::Enter).await;
    saved(&scratch, "a.md", "It was quite cold.\n\nThe boat was late.\n").await;
}

#[tokio::test]
#[ignore = "needs the window"]
async fn a_suggested_section_is_set_as_it_will_be_and_typing_goes_on_after_new_words() {
    let text = "# Tides\n\nIt rained. %%ask about the rent%%\n\n#\n\n## B\n\nThe end.\n";
    let scratch = Scratch::new(&[("a.md", text), ("b.md", "")]);
    let model = Scripted::replies([
        reply().edit("a.md", "## B", "## A\n\nBody text.\n\n## B", "A section.").write(
            "b.md",
            "# Boats\n\nThe boat left.",
            "A start.",
        ),
        say("Done."),
    ]);
    let window = Window::on_draft(&scratch, "a.md", &model, Api::Anthropic).await;
    window.ask("add a section").await;
    window.sees(".reply", "Done.").await;

    let type_of_new_body = "const type = (part) => ['fontSize', 'fontWeight'].map((it) => getComputedStyle(part)[it]).join();
        const last = (selector, text) => [...document.querySelectorAll(selector)].findLast((it) => it.textContent === text);
        return type(last('.cm-line *', 'Body text.')) === type(last('.cm-line', 'The end.'))";
    window.sees(".change ins", "Body text.").await;
    assert_eq!(window.run(type_of_new_body).await, true);
    window.chord(CTRL, '\\').await;
    window.sees(".new-words", "Body text.").await;
    assert_eq!(window.run(type_of_new_body).await, true);

    window.chord(CTRL, 'p').await;
    window.pick("b").await;
    window.sees(".change ins", "The boat left.").await;
    window.chord(CTRL, '\\').await;
    window.click(".new-words > :last-child").await;
    window.press(Key::End).await;
    window.type_text(" Late.").await;
    window.sees(".cm-content", "The boat left. Late.").await;
    window.chord(&[Key::Control, Key::Shift], Key::Enter).await;
    saved(&scratch, "b.md", "# Boats\n\nThe boat left. Late.").await;
}
