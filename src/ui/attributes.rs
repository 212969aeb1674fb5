//! Reactive attributes. Leptos compiles a binding for each attribute name and value type, at about
//! a kilobyte of download each, so the play page spreads these, which share one binding.

use leptos::attr::any_attribute::{AnyAttribute, IntoAnyAttribute};
use leptos::attr::custom::custom_attribute;

/// The attribute is absent while `get_value` returns `None`.
pub fn create_dynamic_attribute<T: Into<String>>(
    name: &'static str,
    get_value: impl Fn() -> Option<T> + Send + 'static,
) -> AnyAttribute {
    fn create_attribute(
        name: &'static str,
        get_value: Box<dyn Fn() -> Option<String> + Send>,
    ) -> AnyAttribute {
        custom_attribute(name, get_value).into_any_attr()
    }
    create_attribute(name, Box::new(move || get_value().map(T::into)))
}

/// The class `base_class`, plus `extra_class` while `condition` is true.
pub fn create_conditional_class(
    base_class: &'static str,
    extra_class: &'static str,
    condition: impl Fn() -> bool + Send + 'static,
) -> AnyAttribute {
    create_dynamic_attribute("class", move || {
        Some(if condition() { [base_class, extra_class].join(" ") } else { base_class.into() })
    })
}
