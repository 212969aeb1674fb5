//! The current move's annotations, its continuations, and the modal for editing both.

use leptos::prelude::*;
use xenoboard_client::analysis::{MOVE_NAGS, Study};
use xenoboard_rules::tree::NodeId;

use super::store::AnalysisStore;
use crate::platform::time;
use crate::ui::{Button, Select, close_modal, create_text_memo};

const MAX_COMMENT_LENGTH: usize = 4_000;
/// With more chance outcomes than this, a select is shown instead of buttons.
const MAX_OUTCOME_BUTTONS: usize = 3;

#[component]
pub fn AnnotationPanel(store: AnalysisStore) -> impl IntoView {
    let annotation = store.handler.derive_memo(|handler| {
        let (study, annotation) = (&handler.study, handler.study.annotation());
        let layout =
            study.session().view().snapshot(study.session().view().step_count()).build_layout();
        let is_annotated = !annotation.text.is_empty() || !study.current_node().glyphs.is_empty();
        (
            if is_annotated { study.format_move(study.cursor()) } else { String::new() },
            annotation.describe_drawings(&layout),
            annotation.text,
        )
    });
    let branches = store.handler.derive_memo(|handler| {
        let child_nodes = handler.study.tree().children(handler.study.cursor());
        child_nodes
            .iter()
            .filter(|_| child_nodes.len() > 1)
            .map(|&node| (node, handler.study.format_move(node)))
            .collect::<Vec<_>>()
    });
    let render_branch = move |(node, label): (NodeId, String)| {
        view! {
            <Button
                class="button choice"
                label
                on_press=move || store.update_study(|study| study.go_to_node(node))
            />
        }
    };
    view! {
        <p class="annotation" aria-live="polite">
            <b prop:textContent=create_text_memo(move || annotation.get().0)></b>
            <span prop:textContent=create_text_memo(move || annotation.get().2)></span>
            <span
                class="visually-hidden"
                prop:textContent=create_text_memo(move || annotation.get().1)
            ></span>
        </p>
        <div class="choices branches" role="group" aria-label="Next moves">
            <For each=move || branches.get() key=Clone::clone children=render_branch />
        </div>
    }
}

/// The next dice roll or card, which the user selects in analysis.
#[component]
pub fn ChanceOutcomes(store: AnalysisStore) -> impl IntoView {
    let cursor = store.handler.derive_memo(|handler| {
        (handler.study.cursor(), handler.study.current_node().token.clone())
    });
    let list_outcomes = move || {
        // A memo that is tracked but never read does not run.
        cursor.with(|_| ());
        [store.handler.read_handler(|handler| handler.study.list_offboard_moves())]
    };
    let play_token = move |token: &str| {
        // The select's placeholder has an empty value.
        if !token.is_empty() {
            store.play_moves(&[token.into()]);
        }
    };
    let play_random_outcome = move || {
        let mut session = store.handler.read_handler(|handler| handler.study.session().clone());
        session.set_seed(time::generate_random());
        session.peek_chance_token().iter().for_each(|token| play_token(token));
    };
    let render_outcomes = move |outcomes: Vec<(String, String)>| match outcomes.len() {
        ..=MAX_OUTCOME_BUTTONS => {
            let render_button = |(token, label): (String, String)| view! { <Button class="button choice" label on_press=move || play_token(&token) /> };
            outcomes.into_iter().map(render_button).collect_view().into_any()
        }
        _ => {
            let choices = [(String::new(), "Choose…".into())].into_iter().chain(outcomes).collect();
            view! {
                <Select
                    label="What chance brings"
                    choices
                    selected_value=String::new()
                    on_select=move |token: String| play_token(&token)
                />
                <Button class="button choice" label="At random" on_press=play_random_outcome />
            }
            .into_any()
        }
    };
    view! {
        <div class="choices candidate-moves">
            <For each=list_outcomes key=Clone::clone children=render_outcomes />
        </div>
    }
}

#[component]
pub fn AnnotationForm(store: AnalysisStore) -> impl IntoView {
    let (move_token, comment, is_start, is_variation) = store.handler.read_handler(|handler| {
        let study = &handler.study;
        (
            study.current_node().token.clone(),
            study.annotation().text,
            study.cursor() == NodeId::START,
            study.is_in_variation(),
        )
    });
    let nags = store.handler.derive_memo(|handler| handler.study.current_node().glyphs.clone());
    let render_nag_button =
        move |(nag_code, symbol, description): (u8, &'static str, &'static str)| {
            view! {
                <button
                    type="button"
                    class="button allow-repeat"
                    title=description
                    aria-label=description
                    aria-pressed=move || nags.read().contains(&nag_code).to_string()
                    on:click=move |_| store.update_study(|study| study.toggle_nag(nag_code))
                >
                    {symbol}
                </button>
            }
        };
    let create_closing_handler = move |action: fn(&mut Study)| {
        move || {
            close_modal();
            store.update_study(action);
        }
    };
    let render_move_controls = move || {
        view! {
            <div class="choices nag-buttons">{MOVE_NAGS.map(render_nag_button)}</div>
            <div class="choices">
                {is_variation
                    .then(|| {
                        view! {
                            <Button
                                label="Promote this variation"
                                on_press=create_closing_handler(Study::promote_variation)
                            />
                        }
                    })}
                <Button
                    class="button danger"
                    label="Delete from here"
                    on_press=create_closing_handler(Study::delete_move)
                />
            </div>
        }
    };
    view! {
        <label>
            <span>
                {if is_start {
                    "Comment on the start".into()
                } else {
                    format!("Comment on {move_token}")
                }}
            </span>
            <textarea
                class="comment-input"
                autofocus
                rows="3"
                maxlength=MAX_COMMENT_LENGTH
                prop:value=comment
                on:input=move |event| {
                    store.update_study(|study| study.set_comment_text(&event_target_value(&event)))
                }
            ></textarea>
        </label>
        {(!is_start).then(render_move_controls)}
    }
}
