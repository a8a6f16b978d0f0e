//! Where the address of a link or an image leads. An export keeps only links that `is_safe_link`.

use base64::prelude::{BASE64_STANDARD, Engine};
use burnish_draft::markdown::is_safe_link;

use crate::Picture;

/// A link to the web, to mail, or to a file or heading near the draft. A draft may hold it.
pub(crate) fn is_harmless_link(address: &str) -> bool {
    let first_part = address.split(['/', '?', '#']).next().unwrap_or_default();
    let is_near = !first_part.contains(':') && !address.trim_start().starts_with(['/', '\\']);
    let is_rooted = address.starts_with('/') && !address[1..].starts_with(['/', '\\']);
    !address.contains(char::is_control) && (is_safe_link(address) || is_near || is_rooted)
}

pub(crate) fn is_on_web(address: &str) -> bool {
    is_safe_link(address) && address.starts_with(['h', 'H'])
}

/// The image that an address holds in itself, in base64.
pub(crate) fn embedded(address: &str) -> Option<String> {
    let (_, data) = address.strip_prefix("data:")?.split_once(";base64,")?;
    Some(data.split_ascii_whitespace().collect())
}

/// Those that an address holds in itself, or that `load` finds at it. Nothing is fetched.
pub(crate) fn image_bytes(
    address: &str,
    load: impl FnOnce(&str) -> Option<Picture>,
) -> Option<Vec<u8>> {
    match embedded(address) {
        Some(data) => BASE64_STANDARD.decode(data).ok(),
        None if is_on_web(address) => None,
        None => Some(load(address)?.bytes),
    }
}
