//! Views that wait for a fetch, and show a retry button if it fails.

use std::marker::PhantomData;
use std::pin::Pin;
use std::sync::Arc;

use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::button::Button;
use super::effect::create_boxed_effect;
use super::keyed_list::KeyedList;
use super::message::Alert;
use crate::platform::chunks;
use crate::platform::chunks::LazyChunk;
use crate::platform::fetch::{self, FetchError};

type ViewBuilder = Box<dyn FnOnce() -> AnyView + Send + Sync>;
/// Resolves to the builder of the view, or of its error view.
type ViewFuture = Pin<Box<dyn Future<Output = ViewBuilder>>>;

/// Loads the chunk `C`, then renders `children` with it.
#[component]
pub fn LazyView<C: LazyChunk + Send + Sync>(
    children: impl Fn(C) -> AnyView + Copy + Send + Sync + 'static,
    #[prop(optional)] _chunk: PhantomData<C>,
) -> impl IntoView {
    render_async(Arc::new(move |retry_trigger| {
        Box::pin(async move {
            match chunks::load_chunk::<C>().await {
                Ok(chunk) => Box::new(move || children(chunk)),
                Err(error) => create_error_view(format!("Sorry: {error}."), retry_trigger),
            }
        })
    }))
}

/// Fetches the static file at `path`, then renders `children` with its text. `format_error` formats
/// a fetch failure.
#[component]
pub fn FetchedView(
    path: String,
    format_error: impl Fn(FetchError) -> String + Copy + Send + Sync + 'static,
    children: impl Fn(String) -> AnyView + Copy + Send + Sync + 'static,
) -> impl IntoView {
    render_async(Arc::new(move |retry_trigger| {
        let path = path.clone();
        Box::pin(async move {
            match fetch::fetch_text(&path).await {
                Ok(text) => Box::new(move || children(text)),
                Err(error) => create_error_view(format_error(error), retry_trigger),
            }
        })
    }))
}

fn create_error_view(error: String, retry_trigger: Trigger) -> ViewBuilder {
    Box::new(move || {
        view! {
            <div class="failure">
                <Alert message=error />
                <Button
                    class="button primary"
                    label="Retry"
                    on_press=move || retry_trigger.notify()
                />
            </div>
        }
        .into_any()
    })
}

fn render_async(start_attempt: Arc<dyn Fn(Trigger) -> ViewFuture + Send + Sync>) -> AnyView {
    let (retry_trigger, view_builder, is_ready) =
        (Trigger::new(), StoredValue::new(None::<ViewBuilder>), RwSignal::new(false));
    create_boxed_effect(move || {
        retry_trigger.track();
        is_ready.set(false);
        let view_future = start_attempt(retry_trigger);
        spawn_local(async move {
            view_builder.try_set_value(Some(view_future.await));
            is_ready.try_set(true);
        });
    });
    let take_builder = move || view_builder.write_value().take();
    view! {
        <KeyedList
            items=move || is_ready.get().then_some(())
            children=move |()| take_builder().map(|build_view| build_view())
        />
    }
    .into_any()
}
