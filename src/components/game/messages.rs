//! The text panels beside the board.

use leptos::prelude::*;
use xenoboard_match::PromptView;
use xenoboard_rules::presentation::Piece;

use crate::stores::MatchStore;
use crate::ui::{Alert, FigureIcon, KeyedList, create_conditional_class, create_text_memo};

/// The prompt: which player must do what.
#[component]
pub fn PromptLines(match_store: MatchStore) -> impl IntoView {
    let create_text_memo = move |selector: fn(&PromptView) -> &str| {
        create_text_memo(move || selector(&match_store.prompt.read()).into())
    };
    view! {
        <div class="prompt" aria-live="polite" tabindex="-1">
            <p>
                <strong prop:textContent=create_text_memo(|prompt| &prompt.headline)></strong>
                " "
                <span prop:textContent=create_text_memo(|prompt| &prompt.instruction)></span>
            </p>
            <p class="notice" prop:textContent=create_text_memo(|prompt| &prompt.notice)></p>
            <p class="notice hint" prop:textContent=create_text_memo(|prompt| &prompt.hint)></p>
        </div>
    }
}

/// Why the last input was rejected.
#[component]
pub fn InputErrorAlert(match_store: MatchStore) -> impl IntoView {
    view! {
        <KeyedList items=move || match_store.status.read().error.clone() let:error>
            <Alert message=error />
        </KeyedList>
    }
}

/// The inspected piece, and the latest game messages.
#[component]
pub fn Messages(match_store: MatchStore) -> impl IntoView {
    // One span per sentence, so that a screen reader announces only the new ones.
    let list_sentences = move || {
        let status = match_store.status.read();
        let result_text = status.result.as_ref().map(|result| {
            format!("{}. {}", result.headline.trim_end_matches('!'), result.explanation)
        });
        status
            .earlier_announcements
            .iter()
            .chain(&status.latest_announcements)
            .cloned()
            .chain(result_text)
            .collect::<Vec<_>>()
    };
    // The board and the turn summary already show a move, so its sentences are for screen readers
    // only.
    let is_visible = move |index: usize| {
        let status = match_store.status.read();
        status.is_status_message
            && index < status.earlier_announcements.len() + status.latest_announcements.len()
    };
    let get_turn_summary = move || {
        let status = match_store.status.read();
        Some(status.turn_summary.clone())
            .filter(|summary| !status.is_status_message && !summary.is_empty())
    };
    view! {
        <div class="messages">
            <p
                class="comment"
                prop:textContent=create_text_memo(move || match_store.status.read().comment.clone())
            ></p>
            <div class="turn-summary" tabindex="0" role="group" aria-label="What happened">
                <p role="status" aria-atomic="false">
                    <KeyedList items=move || list_sentences().into_iter().enumerate() let:sentence>
                        <span {..create_conditional_class(
                            "",
                            "visually-hidden",
                            move || !is_visible(sentence.0),
                        )}>{sentence.1 + " "}</span>
                    </KeyedList>
                    <KeyedList items=get_turn_summary let:reason>
                        <span class="reason">{reason}</span>
                    </KeyedList>
                </p>
            </div>
            <KeyedList items=move || match_store.inspected_piece.get() let:piece>
                <PieceDetails piece />
            </KeyedList>
        </div>
    }
}

#[component]
fn PieceDetails(piece: Piece) -> impl IntoView {
    view! {
        <div class="inspected">
            <FigureIcon figure=piece.figure />
            <p>
                <strong>{piece.name + ". "}</strong>
                {piece.description}
            </p>
        </div>
    }
}
