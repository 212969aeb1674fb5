use leptos::prelude::*;

/// Runs `callback` on the next tick, and again whenever a signal that it read changes.
///
/// It keeps the first download small. Lazy chunks use `Effect::new`.
pub fn create_boxed_effect(callback: impl FnMut() + 'static) {
    // `Effect` is too large to monomorphise for each closure.
    fn create_effect(mut callback: Box<dyn FnMut()>) {
        Effect::new(move |_: Option<()>| callback());
    }
    create_effect(Box::new(callback));
}
