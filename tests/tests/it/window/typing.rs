//! The writer's own keys: selecting, typing beside the model, and input methods.

use burnish_tests::Api;
use burnish_tests::scripted::{Gate, Scripted, reply, say, think};
use burnish_tests::window::{Key, Window};

use super::{FERRY, ferry, saved};

#[tokio::test]
#[ignore = "needs the window"]
async fn the_selection_goes_with_the_prompt_and_the_writer_types_on_while_the_model_works() {
    let (scratch, gate) = (ferry(), Gate::new());
    let model = Scripted::replies([
        think("Let me look.").hold(&gate).read("ferry.md"),
        reply().edit("ferry.md", "really minded", "much minded", "Plainer."),
        say("One word."),
    ]);
    let window = Window::on_draft(&scratch, "ferry.md", &model, Api::OpenaiChat).await;

    window.click(".cm-line").await;
    window.chord(&[Key::Control], Key::End).await;
    window.press(Key::Left).await;
    for _ in "really minded.".chars() {
        window.chord(&[Key::Shift], Key::Left).await;
    }
    window.sees(".composer .chip", "really minded.").await;
    window.ask("is this limp?").await;
    gate.reached().await;
    assert!(model.request(0).last_user_text().contains("really minded."));

    window.click(".cm-line").await;
    window.press(Key::End).await;
    window.type_text(" 夜渡").await;
    let typed = FERRY.replace("Night Ferry", "Night Ferry 夜渡");
    saved(&scratch, "ferry.md", &typed).await;
    gate.release();
    window.reads(".change ins", &["much"]).await;
    assert!(model.request(1).tool_results()[0].text.contains("Night Ferry 夜渡"));

    // The suggestion has taken neither the caret nor the keys, and moves with the text.
    window.type_text(" again").await;
    window.click(".review-bar [data-action=accept-all]").await;
    saved(&scratch, "ferry.md", &typed.replace("夜渡", "夜渡 again").replace("really", "much"))
        .await;
}

#[tokio::test]
#[ignore = "needs the window"]
async fn the_enter_that_confirms_a_candidate_does_not_send_and_the_next_one_does() {
    let scratch = ferry();
    let model = Scripted::replies([say("好的。")]);
    let window = Window::on_draft(&scratch, "ferry.md", &model, Api::Anthropic).await;

    // WebKit's order: the composition ends first, and then comes a key that does not admit to it.
    window.fill(".composer textarea", "").await;
    window
        .run(
            "const field = document.activeElement;
            field.dispatchEvent(new CompositionEvent('compositionstart', { bubbles: true }));
            document.execCommand('insertText', false, 'gaozi');
            field.dispatchEvent(new CompositionEvent('compositionend', { bubbles: true, data: 'gaozi' }));
            field.dispatchEvent(new KeyboardEvent('keydown', { bubbles: true, cancelable: true, key: 'Enter', keyCode: 229 }));",
        )
        .await;
    window.type_text("怎么样").await;
    window.press(Key::Enter).await;

    window.sees(".reply", "好的。").await;
    window.reads(".prompt", &["gaozi怎么样"]).await;
}
