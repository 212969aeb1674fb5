//! The links from a game to the rest of the site.

use leptos::prelude::*;
use xenoboard_config::Route;

use crate::ui::{Icon, Link};

/// The link from an embed to the full site.
#[component]
pub fn FullSiteLink() -> impl IntoView {
    view! { <Link class="button quiet" label="Full site" url=Route::Home opens_new_tab=true /> }
}

/// The link to the home page, on pages that have no space for the site header.
#[component]
pub fn HomeLink() -> impl IntoView {
    view! {
        <a class="icon-button home-link" href=Route::Home.to_url() aria-label="All games">
            <Icon name="back" />
        </a>
    }
}
