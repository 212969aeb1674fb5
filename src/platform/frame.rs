//! The message channel to the host page. public/frame.js pins the peer at its other end.

use std::cell::OnceCell;

use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;
use xenoboard_protocol::embed::{Call, FrameMessage, Method};

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Frame;
    #[wasm_bindgen(method, js_name = send)]
    fn post_message(this: &Frame, message: &JsValue);
    #[wasm_bindgen(method, js_name = listen)]
    fn add_listener(this: &Frame, listener: &JsValue);
    #[wasm_bindgen(method, js_name = refuse)]
    fn reject_calls(this: &Frame, error: &str);
    #[wasm_bindgen(method, js_name = setAccent)]
    fn apply_accent(this: &Frame, accent: &str) -> bool;
    /// Whether the iframe is on the site's own page. See frame.js.
    #[wasm_bindgen(method, getter, js_name = isAtHome)]
    pub fn is_on_own_site(this: &Frame) -> bool;
}

thread_local! {
    static FRAME: OnceCell<Frame> = const { OnceCell::new() };
}

pub fn set_frame(frame: Frame) {
    FRAME.with(|cell| drop(cell.set(frame)));
}

fn get_frame() -> Frame {
    FRAME.with(|cell| cell.get().cloned()).expect_throw("the frame is set at start-up")
}

pub fn send_message(message: &FrameMessage) {
    let message = message.serialize(&Serializer::new().serialize_missing_as_null(true));
    get_frame().post_message(&message.expect_throw("a FrameMessage is serialisable"));
}

/// Calls `on_call` for each host call of valid shape and size, including those already received.
pub fn set_call_listener(on_call: fn(Call)) {
    let listener = Closure::<dyn FnMut(JsValue)>::new(move |message| {
        parse_call(&message).into_iter().for_each(on_call)
    });
    get_frame().add_listener(&listener.into_js_value());
}

/// Parses field by field, since serde's error messages for JavaScript values would add 8 KB to an
/// embed.
fn parse_call(message: &JsValue) -> Option<Call> {
    let get_field = |name: &str| js_sys::Reflect::get(message, &name.into()).unwrap_or_default();
    let get_string = |name| {
        if get_field(name).is_undefined() {
            Some(None)
        } else {
            get_field(name).as_string().map(Some)
        }
    };
    let call = Call {
        method: Method::from_name(&get_string("type")??)?,
        id: get_field("id").as_f64().map(|id| id as u32),
        token: get_string("token")?,
        theme: get_string("theme")?,
        accent: get_string("accent")?,
    };
    call.is_within_limits().then_some(call)
}

/// Replies to every call with `error`, until a listener is set.
pub fn reject_calls(error: &str) {
    get_frame().reject_calls(error);
}

/// Returns whether `accent` is a valid colour. An empty string selects the site's default.
pub fn set_accent(accent: &str) -> bool {
    get_frame().apply_accent(accent)
}
