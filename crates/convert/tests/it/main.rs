//! Word and HTML, in and out.

mod archive;
mod export;
mod html;
mod import;
mod reimport;

use burnish_convert::Chapter;
use burnish_draft::prose::Syntax;

fn chapter(name: &str, text: &str) -> Chapter {
    Chapter {
        name: name.into(),
        syntax: if name.ends_with(".md") { Syntax::Markdown } else { Syntax::Plain },
        text: text.into(),
        proposals: Vec::new(),
        comments: Vec::new(),
        since: None,
    }
}
