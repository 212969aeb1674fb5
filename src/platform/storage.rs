//! Browser storage. See docs/saving.md.

use std::cell::Cell;
use std::rc::Rc;

use gloo::utils::{document, window};
use js_sys::{Object, Reflect};
use wasm_bindgen::prelude::*;
use xenoboard_client::storage::GameRepository;
use xenoboard_client::{KeyValueStore, StorageError};

use super::{console, time, url};

/// The storage scope, which depends on the page that the site runs in.
#[derive(Clone, Copy, PartialEq)]
pub enum StorageScope {
    /// The site's own page, including the board iframe on its home page.
    Site,
    /// An embed in a third-party page, which stores data only until its tab closes.
    Embed,
    /// An iframe that shows more than an embed. It has separate entries for each host.
    Iframe,
}

thread_local! {
    static SCOPE: Cell<StorageScope> = const { Cell::new(StorageScope::Site) };
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "storage"])]
    fn persist() -> Result<JsValue, JsValue>;
}

struct BrowserStorage {
    /// `None` if storage is blocked.
    backend: Option<web_sys::Storage>,
    prefix: String,
}

impl KeyValueStore for BrowserStorage {
    fn get(&self, key: &str) -> Option<String> {
        console::log_exception(
            "getItem",
            self.backend.as_ref()?.get_item(&[&self.prefix, key].concat()),
        )?
    }

    fn set(&self, key: &str, text: &str) -> Result<(), StorageError> {
        let backend = self.backend.as_ref().ok_or(StorageError)?;
        backend.set_item(&[&self.prefix, key].concat(), text).map_err(|_| StorageError)
    }

    fn remove(&self, key: &str) {
        if let Some(backend) = &self.backend {
            console::log_exception(
                "removeItem",
                backend.remove_item(&[&self.prefix, key].concat()),
            );
        }
    }

    fn keys(&self) -> Vec<String> {
        let keys = self.backend.iter().flat_map(|backend| Object::keys(backend));
        keys.filter_map(|key| Some(key.as_string()?.strip_prefix(&self.prefix)?.into())).collect()
    }
}

pub fn set_scope(scope: StorageScope) {
    SCOPE.set(scope);
}

pub fn is_site_scope() -> bool {
    SCOPE.get() == StorageScope::Site
}

/// Hosted sites can share an origin, so keys are prefixed with the site's base path.
fn format_key_prefix(scope: &str) -> String {
    let path = window().location().pathname().unwrap_throw();
    format!("xenoboard:{}/:{scope}", path.rsplit_once('/').map_or("", |(directory, _)| directory))
}

pub fn get_local_storage() -> Rc<dyn KeyValueStore> {
    let scope = match SCOPE.get() {
        StorageScope::Site => String::new(),
        StorageScope::Embed => return get_session_storage("guest:"),
        StorageScope::Iframe => format!("frame:{}:", get_host_name()),
    };
    Rc::new(BrowserStorage {
        backend: window().local_storage().ok().flatten(),
        prefix: format_key_prefix(&scope),
    })
}

/// Storage that survives a reload, and is cleared when the tab closes.
pub fn get_session_storage(scope: &str) -> Rc<dyn KeyValueStore> {
    Rc::new(BrowserStorage {
        backend: window().session_storage().ok().flatten(),
        prefix: format_key_prefix(scope),
    })
}

/// Stores a preference or a hint, which the site works without. A failure is only logged: autosave
/// warns the user when storage is full or blocked.
pub fn set_best_effort(storage: &dyn KeyValueStore, key: &str, text: &str) {
    console::log_error("storing a preference", storage.set(key, text));
}

/// Like [`set_best_effort`], in local storage.
pub fn store_preference(key: &str, text: &str) {
    set_best_effort(&*get_local_storage(), key, text);
}

/// The host name of the parent page, as far as the browser exposes it.
fn get_host_name() -> String {
    let ancestors = Reflect::get(&window().location(), &"ancestorOrigins".into());
    let parent_origin = ancestors.and_then(|origins| Reflect::get(&origins, &0.into())).ok();
    let parent_url = parent_origin
        .and_then(|origin| origin.as_string())
        .unwrap_or_else(|| document().referrer());
    url::get_host(&parent_url).unwrap_or("").into()
}

pub fn create_repository(storage: Rc<dyn KeyValueStore>) -> GameRepository {
    GameRepository {
        storage,
        get_unix_ms: time::get_unix_time_ms,
        generate_random_u64: time::generate_random,
    }
}

pub fn open_repository() -> GameRepository {
    create_repository(get_local_storage())
}

/// Requests that the browser not evict the site's storage when it is low on space.
pub fn request_persistence() {
    console::log_exception("storage.persist", persist());
}
