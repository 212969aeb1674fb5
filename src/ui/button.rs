use std::sync::Arc;

use leptos::prelude::*;

use super::attributes::create_dynamic_attribute;
use super::svg::Icon;

/// A button's callback.
#[derive(Clone)]
pub struct PressHandler(Arc<dyn Fn() + Send + Sync>);

impl PressHandler {
    pub fn run(&self) {
        self.0();
    }
}

impl<F: Fn() + Send + Sync + 'static> From<F> for PressHandler {
    fn from(action: F) -> Self {
        Self(Arc::new(action))
    }
}

/// `class` is `button`, optionally with `primary`, `quiet` or `allow-repeat`.
#[component]
pub fn Button(
    #[prop(default = "button")] class: &'static str,
    #[prop(into)] label: String,
    #[prop(into)] on_press: PressHandler,
) -> impl IntoView {
    view! {
        <button type="button" class=class on:click=move |_| on_press.run()>
            {label}
        </button>
    }
}

/// A button that shows only an icon.
#[component]
pub fn IconButton(
    icon: &'static str,
    label: &'static str,
    #[prop(into)] on_press: PressHandler,
    /// The button is meant for repeated presses and does not move, so the press guard skips it.
    #[prop(optional)]
    is_repeatable: bool,
) -> impl IntoView {
    view! {
        <button
            type="button"
            class=if is_repeatable { "icon-button allow-repeat" } else { "icon-button" }
            title=label
            aria-label=label
            on:click=move |_| on_press.run()
        >
            <Icon name=icon />
        </button>
    }
}

/// An icon over its label. It stays focusable while it is disabled.
#[component]
pub fn ToolbarButton(
    icon: &'static str,
    label: &'static str,
    #[prop(into)] on_press: PressHandler,
    #[prop(optional)] class: &'static str,
    #[prop(optional)] is_enabled: Option<Signal<bool>>,
    /// For a toggle button.
    #[prop(optional)]
    is_pressed: Option<Signal<bool>>,
) -> impl IntoView {
    view! {
        <button
            type="button"
            class=format!("control {class}")
            {..create_dynamic_attribute(
                "aria-disabled",
                move || is_enabled.map(|signal| format_bool(!signal.get())),
            )}
            {..create_dynamic_attribute(
                "aria-pressed",
                move || is_pressed.map(|signal| format_bool(signal.get())),
            )}
            on:click=move |_| on_press.run()
        >
            <Icon name=icon />
            {label}
        </button>
    }
}

fn format_bool(value: bool) -> &'static str {
    if value { "true" } else { "false" }
}

#[component]
pub fn Link(
    #[prop(default = "")] class: &'static str,
    #[prop(into)] label: String,
    #[prop(into)] url: String,
    /// Opens in a new tab, so that the current game or iframe is preserved.
    #[prop(optional)]
    opens_new_tab: bool,
) -> impl IntoView {
    view! {
        <a
            class=class
            href=url
            target=opens_new_tab.then_some("_blank")
            rel=opens_new_tab.then_some("noopener")
        >
            {label}
        </a>
    }
}
