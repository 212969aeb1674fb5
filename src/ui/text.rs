use leptos::prelude::*;

/// Reactive text for an element's `prop:textContent`.
///
/// Browser translation replaces a page's text nodes, and Leptos would keep writing to the old ones.
/// Reactive text is therefore always set this way, or its element is rebuilt by a `For` or a
/// `KeyedList` that is keyed by the text. `ShowLet` updates text nodes in place, so is not enough.
pub fn create_text_memo(get_text: impl Fn() -> String + Send + Sync + 'static) -> Memo<String> {
    // Boxed, so that the memo is compiled once.
    fn create_memo(get_text: Box<dyn Fn() -> String + Send + Sync>) -> Memo<String> {
        Memo::new(move |_| get_text())
    }
    create_memo(Box::new(get_text))
}
