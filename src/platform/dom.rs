//! DOM helpers. This is the only file that parses markup into elements.

use gloo::utils::{document, document_element, window};
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{Element, Event, HtmlElement, KeyboardEvent, MouseEvent, PointerEvent};
use xenoboard_render::Markup;
use xenoboard_rules::presentation::Point;

use super::console;

pub fn create_element(tag_name: &str) -> Element {
    document().create_element(tag_name).unwrap_throw()
}

pub fn set_markup(element: &Element, markup: &Markup) {
    element.set_inner_html(markup.as_str());
}

/// Replaces all but the first `retained_count` children.
pub fn set_markup_after(element: &Element, retained_count: u32, markup: &Markup) {
    for _ in retained_count..element.child_element_count() {
        element.last_element_child().iter().for_each(Element::remove);
    }
    element.insert_adjacent_html("beforeend", markup.as_str()).unwrap_throw();
}

pub fn find_element(root: &Element, selector: &str) -> Option<Element> {
    console::log_exception(selector, root.query_selector(selector))?
}

pub fn find_elements(root: &Element, selector: &str) -> Vec<Element> {
    let Some(nodes) = console::log_exception(selector, root.query_selector_all(selector)) else {
        return Vec::new();
    };
    (0..nodes.length()).filter_map(|index| Some(nodes.item(index)?.unchecked_into())).collect()
}

pub fn find_in_page(selector: &str) -> Option<Element> {
    find_element(&document_element(), selector)
}

pub fn find_closest(element: &Element, selector: &str) -> Option<Element> {
    console::log_exception(selector, element.closest(selector))?
}

/// The closest inclusive ancestor of the event's target that matches `selector`.
pub fn find_event_ancestor(event: &Event, selector: &str) -> Option<Element> {
    find_closest(&event.target()?.dyn_into().ok()?, selector)
}

/// The value of the attribute `name` on the closest inclusive ancestor of the event's target that
/// has it.
pub fn get_event_attribute(event: &Event, name: &str) -> Option<String> {
    find_event_ancestor(event, &format!("[{name}]"))?.get_attribute(name)
}

pub fn get_client_point(event: &MouseEvent) -> Point {
    Point::new(event.client_x(), event.client_y())
}

/// The topmost element under the pointer, which differs from the event's target during a capture.
pub fn find_at_pointer(event: &MouseEvent) -> Option<Element> {
    document().element_from_point(event.client_x() as f32, event.client_y() as f32)
}

/// Fails harmlessly if the pointer is no longer active.
pub fn capture_pointer(element: &Element, event: &PointerEvent) {
    console::log_exception("setPointerCapture", element.set_pointer_capture(event.pointer_id()));
}

pub fn has_modifier(event: &KeyboardEvent) -> bool {
    event.ctrl_key() || event.alt_key() || event.meta_key()
}

/// Whether a key may be a page's shortcut: it has no modifier, and is not for a field or a dialog.
pub fn can_be_shortcut(event: &KeyboardEvent) -> bool {
    !has_modifier(event) && find_event_ancestor(event, "input,textarea,select,dialog").is_none()
}

// SVG elements have `focus` and `style` too, so these functions work for both HTML and SVG.
pub fn focus_element(element: &Element) {
    element.unchecked_ref::<HtmlElement>().focus().unwrap_throw();
}

pub fn focus_in_page(selector: &str) {
    find_in_page(selector).iter().for_each(focus_element);
}

/// Uses the CSSOM, since a strict Content-Security-Policy forbids `style` attributes.
pub fn set_style(element: &Element, property: &str, value: &str) {
    element.unchecked_ref::<HtmlElement>().style().set_property(property, value).unwrap_throw();
}

pub fn set_attribute(element: &Element, name: &str, value: &str) {
    if element.get_attribute(name).as_deref() != Some(value) {
        element.set_attribute(name, value).unwrap_throw();
    }
}

pub fn remove_attribute(element: &Element, name: &str) {
    element.remove_attribute(name).unwrap_throw();
}

/// Moves `aria-current` within `list` to the element that matches `selector`, and returns it. No
/// other row is updated, so the cost of a step does not depend on the list's length.
pub fn mark_current_element(list: &Element, selector: &str) -> Option<HtmlElement> {
    if let Some(previous_element) = find_element(list, "[aria-current]") {
        remove_attribute(&previous_element, "aria-current");
    }
    let current_element = find_element(list, selector)?;
    set_attribute(&current_element, "aria-current", "true");
    Some(current_element.unchecked_into())
}

pub fn is_in_view(element: &Element) -> bool {
    let bounds = element.get_bounding_client_rect();
    let container_bounds = find_closest(element, "dialog, .dock")
        .map(|scroll_container| scroll_container.get_bounding_client_rect());
    let (top, bottom) =
        container_bounds.map_or((0.0, f64::MAX), |rect| (rect.top(), rect.bottom()));
    let viewport_height = f64::from(document_element().client_height());
    bounds.top() >= top.max(0.0) && bounds.bottom() <= bottom.min(viewport_height)
}

pub fn matches_media_query(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|media| media.matches())
}

pub fn is_framed() -> bool {
    window().parent().ok().flatten() != Some(window())
}
