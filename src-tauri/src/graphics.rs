//! What a Linux machine can draw with, and how WebKitGTK must be told before it starts.

use std::env;
use std::path::Path;

/// Compositing in software makes each key several times slower to show.
const NO_COMPOSITING: &str = "WEBKIT_DISABLE_COMPOSITING_MODE";
/// NVIDIA's driver refuses WebKit's shared buffers, which leaves the window blank.
const NO_DMABUF: &str = "WEBKIT_DISABLE_DMABUF_RENDERER";

/// GTK aborts without one, with a message that does not say so.
pub fn has_display() -> bool {
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// The variable that this machine needs set to 1, if any.
pub fn workaround() -> Option<&'static str> {
    choose(Gpu::detect(), is_set)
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

fn choose(gpu: Gpu, is_set: impl Fn(&str) -> bool) -> Option<&'static str> {
    let variable = match gpu {
        Gpu::Absent => NO_COMPOSITING,
        Gpu::Nvidia => NO_DMABUF,
        Gpu::Other => return None,
    };
    (!is_set(variable)).then_some(variable)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_machine_with_no_gpu_or_an_nvidia_one_is_worked_around() {
        assert_eq!(choose(Gpu::Absent, |_| false), Some("WEBKIT_DISABLE_COMPOSITING_MODE"));
        assert_eq!(choose(Gpu::Nvidia, |_| false), Some("WEBKIT_DISABLE_DMABUF_RENDERER"));
        assert_eq!(choose(Gpu::Other, |_| false), None);
    }

    #[test]
    fn a_variable_that_the_user_set_is_left_alone() {
        assert_eq!(choose(Gpu::Absent, |name| name == NO_COMPOSITING), None);
        assert_eq!(choose(Gpu::Nvidia, |name| name == NO_DMABUF), None);
        assert_eq!(choose(Gpu::Nvidia, |name| name == NO_COMPOSITING), Some(NO_DMABUF));
    }
}
