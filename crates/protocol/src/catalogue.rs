//! The catalogue as JSON, for the authors' pages and the JavaScript API.

use serde_json::{Value, json};
use xenoboard_rules::{GameInfo, OptionSpec, Preset, catalogue, puzzle};

/// A list of `GameInfo`, as crates/engine/package/index.d.ts declares it.
pub fn serialise_catalogue() -> String {
    Value::from_iter(catalogue::games().map(serialise_game)).to_string()
}

fn serialise_game(game: &GameInfo) -> Value {
    json!({
        "id": game.id,
        "name": game.name,
        "tagline": game.tagline,
        "goal": game.goal,
        "credit": game.credit,
        "reconstruction": game.reconstruction,
        "seats": { "fewest": game.seats.0, "most": game.seats.1 },
        "hasPuzzles": puzzle::has_puzzles(game),
        "presets": Value::from_iter(game.presets.iter().map(serialise_preset)),
        "options": Value::from_iter(game.options().map(serialise_option)),
    })
}

fn serialise_preset(preset: &Preset) -> Value {
    json!({ "name": preset.name, "about": preset.about, "options": preset.options })
}

fn serialise_option(option: &OptionSpec) -> Value {
    let serialise_choice =
        |(value, label): &(&str, &str)| json!({ "value": value, "label": label });
    json!({
        "key": option.key,
        "label": option.label,
        "choices": Value::from_iter(option.choices.iter().map(serialise_choice)),
        "group": option.group,
        "otherValues": option.other_values,
        "onlyWhen": option.only_when.map(|(key, value)| json!({ "key": key, "value": value })),
    })
}
