//! English spelling and grammar.

use burnish_proofread::Variety;

use super::*;

#[test]
fn a_misspelling_is_corrected_and_keeps_its_capital() {
    corrects("Teh letter was definately recieved.", "The letter was definitely received.");
    corrects("It occured untill the goverment fell.", "It occurred until the government fell.");
    corrects("# The Begining", "# The Beginning");
}

#[test]
fn a_spelling_with_several_candidates_offers_them() {
    let [finding] = &in_markdown("She asked wich road to take.")[..] else { panic!() };
    let wordings = [std::slice::from_ref(&finding.new), &finding.alternatives].concat();
    assert!(wordings.len() > 1 && wordings.contains(&"which".into()), "{wordings:?}");
    assert_eq!(in_markdown("She took teh road.")[0].alternatives, [""; 0]);
}

#[test]
fn common_words_that_are_equally_near_are_all_offered() {
    let [finding] = &in_markdown("The bal was red.")[..] else { panic!() };
    assert_eq!(finding.new, "ball");
    assert!(finding.alternatives.len() > 1, "{finding:?}");
    assert_eq!(in_markdown("We waited untill dawn.")[0].alternatives, [""; 0]);
}

#[test]
fn a_sentence_full_of_misspellings_is_still_english() {
    let found = in_markdown("He was too tird to wate for the bote.");
    assert_eq!(found.iter().filter(|it| it.spelling).count(), 3, "{found:?}");
}

#[test]
fn errors_of_grammar_are_corrected() {
    corrects("She ate a apple and an pear.", "She ate an apple and a pear.");
    corrects("We could of gone home.", "We could have gone home.");
    corrects("He go to work by bus.", "He goes to work by bus.");
    corrects("It is bigger then mine.", "It is bigger than mine.");
    corrects("Then i went home.", "Then I went home.");
}

#[test]
fn a_repeated_word_goes_unless_it_is_meant() {
    corrects("It was on the the table.", "It was on the table.");
    corrects("It is is late, and we we know.", "It is late, and we know.");
    leaves("She had had enough of Bora Bora, and knew that that was very very odd.");
}

#[test]
fn errors_are_found_across_a_hard_wrap_and_the_wrap_stays() {
    corrects("It lay on the\nthe table by a\nopen door.", "It lay on the\ntable by an\nopen door.");
    corrects("> We could\n> of gone to the\n> the sea.", "> We could\n> have gone to the\n> sea.");
    leaves("# What we saw\nsaw marks on the door\n\n- one of the\n- the other");
}

#[test]
fn matters_of_taste_are_left() {
    leaves(
        "Well, it's kind of very unique -- and, basically, damn good... ok?  Red, white and blue.",
    );
    leaves("It was an historic day, and we were goin' to find a herb or an FST.");
}

#[test]
fn names_and_recurring_terms_are_not_errors() {
    leaves("Mara met Ina Rendall at Skerra. Starr was there too.");
    leaves("The wyrd is old. A wyrd binds us, and no wyrd is kind.");
    leaves("The unsplittable bytecode was rehashable.");
}

#[test]
fn a_typo_made_twice_is_still_found() {
    corrects("We recieve it and they recieve it.", "We receive it and they receive it.");
    corrects("A seperate room, a seperate key.", "A separate room, a separate key.");
}

#[test]
fn a_word_in_the_personal_dictionary_is_not_an_error() {
    let text = "The seperator’s blades and two seperators.";
    let dictionary = Dictionary { words: ["Seperator".into()].into(), variety: None };
    assert_ne!(in_markdown(text), []);
    assert_eq!(findings(text, Syntax::Markdown, &dictionary), []);
}

#[test]
fn a_draft_is_held_to_its_own_variety() {
    corrects("The grey harbour lost its color.", "The grey harbour lost its colour.");
    corrects("The gray harbor lost its colour.", "The gray harbor lost its color.");
    leaves("The harbour lost its color.");
    leaves("Our grey neighbours realize what the colour of Pearl Harbor was.");
}

