//! The light or dark colour theme.

use gloo::utils::document_element;

use super::dom;

pub const THEME_NAMES: [&str; 3] = ["auto", "light", "dark"];

/// Anything but `light` or `dark` follows the system.
pub fn set_theme(theme: &str) {
    dom::set_attribute(&document_element(), "data-theme", theme);
}

/// The opposite of the current theme. Returns `auto` if that equals the system's theme.
pub fn get_toggled_theme() -> &'static str {
    let is_light = dom::matches_media_query("(prefers-color-scheme: light)");
    let opposite_theme = if is_light { "dark" } else { "light" };
    let current_theme = document_element().get_attribute("data-theme");
    if current_theme.as_deref() == Some(opposite_theme) { "auto" } else { opposite_theme }
}
