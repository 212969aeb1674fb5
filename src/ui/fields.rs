//! Small form controls.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{FileList, FocusEvent, HtmlInputElement};

/// A button that opens the file picker.
#[component]
pub fn FileButton(
    label: &'static str,
    #[prop(into)] on_select: Callback<Option<FileList>>,
) -> impl IntoView {
    let handle_change = move |event| {
        let input = event_target::<HtmlInputElement>(&event);
        on_select.run(input.files());
        // Reset, so that selecting the same file again fires `change`.
        input.set_value("");
    };
    view! { <label class="button">{label}<input type="file" on:change=handle_change /></label> }
}

/// The `focus` handler of a read-only `<input>` or `<textarea>` whose text is there to be copied.
pub fn select_all_text(event: FocusEvent) {
    let field = event_target::<web_sys::Element>(&event);
    match field.dyn_ref::<HtmlInputElement>() {
        Some(input) => input.select(),
        None => field.unchecked_ref::<web_sys::HtmlTextAreaElement>().select(),
    }
}
