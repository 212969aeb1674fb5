//! Removes unreferenced sprites from an SVG.

/// The definitions in `sheets` that `svg` references, directly or transitively, as one sheet.
pub fn extract_used_sprites(svg: &str, sheets: &str) -> String {
    let (mut unused_definitions, mut used_definitions) = (split_definitions(sheets), String::new());
    loop {
        let is_referenced = |id: &str| {
            let references = [format!("#{id}\""), format!("#{id})")];
            references
                .iter()
                .any(|reference| svg.contains(reference) || used_definitions.contains(reference))
        };
        let has_referenced_id = |definition: &&str| {
            definition
                .split(" id=\"")
                .skip(1)
                .filter_map(|suffix| suffix.split('"').next())
                .any(is_referenced)
        };
        let Some(index) = unused_definitions.iter().position(has_referenced_id) else {
            return format!("<svg><defs>{used_definitions}</defs></svg>");
        };
        used_definitions += unused_definitions.remove(index);
    }
}

/// The children of each `defs`. The SVG has been validated, so each `<` opens a tag and each `>`
/// closes one.
fn split_definitions(sheets: &str) -> Vec<&str> {
    let (mut definitions, mut depth, mut start_offset, mut end_offset) = (Vec::new(), 0, 0, 0);
    for fragment in sheets.split_inclusive('>') {
        let (is_closing_tag, is_self_closing) = (fragment.contains("</"), fragment.ends_with("/>"));
        if depth == 2 {
            start_offset = end_offset;
        }
        end_offset += fragment.len();
        depth += if is_closing_tag { -1 } else { i32::from(!is_self_closing) };
        if depth == 2 && (is_closing_tag || is_self_closing) {
            definitions.push(sheets[start_offset..end_offset].trim());
        }
    }
    definitions
}
