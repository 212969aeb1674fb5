use leptos::prelude::*;

/// A validated page that is ready to render.
pub struct Page {
    /// The value of the `data-page` attribute.
    pub kind: &'static str,
    pub title: Option<String>,
    pub render_content: Box<dyn FnOnce() -> AnyView>,
}

impl Page {
    pub fn new<V: IntoView>(
        kind: &'static str,
        title: impl Into<String>,
        render_content: impl FnOnce() -> V + 'static,
    ) -> Self {
        Self {
            kind,
            title: Some(title.into()),
            render_content: Box::new(|| render_content().into_any()),
        }
    }
}
