//! Switches the editor between games and presets without losing the position.

use std::cell::RefCell;

use leptos::prelude::*;
use wasm_bindgen::UnwrapThrowExt;
use xenoboard_config::{GamePage, Route};
use xenoboard_rules::view::editor::Editor;
use xenoboard_rules::{Error, OptionList, Session, Setup, catalogue};

use crate::platform::url;
use crate::ui::Select;

#[derive(Default)]
struct EditorHistory {
    /// The route of each preset that the user left, and its edited position.
    saved_setups: Vec<(Route, Setup)>,
    /// The route that a select has just navigated away from.
    previous_route: Option<Route>,
}

thread_local! {
    static HISTORY: RefCell<EditorHistory> = RefCell::default();
}

/// An editor, and the number of pieces of the previous position that did not fit its board.
pub struct LoadedEditor(pub Editor, pub usize);

/// `options` are normalised, so that equivalent presets have equal routes.
fn create_editor_route(game_id: &str, options: &str) -> Route {
    let session =
        Session::new(game_id, options).expect_throw("a preset's or a session's options are valid");
    Route::for_game(GamePage::Editor, game_id).with_options(&session.options())
}

/// The position need not be legal. After a switch it is the one last edited for this preset, or
/// else as much of the previous position as fits.
pub fn open_editor(game_id: &str, mut query: OptionList) -> Result<LoadedEditor, Error> {
    let position = query.remove("position");
    let mut editor = Editor::new(Session::new(game_id, &query.to_string())?);
    position.map(|text| editor.load(&text)).transpose()?;
    let current_route =
        create_editor_route(editor.default_session.game().id, &editor.default_session.options());
    let dropped_count =
        HISTORY.with_borrow_mut(|EditorHistory { saved_setups, previous_route }| {
            let from_route = previous_route.take()?;
            let is_same_game = from_route.game() == current_route.game();
            let find_saved_setup =
                |route: &Route| saved_setups.iter().rfind(|(saved_route, _)| saved_route == route);
            find_saved_setup(&current_route)
                .or(find_saved_setup(&from_route).filter(|_| is_same_game))
                .map(|(_, setup)| editor.import_setup(setup))
        });
    Ok(LoadedEditor(editor, dropped_count.unwrap_or(0)))
}

/// Selects for the game and its preset. Each value is a URL.
#[component]
pub fn PresetSelects(
    default_session: Session,
    get_edited_setup: Callback<(), Option<Setup>>,
) -> impl IntoView {
    let (game, options) = (default_session.game(), default_session.options());
    let current_route = StoredValue::new(create_editor_route(game.id, &options));
    let switch_editor = move |target_url: String| {
        HISTORY.with_borrow_mut(|history| {
            history.saved_setups.retain(|(route, _)| *route != *current_route.read_value());
            history
                .saved_setups
                .extend(get_edited_setup.run(()).map(|setup| (current_route.get_value(), setup)));
            let is_editor = Route::parse(&target_url)
                .is_ok_and(|route| route.page() == Some(&GamePage::Editor));
            history.previous_route = is_editor.then(|| current_route.get_value());
        });
        url::navigate_to(&target_url);
    };
    let format_default_url = |id| url::format_game_url(GamePage::Editor, id, "", &[]);
    let game_choices =
        catalogue::games().map(|game| (format_default_url(game.id), game.name.into())).collect();
    let mut preset_choices: Vec<(String, String)> = game
        .presets
        .iter()
        .map(|preset| (create_editor_route(game.id, preset.options).to_url(), preset.name.into()))
        .collect();
    let current_url = current_route.read_value().to_url();
    if preset_choices.iter().all(|preset| preset.0 != current_url) {
        preset_choices.push((
            current_url.clone(),
            if options.is_empty() { "Usual" } else { "Your own" }.into(),
        ));
    }
    preset_choices.push((url::format_page_url(GamePage::NewGame, game), "Other options…".into()));
    view! {
        <Select
            label="Game"
            choices=game_choices
            selected_value=format_default_url(game.id)
            on_select=switch_editor
        />
        <Select
            label="Kind of game"
            choices=preset_choices
            selected_value=current_url
            on_select=switch_editor
        />
    }
}
