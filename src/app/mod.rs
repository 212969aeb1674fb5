//! Application start-up and routing.

mod layout;
mod router;
mod routes;

use gloo::events::EventListener;
use gloo::utils::{document, window};
use wasm_bindgen::prelude::*;

use crate::platform::storage::StorageScope;
use crate::platform::{chunks, dom, fetch, frame, site_config, sound, storage, url};
use crate::ui::{focus, press_guard};

/// Replaces the static page with the interactive application. `build` is the cache-busting version
/// for fetched files.
#[wasm_bindgen]
pub fn start(
    build: String,
    load_chunk: js_sys::Function,
    site_config: site_config::SiteConfig,
    frame: frame::Frame,
) {
    fetch::set_build_version(build);
    chunks::set_loader(load_chunk);
    site_config::set_config(site_config);
    storage::set_scope(match dom::is_framed() && !frame.is_on_own_site() {
        false => StorageScope::Site,
        true if url::is_embed() => StorageScope::Embed,
        true => StorageScope::Iframe,
    });
    frame::set_frame(frame);
    press_guard::install_listeners();
    focus::install_listener();
    for event_name in ["pointerup", "keydown"] {
        EventListener::new(&window(), event_name, |_| sound::resume_audio()).forget();
    }
    let root = document().get_element_by_id("app").expect_throw("the page has #app");
    leptos::mount::mount_to(root.unchecked_into(), layout::App).forget();
}
