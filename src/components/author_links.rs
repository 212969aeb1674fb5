use leptos::prelude::*;

use crate::platform::site_config;
use crate::ui::Link;

/// The links in site.json. The feedback link includes `game_link`, unless that is empty.
#[component]
pub fn AuthorLinks(#[prop(optional)] game_link: String) -> impl IntoView {
    let render_link = |(label, url): (String, String)| view! { <Link class="button" label url opens_new_tab=true /> };
    view! {
        <div class="choices author-links">
            {site_config::list_links(&game_link).into_iter().map(render_link).collect_view()}
        </div>
    }
}
