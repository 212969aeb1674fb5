//! Input guidance: why a piece cannot move, and how a partial move can continue.

use xenoboard_rules::Session;
use xenoboard_rules::presentation::{InputTarget, Viewer};
use xenoboard_rules::view::Intent;

use crate::support::{create_bot, create_sessions, is_between_moves, play_random_game};

fn list_blocked_pieces(game_id: &str, options: &str, position: &str) -> Vec<(String, String)> {
    let session = Session::from_position(game_id, options, position).unwrap();
    let (input, layout) =
        (session.view().move_input().unwrap(), session.view().snapshot(0).build_layout());
    let explain_cell =
        |cell| (layout.cell(cell).name.clone(), input.explain_illegal_move(cell, None).unwrap());
    input.find_blocked_cells().into_iter().map(explain_cell).collect()
}

#[test]
fn a_blocked_piece_names_the_rule_that_blocks_it() {
    for (game_id, options, position, expected_cell, expected_rule) in [
        ("nuclear", "", "e1=1K e2=1N e7=2R e8=2K a2=1P", "e2", "king in danger"),
        ("nuclear", "", "a1=1R a2=1P b1=1K e8=2K", "a1", "nowhere to go"),
        ("alien-checkers", "cards=off", "a1=1P c3=1P d4=2P", "a1", "must jump"),
        ("alien-checkers", "", "planets=earth,pluto cards=fire a1=1P c3=1Ph h8=2P", "c3", "hippo"),
    ] {
        let actual = list_blocked_pieces(game_id, options, position);
        assert!(
            matches!(&actual[..], [(cell_name, reason)] if cell_name == expected_cell && reason.contains(expected_rule)),
            "{actual:?}"
        );
    }
}

#[test]
fn each_of_the_movers_pieces_is_selectable_or_blocked_by_a_rule() {
    for initial_session in create_sessions() {
        let mut blocked_count = 0;
        play_random_game(initial_session, 32, 200, |session| {
            let Some(input) =
                session.view().move_input().filter(|input| input.draft_scene.is_none())
            else {
                return;
            };
            let snapshot = session.view().snapshot(session.view().step_count());
            let (scene, layout, blocked_cells) = (
                snapshot.build_scene(Viewer::Public),
                snapshot.build_layout(),
                input.find_blocked_cells(),
            );
            let (mover_text, board) =
                (session.turn().seat().unwrap().to_string(), snapshot.setup().board);
            let format_context = |cell| format!("{}\n{}", layout.cell(cell).name, session.record());
            for (cell, _) in scene.pieces {
                let starts_with_cell =
                    |targets: &[InputTarget]| targets.first() == Some(&InputTarget::Cell(cell));
                let is_selectable = scene.active_cell == Some(cell)
                    || input
                        .selector
                        .options()
                        .iter()
                        .any(|input_option| starts_with_cell(&input_option.targets));
                // Most board codes begin with their seat's number.
                let board_entry = board.iter().find(|(name, _)| *name == layout.cell(cell).name);
                let take_leading_digits =
                    |code: &str| code.chars().take_while(char::is_ascii_digit).collect();
                match board_entry
                    .map(|(_, code)| take_leading_digits(code))
                    .filter(|seat_text: &String| !seat_text.is_empty())
                {
                    Some(seat_text) => {
                        assert_eq!(
                            blocked_cells.contains(&cell),
                            seat_text == mover_text && !is_selectable,
                            "{}",
                            format_context(cell)
                        )
                    }
                    None => assert!(
                        !is_selectable || !blocked_cells.contains(&cell),
                        "{}",
                        format_context(cell)
                    ),
                }
            }
            for from in blocked_cells {
                blocked_count += 1;
                assert!(
                    input.explain_illegal_move(from, None).is_some(),
                    "{}",
                    format_context(from)
                );
                for (to, shape) in
                    layout.iter_cells().filter(|(to, _)| *to != from && blocked_count < 40)
                {
                    let reason = input.explain_illegal_move(from, Some(to));
                    assert!(reason.is_some(), "to {} from {}", shape.name, format_context(from));
                }
            }
        });
    }
}

#[test]
fn plan_continuation_completes_a_partial_move() {
    for initial_session in create_sessions() {
        play_random_game(initial_session, 33, 60, |session| {
            let tokens = session.analyser().plan_continuation(&create_bot(1, 3));
            if is_between_moves(session) {
                return assert_eq!(tokens, session.plan(&create_bot(1, 3)));
            }
            assert!(tokens[0].starts_with(session.partial_token()), "{tokens:?}");
            let mut session_copy = session.clone();
            tokens.iter().for_each(|token| session_copy.play(token).unwrap());
            let preview =
                session.view().preview_moves(session.moves().len(), &tokens[..1]).unwrap();
            let input = session.view().move_input().unwrap();
            let layout = session.view().snapshot(0).build_layout();
            let is_preview_start = |(target, _): &(&InputTarget, Option<&Intent>)| match target {
                InputTarget::Cell(cell) => {
                    preview.description.starts_with(&layout.cell(*cell).name)
                }
                InputTarget::Choice(name) => {
                    preview.description.starts_with(&input.describe_choice(name).label)
                }
                InputTarget::Edge(_) => false,
            };
            let is_forced = input.selector.forced_value().is_some();
            assert!(
                is_forced || input.selector.next_targets().iter().any(is_preview_start),
                "{}",
                preview.description
            );
        });
    }
}

#[test]
fn preview_shows_only_the_rest_of_a_partial_move() {
    let position = "c1=1P g1=1P d2=2P f4=2P h8=2P h2=2P f2=2P";
    let mut session = Session::from_position("alien-checkers", "cards=off", position).unwrap();
    session.resume_partial_move("c1xe3");
    let get_preview_text = |token: &str| {
        session.view().preview_moves(0, &[token.into()]).map(|preview| preview.description)
    };
    assert_eq!(
        (get_preview_text("c1xe3xg5"), get_preview_text("g1xe3xg5")),
        (Some("g5".into()), None)
    );
}
