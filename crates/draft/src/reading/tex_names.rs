//! What LaTeX's commands and environments hold, by their names.

use super::Part;

/// A command whose name starts or ends with one of these sets something, or refers to it.
const SETTING_STARTS: [&str; 7] = ["new", "renew", "provide", "Declare", "set", "addto", "include"];
const SETTING_ENDS: [&str; 3] = ["ref", "setup", "set"];

/// What an environment's contents are, if not prose.
pub fn environment(name: &str) -> Option<Part> {
    Some(match name.trim_end_matches('*') {
        "comment" => Part::Comment,
        "verbatim" | "Verbatim" | "lstlisting" | "minted" | "alltt" | "filecontents" => Part::Code,
        "equation" | "align" | "alignat" | "flalign" | "gather" | "multline" | "eqnarray"
        | "displaymath" | "math" => Part::Math,
        "tabular" | "tabularx" | "longtable" | "tabbing" => Part::Table,
        "thebibliography" => Part::Reference,
        "tikzpicture" | "picture" | "pspicture" => Part::Command,
        _ => return None,
    })
}

/// What ends the math that a command opens, if it is one of the usual shorthands, such as `\be`.
pub fn closing_shorthand(command: &str) -> Option<String> {
    matches!(command, "be" | "bea" | "beq" | "beqa" | "beqn" | "beqna")
        .then(|| format!("\\e{}", &command[1..]))
}

/// How many arguments an environment takes that are not prose, such as a width.
pub fn environment_settings(name: &str) -> usize {
    match name.trim_end_matches('*') {
        "minipage" | "subfigure" | "subtable" | "multicols" | "spacing" | "otherlanguage" => 1,
        "wrapfigure" | "wraptable" | "list" | "CJK" | "adjustwidth" => 2,
        _ => 0,
    }
}

/// What a command's arguments are.
pub enum Arguments {
    /// So many names or settings, and then prose.
    Prose { after: usize },
    /// Names, lengths or definitions, all of them.
    Settings(Part),
    /// Shown as typed.
    Typed,
    /// Those with a space or Chinese in them are taken for prose, and the others for names.
    Unknown,
}

pub fn arguments(command: &str) -> Arguments {
    match command {
        "caption" | "chapter" | "emph" | "enquote" | "footnote" | "footnotetext" | "item"
        | "paragraph" | "part" | "section" | "subparagraph" | "subsection" | "subsubsection"
        | "textbf" | "textit" | "textsc" | "textsl" | "textrm" | "textsf" | "title"
        | "underline" | "mbox" | "uline" | "hl" | "hyperref" => Arguments::Prose { after: 0 },
        "href" | "textcolor" | "colorbox" | "parbox" | "foreignlanguage" | "captionof"
        | "scalebox" | "rotatebox" | "raisebox" => Arguments::Prose { after: 1 },
        "multicolumn" | "multirow" | "resizebox" => Arguments::Prose { after: 2 },
        "texttt" => Arguments::Typed,
        "ensuremath" => Arguments::Settings(Part::Math),
        "label" | "input" | "subfile" | "import" | "usepackage" | "documentclass" | "end"
        | "index" | "bibliography" | "bibliographystyle" | "addbibresource" | "bibitem"
        | "graphicspath" | "vspace" | "hspace" | "rule" | "color" | "definecolor" | "fontsize"
        | "zihao" | "pagestyle" | "thispagestyle" | "pagenumbering" | "addcontentsline"
        | "markboth" | "linespread" | "lstinputlisting" | "selectlanguage" | "author" | "date" => {
            Arguments::Settings(Part::Command)
        }
        "newline" | "newpage" => Arguments::Unknown,
        _ if command.contains("cite") || command.starts_with("Cite") => {
            Arguments::Settings(Part::Citation)
        }
        _ if SETTING_ENDS.iter().any(|end| command.ends_with(end))
            || SETTING_STARTS.iter().any(|start| command.starts_with(start)) =>
        {
            Arguments::Settings(Part::Command)
        }
        _ => Arguments::Unknown,
    }
}

/// Whether the command puts an accent on the letter after it.
pub fn is_accent(command: &str) -> bool {
    command.len() == 1 && "`'^\"~=.bcdHkrtuv".contains(command)
}

/// Whether the command is a letter, or a mark that TeX would otherwise act on.
pub fn is_character(command: &str) -> bool {
    let letters = ["ss", "ae", "AE", "oe", "OE", "aa", "AA", "o", "O", "l", "L", "i", "j"];
    letters.contains(&command) || (command.len() == 1 && "%&#$_{}-".contains(command))
}
