//! The parts of one of Word's equations, in LaTeX.

use burnish_draft::prose::on_one_line;

use crate::flow::Tracked;

const FUNCTIONS: &str = "arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd inf \
    ker lg lim ln log max min sec sin sinh sup tan tanh";
const OPERATORS: [(&str, &str); 10] = [
    ("∑", r"\sum"),
    ("∏", r"\prod"),
    ("∐", r"\coprod"),
    ("∫", r"\int"),
    ("∬", r"\iint"),
    ("∭", r"\iiint"),
    ("∮", r"\oint"),
    ("⋃", r"\bigcup"),
    ("⋂", r"\bigcap"),
    ("⨁", r"\bigoplus"),
];
const ACCENTS: [(&str, &str); 13] = [
    ("\u{300}", r"\grave"),
    ("\u{301}", r"\acute"),
    ("\u{302}", r"\hat"),
    ("\u{303}", r"\tilde"),
    ("\u{304}", r"\bar"),
    ("\u{305}", r"\bar"),
    ("\u{306}", r"\breve"),
    ("\u{307}", r"\dot"),
    ("\u{308}", r"\ddot"),
    ("\u{30C}", r"\check"),
    ("\u{20D7}", r"\vec"),
    ("⏞", r"\overbrace"),
    ("⏟", r"\underbrace"),
];
const ALPHABETS: [(&str, &str); 6] = [
    ("double-struck", r"\mathbb"),
    ("script", r"\mathcal"),
    ("fraktur", r"\mathfrak"),
    ("b", r"\mathbf"),
    ("bi", r"\boldsymbol"),
    ("p", r"\mathrm"),
];

/// An element, under Word's name for it.
#[derive(Default)]
pub(super) struct Part {
    pub name: String,
    pub value: Option<String>,
    pub text: String,
    pub tracked: Tracked,
    pub parts: Vec<Part>,
}

/// Whether characters with these changes are in a reading.
type Stays = fn(&Tracked) -> bool;

impl Part {
    pub fn latex(&self, stays: Stays) -> String {
        on_one_line(&self.written(stays))
    }

    fn written(&self, stays: Stays) -> String {
        let written: Vec<_> = self.parts.iter().map(|it| (&*it.name, it.written(stays))).collect();
        let all = || written.iter().map(|(_, latex)| latex.as_str()).collect::<String>();
        if written.iter().all(|(_, latex)| latex.is_empty()) {
            return if stays(&self.tracked) { escaped(&self.text) } else { String::new() };
        }
        let each = |name: &str| -> Vec<&str> {
            written.iter().filter(|it| it.0 == name).map(|it| it.1.trim()).collect()
        };
        let one = |name: &str| each(name).concat();
        let script = |sign: &str, name: &str| match one(name) {
            script if script.is_empty() => script,
            script => [sign, &group(&script)].concat(),
        };
        let (base, scripts) = (one("e"), script("_", "sub") + &script("^", "sup"));
        let sign = |name: &str, usual| self.property(name).unwrap_or(usual);
        match &*self.name {
            "r" => self.run(all()),
            "sSub" | "sSup" | "sSubSup" => group(&base) + &scripts,
            "sPre" => format!("{{}}{scripts} {base}"),
            "f" if sign("type", "") == "noBar" => {
                format!(r"{{{} \atop {}}}", one("num"), one("den"))
            }
            "f" => format!(r"\frac{{{}}}{{{}}}", one("num"), one("den")),
            "rad" if one("deg").is_empty() => format!(r"\sqrt{{{base}}}"),
            "rad" => format!(r"\sqrt[{}]{{{base}}}", one("deg")),
            "nary" => {
                let operator = sign("chr", "∫");
                format!("{}{scripts} {base}", command(&OPERATORS, operator).unwrap_or(operator))
            }
            "d" => {
                let (open, close) = (fence(sign("begChr", "(")), fence(sign("endChr", ")")));
                format!(
                    r"\left{open}{}\right{close}",
                    each("e").join(&escaped(sign("sepChr", "|")))
                )
            }
            "acc" | "groupChr" => {
                let is_accent = self.name == "acc";
                let mark = sign("chr", if is_accent { "\u{302}" } else { "⏟" });
                let side = if is_accent || sign("pos", "") == "top" { "over" } else { "under" };
                match command(&ACCENTS, mark) {
                    Some(accent) => format!("{accent}{{{base}}}"),
                    None => format!(r"\{side}set{{{}}}{{{base}}}", escaped(mark)),
                }
            }
            "bar" if sign("pos", "") == "top" => format!(r"\overline{{{base}}}"),
            "bar" => format!(r"\underline{{{base}}}"),
            "borderBox" => format!(r"\boxed{{{base}}}"),
            "phant" if matches!(sign("show", ""), "0" | "off") => format!(r"\phantom{{{base}}}"),
            "limLow" => format!(r"\underset{{{}}}{{{base}}}", one("lim")),
            "limUpp" => format!(r"\overset{{{}}}{{{base}}}", one("lim")),
            "fName" => function(&all()).unwrap_or_else(all),
            "func" => format!("{} {base}", one("fName")),
            "mr" => each("e").join(" & "),
            "m" => rows("matrix", &each("mr")),
            "eqArr" => rows("aligned", &each("e")).replace(r"\&", "&"),
            "oMathPara" if each("oMath").len() > 1 => rows("gathered", &each("oMath")),
            _ => all(),
        }
    }

    fn run(&self, text: String) -> String {
        let alphabet = ["scr", "sty"].iter().find_map(|it| command(&ALPHABETS, self.property(it)?));
        match alphabet.filter(|_| text.contains(|c: char| c.is_ascii_alphabetic())) {
            _ if self.property("nor").is_some() => format!(r"\text{{{text}}}"),
            Some(alphabet) => function(&text).unwrap_or_else(|| format!("{alphabet}{{{text}}}")),
            None => text,
        }
    }

    fn property(&self, name: &str) -> Option<&str> {
        let mut all =
            self.parts.iter().filter(|it| it.name.ends_with("Pr")).flat_map(|it| &it.parts);
        Some(all.find(|it| it.name == name)?.value.as_deref().unwrap_or_default())
    }
}

fn command(commands: &[(&str, &'static str)], sign: &str) -> Option<&'static str> {
    commands.iter().find(|(known, _)| *known == sign).map(|(_, command)| *command)
}

fn function(name: &str) -> Option<String> {
    FUNCTIONS.split(' ').any(|known| known == name).then(|| format!(r"\{name} "))
}

fn group(latex: &str) -> String {
    if latex.chars().count() == 1 { latex.to_owned() } else { format!("{{{latex}}}") }
}

fn rows(environment: &str, rows: &[&str]) -> String {
    format!(r"\begin{{{environment}}}{}\end{{{environment}}}", rows.join(r" \\ "))
}

fn fence(sign: &str) -> String {
    match sign {
        "" => ".".into(),
        "‖" => r"\|".into(),
        "⟨" | "\u{2329}" => r"\langle ".into(),
        "⟩" | "\u{232A}" => r"\rangle ".into(),
        sign => escaped(sign),
    }
}

fn escaped(text: &str) -> String {
    let mut latex = String::new();
    for c in text.chars().filter(|c| !c.is_control()) {
        match c {
            '\\' => latex.push_str(r"\backslash "),
            '^' => latex.push_str(r"\hat{}"),
            '~' => latex.push_str(r"\sim "),
            '{' | '}' | '%' | '#' | '&' | '$' | '_' => latex.extend(['\\', c]),
            c => latex.push(c),
        }
    }
    latex
}
