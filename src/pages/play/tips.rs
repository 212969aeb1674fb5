//! The tips of a guided game, which are fetched when one starts. Play on the front page starts one, so
//! this chunk is on the first download's path and uses the size-saving wrappers.

use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;
use xenoboard_client::handlers::tips;
use xenoboard_client::handlers::tips::TipHandler;
use xenoboard_match::Event;
use xenoboard_rules::view::tips::TipSet;

use crate::platform::chunks::LazyChunk;
use crate::platform::{chunks, console, fetch, storage, time};
use crate::stores::{HandlerStore, MatchStore};
use crate::ui::{
    Button, Icon, KeyedList, create_boxed_effect, create_conditional_class,
    create_dynamic_attribute, settings, toast,
};

type TipViewBuilder = Box<dyn FnOnce(MatchStore) -> AnyView>;

struct TipsChunk {
    /// Parses a game's tips file.
    parse_tips: fn(&str) -> Option<TipViewBuilder>,
}

impl LazyChunk for TipsChunk {
    const DISPLAY_NAME: &str = "the tips";
    const NEEDS_STYLESHEET: bool = false;

    fn create_entry_points() -> Self {
        Self { parse_tips }
    }
}

fn parse_tips(text: &str) -> Option<TipViewBuilder> {
    let tips = console::log_error("parsing the tips", TipSet::parse(text))?;
    Some(Box::new(|match_store| render_tips(match_store, tips)))
}

/// Enables or disables tips for this game and later ones.
pub fn set_tips_enabled(match_store: MatchStore, is_enabled: bool) {
    settings::set_enabled(settings::GUIDE_SETTING, is_enabled);
    if is_enabled {
        tips::reset_seen_tips(
            &*storage::get_local_storage(),
            match_store.read_state(|state| state.session().game()),
        );
    }
    match_store.send_event(Event::SetGuided(is_enabled));
}

fn load_tips(
    match_store: MatchStore,
    view_builder: StoredValue<Option<TipViewBuilder>, LocalStorage>,
    is_loaded: RwSignal<bool>,
) {
    let path = format!("tips/{}.txt", match_store.read_state(|state| state.session().game().id));
    spawn_local(async move {
        let chunk_future = chunks::load_chunk::<TipsChunk>();
        let load_result = console::log_error("loading the tips", fetch::fetch_text(&path).await)
            .zip(chunk_future.await.ok());
        if match_store.is_disposed() || is_loaded.get_untracked() {
            return;
        }
        view_builder.set_value(load_result.and_then(|(text, chunk)| (chunk.parse_tips)(&text)));
        is_loaded.set(view_builder.read_value().is_some());
        if !is_loaded.get_untracked() {
            let retry_load = move || {
                if !match_store.is_disposed() {
                    load_tips(match_store, view_builder, is_loaded);
                }
            };
            toast::show_alert_with_retry(
                "The tips could not be loaded. You can play on.",
                retry_load.into(),
            );
        }
    });
}

#[component]
pub fn TipCallout(match_store: MatchStore) -> impl IntoView {
    let (view_builder, is_loaded) = (StoredValue::new_local(None), RwSignal::new(false));
    let is_guided = Memo::new(move |_| match_store.controls.read().is_guided);
    create_boxed_effect(move || {
        if is_guided.get() && !is_loaded.get_untracked() {
            load_tips(match_store, view_builder, is_loaded);
        }
    });
    let take_builder = move || view_builder.write_value().take();
    view! {
        <KeyedList
            items=move || is_loaded.get().then_some(())
            children=move |()| take_builder().map(|build_view| build_view(match_store))
        />
    }
}

fn render_tips(match_store: MatchStore, tips: TipSet) -> AnyView {
    let game = match_store.read_state(|state| state.session().game());
    let tip_handler =
        HandlerStore::new(match_store, TipHandler::new(tips, game, storage::get_local_storage()));
    // Deferred, since a screen reader announces only content added after the live region is
    // mounted.
    time::defer(move || match_store.tick());
    let tips = tip_handler.derive_memo(TipHandler::visible_tips);
    let get_anchor_cell = move || {
        let cell = tips.read().last()?.cell?;
        Some(match_store.board.read_untracked().layout.cells.get(cell.index())?.name.clone())
    };
    let dismiss_tips = move || tip_handler.update_handler(|handler, _| handler.dismiss_tips());
    view! {
        <div
            {..create_conditional_class("callout tips", "is-empty", move || tips.read().is_empty())}
            {..create_dynamic_attribute("data-beside", get_anchor_cell)}
        >
            <div aria-live="polite">
                <KeyedList items=move || tips.get() let:tip>
                    <p class="tip" data-tip=tip.name>
                        <Icon name="hint" />
                        {tip.text}
                    </p>
                </KeyedList>
            </div>
            <KeyedList items=move || (!tips.read().is_empty()).then_some(()) let:_>
                <div class="tip-actions">
                    <Button
                        class="plain"
                        label="No more tips"
                        on_press=move || set_tips_enabled(match_store, false)
                    />
                    <Button class="plain strong" label="Got it" on_press=dismiss_tips />
                </div>
            </KeyedList>
        </div>
    }
    .into_any()
}
