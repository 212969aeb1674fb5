//! Edit operations, undo and serialisation of a study.

use xenoboard_client::analysis::{DrawingColour, MOVE_NAGS, Study, StudyLoader};
use xenoboard_rules::{Session, catalogue};

use crate::support::{load_chess_study, load_study, snapshot_tree};

fn apply_random_edit(study: &mut Study, rng: &mut fastrand::Rng) {
    const COMMENTS: [&str; 6] =
        ["Good", "<b>&amp;</b>", "é (ß) $1", "a \"quote\" \\", "1. e4 ; *", "[Event]"];
    match rng.u8(..12) {
        0 => study.go_to_index(rng.usize(..study.outline().len())),
        1 => study.move_cursor_by(-rng.isize(1..4)),
        2 => study.set_comment_text(rng.choice(COMMENTS).unwrap()),
        3 => study.toggle_nag(rng.choice(MOVE_NAGS).unwrap().0),
        4 => {
            let cells: Vec<_> = study.session().board().into_iter().map(|(cell, _)| cell).collect();
            if let Some((from, to)) = rng.choice(&cells).zip(rng.choice(&cells)) {
                study.edit_annotation(|annotation| {
                    annotation.toggle_drawing(rng.choice(DrawingColour::ALL).unwrap(), from, to)
                });
            }
        }
        5 if rng.u8(..4) == 0 => study.promote_variation(),
        _ => {
            let session = study.session();
            let chance_tokens = session.list_chance_tokens();
            let token = rng.choice(chance_tokens).or_else(|| {
                session
                    .turn()
                    .seat()
                    .and_then(|_| session.analyser().plan_greedy(rng.u64(..)).into_iter().next())
            });
            token.into_iter().for_each(|token| study.play(&token).unwrap());
        }
    }
}

#[test]
fn random_tree_round_trips_through_text_link_and_export() {
    for game in catalogue::games() {
        let mut max_depth = 0;
        for seed in 0..6 {
            let (mut rng, mut study) = (
                fastrand::Rng::with_seed(seed),
                Study::new(Session::new(game.id, game.presets[0].options).unwrap()),
            );
            (0..120).for_each(|_| apply_random_edit(&mut study, &mut rng));
            max_depth =
                study.outline().iter().fold(max_depth, |max_depth, item| max_depth.max(item.depth));
            let decoded_study =
                StudyLoader::from_code(&study.to_link_code().unwrap()).unwrap().finish().0;
            assert_eq!(snapshot_tree(&decoded_study), snapshot_tree(&study), "{} {seed}", game.id);
            for text in [study.to_record().to_string(), study.to_record().export().unwrap().text] {
                let (reloaded_study, errors) = load_study(&text);
                assert_eq!(
                    (snapshot_tree(&reloaded_study), errors),
                    (snapshot_tree(&study), Vec::new()),
                    "{text}"
                );
            }
        }
        assert!(max_depth >= 2, "{} had no nested variation", game.id);
    }
}

#[test]
fn every_edit_can_be_undone_and_redone() {
    let mut study = load_chess_study("e2-e4 e7-e5 (c7-c5 g1-f3) g1-f3");
    let edits: [fn(&mut Study); 6] = [
        |study| study.play("d2-d4").unwrap(),
        |study| study.toggle_nag(1),
        |study| ["A", "A w", "A word"].into_iter().for_each(|text| study.set_comment_text(text)),
        |study| {
            study.edit_annotation(|annotation| {
                annotation.toggle_drawing(DrawingColour::Red, "a1", "a8")
            })
        },
        Study::promote_variation,
        Study::delete_move,
    ];
    let mut snapshots = vec![snapshot_tree(&study)];
    for edit in edits {
        edit(&mut study);
        assert_ne!(snapshots.last(), Some(&snapshot_tree(&study)));
        snapshots.push(snapshot_tree(&study));
    }
    for expected in snapshots.iter().rev().skip(1) {
        study.undo();
        assert_eq!(&snapshot_tree(&study), expected);
    }
    assert!(!study.can_undo());
    for expected in &snapshots[1..] {
        study.redo();
        assert_eq!(&snapshot_tree(&study), expected);
    }
}

#[test]
fn a_promoted_variation_is_the_main_line() {
    let mut study = load_chess_study("e2-e4 e7-e5 (c7-c5 g1-f3) d2-d4");
    study.move_cursor_by(2);
    study.go_to_sibling(1);
    study.promote_variation();
    assert_eq!(Vec::from_iter(study.to_record().tokens()), ["e2-e4", "c7-c5", "g1-f3"]);
    assert_eq!(study.tree().move_count(), 5);
}

#[test]
fn drawing_serialises_as_pgn_and_repeating_it_removes_it() {
    let mut study = load_chess_study("e2-e4 {Centre [%clk 0:01:00]}");
    study.move_cursor_by(1);
    for (colour, from, to) in [
        (DrawingColour::Green, "e4", "e5"),
        (DrawingColour::Red, "d5", "d5"),
        (DrawingColour::Blue, "a1", "a2"),
        (DrawingColour::Blue, "a1", "a2"),
    ] {
        study.edit_annotation(|annotation| annotation.toggle_drawing(colour, from, to));
    }
    assert_eq!(study.current_node().comment, "Centre [%csl Rd5] [%cal Ge4e5] [%clk 0:01:00]");
    assert_eq!(study.annotation().text, "Centre");
}

#[test]
fn chance_outcomes_are_selectable() {
    let mut study = Study::new(Session::new("superial", "throws=1").unwrap());
    study.play("throw").unwrap();
    let offboard_moves = study.list_offboard_moves();
    assert!(offboard_moves.len() > 6, "{offboard_moves:?}");
    for (token, _) in &offboard_moves[..2] {
        study.play(token).unwrap();
        study.move_cursor_by(-1);
    }
    assert_eq!(study.tree().children(study.cursor()).len(), 2);
}
