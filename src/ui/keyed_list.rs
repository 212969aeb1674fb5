use std::hash::{BuildHasherDefault, Hash, Hasher};
use std::sync::Arc;

use indexmap::IndexSet;
use leptos::prelude::*;
use rustc_hash::FxHasher;

type KeyedRow = (u64, Box<dyn FnOnce() -> AnyView + Send>);

/// A list keyed by each item's hash: a row is kept while its item is unchanged, and rebuilt
/// otherwise. An `Option` serves as a list of at most one item.
///
/// It keeps the first download small. Lazy chunks use `For` and `Show`.
#[component]
pub fn KeyedList<T, I, V>(
    items: impl Fn() -> I + Send + 'static,
    children: impl Fn(T) -> V + Send + Sync + 'static,
) -> impl IntoView
where
    T: Hash + Send + 'static,
    I: IntoIterator<Item = T>,
    V: IntoView,
{
    let children = Arc::new(children);
    let create_row = move |item: T| -> KeyedRow {
        let (children, mut hasher) = (children.clone(), fnv::FnvHasher::default());
        item.hash(&mut hasher);
        (hasher.finish(), Box::new(move || children(item).into_any()))
    };
    render_rows(Box::new(move || items().into_iter().map(&create_row).collect()))
}

/// Increments the key of each row that repeats an earlier one. The set has the type that `For`
/// uses, so it adds no code.
fn make_keys_unique(mut rows: Vec<KeyedRow>) -> Vec<KeyedRow> {
    let mut keys = IndexSet::<u64, BuildHasherDefault<FxHasher>>::default();
    for (key, _) in &mut rows {
        while !keys.insert(*key) {
            *key = key.wrapping_add(1);
        }
    }
    rows
}

/// All lists share this one `For`, which is too large to monomorphise for each.
fn render_rows(list_rows: Box<dyn Fn() -> Vec<KeyedRow> + Send>) -> AnyView {
    view! {
        <For
            each=move || make_keys_unique(list_rows())
            key=|row| row.0
            children=|row| untrack(row.1)
        />
    }
    .into_any()
}
