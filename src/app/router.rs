//! Hash router. A URL that cannot be opened leaves the current page in place.

use gloo::events::EventListener;
use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;
use xenoboard_config::Route;

use super::routes;
use crate::pages::embed;
use crate::pages::page::Page;
use crate::platform::{dom, frame, site_config, url};
use crate::stores::game_loader::OpenError;
use crate::ui::{focus, toast};

#[derive(Clone, Copy)]
pub struct Router {
    /// The page to render next.
    pending_page: StoredValue<Option<Page>, LocalStorage>,
    /// Incremented for each page shown, which forces the view to be rebuilt.
    pub page_count: RwSignal<usize>,
    /// Incremented for each navigation. Only the latest navigation may complete.
    navigation_count: StoredValue<usize>,
}

impl Router {
    pub fn start() -> Self {
        let router = Self {
            pending_page: StoredValue::new_local(None),
            page_count: RwSignal::new(0),
            navigation_count: StoredValue::new(0),
        };
        router.handle_navigation(None);
        EventListener::new(&window(), "hashchange", move |event| {
            router.handle_navigation(
                js_sys::Reflect::get(event, &"oldURL".into())
                    .ok()
                    .and_then(|old_url| old_url.as_string()),
            );
        })
        .forget();
        router
    }

    pub fn take_page(self) -> Option<Page> {
        self.pending_page.write_value().take()
    }

    /// Opens the current URL. On failure the current page stays and the URL reverts to
    /// `previous_url`.
    fn handle_navigation(self, previous_url: Option<String>) {
        *self.navigation_count.write_value() += 1;
        let (hash, navigation_id) = (url::get_current_url(), self.navigation_count.get_value());
        let route = Route::parse(&site_config::get_config().resolve_variant_url(&hash));
        spawn_local(async move {
            let is_embed = route.as_ref().is_ok_and(Route::is_embed);
            let page_result = match route {
                Ok(route) => routes::open_route(route).await,
                Err(error) => Err(error.into()),
            };
            if navigation_id != self.navigation_count.get_value() || hash != url::get_current_url()
            {
                return;
            }
            toast::clear_toast();
            url::mark_rendered();
            match page_result {
                Ok(page) => self.show_page(page, previous_url.is_some()),
                Err(error) if is_embed => {
                    self.show_page(embed::create_error_page(&error, frame::reject_calls), false)
                }
                Err(error) => self.report_navigation_error(&error, hash, previous_url),
            }
            dom::find_in_page(".splash").iter().for_each(web_sys::Element::remove);
        });
    }

    fn show_page(self, page: Page, should_scroll_to_top: bool) {
        self.pending_page.set_value(Some(page));
        *self.page_count.write() += 1;
        if should_scroll_to_top {
            window().scroll_to_with_x_and_y(0.0, 0.0);
            focus::focus_page_heading();
        }
    }

    fn report_navigation_error(
        self,
        error: &OpenError,
        hash: String,
        previous_url: Option<String>,
    ) {
        let message = format!("That address cannot be opened: {error}.");
        let retry_navigation = move || {
            if url::get_current_url() == hash {
                self.handle_navigation(None)
            } else {
                url::navigate_to(&hash)
            }
        };
        match error {
            OpenError::Chunk(_) => toast::show_alert_with_retry(&message, retry_navigation.into()),
            _ => toast::show_alert(&message),
        }
        previous_url.iter().for_each(|url| url::force_replace_url(url));
        if self.page_count.get_untracked() == 0 {
            self.show_page(routes::create_fallback_home_page(), false);
        }
    }
}
