use leptos::prelude::*;
use xenoboard_match::Opponent;
use xenoboard_rules::Level;

use crate::platform::fetch;

/// A decorative image: its label is adjacent.
#[component]
pub fn LevelAvatar(level: Level, status: &'static str) -> impl IntoView {
    view! {
        <span class="opponent-avatar" data-standing=status>
            <img
                alt=""
                src=fetch::format_versioned_url(&Opponent::from_level(level).portrait_path())
            />
        </span>
    }
}
