//! What a writer does in the window, and sees there. Elements are named by CSS selectors.

use fantoccini::Locator;
use fantoccini::actions::{
    InputSource, KeyAction, KeyActions, MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT, MouseActions,
    PointerAction,
};
use fantoccini::key::Key;
use serde_json::{Value, json};

use super::{Window, eventually};

impl Window {
    /// Waits until something that is shown matches `selector` and holds `text`.
    pub async fn sees(&self, selector: &str, text: &str) {
        self.waits(selector, &format!("{text:?}"), |texts| texts.iter().any(|t| t.contains(text)))
            .await;
    }

    /// Waits until the things shown that match `selector` read exactly `expected`, in order.
    pub async fn reads(&self, selector: &str, expected: &[&str]) {
        self.waits(selector, &format!("{expected:?}"), |texts| texts == expected).await;
    }

    pub async fn counts(&self, selector: &str, count: usize) {
        self.waits(selector, &format!("{count} of them"), |texts| texts.len() == count).await;
    }

    async fn waits(&self, selector: &str, wanted: &str, holds: impl Fn(&[String]) -> bool) {
        const SHOWN: &str = "return [...document.querySelectorAll(arguments[0])]
            .filter((element) => element.getClientRects().length > 0)
            .map((element) => String(element.value || element.textContent).trim())";
        eventually(async || {
            let texts = self.browser.execute(SHOWN, vec![json!(selector)]).await;
            let texts = texts.map_err(|error| format!("{selector}: {error}"))?;
            let texts: Vec<String> = serde_json::from_value(texts).expect("a list of texts");
            holds(&texts).then_some(()).ok_or(format!("{selector} is {texts:?}, not {wanted}"))
        })
        .await;
    }

    /// Clicks the first match, as soon as there is one that can be clicked.
    pub async fn click(&self, selector: &str) {
        eventually(async || {
            let click = async { self.browser.find(Locator::Css(selector)).await?.click().await };
            click.await.map_err(|error| format!("{selector} cannot be clicked: {error}"))
        })
        .await;
    }

    /// With the pause of a hand between the clicks, in which the page may change under the pointer.
    pub async fn double_click(&self, selector: &str) {
        let button = MOUSE_BUTTON_LEFT;
        let click = || [PointerAction::Down { button }, PointerAction::Up { button }];
        let pause = PointerAction::Pause { duration: std::time::Duration::from_millis(120) };
        let to = self.move_to(selector).await;
        self.mouse([to].into_iter().chain(click()).chain([pause]).chain(click())).await;
    }

    /// WebKit's driver never lets go of this button, so a drag or a capital after it goes wrong.
    pub async fn right_click(&self, selector: &str) {
        let button = MOUSE_BUTTON_RIGHT;
        let to = self.move_to(selector).await;
        self.mouse([to, PointerAction::Down { button }, PointerAction::Up { button }]).await;
    }

    pub async fn drag(&self, from: &str, to: &str) {
        let button = MOUSE_BUTTON_LEFT;
        let (from, to) = (self.move_to(from).await, self.move_to(to).await);
        self.mouse([from, PointerAction::Down { button }, to, PointerAction::Up { button }]).await;
    }

    async fn move_to(&self, selector: &str) -> PointerAction {
        let element = eventually(async || {
            let found = self.browser.find(Locator::Css(selector)).await;
            found.map_err(|error| format!("{selector}: {error}"))
        });
        PointerAction::MoveToElement { element: element.await, duration: None, x: 0.0, y: 0.0 }
    }

    async fn mouse(&self, actions: impl IntoIterator<Item = PointerAction>) {
        let mouse = MouseActions::new("mouse".into());
        let actions = actions.into_iter().fold(mouse, MouseActions::then);
        self.browser.perform_actions(actions).await.expect("the mouse is used");
    }

    /// Presses keys through the X server, where the native menus see them too.
    pub fn press_natively(&self, chords: &[&str]) {
        chords.iter().for_each(|chord| self.desktop.press(chord));
    }

    pub fn choose_first_in_menu_bar(&self) {
        self.desktop.open_first_menu();
        self.press_natively(&["Down", "Return"]);
    }

    /// Runs a command by its name in the palette.
    pub async fn command(&self, name: &str) {
        self.chord(&[Key::Control, Key::Shift], 'p').await;
        self.pick(name).await;
    }

    /// Types into the open picker, and takes its first choice.
    pub async fn pick(&self, name: &str) {
        self.counts(".palette input:focus", 1).await;
        self.type_text(name).await;
        self.sees(".palette [aria-selected=true]", name).await;
        self.press(Key::Enter).await;
    }

    /// Types into whatever has the focus.
    pub async fn type_text(&self, text: &str) {
        let keys =
            text.chars().flat_map(|value| [KeyAction::Down { value }, KeyAction::Up { value }]);
        self.keys(keys).await;
    }

    pub async fn press(&self, key: Key) {
        self.chord(&[], key).await;
    }

    pub async fn chord(&self, modifiers: &[Key], key: impl Into<char>) {
        let keys: Vec<char> = modifiers.iter().map(|&key| key.into()).chain([key.into()]).collect();
        let down = keys.iter().map(|&value| KeyAction::Down { value });
        let up = keys.iter().rev().map(|&value| KeyAction::Up { value });
        self.keys(down.chain(up)).await;
    }

    async fn keys(&self, keys: impl Iterator<Item = KeyAction>) {
        let actions = keys.fold(KeyActions::new("keyboard".into()), KeyActions::then);
        self.browser.perform_actions(actions).await.expect("the keys are pressed");
    }

    /// Replaces what a field holds.
    pub async fn fill(&self, selector: &str, text: &str) {
        // A click can miss while a new window is still taking its size.
        let has_focus = format!("return document.activeElement.matches({})", json!(selector));
        eventually(async || {
            self.click(selector).await;
            let has_focus = self.run(&has_focus).await == true;
            has_focus.then_some(()).ok_or(format!("{selector} does not take the focus"))
        })
        .await;
        self.chord(&[Key::Control], 'a').await;
        self.type_text(text).await;
    }

    pub async fn ask(&self, prompt: &str) {
        self.fill(".composer textarea", prompt).await;
        self.press(Key::Enter).await;
    }

    /// Runs the body of a function in the page, and returns its result, awaited.
    pub async fn run(&self, script: &str) -> Value {
        let result = self.browser.execute(script, Vec::new()).await;
        result.unwrap_or_else(|error| panic!("{error}, in: {script}"))
    }

    /// Leaves the page for another of the program's own addresses.
    pub async fn go_to(&self, address: &str) {
        self.browser.goto(address).await.expect("the address opens");
    }

    pub async fn resize(&self, width: u32, height: u32) {
        self.browser.set_window_size(width, height).await.expect("the window is resized");
    }

    pub async fn reload(&self) {
        self.browser.refresh().await.expect("the page reloads");
    }
}
