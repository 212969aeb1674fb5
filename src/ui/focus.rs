//! Restores the focus when the focused button or page is removed.

use gloo::events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::MouseEvent;

use crate::platform::{dom, time};

/// The board's tab stop.
pub const BOARD_SELECTOR: &str = ".board [tabindex='0']";
/// Where the focus moves from a removed button: the first selector that matches.
const FALLBACK_SELECTORS: [&str; 4] =
    ["dialog[open] input", "dialog[open] button", ".status-message button", BOARD_SELECTOR];

pub fn install_listener() {
    // A click from the keyboard has a `detail` of 0.
    let handle_click = |click_event: &web_sys::Event| {
        if click_event.unchecked_ref::<MouseEvent>().detail() == 0 && click_event.is_trusted() {
            time::defer(|| {
                if is_focus_lost()
                    && let Some(element) =
                        FALLBACK_SELECTORS.into_iter().find_map(dom::find_in_page)
                {
                    dom::focus_element(&element);
                }
            });
        }
    };
    EventListener::new(&gloo::utils::window(), "click", handle_click).forget();
}

/// Focuses a new page's heading, so that screen readers announce it and its shortcuts work.
pub fn focus_page_heading() {
    time::defer(|| {
        let heading = dom::find_in_page("#app main h1").or_else(|| dom::find_in_page("#app main"));
        if let Some(heading) = heading.filter(|_| is_focus_lost() && !dom::is_framed()) {
            dom::set_attribute(&heading, "tabindex", "-1");
            dom::focus_element(&heading);
        }
    });
}

pub fn focus_board_after_render() {
    time::defer(|| dom::focus_in_page(BOARD_SELECTOR));
}

fn is_focus_lost() -> bool {
    dom::find_in_page(":focus").is_none()
}
