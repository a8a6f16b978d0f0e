//! Long drafts: progress and stopping.

use super::*;

#[test]
fn one_long_line_is_checked_in_small_steps() {
    let text = "雨停了，我们走吧。".repeat(2_000);
    let mut heard = vec![0];
    check(&text, Syntax::Plain, &Dictionary::default(), false, |done| {
        heard.push(done);
        ControlFlow::Continue(())
    });
    assert!(heard.windows(2).all(|pair| (pair[0]..pair[0] + 4_000).contains(&pair[1])));
    assert_eq!(heard.last(), Some(&text.len()));
}

#[test]
fn a_stopped_check_gives_what_it_had_found() {
    let stop = |done| if done > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let found = check("甲,乙。\n\n丙,丁。", Syntax::Plain, &Dictionary::default(), false, stop);
    assert_eq!(found.iter().map(|it| it.range.start).collect::<Vec<_>>(), ["甲".len()]);
}
