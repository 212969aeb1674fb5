use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::button::Button;
use crate::platform::files;

/// Writes the outcome to `status_message`.
#[component]
pub fn CopyButton(
    label: &'static str,
    text: String,
    status_message: RwSignal<String>,
) -> impl IntoView {
    let copy_text = move || {
        let text = text.clone();
        spawn_local(async move {
            let failure_message =
                "This browser will not copy it. Select the text, and copy it yourself.";
            status_message.try_set(
                if files::copy_to_clipboard(&text).await { "Copied." } else { failure_message }
                    .into(),
            );
        });
    };
    view! { <Button class="button primary" label on_press=copy_text /> }
}
