use leptos::html::Dialog;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, MouseEvent};

use super::attributes::create_dynamic_attribute;
use super::button::PressHandler;
use super::keyed_list::KeyedList;
use crate::platform::{console, dom, time};

/// A modal dialog that is open while `title` is `Some`. Its content is rebuilt when `title`
/// changes.
#[component]
pub fn Modal(
    title: Signal<Option<&'static str>>,
    #[prop(into)] on_close: PressHandler,
    children: ChildrenFn,
) -> impl IntoView {
    let dialog = NodeRef::<Dialog>::new();
    let render_content = move |title| {
        // Deferred until the content is mounted, so that there is an element to focus.
        time::defer(move || {
            // It is already open when only the title has changed.
            if let Some(dialog) = dialog.try_get_untracked().flatten()
                && !dialog.open()
            {
                console::log_exception("showModal", dialog.show_modal());
            }
            dom::focus_in_page(".modal[open] form button");
            dom::focus_in_page(".modal[open] [autofocus]");
        });
        view! {
            <div>
                <form method="dialog">
                    <h2>{title}</h2>
                    <button class="button quiet">"Close"</button>
                </form>
                {children()}
            </div>
        }
    };
    // The content fills the dialog, so a press on the dialog itself is on its backdrop.
    let handle_click = move |event: MouseEvent| {
        if event.target() == event.current_target() {
            close_modal();
        }
    };
    view! {
        <dialog
            class="modal"
            {..create_dynamic_attribute("aria-label", move || title.get())}
            node_ref=dialog
            on:close=move |_| on_close.run()
            on:click=handle_click
        >
            <KeyedList items=move || title.get() children=render_content />
        </dialog>
    }
}

pub fn close_modal() {
    dom::find_in_page(".modal[open]")
        .iter()
        .for_each(|dialog| dialog.unchecked_ref::<HtmlDialogElement>().close());
}
