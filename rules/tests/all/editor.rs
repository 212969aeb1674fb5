use xenoboard_rules::Session;
use xenoboard_rules::view::editor::Editor;

use crate::support::{create_sessions, play_random_game};

fn create_editor(game_id: &str, options: &str) -> Editor {
    Editor::new(Session::new(game_id, options).unwrap())
}

#[test]
fn every_brush_changes_the_scene_and_toggles_off() {
    for initial_session in create_sessions() {
        let mut editor = Editor::new(initial_session);
        editor.clear();
        let layout = editor.build_scene().0;
        for brush in editor.list_brushes() {
            let (previous_scene, cell) = (editor.build_scene(), &layout.cells[0].name);
            let location = if brush.is_for_edges { &layout.edges[0].name } else { cell };
            editor.paint(location, &brush.code);
            assert!(
                editor.build_scene() != previous_scene,
                "{} {}",
                editor.default_session.game().id,
                brush.code
            );
            editor.paint(location, &brush.code);
            assert_eq!(editor.code_at(location), None);
        }
    }
}

#[test]
fn a_position_from_play_opens_in_the_editor() {
    for initial_session in create_sessions() {
        let (mut editor, session) = (
            Editor::new(initial_session.clone()),
            play_random_game(initial_session, 51, 80, |_| {}),
        );
        editor.load(&session.position()).unwrap();
        assert_eq!(editor.to_session().unwrap().board(), session.board());
        editor.undo();
        assert_eq!(editor.to_session().unwrap().position(), editor.default_session.position());
    }
}

#[test]
fn an_invalidated_field_is_removed_unless_it_was_typed() {
    let mut editor = create_editor("nuclear", "");
    editor.load("r3k3/8/8/8/8/8/8/4K2R w K - 7 9").unwrap();
    editor.paint("h1", "");
    assert_eq!(
        (editor.setup().field("castling"), editor.setup().field("quiet")),
        (None, Some("7"))
    );
    editor.set_field("castling", "K");
    assert!(editor.to_session().err().unwrap().to_string().contains("rook on h1"));
}

#[test]
fn compatible_codes_share_a_cell() {
    let mut editor = create_editor("neutron", "");
    for (code, expected) in [("*1", "*1"), ("1A", "1A*1"), ("*1", "1A"), ("2A", "2A")] {
        editor.paint("d4", code);
        assert_eq!(editor.code_at("d4"), Some(expected));
    }
}

#[test]
fn walls_are_offered_only_where_the_options_allow_them() {
    let count_wall_brushes = |options| {
        create_editor("alien-checkers", options)
            .list_brushes()
            .iter()
            .filter(|brush| brush.is_for_edges)
            .count()
    };
    assert_eq!((count_wall_brushes(""), count_wall_brushes("cards=off")), (2, 0));
}

#[test]
fn load_accepts_illegal_positions_and_rejects_unrenderable_ones() {
    let mut editor = create_editor("nuclear", "");
    editor.load("e1=1K").unwrap();
    assert!(editor.to_session().is_err() && editor.build_scene().1.pieces.len() == 1);
    assert!(editor.load("z9=1K").is_err() && editor.load("e1=1K luck=7").is_err());
}

#[test]
fn walls_render_in_the_palette_and_in_an_illegal_position() {
    let mut editor = create_editor("alien-checkers", "");
    for brush in editor.list_brushes().iter().filter(|brush| brush.is_for_edges) {
        assert!(brush.piece.figure.layers[0].id.contains("wall"));
    }
    let edge = editor.build_scene().0.edges[9].name.clone();
    editor.paint(&edge, "2");
    let walls = editor.build_scene().1.overlay;
    editor.paint("d4", "monolith");
    assert!(editor.to_session().is_err());
    assert_eq!((walls.len(), &editor.build_scene().1.overlay), (1, &walls));
}

#[test]
fn transfer_to_another_board_drops_only_the_entries_that_do_not_fit() {
    let mut small_editor = create_editor("superial", "");
    let large_position = "turn=3 throws=1,1,1 a2=1O b2=2X c2=3H j9=1O";
    assert_eq!(small_editor.import_setup(&large_position.parse().unwrap()), 2);
    assert_eq!(small_editor.to_session().unwrap().position(), "turn=1 a2=1O b2=2X");

    for source_session in create_sessions() {
        let source_setup =
            play_random_game(source_session.clone(), 52, 40, |_| {}).position().parse().unwrap();
        for target_session in create_sessions()
            .filter(|target_session| target_session.game() == source_session.game())
        {
            let mut editor = Editor::new(target_session.clone());
            let dropped_count = editor.import_setup(&source_setup);
            let retained_entries = &editor.setup().board;
            assert!(retained_entries.iter().all(|entry| source_setup.board.contains(entry)));
            assert_eq!(retained_entries.len() + dropped_count, source_setup.board.len());
            assert!(
                source_session.options() != target_session.options()
                    || *editor.setup() == source_setup
            );
            // Every retained entry is visible, so the user can remove it.
            editor.clone().load(&editor.setup().to_string()).unwrap();
            editor.undo();
            assert_eq!(editor.to_session().unwrap().position(), target_session.position());
        }
    }
}

#[test]
fn blocking_a_cell_changes_the_options_and_preserves_the_default_start() {
    let mut editor = Editor::new(Session::new("superial", "throws=2").unwrap());
    ["a2", "c3", "a2"].into_iter().for_each(|cell| editor.toggle_cell(cell).unwrap());
    assert_eq!(
        (&*editor.default_session.options(), editor.custom_position()),
        ("throws=2 blocked=c3", None)
    );
    editor.clear();
    [("a1", "1X"), ("b1", "1O"), ("f6", "2O")]
        .iter()
        .for_each(|(cell, code)| editor.paint(cell, code));
    editor.set_field("throws", "2,2");
    editor.toggle_cell("b1").unwrap();
    assert_eq!(editor.custom_position().unwrap(), "a1=1X f6=2O");
}

#[test]
fn toggling_an_invalid_cell_returns_an_error_and_preserves_the_options() {
    for (game_id, options, cell) in [("superial", "blocked=c3", "z9"), ("nuclear", "", "c3")] {
        let mut editor = Editor::new(Session::new(game_id, options).unwrap());
        std::assert_matches!(editor.toggle_cell(cell), Err(xenoboard_rules::Error::Options(_)));
        assert_eq!(editor.default_session.options(), options);
    }
}
