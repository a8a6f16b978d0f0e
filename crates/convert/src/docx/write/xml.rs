//! Builds XML in which any text stays text.

use quick_xml::escape::escape;

pub(super) type Attributes<'a> = &'a [(&'static str, &'a str)];

#[derive(Default)]
pub(super) struct Xml(String);

impl Xml {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn open(&mut self, name: &'static str, attributes: Attributes) -> &mut Self {
        self.tag(name, attributes, ">")
    }

    pub fn empty(&mut self, name: &'static str, attributes: Attributes) -> &mut Self {
        self.tag(name, attributes, "/>")
    }

    /// Most of Word's properties are an element with one `w:val`.
    pub fn value(&mut self, name: &'static str, value: &str) -> &mut Self {
        self.empty(name, &[("w:val", value)])
    }

    pub fn close(&mut self, name: &'static str) -> &mut Self {
        self.0.extend(["</", name, ">"]);
        self
    }

    pub fn element(&mut self, name: &'static str, attributes: Attributes, text: &str) -> &mut Self {
        self.open(name, attributes).text(text).close(name)
    }

    /// Markup of our own.
    pub fn fixed(&mut self, markup: &'static str) -> &mut Self {
        self.0.push_str(markup);
        self
    }

    /// The template, with this in place of its `<!-- content -->`.
    pub fn inside(&self, template: &'static str) -> String {
        template.replacen("<!-- content -->", &self.0, 1)
    }

    fn text(&mut self, text: &str) -> &mut Self {
        self.0.extend(text.split(is_forbidden).map(escape));
        self
    }

    fn tag(&mut self, name: &'static str, attributes: Attributes, end: &'static str) -> &mut Self {
        self.0.extend(["<", name]);
        for (name, value) in attributes {
            self.0.extend([" ", name, "=\""]);
            self.text(value).fixed("\"");
        }
        self.fixed(end)
    }
}

/// XML cannot hold these, even as references.
pub(super) fn is_forbidden(c: char) -> bool {
    matches!(c, '\0'..='\u{8}' | '\u{B}' | '\u{C}' | '\u{E}'..='\u{1F}' | '\u{FFFE}' | '\u{FFFF}')
}
