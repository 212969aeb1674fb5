//! The chunk with the menu, the result panel and the clocks, which the first move does not need.

use leptos::prelude::*;
use xenoboard_match::ResultView;

use super::menu::{MenuContext, MenuItems, ModalKind};
use super::result_panel::ResultPanel;
use crate::components::game::Shortcuts;
use crate::components::share::ShareChunk;
use crate::platform::chunks::LazyChunk;
use crate::stores::MatchStore;
use crate::stores::host_context::HostContext;
use crate::ui::{LazyView, Modal, ToolbarButton};

pub struct PanelsChunk {
    render_menu: fn(MenuContext) -> AnyView,
    pub render_result: fn(MatchStore, RwSignal<bool>) -> AnyView,
    pub start_clocks: fn(MatchStore) -> AnyView,
}

impl LazyChunk for PanelsChunk {
    const DISPLAY_NAME: &str = "this panel";
    const NEEDS_STYLESHEET: bool = false;

    fn create_entry_points() -> Self {
        Self {
            render_menu: |context| view! { <MenuItems context /> }.into_any(),
            render_result,
            start_clocks: |match_store| {
                super::clocks::start_clocks(match_store);
                ().into_any()
            },
        }
    }
}

fn render_result(match_store: MatchStore, is_reviewing: RwSignal<bool>) -> AnyView {
    let result: Option<ResultView> = match_store.status.read_untracked().result.clone();
    result.map(|result| view! { <ResultPanel match_store result is_reviewing /> }).into_any()
}

#[component]
pub fn GameMenu(
    match_store: MatchStore,
    is_tabletop_mode: RwSignal<bool>,
    shortcuts: Shortcuts,
    host_context: HostContext,
) -> impl IntoView {
    let open_modal = RwSignal::new(None);
    let context =
        MenuContext { match_store, is_tabletop_mode, shortcuts, host_context, open_modal };
    let render_content = move || {
        match open_modal.get_untracked() {
        Some(ModalKind::Share) if let Some(room_views) = match_store.room_views => (room_views.share)(match_store),
        Some(ModalKind::Share) => {
            view! { <LazyView children=move |chunk: ShareChunk| (chunk.render_links)(match_store) /> }.into_any()
        }
        Some(ModalKind::Export) => {
            view! { <LazyView children=move |chunk: ShareChunk| (chunk.render_export)(match_store) /> }.into_any()
        }
        _ => view! { <LazyView children=move |chunk: PanelsChunk| (chunk.render_menu)(context) /> }.into_any(),
    }
    };
    let get_title = move || {
        open_modal.get().map(|modal_kind| match modal_kind {
            ModalKind::Menu => "Menu",
            ModalKind::Share => "Share",
            ModalKind::Export => "Export",
        })
    };
    view! {
        <ToolbarButton
            icon="menu"
            label="Menu"
            on_press=move || open_modal.set(Some(ModalKind::Menu))
        />
        <Modal
            title=Signal::derive(get_title)
            on_close=move || open_modal.set(None)
            children=std::sync::Arc::new(render_content)
        />
    }
}
