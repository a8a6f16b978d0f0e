//! Which price a model has. Nothing is sent.

use super::*;

fn input_price(settings: &str) -> Result<Option<f64>, Error> {
    let model = Home::with(settings).settings(&[(API_KEY, "dummy")]).offline(Tier::Light)?;
    Ok(model.price.map(|price| price.input))
}

#[test]
fn every_hosted_preset_has_a_price_for_both_of_its_models() {
    for preset in presets::all().filter(|preset| preset.needs_key) {
        for tier in [Tier::Light, Tier::Heavy] {
            let price = preset.price(preset.default_model(tier).unwrap(), true);
            assert!(price.is_some_and(|it| it.is_sound() && it.output > it.input), "{}", preset.id);
        }
    }
}

#[test]
fn away_from_its_maker_only_a_closed_model_keeps_its_price() {
    for (provider, model, price) in [
        ("custom-openai", "claude-opus-5-5", Some(4.0)),
        ("custom-anthropic", "claude-haiku-4-5-20251001", Some(1.0)),
        ("custom-openai", "glm-5.3", None),
        ("glm", "glm-5.3", None),
        ("ollama", "claude-opus-5-5", None),
    ] {
        let settings =
            format!("provider = '{provider}'\nbase_url = 'http://a.test'\nlight_model = '{model}'");
        assert_eq!(input_price(&settings), Ok(price), "{settings}");
    }
}

#[test]
fn the_writers_own_price_comes_first_and_must_make_sense() {
    let priced = |input| {
        input_price(&format!(
            "provider = 'glm'\n[prices]\n'glm-5.3-flash' = {{ input = {input}, output = 2 }}"
        ))
    };
    assert_eq!(priced("7"), Ok(Some(7.0)));
    for bad in ["-1", "nan"] {
        assert!(priced(bad).unwrap_err().to_string().contains("price of glm-5.3-flash"));
    }
}

#[test]
fn saving_leaves_prices_as_they_were_written() {
    for prices in [
        "[prices] # mine\na = { input = 1, output = 2 }\n",
        "[prices.a]\ninput = 1\noutput = 2\n[prices.b]\ninput = 3\noutput = 4",
        "prices.a = { input = 1, output = 2 }\n",
    ] {
        let home = Home::with(&format!("provider = 'ollama'\nlight_model = 'a'\n{prices}"));
        let settings = home.settings(&[]);
        settings.prefer(Preferences { tier: Tier::Heavy, ..Preferences::default() }).unwrap();
        assert!(home.read("settings.toml").contains(prices));
        assert_eq!(settings.view().unwrap().preferences.tier, Tier::Heavy);
        assert!(settings.offline(Tier::Light).unwrap().price.is_some());
    }
}
