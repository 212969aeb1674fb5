//! Modal content: menu items and the shortcut list.

use leptos::prelude::*;

use super::button::ToolbarButton;
use super::modal::close_modal;
use super::svg::Icon;

/// A menu item that closes the modal and runs `action`.
pub fn render_menu_item(
    icon: &'static str,
    label: &'static str,
    action: Callback<()>,
) -> impl IntoView {
    let on_press = move || {
        close_modal();
        action.run(());
    };
    view! { <ToolbarButton icon label on_press /> }
}

pub fn render_menu_link(icon: &'static str, label: &'static str, url: String) -> impl IntoView {
    view! {
        <a class="control" href=url on:click=|_| close_modal()>
            <Icon name=icon />
            {label}
        </a>
    }
}

/// `shortcuts` holds (key, description) pairs.
pub fn render_shortcut_list(shortcuts: &[(&'static str, &'static str)]) -> impl IntoView + use<> {
    let render_row = |&(key, description): &(&'static str, &'static str)| {
        view! {
            <dt>
                <kbd>{key}</kbd>
            </dt>
            <dd>{description}</dd>
        }
    };
    view! { <dl class="shortcut-list">{shortcuts.iter().map(render_row).collect_view()}</dl> }
}
