//! Scenes refer to colours by role, and only a theme defines their values.

use std::collections::BTreeSet;
use std::path::Path;

use xenoboard_render::Theme;
use xenoboard_rules::presentation::{Viewer, parse_marks};
use xenoboard_rules::{Session, catalogue};

use crate::support::{create_sessions, list_selected_games, play_random_game};

/// Adds the colour roles in `value`'s `Debug` text to `colour_names`.
fn collect_colours(value: &dyn std::fmt::Debug, colour_names: &mut BTreeSet<String>) {
    let text = format!("{value:?}");
    for field in ["fill: \"", "stroke: \"", "colour: \"", "tint: Some(\""] {
        let values = text.split(field).skip(1).filter_map(|suffix| suffix.split('"').next());
        colour_names.extend(values.filter(|&name| name != "none").map(String::from));
    }
}

#[test]
fn every_scene_colour_is_defined_by_the_theme() {
    let option_sessions = list_selected_games().flat_map(|game| {
        let choices = game.options().flat_map(|option| {
            option.choices.iter().map(|(value, _)| format!("{}={value}", option.key))
        });
        choices.filter_map(|options| Some((Session::new(game.id, &options).ok()?, 1)))
    });
    for (initial_session, max_steps) in
        create_sessions().map(|initial_session| (initial_session, 90)).chain(option_sessions)
    {
        let (theme, start_snapshot, mut colour_names) = (
            Theme::from_session(&initial_session),
            initial_session.view().snapshot(0),
            BTreeSet::new(),
        );
        let (layout, id) = (start_snapshot.build_layout(), initial_session.game().id);
        let cell = &layout.cells[0].name;
        collect_colours(
            &(&layout, parse_marks(&layout, &format!("{cell} !{cell}")).unwrap()),
            &mut colour_names,
        );
        start_snapshot.palette_codes().iter().for_each(|code| {
            collect_colours(&start_snapshot.piece_from_code(code), &mut colour_names)
        });
        play_random_game(initial_session, 17, max_steps, |session| {
            let (snapshot, input) =
                (session.view().snapshot(session.view().step_count()), session.view().move_input());
            if session.view().step_count() % 3 == 0 {
                collect_colours(&snapshot.build_scene(Viewer::Public), &mut colour_names);
            }
            for input in input.iter().filter(|_| session.view().step_count() % 3 == 1) {
                let input_options = input.selector.options().iter();
                input_options.for_each(|input_option| {
                    collect_colours(&input.preview_intent(&input_option.value), &mut colour_names)
                });
            }
        });
        assert!(
            colour_names.contains("pointer") && colour_names.len() > 5,
            "{id}: {colour_names:?}"
        );
        for name in colour_names {
            assert!(theme.colour(&name) != name, "{id} has no colour {name}");
        }
    }
}

/// The source text that precedes a colour role literal. `stroke(` also matches `with_stroke(`.
const SOURCE_PREFIXES: [&str; 4] = ["fill(\"", "stroke(\"", ".with_tint(\"", "colour: \""];

/// Random play rarely reaches some colours, such as that of check, so this also checks each colour
/// role literal in the source.
#[test]
fn every_colour_in_a_games_source_is_a_role_of_its_theme() {
    let mut matched_prefixes = BTreeSet::new();
    for game in list_selected_games() {
        let theme = Theme::from_session(&Session::new(game.id, "").unwrap());
        let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/games");
        let files = directory.join(game.id.replace('-', "_")).read_dir().unwrap();
        let paths = files.map(|file| file.unwrap().path());
        for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        {
            let source = std::fs::read_to_string(&path).unwrap();
            for prefix in SOURCE_PREFIXES {
                for name in
                    source.split(prefix).skip(1).filter_map(|suffix| suffix.split('"').next())
                {
                    assert!(theme.colour(name) != name, "{}: {name}", path.display());
                    matched_prefixes.insert(prefix);
                }
            }
        }
    }
    // After a rename, a stale prefix would match nothing and check nothing.
    if list_selected_games().count() == catalogue::games().count() {
        assert_eq!(matched_prefixes, SOURCE_PREFIXES.into());
    }
}
