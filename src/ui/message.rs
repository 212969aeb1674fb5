//! Messages that are visible at any scroll position.

use leptos::html::P;
use leptos::prelude::*;

use super::text::create_text_memo;
use crate::platform::{dom, time};

/// Long enough to read a sentence twice.
const FLOAT_DURATION_MS: u32 = 6_000;

/// Scrolling to a message would move the board, so an off-screen message floats for
/// `FLOAT_DURATION_MS`.
fn float_if_offscreen(element: NodeRef<P>) {
    time::defer(move || {
        let Some(element) = element.try_get_untracked().flatten() else { return };
        if !dom::is_in_view(&element) {
            dom::set_attribute(&element, "data-floats", "");
            time::set_timeout(FLOAT_DURATION_MS, move || {
                dom::remove_attribute(&element, "data-floats")
            });
        }
    });
}

#[component]
pub fn Alert(#[prop(into)] message: String) -> impl IntoView {
    let element = NodeRef::new();
    float_if_offscreen(element);
    view! {
        <p node_ref=element class="error" role="alert">
            {message}
        </p>
    }
}

/// Shows `message` while it is `Some`. Each new message is a new element, which a screen reader
/// announces.
#[component]
pub fn OptionalAlert(#[prop(into)] message: Signal<Option<String>>) -> impl IntoView {
    view! {
        <For each=move || message.get() key=String::clone let:message>
            <Alert message />
        </For>
    }
}

/// The result of an action, such as "Copied."
#[component]
pub fn StatusMessage(status_message: RwSignal<String>) -> impl IntoView {
    let element = NodeRef::new();
    Effect::new(move || {
        if !status_message.read().is_empty() {
            float_if_offscreen(element);
        }
    });
    view! {
        <p
            node_ref=element
            aria-live="polite"
            prop:textContent=create_text_memo(move || status_message.get())
        ></p>
    }
}
