//! Import and export of text and images: files, downloads, the clipboard and the Web Share API.

use gloo::utils::window;
use js_sys::{Array, Object, Promise, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    CanvasRenderingContext2d, File, FilePropertyBag, HtmlCanvasElement, HtmlElement,
    HtmlImageElement, Url,
};
use xenoboard_rules::Record;
use xenoboard_rules::presentation::Point;

use super::{console, dom, time};

/// Long enough for the browser's save dialog.
const OBJECT_URL_TTL_MS: u32 = 120_000;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("the browser could not read it")]
    Unreadable,
    #[error(transparent)]
    NotText(#[from] xenoboard_rules::Error),
}

#[derive(Debug, thiserror::Error)]
#[error("This browser will not save the file.")]
pub struct DownloadError;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = navigator, js_name = share)]
    fn open_share_sheet(data: &Object) -> Promise;
}

/// Reads `file` as text, detecting its encoding.
pub async fn read_text(file: File) -> Result<String, FileError> {
    // One byte over the limit is enough for the decoder to reject the file.
    let slice = file.slice_with_i32_and_i32(0, Record::MOST_BYTES as i32 + 1);
    let bytes = JsFuture::from(slice.unwrap_throw().array_buffer()).await;
    let bytes = console::log_exception("reading a file", bytes).ok_or(FileError::Unreadable)?;
    Ok(Record::decode(&Uint8Array::new(&bytes).to_vec())?)
}

fn create_file(name: &str, content: &JsValue, media_type: &str) -> File {
    let options = FilePropertyBag::new();
    options.set_type(media_type);
    File::new_with_blob_sequence_and_options(&Array::of1(content), name, &options).unwrap_throw()
}

pub fn download_text(name: &str, text: &str, media_type: &str) -> Result<(), DownloadError> {
    download_file(&create_file(name, &text.into(), media_type))
}

pub fn to_svg_data_url(svg: &str) -> String {
    format!("data:image/svg+xml,{}", String::from(js_sys::encode_uri_component(svg)))
}

/// Rasterises `svg` to a PNG file of `size` pixels.
pub async fn render_png(name: &str, svg: &str, size: Point) -> Option<File> {
    let blob = console::log_exception("rasterising an SVG", rasterise_svg(svg, size).await)?;
    (!blob.is_null()).then(|| create_file(name, &blob, "image/png"))
}

/// Returns a PNG blob, or null if the browser cannot encode one.
async fn rasterise_svg(svg: &str, size: Point) -> Result<JsValue, JsValue> {
    let image = HtmlImageElement::new()?;
    image.set_src(&to_svg_data_url(svg));
    JsFuture::from(image.decode()).await?;
    let canvas: HtmlCanvasElement = dom::create_element("canvas").unchecked_into();
    canvas.set_width(size.x as u32);
    canvas.set_height(size.y as u32);
    let context: CanvasRenderingContext2d =
        canvas.get_context("2d")?.ok_or("no 2D context")?.unchecked_into();
    context.draw_image_with_html_image_element(&image, 0.0, 0.0)?;
    let blob_promise = Promise::new(&mut |resolve, reject| {
        if let Err(error) = canvas.to_blob(&resolve) {
            reject.call1(&JsValue::NULL, &error).unwrap_throw();
        }
    });
    JsFuture::from(blob_promise).await
}

pub fn download_file(file: &File) -> Result<(), DownloadError> {
    let url = console::log_exception("createObjectURL", Url::create_object_url_with_blob(file))
        .ok_or(DownloadError)?;
    let link = dom::create_element("a");
    dom::set_attribute(&link, "href", &url);
    dom::set_attribute(&link, "download", &file.name());
    link.unchecked_ref::<HtmlElement>().click();
    time::set_timeout(OBJECT_URL_TTL_MS, move || Url::revoke_object_url(&url).unwrap_throw());
    Ok(())
}

/// Opens the share sheet immediately. It is not an error if the user dismisses it.
fn share_value(key: &str, value: &JsValue) -> impl Future<Output = Result<(), JsValue>> + use<> {
    let data = Object::new();
    Reflect::set(&data, &key.into(), value).unwrap_throw();
    let share_future = JsFuture::from(open_share_sheet(&data));
    async move {
        match share_future.await {
            Err(error)
                if Reflect::get(&error, &"name".into()).is_ok_and(|name| name == "AbortError") =>
            {
                Ok(())
            }
            result => result.map(drop),
        }
    }
}

/// Shares `file` with the Web Share API, and falls back to a download.
pub async fn share_file(file: &File) -> Result<(), DownloadError> {
    if has_share_sheet()
        && console::log_exception("sharing a file", share_value("files", &Array::of1(file)).await)
            .is_some()
    {
        return Ok(());
    }
    download_file(file)
}

/// Returns whether the copy succeeded. An iframe, or a page without HTTPS, may have no clipboard.
pub async fn copy_to_clipboard(text: &str) -> bool {
    let clipboard = window().navigator().clipboard();
    !clipboard.is_undefined()
        && console::log_exception("copying", JsFuture::from(clipboard.write_text(text)).await)
            .is_some()
}

pub fn has_share_sheet() -> bool {
    Reflect::has(&window().navigator(), &"share".into()).unwrap_or(false)
}

pub fn share_url(url: &str) {
    let share_future = share_value("url", &url.into());
    spawn_local(async move {
        console::log_exception("sharing a link", share_future.await);
    });
}
