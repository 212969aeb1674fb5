//! The board as an image: the current position, or a poster of the result.

use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;
use xenoboard_match::InputMode;
use xenoboard_render::poster::{self, Poster};
use xenoboard_render::{Markup, draw};
use xenoboard_rules::presentation::{Point, Viewer};

use crate::platform::fetch::{self, FetchError};
use crate::platform::files::DownloadError;
use crate::platform::{files, site_config, url};
use crate::stores::MatchStore;
use crate::ui::{Button, build_theme, sprites, toast};

const IMAGE_WIDTH_PX: i32 = 1_200;

#[derive(Debug, thiserror::Error)]
pub enum ImageError {
    #[error("The picture could not be made: {0}. Press again to retry.")]
    Fetch(#[from] FetchError),
    #[error("This browser will not save the picture.")]
    Unsupported,
}

/// The SVG of the current position, and its size.
async fn draw_board(
    match_store: MatchStore,
    has_last_move: bool,
) -> Result<(Markup, Point), FetchError> {
    let rotation = match_store.viewport.get_untracked().rotation;
    let (game, theme, layout, scene) = match_store.read_state(|state| {
        let (session, step) =
            (state.session(), state.session().view().step_count_after(state.shown_move_count()));
        let viewer = if session.has_secrets() { Viewer::Public } else { Viewer::All };
        let mut scene = session.view().snapshot(step).build_scene(viewer);
        if let InputMode::Enabled(marks) = state.input_mode() {
            scene.overlay.extend_from_slice(marks);
        }
        if has_last_move {
            scene.overlay.extend(session.view().build_recap(step, viewer, None).marks);
        }
        (session.game(), build_theme(session), session.view().snapshot(step).build_layout(), scene)
    });
    let sprite_sheets = sprites::fetch_sheets(game, true).await?;
    Ok((draw::render_position(&theme, &layout, &scene, rotation, &sprite_sheets), layout.size))
}

pub async fn save_image(match_store: MatchStore, is_png: bool) -> Result<(), ImageError> {
    let game_id = match_store.read_state(|state| state.session().game().id);
    let (board, board_size) = draw_board(match_store, false).await?;
    let size = Point::new(IMAGE_WIDTH_PX, IMAGE_WIDTH_PX * board_size.y / board_size.x);
    // Some browsers cannot rasterise an SVG without an explicit size.
    let svg = site_config::get_config().make_standalone(game_id, board.as_str()).replacen(
        "<svg",
        &format!(r#"<svg width="{}" height="{}""#, size.x, size.y),
        1,
    );
    let result = match is_png {
        true => files::download_file(
            &files::render_png(&format!("{game_id}.png"), &svg, size)
                .await
                .ok_or(ImageError::Unsupported)?,
        ),
        false => files::download_text(&format!("{game_id}.svg"), &svg, "image/svg+xml"),
    };
    result.map_err(|DownloadError| ImageError::Unsupported)
}

#[component]
pub fn PosterButton(match_store: MatchStore) -> impl IntoView {
    let handle_press = move || {
        spawn_local(async move {
            toast::report_error(share_poster(match_store).await);
        });
    };
    view! { <Button class="button quiet" label="Picture" on_press=handle_press /> }
}

async fn share_poster(match_store: MatchStore) -> Result<(), ImageError> {
    let Some(result) = match_store.status.read_untracked().result.clone() else { return Ok(()) };
    let game = match_store.read_state(|state| state.session().game());
    let (board, _) = draw_board(match_store, true).await?;
    let avatar_url = match result.opponent {
        Some(opponent) => {
            Some(files::to_svg_data_url(&fetch::fetch_text(&opponent.portrait_path()).await?))
        }
        None => None,
    };
    let site_url = url::to_absolute_url("");
    let poster = Poster {
        board,
        game_name: game.name,
        headline: &result.share_text,
        summary: &result.explanation,
        avatar_url: avatar_url.as_deref(),
        site_name: &site_config::get_site_name(),
        url: site_url
            .rsplit("://")
            .next()
            .unwrap_or_default()
            .trim_end_matches("index.html")
            .trim_end_matches('/'),
    };
    let svg = site_config::get_config().make_standalone(game.id, poster.render().as_str());
    let png =
        files::render_png(&format!("{}-result.png", game.id), &svg, poster::POSTER_SIZE).await;
    files::share_file(&png.ok_or(ImageError::Unsupported)?)
        .await
        .map_err(|DownloadError| ImageError::Unsupported)
}
