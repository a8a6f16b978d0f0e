//! Presses keys at the X server, and times each until the screen shows it.
//!
//! The page's own clock will not do: it counts whole milliseconds, and WebKit's stamp on a key is
//! off by up to one more, by a different amount in each window.

use std::error::Error;
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde::Deserialize;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::damage::{ConnectionExt as _, ReportLevel};
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt as _, ImageFormat, KEY_PRESS_EVENT, KEY_RELEASE_EVENT, Rectangle,
    Window,
};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

/// The screen is read this long before a key, so that reading it does not hold the key up.
const LOOK_AHEAD: Duration = Duration::from_millis(20);

/// Part of a page. Its top is measured from the window's foot, since a menu bar may lie above.
#[derive(Clone, Copy, Deserialize)]
pub struct Area {
    left: i16,
    width: u16,
    above_foot: i16,
    height: u16,
}

pub struct Keyboard {
    server: RustConnection,
    window: Window,
    watched: Rectangle,
    /// What each key types, from the first key on.
    symbols: Vec<u32>,
}

impl Keyboard {
    /// For the active window of a desktop, where typing shows within `area`.
    pub fn watching(display: &str, area: Area) -> Result<Self> {
        let (server, screen) = x11rb::connect(Some(display))?;
        let setup = server.setup();
        let (root, name) = (setup.roots[screen].root, b"_NET_ACTIVE_WINDOW");
        let active = server.intern_atom(true, name)?.reply()?.atom;
        let active = server.get_property(false, root, active, AtomEnum::WINDOW, 0, 1)?.reply()?;
        let window =
            active.value32().and_then(|mut ids| ids.next()).ok_or("no window is active")?;

        let Area { left: x, width, above_foot, height } = area;
        let foot = i16::try_from(server.get_geometry(window)?.reply()?.height)?;
        let watched = Rectangle { x, y: foot - above_foot, width, height };
        server.damage_query_version(1, 1)?.reply()?;
        server
            .damage_create(server.generate_id()?, window, ReportLevel::RAW_RECTANGLES)?
            .check()?;

        let (first, last) = (setup.min_keycode, setup.max_keycode);
        let layout = server.get_keyboard_mapping(first, last - first + 1)?.reply()?;
        let symbols = layout.keysyms.into_iter().step_by(layout.keysyms_per_keycode.into());
        Ok(Self { window, watched, symbols: symbols.collect(), server })
    }

    /// Presses each key so long after the one before. A space is not timed, since at the end of a
    /// row it changes nothing on the screen.
    pub fn time_letters(
        &self,
        keys: impl Iterator<Item = (char, Duration)>,
    ) -> Result<Vec<Duration>> {
        let (mut delays, mut pressed) = (Vec::new(), Instant::now());
        for (letter, gap) in keys {
            let due = pressed + gap;
            sleep((due - LOOK_AHEAD).saturating_duration_since(Instant::now()));
            let before = self.pixels()?;
            sleep(due.saturating_duration_since(Instant::now()));
            while self.server.poll_for_event()?.is_some() {}
            pressed = Instant::now();
            self.press(letter)?;
            if letter != ' ' {
                delays.push(self.changed_from(&before)? - pressed);
            }
        }
        Ok(delays)
    }

    fn press(&self, letter: char) -> Result<()> {
        let place = self.symbols.iter().position(|&symbol| symbol == u32::from(letter));
        let key = self.server.setup().min_keycode + u8::try_from(place.ok_or("no key types it")?)?;
        for event in [KEY_PRESS_EVENT, KEY_RELEASE_EVENT] {
            self.server.xtest_fake_input(event, key, x11rb::CURRENT_TIME, x11rb::NONE, 0, 0, 0)?;
        }
        Ok(self.server.flush()?)
    }

    /// When the first drawing came that left the watched area looking different.
    fn changed_from(&self, before: &[u8]) -> Result<Instant> {
        loop {
            let (event, drawn) = (self.server.wait_for_event()?, Instant::now());
            if let Event::DamageNotify(damage) = event
                && overlap(damage.area, self.watched)
                && self.pixels()? != before
            {
                return Ok(drawn);
            }
        }
    }

    fn pixels(&self) -> Result<Vec<u8>> {
        let (Rectangle { x, y, width, height }, format) = (self.watched, ImageFormat::Z_PIXMAP);
        Ok(self.server.get_image(format, self.window, x, y, width, height, !0)?.reply()?.data)
    }
}

fn overlap(a: Rectangle, b: Rectangle) -> bool {
    let reaches = |from: i16, length: u16, other: i16| from.saturating_add_unsigned(length) > other;
    let meets =
        |a: Rectangle, b: Rectangle| reaches(a.x, a.width, b.x) && reaches(a.y, a.height, b.y);
    meets(a, b) && meets(b, a)
}
