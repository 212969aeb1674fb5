//! Links to a game.

use leptos::prelude::*;
use wasm_bindgen::UnwrapThrowExt;
use xenoboard_client::handlers::link;
use xenoboard_client::handlers::link::{LinkHandler, OutgoingLink};
use xenoboard_client::storage::GameRepository;
use xenoboard_config::{GamePage, Route};

use crate::components::author_links::AuthorLinks;
use crate::components::link_box::LinkBox;
use crate::platform::url;
use crate::stores::{HandlerStore, MatchStore};

const MOVE_PENDING_NOTICE: &str =
    "It is your move. The link to send will be here once you have made it.";
const SECRETS_NOTICE: &str =
    "This game has secrets. Whoever opens this link takes your place, and can see what you can.";
const TRUST_NOTICE: &str = "Secrets rest on trust: the link holds them all, though the site shows each player only their own.";

/// `path` is `GAME/CODE`.
fn format_link_url(path: &str) -> String {
    let (game_id, code) = path.split_once('/').expect_throw("a link's path is GAME/CODE");
    Route::for_game(GamePage::Link(code.into()), game_id).to_url()
}

/// The Share dialog. A game by link has only one link, the one to send.
#[component]
pub fn GameLinks(match_store: MatchStore) -> impl IntoView {
    match_store.read_state(|state| {
        let (game, session) = (state.game(), state.session());
        if let Some(outgoing) = OutgoingLink::from_game(game) {
            return view! { <TurnLink outgoing /> }.into_any();
        }
        if game.has_remote() && session.outcome().is_none() {
            return view! { <p class="notice">{MOVE_PENDING_NOTICE}</p> }.into_any();
        }
        let position_path = link::create_position_link(session, state.shown_move_count());
        let (has_secrets, path) = (session.has_secrets(), link::create_game_link(game));
        view! {
            {has_secrets.then(|| view! { <p class="notice">{SECRETS_NOTICE}</p> })}
            <LinkBox label="Link to the whole game" url=format_link_url(&path) />
            {position_path
                .map(|path| {
                    view! {
                        <LinkBox
                            label="Link to the position on the board"
                            url=format_link_url(&path)
                        />
                    }
                })}
        }
        .into_any()
    })
}

/// In a game by link, the links to send once it is a remote player's turn.
#[component]
pub fn OutgoingLinks(match_store: MatchStore, repository: GameRepository) -> impl IntoView {
    let link_handler = HandlerStore::new(match_store, LinkHandler::new(repository));
    match_store.tick();
    let get_outgoing_link = move |selector: fn(&LinkHandler) -> &Option<OutgoingLink>| {
        match_store.game_changed.track();
        link_handler.read_handler(|link_handler| selector(link_handler).clone())
    };
    view! {
        <For
            each=move || get_outgoing_link(|link_handler| &link_handler.previous_result_link)
            key=Clone::clone
            let:result_link
        >
            <LinkBox
                label="First, how the last game ended, if you have not sent it"
                url=format_link_url(&result_link.path)
            />
        </For>
        <For
            each=move || get_outgoing_link(|link_handler| &link_handler.turn_link)
            key=Clone::clone
            let:outgoing
        >
            <TurnLink outgoing />
        </For>
    }
}

#[component]
fn TurnLink(outgoing: OutgoingLink) -> impl IntoView {
    view! {
        <LinkBox
            label=format!("Send this link to {}", outgoing.recipient_name)
            url=format_link_url(&outgoing.path)
        />
        {outgoing.has_secrets.then(|| view! { <p class="notice">{TRUST_NOTICE}</p> })}
    }
}

#[component]
pub fn FeedbackLinks(match_store: MatchStore) -> impl IntoView {
    view! {
        <AuthorLinks game_link=url::to_absolute_url(
            &format_link_url(&match_store.read_state(|state| link::create_game_link(state.game()))),
        ) />
    }
}
