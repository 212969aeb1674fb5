//! The author's studio. Its pages are in public/authors/, and this module provides them with the
//! position editor.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use js_sys::Function;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;
use xenoboard_rules::Session;
use xenoboard_rules::view::editor::Editor;

use super::editor::StartEditor;
use super::page::Page;
use crate::components::script_view;
use crate::platform::chunks::LazyChunk;
use crate::platform::console;

pub struct StudioChunk {
    pub create_page: fn() -> Page,
}

impl LazyChunk for StudioChunk {
    const DISPLAY_NAME: &str = "the studio";

    fn create_entry_points() -> Self {
        Self { create_page: || Page::new("studio", "Studio", render_studio) }
    }
}

thread_local! {
    /// Owns the single mounted editor.
    static MOUNTED_EDITOR: RefCell<Option<Box<dyn Any>>> = const { RefCell::new(None) };
}

fn render_studio() -> impl IntoView {
    on_cleanup(|| drop(MOUNTED_EDITOR.take()));
    let edit_service =
        Closure::<dyn Fn(HtmlElement, String, String, Option<String>, Function)>::new(mount_editor);
    script_view::render_script_page(
        "studio",
        vec![script_view::create_describe_service(), edit_service.into_js_value()],
    )
}

/// Implements `edit` of the JavaScript type `Services`.
fn mount_editor(
    host_element: HtmlElement,
    game_id: String,
    options: String,
    position: Option<String>,
    change_callback: Function,
) {
    // Invalid (partly typed) options leave the previous editor mounted.
    let Ok(default_session) = Session::new(&game_id, &options) else { return };
    drop(MOUNTED_EDITOR.take());
    let mut editor = Editor::new(default_session);
    if let Some(text) = position.filter(|text| editor.load(text).is_err()) {
        // A position for other options keeps the pieces that fit, and an unparsable one keeps none.
        let setup = console::log_error("parsing the position", text.parse());
        editor.import_setup(&setup.unwrap_or_default());
    }
    let on_change: Rc<dyn Fn(&Editor)> = Rc::new(move |editor| {
        console::log_exception(
            "the studio's change callback",
            change_callback.call2(
                &JsValue::NULL,
                &editor.default_session.options().into(),
                &editor.custom_position().into(),
            ),
        );
    });
    let mount_handle = leptos::mount::mount_to(host_element, || {
        view! { <StartEditor editor on_change /> }.into_any()
    });
    MOUNTED_EDITOR.set(Some(Box::new(mount_handle)));
}
