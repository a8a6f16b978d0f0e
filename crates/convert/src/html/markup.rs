//! The one place where tags are written. Words and attributes go in only escaped.

use quick_xml::escape::partial_escape;

/// An element's name and its inline style, one to a line.
const INLINE_STYLES: &str = include_str!("../../../../assets/html/inline-styles.txt");

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Medium {
    /// Has a style sheet, and links within itself.
    Page,
    /// Goes into another editor, which keeps nothing but inline styles.
    Fragment,
    /// A fragment for an editor that folds the spaces of code.
    WeChat,
}

pub(super) struct Markup {
    pub medium: Medium,
    pub html: String,
}

impl Markup {
    pub fn new(medium: Medium) -> Self {
        Self { medium, html: String::new() }
    }

    pub fn is_page(&self) -> bool {
        self.medium == Medium::Page
    }

    pub fn open(&mut self, tag: &'static str) {
        self.open_as(tag, tag, &[]);
    }

    /// `look` is a class in a page, and names an inline style in a fragment.
    pub fn open_as(&mut self, tag: &'static str, look: &str, attributes: &[(&'static str, &str)]) {
        self.html.extend(["<", tag]);
        let own_style = attributes.iter().find(|(name, _)| *name == "style").map(|(_, own)| *own);
        let shared = if self.is_page() { None } else { inline_style(look) };
        let style = shared.into_iter().chain(own_style).collect::<Vec<_>>().join(";");
        let class = if self.is_page() && look != tag { look } else { "" };
        let others = attributes.iter().filter(|(name, _)| *name != "style");
        for (name, value) in others.chain(&[("class", class), ("style", &style)]) {
            // An empty description says that an image needs none.
            if !value.is_empty() || *name == "alt" {
                self.html.extend([" ", name, "=\""]);
                self.text(value);
                self.html.push('"');
            }
        }
        self.html.push('>');
    }

    pub fn close(&mut self, tag: &'static str) {
        self.html.extend(["</", tag, ">"]);
    }

    /// WeChat's editor would make an empty item of a line break between two.
    pub fn close_block(&mut self, tag: &'static str) {
        self.close(tag);
        if self.is_page() {
            self.html.push('\n');
        }
    }

    pub fn text(&mut self, text: &str) {
        let escaped = |part| partial_escape(part).replace('"', "&quot;");
        self.html.extend(text.split(is_forbidden).map(escaped));
    }
}

/// HTML has no way to show these.
pub(super) fn is_forbidden(c: char) -> bool {
    c.is_control() && !matches!(c, '\t' | '\n')
}

fn inline_style(look: &str) -> Option<&'static str> {
    INLINE_STYLES.lines().find_map(|line| Some(line.strip_prefix(look)?.strip_prefix(' ')?.trim()))
}
