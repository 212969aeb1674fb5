//! Code splitting: fetches a chunk before any of its code runs. See tools/wasm-split.

use std::cell::{OnceCell, RefCell};
use std::pin::Pin;
use std::task::{Context, Poll};

use js_sys::{Function, Promise};
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use wasm_bindgen_futures::JsFuture;
use xenoboard_rules::{GameInfo, catalogue};

use super::console;

/// Code that is fetched on demand. The type holds pointers to the chunk's functions, and its name
/// determines the chunk's name. Code that only those functions reach goes into the chunk's file.
pub trait LazyChunk: Sized + 'static {
    /// The chunk's name in error messages.
    const DISPLAY_NAME: &str;
    /// Whether it needs `style/parts.css`.
    const NEEDS_STYLESHEET: bool = true;

    fn create_entry_points() -> Self;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("{0} could not be loaded; check your connection")]
pub struct ChunkError(&'static str);

thread_local! {
    static LOADER: OnceCell<Function> = const { OnceCell::new() };
    static LOADED_GAMES: RefCell<Vec<&'static str>> = const { RefCell::new(Vec::new()) };
}

/// `loader` takes a chunk's name and whether it needs the stylesheet, and returns a promise.
pub fn set_loader(loader: Function) {
    LOADER.with(|cell| drop(cell.set(loader)));
    catalogue::set_loaded_predicate(|game| {
        LOADED_GAMES.with_borrow(|loaded_games| loaded_games.contains(&game.id))
    });
}

/// Downloads in progress. The type is erased so that awaiting them compiles once for all chunks.
pub type Download = Pin<Box<dyn Future<Output = Result<(), ChunkError>>>>;

/// Resolves to a chunk's entry points. This is the only access to a chunk's functions, so none can
/// be called before it has loaded.
pub struct ChunkFuture<C> {
    download: Download,
    split_point: fn() -> C,
}

impl<C> ChunkFuture<C> {
    /// Also waits for `other_download`, which runs in parallel.
    pub fn join(self, other_download: Download) -> Self {
        Self { download: join_downloads(self.download, other_download), ..self }
    }
}

impl<C> Future for ChunkFuture<C> {
    type Output = Result<C, ChunkError>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        self.download.as_mut().poll(context).map_ok(|()| (self.split_point)())
    }
}

/// Starts the fetch immediately.
pub fn load_chunk<C: LazyChunk>() -> ChunkFuture<C> {
    ChunkFuture {
        download: download_chunk(std::any::type_name::<C>(), C::NEEDS_STYLESHEET, C::DISPLAY_NAME),
        // Only ever called indirectly, which is how the splitter recognises a split point.
        split_point: std::hint::black_box(enter_split_point::<C> as fn() -> C),
    }
}

fn download_chunk(type_path: &str, needs_stylesheet: bool, display_name: &'static str) -> Download {
    let type_name = type_path.rsplit(':').next().unwrap_or_default();
    let name = type_name.strip_suffix("Chunk").unwrap_or(type_name).to_ascii_lowercase();
    let fetch_future = fetch_chunk(&name, needs_stylesheet);
    Box::pin(async move { check_loaded(fetch_future.await, display_name) })
}

fn join_downloads(first: Download, second: Download) -> Download {
    Box::pin(async move {
        first.await?;
        second.await
    })
}

fn enter_split_point<C: LazyChunk>() -> C {
    // The unique type name stops the compiler from merging this with another split point.
    std::hint::black_box(std::any::type_name::<C>());
    C::create_entry_points()
}

fn fetch_chunk(name: &str, needs_stylesheet: bool) -> JsFuture {
    let promise = LOADER.with(|loader| {
        let loader = loader.get().expect_throw("the loader is set at start-up");
        loader.call2(&JsValue::NULL, &name.into(), &needs_stylesheet.into())
    });
    JsFuture::from(promise.map_or_else(|error| Promise::reject(&error), JsCast::unchecked_into))
}

/// Logs the loader's error, since the user's message does not give the cause.
fn check_loaded(
    result: Result<JsValue, JsValue>,
    display_name: &'static str,
) -> Result<(), ChunkError> {
    console::log_exception("loading a chunk", result).map(drop).ok_or(ChunkError(display_name))
}

/// Starts fetching the chunks of `games` immediately. Creating a session of a game fails until it
/// has loaded.
pub fn load_games(games: Vec<&'static GameInfo>) -> Download {
    let fetch_futures: Vec<_> =
        games.into_iter().map(|game| (game, fetch_chunk(game.id, false))).collect();
    Box::pin(async move {
        for (game, fetch_future) in fetch_futures {
            check_loaded(fetch_future.await, game.name)?;
            LOADED_GAMES.with_borrow_mut(|loaded_games| {
                loaded_games.extend((!loaded_games.contains(&game.id)).then_some(game.id))
            });
        }
        Ok(())
    })
}