#[test]
fn a_chosen_variety_overrules_the_drafts() {
    let text = "We travelled to the centre to organise it.";
    let dictionary = Dictionary { variety: Some(Variety::American), ..Dictionary::default() };
    let found = findings(text, Syntax::Plain, &dictionary);
    assert_eq!(apply(text, &found), "We traveled to the center to organize it.");
}

#[test]
fn a_new_apostrophe_is_of_the_drafts_kind() {
    corrects("It’s late and we didnt eat.", "It’s late and we didn’t eat.");
    corrects("It's late and we didnt eat.", "It's late and we didn't eat.");
}

#[test]
fn only_english_prose_is_checked_as_english() {
    leaves("我们用 recieve 这个函数，拼音是 jie shou。");
    leaves("Wo men ming tian yi qi qu xue xiao kan shu, ni shuo hao bu hao?");
    leaves("Nous sommes partis dans la nuit avec une lettre pour notre oncle.");
    corrects(
        "他写道：We will recieve the letter on Monday.",
        "他写道：We will receive the letter on Monday.",
    );
}

#[test]
fn reasons_are_in_the_language_asked_for() {
    let reason = |chinese| {
        let go_on = |_| ControlFlow::Continue(());
        check("On the the table.", Syntax::Plain, &Dictionary::default(), chinese, go_on)
            .remove(0)
            .reason
    };
    assert_eq!([reason(false), reason(true)], ["A word is repeated.", "这个词重复了。"]);
}

#[test]
fn each_sample_draft_has_two_slips_to_find() {
    let new = |text| in_markdown(text).into_iter().map(|it| it.new).collect::<Vec<_>>();
    assert_eq!(
        new(include_str!("../../../../assets/samples/The Harbour Clock.md")),
        ["", "something"]
    );
    assert_eq!(new(include_str!("../../../../assets/samples/修伞的人.md")), ["的", "，"]);
}

#[test]
fn good_english_is_left_as_it_is() {
    leaves(
        "The color of the center was gray. Both analyses agree. It was a unanimous vote, and an \
        unidentified man called it a fait accompli. The trial was held de novo.",
    );
    leaves(
        "An uninvited guest, a unique euro, an hour, a one-off, an upended boat and a used urn.",
    );
    leaves("Take a and b. Plan A opens it, and part (a) ends it.");
}

#[test]
fn an_article_keeps_its_capital_and_gains_no_other() {
    corrects("A old boat. An new oar. “A honest man.”", "An old boat. A new oar. “An honest man.”");
    corrects(
        "It was an unanimous vote by a unidentified body.",
        "It was a unanimous vote by an unidentified body.",
    );
}

#[test]
fn only_what_no_reading_makes_right_is_certain() {
    let guesses = |text| in_markdown(text).iter().map(|it| it.guess).collect::<Vec<_>>();
    assert_eq!(guesses("It lay on the the floor of a old boat."), [false, false]);
    assert_eq!(guesses("He gave in in the end, and took teh boat."), [true, true]);
    assert_eq!(guesses("The map is surjective, and we could of seen it."), [true, true]);
}

#[test]
fn an_acronym_in_lower_case_keeps_its_article() {
    leaves("It is an html page with a url, an ssh key, an sql query, a usb port and an nth root.");
}

#[test]
fn an_article_that_may_be_a_letter_or_a_clipped_and_is_only_a_guess() {
    for text in [
        "If a exists, then so does the sum.",
        "Let a approach zero, and the variable a increases.",
        "She had to take vitamin a every day.",
        "It was me an him that had the fish an chips.",
    ] {
        let found = in_markdown(text);
        assert!(found.iter().all(|it| it.guess), "{text}: {found:?}");
    }
    let found = in_markdown("She ate a apple and an pear in a hour.");
    assert_eq!(found.iter().map(|it| it.guess).collect::<Vec<_>>(), [false; 3]);
}
