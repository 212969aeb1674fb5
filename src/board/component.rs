//! The `Board` component.

use std::rc::Rc;

use leptos::html::Div;
use leptos::prelude::*;
use xenoboard_match::BoardView;

use super::model::{Gesture, RenderState, Viewport};
use super::renderer::BoardRenderer;
use super::{keyboard, pointer};
use crate::ui::{create_boxed_effect, use_theme};

/// The board. It fills its parent element.
#[component]
pub fn Board(
    board_view: RwSignal<BoardView, LocalStorage>,
    viewport: RwSignal<Viewport>,
    on_gesture: Rc<dyn Fn(Gesture)>,
) -> impl IntoView {
    let (container, theme) = (NodeRef::<Div>::new(), use_theme());
    let on_gesture: Rc<dyn Fn(Gesture)> = Rc::new(move |gesture| match gesture {
        Gesture::Zoom(zoom) => viewport.write().zoom = zoom,
        gesture => on_gesture(gesture),
    });
    // Each layer uses the same markup as diagrams and thumbnails, and is redrawn only when it
    // changes.
    let mut mount_state = None;
    create_boxed_effect(move || {
        let Some(container) = container.get() else { return };
        let (view, Viewport { rotation, zoom }) = (board_view.get(), viewport.get());
        let (renderer, _listeners) = mount_state.get_or_insert_with(|| {
            let renderer = Rc::new(BoardRenderer::new(container.into(), on_gesture.clone()));
            let listeners = (pointer::add_listeners(&renderer), keyboard::add_listeners(&renderer));
            (renderer, listeners)
        });
        renderer.render(RenderState { view, rotation, zoom, theme: theme.clone() });
    });
    view! { <div class="board" node_ref=container></div> }
}
