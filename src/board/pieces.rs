//! Renders the pieces, either static or at one animation keyframe.

use wasm_bindgen::UnwrapThrowExt;
use web_sys::Element;
use xenoboard_render::{Markup, render_keyframe};
use xenoboard_rules::presentation::Frame;

use super::model::RenderState;
use crate::platform::dom::{find_elements, set_markup, set_style};

const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";

/// Each piece's markup and its SVG group element.
pub(super) type PieceElements = Vec<(Markup, Element)>;

/// Reuses the groups whose markup is unchanged, since building a piece's SVG is expensive.
pub(super) fn render_pieces(
    layer: &Element,
    elements: &mut PieceElements,
    render_state: &RenderState,
) {
    let static_frame = Frame::from_scene(&render_state.scene);
    let frame = render_state.frame.as_deref().unwrap_or(&static_frame);
    let new_markups =
        render_keyframe(&render_state.theme, &render_state.layout, frame, render_state.rotation);
    let mut old_elements = std::mem::take(elements).into_iter().peekable();
    for (index, markup) in new_markups.iter().enumerate() {
        while let Some((_, stale_element)) =
            old_elements.next_if(|(old_markup, _)| !new_markups[index..].contains(old_markup))
        {
            stale_element.remove();
        }
        if let Some(reused_entry) = old_elements.next_if(|(old_markup, _)| old_markup == markup) {
            elements.push(reused_entry);
        } else {
            let group =
                gloo::utils::document().create_element_ns(Some(SVG_NAMESPACE), "g").unwrap_throw();
            set_markup(&group, markup);
            set_motion_offsets(&group);
            layer
                .insert_before(&group, old_elements.peek().map(|(_, next_element)| &**next_element))
                .unwrap_throw();
            elements.push((markup.clone(), group));
        }
    }
    old_elements.for_each(|(_, stale_element)| stale_element.remove());
}

/// Copies each moving element's `data-by` offset to the CSS property `--by`.
pub fn set_motion_offsets(group: &Element) {
    for moving_element in find_elements(group, ".slide-in,.wrap-in,.wrap-out") {
        set_style(
            &moving_element,
            "--translation",
            &moving_element.get_attribute("data-by").unwrap_or_default(),
        );
    }
}
