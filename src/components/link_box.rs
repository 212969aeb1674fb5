//! Shares a link through the clipboard, the Web Share API or a QR code.

use leptos::prelude::*;

use super::qr_code;
use crate::platform::{files, url};
use crate::ui::{Button, CopyButton, InlineSvg, StatusMessage, select_all_text};

/// `url` is relative to the site.
#[component]
pub fn LinkBox(#[prop(into)] label: String, url: String) -> impl IntoView {
    let (absolute_url, status_message, qr_code) = (
        StoredValue::new(url::to_absolute_url(&url)),
        RwSignal::new(String::new()),
        RwSignal::new(None),
    );
    let toggle_qr_code = move || match qr_code::draw_qr_code(&absolute_url.read_value()) {
        Some(markup) => qr_code.update(|qr_code| *qr_code = qr_code.is_none().then_some(markup)),
        None => status_message.set(
            "This link is too long for a code that a phone could scan. Copy or send it.".into(),
        ),
    };

    view! {
        <div class="share-link">
            <label>
                <span>{label}</span>
                <input readonly prop:value=absolute_url.get_value() on:focus=select_all_text />
            </label>
            <div class="choices">
                <CopyButton label="Copy link" text=absolute_url.get_value() status_message />
                {files::has_share_sheet()
                    .then(|| {
                        view! {
                            <Button
                                label="Send…"
                                on_press=move || files::share_url(&absolute_url.read_value())
                            />
                        }
                    })}
                <Button label="QR code" on_press=toggle_qr_code />
                <StatusMessage status_message />
            </div>
            <Show when=move || {
                qr_code.read().is_some()
            }>
                {qr_code
                    .get_untracked()
                    .map(|markup| {
                        view! { <InlineSvg class="qr" label="QR code of the link" markup /> }
                    })}
            </Show>
        </div>
    }
}
