use qrcodegen::{QrCode, QrCodeEcc, QrSegment, Version};
use xenoboard_render::{Markup, markup};

/// The blank border that scanners need, in modules.
const QUIET_ZONE: i32 = 4;
/// 89 modules per side, which gives each over three pixels on a phone. It holds 718 bytes.
const MAX_QR_VERSION: u8 = 18;

/// Returns `None` if `text` is too long for a code that can be scanned from a screen.
pub fn draw_qr_code(text: &str) -> Option<Markup> {
    let segments = [QrSegment::make_bytes(text.as_bytes())];
    let code = QrCode::encode_segments_advanced(
        &segments,
        QrCodeEcc::Low,
        Version::MIN,
        Version::new(MAX_QR_VERSION),
        None,
        true,
    )
    .ok()?;
    let (size, total_size) = (code.size(), code.size() + 2 * QUIET_ZONE);
    let dark_modules = (0..size * size)
        .map(|index| (index % size, index / size))
        .filter(|&(x, y)| code.get_module(x, y));
    let path: Markup = dark_modules
        .map(|(x, y)| markup!("M{} {}h1v1h-1z", x + QUIET_ZONE, y + QUIET_ZONE))
        .collect();
    Some(markup!(
        r#"<svg viewBox="0 0 {} {}" shape-rendering="crispEdges"><path d="{}"/></svg>"#,
        total_size,
        total_size,
        path
    ))
}
