//! Parses the lab's URL.

use leptos::prelude::*;
use xenoboard_client::playtest::{PlaytestConfig, PlaytestTarget};
use xenoboard_config::{GamePage, Route};
use xenoboard_rules::{OptionList, Session};

use super::page::LabPage;
use crate::pages::page::Page;
use crate::platform::chunks::LazyChunk;
use crate::platform::site_config;

use crate::stores::game_loader::OpenError;

pub struct LabChunk {
    /// Takes the game id and the URL's query.
    pub open_page: fn(&str, OptionList) -> Result<Page, OpenError>,
}

impl LazyChunk for LabChunk {
    const DISPLAY_NAME: &str = "the lab";

    fn create_entry_points() -> Self {
        Self { open_page }
    }
}

fn open_page(game_id: &str, mut query: OptionList) -> Result<Page, OpenError> {
    let config = PlaytestConfig::parse(["games", "seed", "seats"].map(|key| query.remove(key)))
        .map_err(OpenError::other)?;
    let comparison_variant = query.remove("versus").filter(|versus_text| !versus_text.is_empty());
    let mut targets = vec![create_target(game_id, query, &config)?];
    if let Some(versus_text) = &comparison_variant {
        // `versus_text` is the end of a lab URL: the id of a game or a variant, and any query.
        let versus_url = Route::for_game(GamePage::Lab, versus_text).to_url();
        match Route::parse(&site_config::get_config().resolve_variant_url(&versus_url)) {
            Ok(Route::Game { game: id, query, .. }) if id.eq_ignore_ascii_case(game_id) => {
                targets.push(create_target(game_id, query, &config)?)
            }
            _ => return Err(OpenError::other("the lab compares two variants of one game")),
        }
    }
    let comparison_variant = comparison_variant.unwrap_or_default();
    Ok(Page::new("lab", "Lab", move || view! { <LabPage targets config comparison_variant /> }))
}

fn create_target(
    game_id: &str,
    mut query: OptionList,
    config: &PlaytestConfig,
) -> Result<PlaytestTarget, OpenError> {
    let (name, position) = (query.remove("name"), query.remove("position"));
    let start_session =
        Session::from_parts(game_id, &query.to_string(), position.as_deref(), None)?;
    PlaytestTarget::new(
        name.unwrap_or_else(|| get_target_name(&start_session)),
        start_session,
        config,
    )
    .map_err(OpenError::other)
}

fn get_target_name(start_session: &Session) -> String {
    let (game, options) = (start_session.game(), start_session.options());
    let matches_options = |preset_options| {
        Session::new(game.id, preset_options).is_ok_and(|session| session.options() == options)
    };
    match (
        site_config::find_variant(start_session),
        game.presets.iter().find(|preset| matches_options(preset.options)),
    ) {
        (Some(variant), _) => variant.name(),
        _ if start_session.start_position().is_some() => "Your position".into(),
        (_, Some(preset)) => preset.name.into(),
        _ if options.is_empty() => "The usual game".into(),
        _ => options,
    }
}
