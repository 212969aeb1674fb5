//! The application layout: site header, current page and toast.

use leptos::prelude::*;
use xenoboard_config::Route;

use super::router::Router;
use crate::pages::page::Page;
use crate::platform::{dom, site_config};
use crate::ui::settings::{Settings, SoundButton, ThemeButton};
use crate::ui::toast::Toast;
use crate::ui::{Icon, KeyedList, Link};

#[component]
pub fn App() -> impl IntoView {
    Settings::provide_as_context();
    let router = Router::start();
    view! {
        <KeyedList items=move || [router.page_count.get()] let:_>
            {router.take_page().map(|page| view! { <CurrentPage page /> })}
        </KeyedList>
        <Toast />
    }
}

#[component]
fn CurrentPage(page: Page) -> impl IntoView {
    let (Page { kind, title, render_content: content }, site_name) =
        (page, site_config::get_site_name());
    dom::set_attribute(&gloo::utils::document_element(), "data-page", kind);
    // The host page of an embed has its own `<main>` landmark, so this one needs a label.
    let main_label =
        title.as_ref().filter(|_| kind == "embed").map(|title| format!("{title} board"));
    let title =
        title.filter(|title| *title != site_name).map(|title| format!("{title} · {site_name}"));
    document().set_title(&title.unwrap_or(site_name));
    view! {
        {(kind != "embed").then(SiteHeader)}
        <main aria-label=main_label>{content()}</main>
    }
}

#[component]
fn SiteHeader() -> impl IntoView {
    view! {
        <header class="site-header">
            <a class="brand" href=Route::Home.to_url()>
                <Icon name="logo" />
                <span>{site_config::get_site_name()}</span>
            </a>
            <nav aria-label="Site">
                <Link label="Games" url=Route::Home />
                <Link label="My games" url=Route::SavedGames />
                <Link label="Import" url=Route::Import />
            </nav>
            <SoundButton />
            <ThemeButton />
        </header>
    }
}
