//! Keeps a draft's front matter readable by the programs that it is written for.

use super::miss::Miss;
use crate::reading::front_matter;

/// Refuses `new` if its front matter does not parse, unless that of `old` did not either.
pub fn check(old: &str, new: &str) -> Result<(), Miss> {
    let is_open = || {
        let mut lines = new.trim_start().lines();
        front_matter(old).is_some()
            && front_matter(new).is_none()
            && lines.next() == old.trim_start().lines().next()
            && lines.next().is_some_and(|line| line.contains([':', '=']))
    };
    let fault = fault(new).or_else(|| is_open().then(|| "its closing line is missing".into()));
    match fault {
        Some(fault) if self::fault(old).is_none() => Err(Miss::FrontMatter { fault }),
        _ => Ok(()),
    }
}

fn fault(text: &str) -> Option<String> {
    let (fence, rest) = text[front_matter(text)?].trim_start().split_once('\n')?;
    let data = rest.rsplit_once('\n').map_or("", |(data, _)| data);
    if fence.starts_with('+') {
        data.parse::<toml::Table>().err().map(|error| error.message().to_owned())
    } else {
        serde_yaml::from_str::<serde_yaml::Value>(data).err().map(|error| error.to_string())
    }
}
