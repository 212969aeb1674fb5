//! Fetches sprite sheets into the DOM, where `<use>` references resolve as soon as they arrive.

use wasm_bindgen::UnwrapThrowExt;
use wasm_bindgen_futures::spawn_local;
use xenoboard_render::Markup;
use xenoboard_rules::GameInfo;

use super::toast;
use crate::platform::fetch::{self, FetchError};
use crate::platform::{dom, site_config};

/// Fetches the sprite sheet `name`, in the site author's colours if `is_branded`.
pub async fn fetch_sheet(name: &str, is_branded: bool) -> Result<Markup, FetchError> {
    let text = fetch::fetch_text(&format!("art/{name}.svg")).await?;
    Ok(Markup::from_svg(&if is_branded {
        site_config::get_config().art(name, &text)
    } else {
        text
    })?)
}

/// All of the game's sprite sheets, for a standalone image.
pub async fn fetch_sheets(game: &GameInfo, is_branded: bool) -> Result<Markup, FetchError> {
    let mut combined_markup = Markup::default();
    for name in game.sprite_sheets {
        combined_markup += fetch_sheet(name, is_branded).await?;
    }
    Ok(combined_markup)
}

pub fn load_sheets(game: &'static GameInfo) {
    game.sprite_sheets.iter().for_each(|name| load_sheet(game, name));
}

fn load_sheet(game: &'static GameInfo, name: &'static str) {
    let (document, id) = (gloo::utils::document(), format!("sheet-{name}"));
    if document.get_element_by_id(&id).is_some() {
        return;
    }
    let sheets_root = document.get_element_by_id("sheets").expect_throw("the page has #sheets");
    let container = dom::create_element("div");
    container.set_id(&id);
    sheets_root.append_child(&container).unwrap_throw();
    spawn_local(async move {
        match fetch_sheet(name, true).await {
            Ok(markup) => dom::set_markup(&container, &markup),
            Err(error) => {
                container.remove();
                let message = format!("The pictures of the pieces could not be loaded: {error}.");
                toast::show_alert_with_retry(&message, (move || load_sheets(game)).into());
            }
        }
    });
}
