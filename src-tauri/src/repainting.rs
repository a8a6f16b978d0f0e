//! Keeps the page painting under GTK's X input method, which is the default in a Chinese locale.
//!
//! That method gives the webview an X window of its own as soon as a field has the focus. What
//! WebKitGTK 2.50 draws straight into such a window stays as it was until the next resize.

use std::cell::Cell;

use gtk::cairo::{self, Context, Format, ImageSurface};
use gtk::glib::Propagation;
use gtk::prelude::*;
use tauri::WebviewWindow;

pub fn watch(window: &WebviewWindow) -> tauri::Result<()> {
    window.with_webview(|webview| {
        let is_drawing = Cell::new(false);
        webview.inner().connect_draw(move |view, screen| {
            if !view.window().is_some_and(|it| it.has_native()) || is_drawing.replace(true) {
                return Propagation::Proceed;
            }
            let drawn = draw_through_image(view, screen);
            is_drawing.set(false);
            if drawn.is_ok() { Propagation::Stop } else { Propagation::Proceed }
        });
    })
}

fn draw_through_image(view: &impl IsA<gtk::Widget>, screen: &Context) -> Result<(), cairo::Error> {
    let scale = view.scale_factor();
    let (width, height) = (view.allocated_width() * scale, view.allocated_height() * scale);
    // An image with no alpha channel fails to show in the same way.
    let image = ImageSurface::create(Format::ARgb32, width, height)?;
    image.set_device_scale(scale.into(), scale.into());
    view.draw(&Context::new(&image)?);
    screen.set_source_surface(&image, 0.0, 0.0)?;
    screen.paint()
}
