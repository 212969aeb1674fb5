//! The move tree, with variations and annotations.

use leptos::html::Div;
use leptos::prelude::*;

use wasm_bindgen_futures::spawn_local;
use web_sys::Element;
use xenoboard_client::analysis::{Annotation, Study};

use super::store::AnalysisStore;
use crate::pages::play::MoveInput;
use crate::platform::dom;
use crate::ui::ToolbarButton;

/// A large tree shows only the cursor's window of this many moves, and one window on each side.
const WINDOW_SIZE: usize = 150;
const MAX_INDENT: usize = 6;

#[derive(Clone, PartialEq, Eq, Hash)]
struct MoveEntry {
    index: usize,
    number: String,
    token: String,
    label: String,
    leading_comment: String,
    comment: String,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Row {
    depth: usize,
    entries: Vec<MoveEntry>,
}

fn build_rows(study: &Study, window_index: usize) -> Vec<Row> {
    let (mut rows, first_index) =
        (Vec::<Row>::new(), (window_index.saturating_sub(1) * WINDOW_SIZE).max(1));
    for (index, item) in
        study.outline().iter().enumerate().take((window_index + 2) * WINDOW_SIZE).skip(first_index)
    {
        let node = &study.tree()[item.node];
        let follows_comment = rows
            .last()
            .and_then(|row| row.entries.last())
            .is_none_or(|last_entry| !last_entry.comment.is_empty());
        let starts_row = item.is_line_start
            || follows_comment
            || rows.last().is_some_and(|row| row.depth != item.depth);
        let number = match node.number {
            Some(number) => format!("{number}."),
            None if starts_row && item.round > 0 => format!("{}…", item.round),
            None => String::new(),
        };
        // Unchanged rows are not rebuilt when the window moves.
        if starts_row || item.depth == 0 && node.number.is_some() {
            rows.push(Row { depth: item.depth, entries: Vec::new() });
        }
        let [leading_comment, comment] =
            [&node.leading_comment, &node.comment].map(|text| Annotation::parse(text).text);
        let entry = MoveEntry {
            index,
            number,
            token: node.token.clone(),
            label: study.format_move(item.node),
            leading_comment,
            comment,
        };
        rows.last_mut().into_iter().for_each(|row| row.entries.push(entry.clone()));
    }
    rows
}

#[component]
pub fn TreePanel(store: AnalysisStore) -> impl IntoView {
    let (list, index, edit_version) = (
        NodeRef::<Div>::new(),
        store.handler.derive_memo(|handler| handler.study.outline_index()),
        store.handler.derive_memo(|handler| handler.study.edit_version()),
    );
    let window_index = Memo::new(move |_| index.get() / WINDOW_SIZE);
    let list_visible_rows = move || {
        let (_, window_index) = (edit_version.get(), window_index.get());
        store.handler.read_handler(|handler| build_rows(&handler.study, window_index))
    };
    Effect::new(move || {
        let (_, index) = (edit_version.get(), index.get());
        // Runs after the list's DOM is updated, and before it is painted.
        spawn_local(async move {
            if let Some(list) = list.try_get_untracked().flatten() {
                highlight_current_move(&list, index);
            }
        });
    });
    let handle_click = move |event: web_sys::MouseEvent| {
        let index =
            dom::get_event_attribute(&event, "data-place").and_then(|index| index.parse().ok());
        index.into_iter().for_each(|index| store.update_study(|study| study.go_to_index(index)));
    };
    let node_count = store.handler.derive_memo(|handler| handler.study.outline().len());
    let earlier_index = Memo::new(move |_| {
        window_index
            .get()
            .checked_sub(2)
            .map(|earlier_window_index| (earlier_window_index + 1) * WINDOW_SIZE - 1)
    });
    let later_index = Memo::new(move |_| {
        Some((window_index.get() + 2) * WINDOW_SIZE)
            .filter(|&later_index| later_index < node_count.get())
    });
    let render_edit_bar = move || {
        view! {
            <div class="bar">
                <ToolbarButton
                    icon="undo"
                    label="Undo"
                    class="allow-repeat"
                    is_enabled=store.handler.derive_memo(|handler| handler.study.can_undo()).into()
                    on_press=store.create_press_handler(Study::undo)
                />
                <ToolbarButton
                    icon="redo"
                    label="Redo"
                    class="allow-repeat"
                    is_enabled=store.handler.derive_memo(|handler| handler.study.can_redo()).into()
                    on_press=store.create_press_handler(Study::redo)
                />
                <MoveInput match_store=store.match_store />
            </div>
        }
    };
    view! {
        <section class="moves" aria-label="Moves">
            <div
                node_ref=list
                class="tree"
                tabindex="0"
                role="group"
                aria-label="Moves and variations"
                on:click=handle_click
            >
                <PagingButton index=earlier_index label="Earlier moves" />
                <For each=list_visible_rows key=Row::clone children=render_row />
                <PagingButton index=later_index label="Later moves" />
            </div>
            {(!store.is_read_only).then(render_edit_bar)}
        </section>
    }
}

/// Goes to the move at `index`, which is outside the listed windows.
#[component]
fn PagingButton(index: Memo<Option<usize>>, label: &'static str) -> impl IntoView {
    view! {
        <For each=move || index.get() key=|index| *index let:index>
            <button type="button" class="collapsed-moves" data-place=index.to_string()>
                {label}
            </button>
        </For>
    }
}

fn render_row(Row { depth, entries }: Row) -> impl IntoView {
    let render_comment = |text: String| (!text.is_empty()).then(|| view! { <small>{text}</small> });
    let render_entry = |MoveEntry { index, number, token, label, leading_comment, comment }| {
        view! {
            {render_comment(leading_comment)}
            <button
                type="button"
                tabindex="-1"
                class="allow-repeat"
                data-place=index.to_string()
                data-move=token
            >
                <b>{number}</b>
                {label}
            </button>
            {render_comment(comment)}
        }
    };
    let is_variation = depth > 0;
    view! {
        <p class:variation=is_variation style=("--depth", depth.min(MAX_INDENT).to_string())>
            {entries.into_iter().map(render_entry).collect_view()}
        </p>
    }
}

fn highlight_current_move(list: &Element, index: usize) {
    if let Some(current_element) =
        dom::mark_current_element(list, &format!("[data-move][data-place='{index}']"))
    {
        // `scrollIntoView` would scroll the page too.
        list.set_scroll_top(current_element.offset_top() - list.client_height() / 2);
    }
}
