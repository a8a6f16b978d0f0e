//! What a Linux machine can draw with, and how WebKitGTK must be told before it starts.

use std::env;
use std::ffi::{c_char, c_void};
use std::path::Path;

/// An environment variable, and its value.
type Variable = (&'static str, &'static str);

/// Compositing in software makes each key several times slower to show, and NVIDIA's driver refuses
/// WebKit's shared buffers, which leaves the window blank.
const NO_COMPOSITING: [Variable; 2] =
    [("WEBKIT_DISABLE_COMPOSITING_MODE", "1"), ("WEBKIT_DISABLE_DMABUF_RENDERER", "1")];
/// GTK would start OpenGL in software, and never use it.
const NO_GL: Variable = ("GDK_GL", "disable");
/// WebKit would measure memory every few seconds, even in an idle window, to trim a browser's caches.
const NO_POLLING: Variable = ("WEBKIT_DISABLE_MEMORY_PRESSURE_MONITOR", "1");
const FORCE_COMPOSITING: &str = "WEBKIT_FORCE_COMPOSITING_MODE";
const EGL_DRIVERS: &str = "__EGL_VENDOR_LIBRARY_FILENAMES";

/// GTK aborts without one, with a message that does not say so.
pub fn has_display() -> bool {
    is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// Sets the variables that this machine needs.
///
/// # Safety
///
/// No other thread may have started.
#[expect(unsafe_code, reason = "it changes the environment")]
pub unsafe fn prepare() {
    let mut variables = choose(Gpu::detect(), is_set);
    variables.extend((!is_set(NO_POLLING.0)).then_some(NO_POLLING));
    // SAFETY: the caller's promise.
    unsafe {
        variables.iter().for_each(|(name, value)| env::set_var(name, value));
        if variables.contains(&NO_GL) && !is_set(EGL_DRIVERS) {
            load_no_egl_driver();
        }
    }
}

/// WebKit would load Mesa's software driver here, 20 MB, only to learn that there is no GPU. EGL
/// looks for drivers once, so the page's own process, which needs one, still finds it.
#[expect(unsafe_code, reason = "it changes the environment, and calls C")]
unsafe fn load_no_egl_driver() {
    const EXTENSIONS: i32 = 0x3055;
    #[link(name = "EGL")]
    unsafe extern "C" {
        fn eglQueryString(display: *mut c_void, name: i32) -> *const c_char;
    }
    // SAFETY: no other thread has started, and this query takes no display.
    unsafe {
        env::set_var(EGL_DRIVERS, "");
        eglQueryString(std::ptr::null_mut(), EXTENSIONS);
        env::remove_var(EGL_DRIVERS);
    }
}

fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some()
}

#[derive(Clone, Copy)]
enum Gpu {
    Absent,
    Nvidia,
    Other,
}

impl Gpu {
    fn detect() -> Gpu {
        let is_render_node =
            |entry: std::fs::DirEntry| entry.file_name().to_string_lossy().starts_with("renderD");
        if Path::new("/sys/module/nvidia").exists() {
            Gpu::Nvidia
        } else if std::fs::read_dir("/dev/dri").is_ok_and(|dri| dri.flatten().any(is_render_node)) {
            Gpu::Other
        } else {
            Gpu::Absent
        }
    }
}

/// A user who has said whether to composite is left in charge, and no variable is overwritten.
fn choose(gpu: Gpu, is_set: impl Fn(&str) -> bool) -> Vec<Variable> {
    let wanted = match gpu {
        Gpu::Absent => [&NO_COMPOSITING[..], &[NO_GL]].concat(),
        Gpu::Nvidia => NO_COMPOSITING.into(),
        Gpu::Other => Vec::new(),
    };
    let has_said = is_set(FORCE_COMPOSITING) || NO_COMPOSITING.iter().any(|(name, _)| is_set(name));
    wanted.into_iter().filter(|(name, _)| !has_said && !is_set(name)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compositing_is_off_only_with_no_gpu_or_an_nvidia_one() {
        for name in ["WEBKIT_DISABLE_COMPOSITING_MODE", "WEBKIT_DISABLE_DMABUF_RENDERER"] {
            assert!(choose(Gpu::Absent, |_| false).contains(&(name, "1")));
            assert!(choose(Gpu::Nvidia, |_| false).contains(&(name, "1")));
        }
        assert_eq!(choose(Gpu::Other, |_| false), []);
    }

    #[test]
    fn nothing_is_set_once_the_user_has_said_how_to_draw() {
        for (set, _) in NO_COMPOSITING.into_iter().chain([(FORCE_COMPOSITING, "1")]) {
            assert_eq!(choose(Gpu::Absent, |name| name == set), []);
            assert_eq!(choose(Gpu::Nvidia, |name| name == set), []);
        }
    }
}
