//! A message overlaid on the current page, without affecting its layout.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use leptos::prelude::*;

use super::button::{Button, IconButton, PressHandler};
use super::keyed_list::KeyedList;

#[derive(Clone)]
struct ToastMessage {
    text: String,
    on_retry: Option<PressHandler>,
    role: &'static str,
    /// A move does not dismiss the message.
    is_persistent: bool,
}

impl Hash for ToastMessage {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.text.hash(hasher);
    }
}

thread_local! {
    static CURRENT_TOAST: Cell<Option<RwSignal<Option<ToastMessage>>>> = const { Cell::new(None) };
}

fn set_message(message: Option<ToastMessage>) {
    CURRENT_TOAST.get().into_iter().for_each(|current_toast| current_toast.set(message.clone()));
}

fn create_message(text: &str) -> ToastMessage {
    ToastMessage { text: text.into(), on_retry: None, role: "alert", is_persistent: false }
}

pub fn show_alert(text: &str) {
    set_message(Some(create_message(text)));
}

/// Shows the error of `result`, if any, which must be a complete sentence.
pub fn report_error<T>(result: Result<T, impl ToString>) {
    if let Err(error) = result {
        show_alert(&error.to_string());
    }
}

/// A persistent message, which the user cannot miss by continuing to play.
pub fn show_warning(text: &str) {
    set_message(Some(ToastMessage { is_persistent: true, ..create_message(text) }));
}

pub fn show_alert_with_retry(text: &str, on_retry: PressHandler) {
    set_message(Some(ToastMessage {
        on_retry: Some(on_retry),
        is_persistent: true,
        ..create_message(text)
    }));
}

/// Shows the progress of a running task.
pub fn show_progress(text: &str) {
    set_message(Some(ToastMessage { role: "status", ..create_message(text) }));
}

pub fn clear_toast() {
    set_message(None);
}

/// Clears the current message unless it is persistent.
pub fn clear_transient_toast() {
    let is_transient = |current_toast: RwSignal<Option<ToastMessage>>| {
        current_toast.read_untracked().as_ref().is_some_and(|message| !message.is_persistent)
    };
    if CURRENT_TOAST.get().is_some_and(is_transient) {
        clear_toast();
    }
}

#[component]
pub fn Toast() -> impl IntoView {
    let current_toast = RwSignal::new(None::<ToastMessage>);
    CURRENT_TOAST.set(Some(current_toast));
    let handle_retry = move || {
        let on_retry = current_toast.get_untracked().and_then(|message| message.on_retry);
        clear_toast();
        on_retry.iter().for_each(PressHandler::run);
    };
    view! {
        <KeyedList items=move || current_toast.get() let:message>
            <div class="toast">
                <p role=message.role>{message.text}</p>
                {message
                    .on_retry
                    .map(|_| {
                        view! {
                            <Button class="button primary" label="Retry" on_press=handle_retry />
                        }
                    })}
                <IconButton icon="close" label="Dismiss" on_press=clear_toast />
            </div>
        </KeyedList>
    }
}
