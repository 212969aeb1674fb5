//! The demo animations that the front page plays.

use xenoboard_render::Markup;
use xenoboard_rules::catalogue;

#[test]
fn every_demo_moves_pieces_and_loops_to_its_start() {
    for game in catalogue::games() {
        let files = xenoboard_sitegen::generate_files(game).unwrap();
        let demo = &files.iter().find(|file| file.0 == format!("demos/{}.svg", game.id)).unwrap().1;
        Markup::from_svg(demo).unwrap();
        assert!(demo.contains(r#"class="slide-in""#), "{}", game.id);
        let script = demo.split("data-script=\"").nth(1).unwrap().split('"').next().unwrap();
        let toggles: Vec<_> =
            script.split(' ').flat_map(|keyframe| keyframe.split(',').skip(1)).collect();
        let has_even_toggle_count = |element| {
            toggles.iter().filter(|&toggled_element| toggled_element == element).count() % 2 == 0
        };
        assert!(!toggles.is_empty() && toggles.iter().all(has_even_toggle_count), "{}", game.id);
    }
}
