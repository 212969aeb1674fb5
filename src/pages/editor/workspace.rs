//! The editor's board and its tool palette.

use std::rc::Rc;

use leptos::prelude::*;
use xenoboard_match::BoardView;
use xenoboard_render::Markup;
use xenoboard_rules::view::editor::Editor;

use super::tools::EditorTools;
use crate::board::{Board, Gesture, Viewport};
use crate::ui::{
    Button, IconButton, InlineSvg, ReactiveSelect, create_text_memo, provide_theme, sprites, toast,
    use_theme,
};

#[derive(Clone, Copy)]
pub struct EditorStore {
    pub tools: RwSignal<EditorTools, LocalStorage>,
    board_view: RwSignal<BoardView, LocalStorage>,
    /// The result of the last action, if the position does not show it.
    pub status_message: RwSignal<String>,
    on_change: StoredValue<ChangeListener, LocalStorage>,
}

type ChangeListener = Rc<dyn Fn(&Editor)>;

impl EditorStore {
    pub fn new(editor: Editor, on_change: ChangeListener) -> Self {
        sprites::load_sheets(editor.default_session.game());
        provide_theme(&editor.default_session);
        let tools = EditorTools::new(editor);
        Self {
            board_view: RwSignal::new_local(tools.build_board_view()),
            tools: RwSignal::new_local(tools),
            status_message: RwSignal::default(),
            on_change: StoredValue::new_local(on_change),
        }
    }

    fn update_tools(self, apply_edit: &dyn Fn(&mut EditorTools)) {
        self.status_message.set(String::new());
        let mut tools = self.tools.write();
        let create_snapshot = |tools: &EditorTools| {
            (tools.editor.setup().clone(), tools.editor.default_session.options())
        };
        let previous_snapshot = create_snapshot(&tools);
        apply_edit(&mut tools);
        self.board_view.set(tools.build_board_view());
        if create_snapshot(&tools) != previous_snapshot {
            self.on_change.get_value()(&tools.editor);
        }
    }

    fn create_command_handler(self, command: fn(&mut Editor)) -> impl Fn() + Send + Sync {
        move || {
            self.update_tools(&|tools| {
                command(&mut tools.editor);
                tools.select_tool(tools.tool_index());
            });
        }
    }
}

/// `children` are rendered below the tools.
#[component]
pub fn EditorWorkspace(store: EditorStore, children: Children) -> impl IntoView {
    let (board_view, palette) =
        (store.board_view, store.tools.read_untracked().build_palette(&use_theme()));
    let (size, viewport) =
        (board_view.read_untracked().layout.size, RwSignal::new(Viewport::default()));
    let handle_gesture = move |gesture: Gesture| {
        if !matches!(gesture, Gesture::Hover(_)) {
            let layout = board_view.read_untracked().layout.clone();
            store.update_tools(&|tools| tools.apply_gesture(&gesture, &layout));
        }
    };
    let render_tool =
        |(tool_index, (name, icon))| view! { <ToolButton store tool_index name icon /> };
    view! {
        <div class="stage" style=("--board-aspect-ratio", format!("{} / {}", size.x, size.y))>
            <Board board_view viewport on_gesture=Rc::new(handle_gesture) />
        </div>
        <div class="panel">
            <p
                class="prompt"
                role="status"
                prop:textContent=create_text_memo(move || store.tools.read().format_prompt())
            ></p>
            <div class="palette" role="group" aria-label="Pieces">
                {palette.into_iter().enumerate().map(render_tool).collect_view()}
            </div>
            <div class="choices commands">
                <IconButton
                    icon="undo"
                    label="Undo"
                    is_repeatable=true
                    on_press=store.create_command_handler(Editor::undo)
                />
                <IconButton
                    icon="flip"
                    label="Flip the board"
                    is_repeatable=true
                    on_press=move || viewport.write().rotation ^= 180
                />
                <Button
                    class="button quiet"
                    label="Clear"
                    on_press=store.create_command_handler(Editor::clear)
                />
                <Button
                    class="button quiet"
                    label="Usual start"
                    on_press=store.create_command_handler(Editor::reset)
                />
            </div>
            {children()}
        </div>
    }
}

/// The workspace alone, for editing a variant's start position.
#[component]
pub fn StartEditor(editor: Editor, on_change: ChangeListener) -> impl IntoView {
    let store = EditorStore::new(editor, on_change);
    view! {
        <EditorWorkspace store>
            <TurnSelect store />
        </EditorWorkspace>
    }
}

#[component]
fn ToolButton(store: EditorStore, tool_index: usize, name: String, icon: Markup) -> impl IntoView {
    let is_pressed = move || (store.tools.read().tool_index() == tool_index).to_string();
    view! {
        <button
            type="button"
            class="allow-repeat"
            data-tool=tool_index
            title=name.clone()
            aria-label=name
            aria-pressed=is_pressed
            on:click=move |_| store.update_tools(&|tools| tools.select_tool(tool_index))
        >
            <InlineSvg class="" markup=icon />
        </button>
    }
}

/// The text input for the setup field `key`, or for the whole position if `key` is `None`.
#[component]
pub fn SetupField(
    store: EditorStore,
    label: &'static str,
    #[prop(optional)] key: Option<&'static str>,
) -> impl IntoView {
    let get_value = move || {
        let tools = store.tools.read();
        let setup = tools.editor.setup();
        key.map_or_else(|| setup.to_string(), |key| setup.field(key).unwrap_or_default().into())
    };
    let handle_change = move |event: web_sys::Event| {
        let text = event_target_value(&event);
        store.update_tools(&|tools| match key {
            Some(key) => tools.editor.set_field(key, &text),
            None => {
                if let Err(error) = tools.editor.load(&text) {
                    toast::show_alert(&format!("That text cannot be used: {error}."));
                }
            }
        });
    };
    view! {
        <label>
            <span>{label}</span>
            <input
                prop:value=get_value
                on:change=handle_change
                spellcheck="false"
                autocapitalize="off"
            />
        </label>
    }
}

#[component]
pub fn TurnSelect(store: EditorStore) -> impl IntoView {
    let list_seat_choices = move || {
        Some(
            (1..)
                .zip(&store.board_view.read().scene.seats)
                .map(|(seat_number, seat)| (format!("{seat_number}"), seat.name.clone()))
                .collect(),
        )
    };
    let selected_value = Signal::derive(move || {
        store.tools.read().editor.setup().field("turn").unwrap_or("1").to_owned()
    });
    let select_seat = move |seat_text: String| {
        store.update_tools(&|tools| tools.editor.set_field("turn", &seat_text))
    };
    view! {
        <ReactiveSelect
            label="To move"
            choices=Signal::derive(list_seat_choices)
            selected_value
            on_select=select_seat
        />
    }
}
