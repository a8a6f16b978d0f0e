//! The drafts that a prompt includes by naming them after an `@`.

use burnish_workspace::Workspace;

use crate::{Error, tools};

/// The first page of each, as Read would give it. Together they take `room` tokens.
pub fn pages(workspace: &Workspace, prompt: &str, room: usize) -> Result<Vec<String>, Error> {
    let drafts: Vec<_> = workspace.drafts().into_iter().map(|draft| draft.path).collect();
    let named = named(prompt, &drafts);
    let page = |path: &&String| {
        Ok(tools::first_page(workspace, &workspace.resolve(path)?, room / named.len())?)
    };
    named.iter().map(page).collect()
}

/// Names may hold spaces and Chinese has none, so the longest name that follows an `@` is meant.
fn named<'a>(prompt: &str, drafts: &'a [String]) -> Vec<&'a String> {
    let mut named = Vec::new();
    for (at, _) in prompt.match_indices('@') {
        let is_word = |letter: char| letter.is_ascii_alphanumeric();
        if prompt[..at].ends_with(is_word) {
            continue;
        }
        let length = |path: &str| {
            let bare = path.rsplit_once('.').map_or(path, |(bare, _)| bare);
            let follows = |name: &&str| {
                prompt[at + 1..].strip_prefix(*name).is_some_and(|rest| !rest.starts_with(is_word))
            };
            [path, bare].into_iter().find(follows).map(str::len)
        };
        let longest = drafts.iter().filter_map(|path| Some((length(path)?, path))).max();
        named.extend(longest.map(|(_, path)| path).filter(|path| !named.contains(path)));
    }
    named
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_name_is_meant_and_an_address_names_nothing() {
        let drafts = ["notes.md", "notes 2.md", "修伞的人.md", "a.md"].map(String::from);
        let prompt = "对照@修伞的人和 @notes 2.md, @notes 2, me@notes.md, @about";
        assert_eq!(named(prompt, &drafts), ["修伞的人.md", "notes 2.md"]);
    }
}
