//! The text of a game's rules page, beside the board.

use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;
use xenoboard_render::Markup;
use xenoboard_rules::GameInfo;

use crate::platform::dom;
use crate::platform::fetch::{self, FetchError};
use crate::ui::{Button, toast};

#[derive(Clone, Copy)]
pub struct RulesStore {
    pub(super) game: &'static GameInfo,
    /// `Some` while the rules panel is open.
    pub(super) article: RwSignal<Option<Markup>>,
}

impl RulesStore {
    pub fn new(game: &'static GameInfo) -> Self {
        Self { game, article: RwSignal::default() }
    }

    pub(super) fn page_url(self) -> String {
        format!("rules/{}.html", self.game.id)
    }

    async fn fetch_article(self) -> Result<Markup, FetchError> {
        let html = fetch::fetch_text(&self.page_url()).await?;
        let article = html
            .split_once("<article>")
            .and_then(|(_, remaining_html)| remaining_html.split_once("</article>"));
        let (article, _) = article.ok_or_else(|| FetchError::NotFound(self.page_url()))?;
        // Links open in a new tab, so that the game stays open.
        Ok(Markup::from_html(&article.replace("<a href=\"../", "<a target=\"_blank\" href=\""))?)
    }

    fn open_panel(self) {
        spawn_local(async move {
            match self.fetch_article().await {
                Ok(article) => {
                    self.article.try_set(Some(article));
                }
                Err(error) => {
                    let message = format!("The rules could not be loaded: {error}.");
                    toast::show_alert_with_retry(&message, (move || self.open_panel()).into());
                }
            }
        });
    }

    pub fn toggle_panel(self) {
        if self.article.read_untracked().is_none() { self.open_panel() } else { self.close_panel() }
    }

    pub(super) fn close_panel(self) {
        self.article.set(None);
        dom::focus_in_page(".open-rules");
    }
}

#[component]
pub fn RulesButton(rules: RulesStore) -> impl IntoView {
    view! {
        <Button
            class="button quiet open-rules"
            label="Rules"
            on_press=move || rules.toggle_panel()
        />
    }
}
