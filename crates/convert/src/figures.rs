//! Raised and lowered figures as characters of their own. Markdown has no raised text, and a
//! million must not become 106.

const PLAIN: &str = "0123456789+-−–=()";

pub(crate) fn raised(text: &str) -> Option<String> {
    small(text, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾")
}

pub(crate) fn lowered(text: &str) -> Option<String> {
    small(text, "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")
}

/// None unless all of it has such forms, apart from the commas and spaces of a list.
fn small(text: &str, forms: &str) -> Option<String> {
    let form = |c: char| match c {
        ',' | ' ' => Some(c),
        c => PLAIN.chars().zip(forms.chars()).find(|&(plain, _)| plain == c).map(|(_, form)| form),
    };
    text.chars().map(form).collect::<Option<String>>().filter(|small| small != text)
}
