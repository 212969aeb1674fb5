//! Double-tap protection. A press often puts another button under the finger, so an invisible
//! overlay covers that point for `GUARD_DURATION_MS` and absorbs the second tap.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{body, window};
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::MouseEvent;

use crate::platform::{dom, time};

const GUARD_DURATION_MS: u32 = 400;

pub fn install_listeners() {
    let capture_options = EventListenerOptions::run_in_capture_phase();
    EventListener::new_with_options(&window(), "click", capture_options, |event| {
        let click_event = event.unchecked_ref::<MouseEvent>();
        // A click from the keyboard has a `detail` of 0 and no coordinates.
        if dom::find_event_ancestor(click_event, "a, button:not(.allow-repeat)").is_some()
            && click_event.detail() > 0
        {
            show_overlay(click_event);
        }
    })
    .forget();
    // The overlay must not take the focus from what the first press opened.
    let cancellable_options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&window(), "mousedown", cancellable_options, |event| {
        if dom::find_event_ancestor(event, ".press-guard").is_some() {
            event.prevent_default();
        }
    })
    .forget();
}

fn show_overlay(click_event: &MouseEvent) {
    let overlay = dom::create_element("div");
    overlay.set_class_name("press-guard");
    dom::set_style(
        &overlay,
        "translate",
        &format!("{}px {}px", click_event.client_x(), click_event.client_y()),
    );
    body().append_child(&overlay).unwrap_throw();
    let overlay_clone = overlay.clone();
    // A modal that the press opened is in the top layer, so the overlay must move into it.
    time::defer(move || {
        if let Some(dialog) = dom::find_in_page("dialog[open]") {
            dialog.append_child(&overlay_clone).unwrap_throw();
        }
    });
    time::set_timeout(GUARD_DURATION_MS, move || overlay.remove());
}
