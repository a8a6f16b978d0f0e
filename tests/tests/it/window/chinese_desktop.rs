//! A desktop in a Chinese locale, where GTK and fontconfig choose differently.

use burnish_tests::Scratch;
use burnish_tests::window::{Window, eventually};

async fn open(scratch: &Scratch) -> Window {
    let mut environment = scratch.bare_environment();
    environment.insert("LANG".into(), "zh_CN.UTF-8".into());
    environment.insert("GTK_IM_MODULE".into(), "xim".into());
    let window = Window::open(Some(&scratch.workspace()), environment).await;
    window.sees(".cm-content", "巷口").await;
    window
}

#[tokio::test]
#[ignore = "needs the window"]
async fn the_screen_follows_the_page_under_the_x_input_method() {
    let scratch = Scratch::new(&[("a.md", "巷口的修伞摊。")]);
    let window = open(&scratch).await;
    window.click(".cm-line").await;
    window.type_text("雨").await;

    let file = scratch.root().join("screen.rgb");
    for colour in [[255, 0, 254], [0, 255, 1]] {
        let [red, green, blue] = colour;
        let line = "document.querySelector('.cm-scroller')";
        window.run(&format!("{line}.style.background = 'rgb({red} {green} {blue})'")).await;
        eventually(async || {
            window.desktop.screenshot(&file);
            let pixels = std::fs::read(&file).unwrap();
            let is_shown = pixels.chunks(3).any(|pixel| pixel == colour);
            is_shown.then_some(()).ok_or(format!("{colour:?} is not on the screen"))
        })
        .await;
    }
}

#[tokio::test]
#[ignore = "needs the window"]
async fn the_faces_are_the_ones_that_the_look_names() {
    let scratch = Scratch::new(&[("a.md", "巷口的修伞摊。")]);
    let window = open(&scratch).await;

    let width = async |family: &str| {
        let script = format!(
            "const probe = document.body.appendChild(document.createElement('span'));
            probe.style.font = `20px {family}`;
            probe.style.position = 'fixed';
            probe.textContent = 'million';
            return probe.offsetWidth"
        );
        window.run(&script).await
    };
    for (token, face) in [
        ("serif-han", "Noto Serif CJK SC"),
        ("serif-latin", "Charis SIL"),
        ("sans-latin", "Inter"),
        ("mono", "DejaVu Sans Mono"),
    ] {
        let named = width(&format!("'{face}'")).await;
        assert_eq!(width(&format!("var(--font-{token})")).await, named, "{token}");
    }
}
