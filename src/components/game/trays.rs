//! The trays beside the board: cards, dice and reserve pieces.

use leptos::prelude::*;
use xenoboard_rules::presentation::{Cue, Tray, TrayKind};

use super::item::ItemButton;
use super::secrets::Secrets;
use crate::stores::MatchStore;
use crate::ui::{KeyedList, create_dynamic_attribute};

#[component]
pub fn Trays(match_store: MatchStore) -> impl IntoView {
    let get_cue_name = move || match match_store.prompt.read().cue {
        Cue::Roll => "roll",
        Cue::Deal => "deal",
        _ => "",
    };
    view! {
        <div class="trays" {..create_dynamic_attribute("data-cue", move || Some(get_cue_name()))}>
            <KeyedList items=move || match_store.prompt.read().trays.clone() let:tray>
                <TrayGroup match_store tray />
            </KeyedList>
        </div>
        <Secrets match_store />
    }
}

#[component]
fn TrayGroup(match_store: MatchStore, tray: Tray) -> impl IntoView {
    let (class, style_class) = match tray.kind {
        TrayKind::Hand => ("tray hand", "card"),
        TrayKind::Pile => ("tray pile", "stack"),
        TrayKind::Dice => ("tray dice", "die"),
        TrayKind::Tiles => ("tray tile-tray", "tile"),
    };
    view! {
        <div class=class role="group" aria-label=tray.label.clone()>
            <p class="label" aria-hidden="true">
                {tray.label.clone()}
            </p>
            <div class="items">
                {tray
                    .items
                    .into_iter()
                    .map(|item| view! { <ItemButton match_store item style_class /> })
                    .collect_view()}
            </div>
        </div>
    }
}
