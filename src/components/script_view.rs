//! The authors' pages are written in JavaScript, like the handling of site.json. This module gives
//! them a mount point and access to the rules.

use js_sys::{Array, Promise};
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;
use xenoboard_render::Theme;
use xenoboard_rules::{Session, catalogue};

use super::thumbnail::draw_start_position;
use crate::platform::{chunks, site_config};
use crate::stores::game_loader::OpenError;
use crate::ui::sprites;

pub fn render_script_page(name: &'static str, services: Vec<JsValue>) -> impl IntoView {
    let host = NodeRef::<Div>::new();
    host.on_load(move |host| {
        site_config::get_config().show(name, &host, &Array::from_iter(services))
    });
    view! { <div class="script-container" node_ref=host></div> }
}

/// Implements `describe` of the JavaScript type `Services`.
pub fn create_describe_service() -> JsValue {
    let call_service = |game_id, options, position| {
        future_to_promise(async move {
            let result = describe_variant(game_id, options, position).await;
            result.map(JsValue::from).map_err(|error| JsError::new(&error.to_string()).into())
        })
    };
    Closure::<dyn Fn(String, String, Option<String>) -> Promise>::new(call_service).into_js_value()
}

async fn describe_variant(
    game_id: String,
    options: String,
    position: Option<String>,
) -> Result<Array, OpenError> {
    let game = catalogue::find(&game_id)?;
    chunks::load_games(vec![game]).await?;
    let start_session = Session::from_parts(game.id, &options, position.as_deref(), None)?;
    if let Some(outcome) = start_session.outcome() {
        let explanation = outcome.explanation().trim_end_matches('.');
        return Err(OpenError::Other(format!(
            "there is no legal first move, since the game is over at once. {explanation}"
        )));
    }
    let sprite_sheets = sprites::fetch_sheets(game, false)
        .await
        .map_err(|error| OpenError::Other(format!("its pictures could not be loaded: {error}")))?;
    let preview =
        draw_start_position(&start_session, &Theme::from_session(&start_session), &sprite_sheets);
    Ok(Array::of2(&preview.as_str().into(), &start_session.seats().into()))
}
