//! User settings, persisted if storage is available.

use leptos::prelude::*;

use super::button::IconButton;
use crate::platform::{storage, theme};

/// The storage keys of boolean settings. Each is enabled by default.
pub const GUIDE_SETTING: &str = "guide";
pub const THREATS_SETTING: &str = "threats";
const SOUND_SETTING: &str = "sound";

pub fn is_enabled(setting_key: &str) -> bool {
    storage::get_local_storage().get(setting_key).as_deref() != Some("off")
}

pub fn set_enabled(setting_key: &str, is_on: bool) {
    storage::store_preference(setting_key, if is_on { "on" } else { "off" });
}

#[derive(Clone, Copy)]
pub struct Settings {
    pub is_muted: RwSignal<bool>,
}

impl Settings {
    pub fn provide_as_context() {
        storage::get_local_storage()
            .get("theme")
            .iter()
            .for_each(|theme_name| theme::set_theme(theme_name));
        provide_context(Self { is_muted: RwSignal::new(!is_enabled(SOUND_SETTING)) });
    }

    pub fn toggle_sound(self) {
        let was_muted = self.is_muted.get_untracked();
        self.is_muted.set(!was_muted);
        set_enabled(SOUND_SETTING, was_muted);
    }
}

pub fn toggle_theme() {
    let next_theme = theme::get_toggled_theme();
    theme::set_theme(next_theme);
    storage::store_preference("theme", next_theme);
}

#[component]
pub fn ThemeButton() -> impl IntoView {
    view! {
        <IconButton
            icon="theme"
            label="Switch between light and dark"
            is_repeatable=true
            on_press=toggle_theme
        />
    }
}

#[component]
pub fn SoundButton() -> impl IntoView {
    let settings: Settings = expect_context();
    let (is_muted, toggle_sound) = (settings.is_muted, move || settings.toggle_sound());
    // Patched in place, so that it keeps the focus.
    move || {
        let (icon, label) =
            if is_muted.get() { ("muted", "Turn sound on") } else { ("sound", "Turn sound off") };
        view! { <IconButton icon label is_repeatable=true on_press=toggle_sound /> }
    }
}
