use xenoboard_rules::catalogue;

#[test]
fn svg_defines_exactly_the_sprites_that_it_references() {
    let sheet = r##"<svg><defs><path id="a"/><g id="ab"><use href="#c"/></g>
        <g id="c"><path fill="url(#d)"/></g><linearGradient id="d"></linearGradient></defs></svg>"##;
    let used_sprites =
        xenoboard_sitegen::sprites::extract_used_sprites(r##"<use href="#ab"/>"##, sheet);
    assert_eq!(extract_ids(&used_sprites, " id=\""), ["ab", "c", "d"]);

    for game in catalogue::games() {
        let files = xenoboard_sitegen::generate_files(game).unwrap();
        let is_board_image =
            |path: &str| path.starts_with("starts/") || path.starts_with("thumbnails/");
        for (path, svg) in files.iter().filter(|(path, _)| is_board_image(path)) {
            let defined_ids = extract_ids(svg, " id=\"");
            for used_id in [extract_ids(svg, "href=\"#"), extract_ids(svg, "url(#")].concat() {
                assert!(defined_ids.contains(&used_id), "{path} lacks {used_id}");
            }
        }
    }
}

fn extract_ids<'a>(text: &'a str, prefix: &str) -> Vec<&'a str> {
    text.split(prefix).skip(1).filter_map(|suffix| suffix.split(['"', ')']).next()).collect()
}
