//! Where the address of a link or an image leads. An export keeps only links that `is_safe_link`.

use base64::prelude::{BASE64_STANDARD, Engine};
use burnish_draft::Picture;
use burnish_draft::markdown::is_safe_link;
use burnish_picture::{base64_without_metadata, without_metadata};
use percent_encoding::percent_decode_str;

use crate::stamp::digest;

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

/// What stands for the address of an image that an export lacks. It holds no data, and says nothing
/// of the folders outside the draft's own.
pub(crate) fn shown_address(address: &str) -> String {
    let is_outside =
        address.starts_with(['/', '\\', '~']) || address.contains(':') || address.contains("..");
    match address {
        _ if address.starts_with("data:") => format!("embedded-{}", digest(address)),
        _ if is_on_web(address) || !is_outside => address.to_owned(),
        _ => {
            let path = percent_decode_str(address).decode_utf8_lossy();
            path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned()
        }
    }
}

/// Word and other editors describe a pasted image by its whole path. This is the file's name in one.
pub(crate) fn name_in_path(description: &str) -> Option<&str> {
    let path = description.trim();
    let (_, name) = path.rsplit_once(['/', '\\'])?;
    (is_absolute(path) && has_ending(name)).then_some(name)
}

/// Whether a path starts at the root, a drive or the home folder, on any system.
pub(crate) fn is_absolute(path: &str) -> bool {
    let is_drive =
        matches!(path.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic());
    is_drive || ["/", "\\", "~/", "file:"].iter().any(|root| path.starts_with(root))
}

/// Whether it ends as a file's name does.
pub(crate) fn has_ending(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, ending)| {
        (2..=4).contains(&ending.len()) && ending.bytes().all(|byte| byte.is_ascii_alphanumeric())
    })
}

/// The image that an address holds in itself, in base64.
pub(crate) fn embedded(address: &str) -> Option<String> {
    let (_, data) = address.strip_prefix("data:")?.split_once(";base64,")?;
    Some(data.split_ascii_whitespace().collect())
}

/// An address that holds an image in itself, as it may leave: without the image's metadata.
pub(crate) fn embedded_without_metadata(address: &str) -> Option<String> {
    let (kind, data) = address.split_once(',')?;
    let data = Vec::from_iter(percent_decode_str(data));
    Some(match kind.ends_with(";base64") {
        true => format!("{kind},{}", base64_without_metadata(&String::from_utf8_lossy(&data))),
        false => format!("{kind};base64,{}", BASE64_STANDARD.encode(without_metadata(&data))),
    })
}

/// Those that an address holds in itself, or that `load` finds at it, as they may leave: without
/// metadata. Nothing is fetched.
pub(crate) fn image_bytes(
    address: &str,
    load: impl FnOnce(&str) -> Option<Picture>,
) -> Option<Vec<u8>> {
    Some(without_metadata(&match embedded(address) {
        Some(data) => BASE64_STANDARD.decode(data).ok()?,
        None if is_on_web(address) => return None,
        None => load(address)?.bytes,
    }))
}
