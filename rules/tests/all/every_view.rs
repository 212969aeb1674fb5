//! Invariants of the scenes, input targets and art of every game and preset.

use std::collections::{BTreeMap, BTreeSet};

use xenoboard_rules::Session;
use xenoboard_rules::presentation::{
    Figure, Frame, InputTarget, Layout, Point, SelectionResult, Shape, Viewer,
};
use xenoboard_rules::view::Intent;

use crate::support::{create_sessions, is_between_moves, list_selected_games, play_random_game};

/// Two lines on a phone.
const MAX_PROMPT_CHARS: usize = 85;

fn for_each_random_position(seed: u64, mut visit: impl FnMut(&Session)) {
    for initial_session in create_sessions() {
        play_random_game(initial_session, seed, 250, &mut visit);
    }
}

/// Adds the token of every move that input targets can complete from `session` to
/// `reachable_tokens`.
fn collect_reachable_tokens(
    session: &Session,
    initial_move_count: usize,
    reachable_tokens: &mut BTreeSet<String>,
) {
    let input = session.view().move_input().unwrap();
    for input_option in input.selector.options() {
        let mut input_copy = input.clone();
        let last_result =
            input_option.targets.iter().map(|target| input_copy.select(target.clone())).last();
        assert!(
            last_result
                .is_none_or(|last_result| last_result
                    == SelectionResult::Complete(input_option.value.clone())),
            "{input_option:?}\n{}",
            session.record()
        );
        let mut next_session = session.clone();
        match &input_option.value {
            Intent::EditDraft(draft) if draft.len() == 1 => {
                Intent::PlayAction(draft[0]).apply_to(&mut next_session)
            }
            Intent::EditDraft(_) => continue,
            intent => intent.apply_to(&mut next_session),
        }
        if next_session.moves().len() > initial_move_count {
            reachable_tokens.insert(next_session.moves()[initial_move_count].token().into());
        } else {
            collect_reachable_tokens(&next_session, initial_move_count, reachable_tokens);
        }
    }
}

#[test]
fn every_legal_move_is_reachable_through_input_targets() {
    for_each_random_position(11, |session| {
        if session.view().step_count() % 12 != 0
            || !is_between_moves(session)
            || session.turn().seat().is_none()
        {
            return;
        }
        let mut reachable_tokens = BTreeSet::new();
        collect_reachable_tokens(session, session.moves().len(), &mut reachable_tokens);
        for token in session.legal_moves().unwrap() {
            assert!(reachable_tokens.contains(&token), "{token}\n{}", session.record());
        }
    });
}

#[test]
fn every_input_stage_has_a_prompt_and_labelled_choices() {
    for_each_random_position(12, |session| {
        let Some(input) = session.view().move_input() else { return };
        for input_option in
            input.selector.options().iter().step_by(input.selector.options().len() / 4 + 1)
        {
            let mut input = input.clone();
            for target in &input_option.targets {
                let prompt = input.format_prompt();
                assert!((1..=MAX_PROMPT_CHARS).contains(&prompt.chars().count()), "{prompt}");
                if let InputTarget::Choice(name) = target {
                    assert_ne!(input.describe_choice(name).label, "", "{name}");
                }
                input.preview_intent(&input_option.value);
                input.selector.select(target.clone());
            }
        }
    });
}

#[test]
fn a_rejected_move_names_its_rule() {
    for_each_random_position(13, |session| {
        let Some(mut input) =
            session.view().move_input().filter(|_| session.view().step_count() % 9 == 0)
        else {
            return;
        };
        let first_target = input.selector.options()[0].targets.first().cloned();
        if let Some(target) = first_target.filter(|target| {
            input.selected_cell().is_none()
                && target.cell().is_some()
                && input.selector.starts_sequence(target)
        }) {
            input.select(target);
        }
        let Some(from) = input.selected_cell() else { return };
        for (cell, shape) in
            session.view().snapshot(session.view().step_count()).build_layout().iter_cells()
        {
            if cell != from
                && input.selector.clone().select(InputTarget::Cell(cell))
                    == SelectionResult::Rejected
            {
                assert!(
                    input.explain_rejection(&InputTarget::Cell(cell)).is_some(),
                    "{from:?} to {}\n{}",
                    shape.name,
                    session.record()
                );
            }
        }
    });
}

#[test]
fn effects_account_for_every_piece_and_every_move_is_announced() {
    for_each_random_position(14, |session| {
        let step = session.view().step_count();
        if step == 0 {
            return;
        }
        let transition = session.view().build_transition(step, Viewer::All);
        let create_static_frame =
            |step| Frame::from_scene(&session.view().snapshot(step).build_scene(Viewer::All));
        let collect_cells = |frame: Frame| {
            let mut cells: Vec<_> = frame.pieces.iter().map(|piece| piece.cell).collect();
            cells.sort();
            cells
        };
        let final_frame = transition
            .frames
            .last()
            .map_or_else(|| create_static_frame(step - 1), Frame::to_static);
        assert_eq!(
            collect_cells(final_frame),
            collect_cells(create_static_frame(step)),
            "{}",
            session.record()
        );
        if !session.view().snapshot(step - 1).is_mid_move() {
            assert!(!transition.announcements.is_empty(), "{}", session.record());
        }
    });
}

#[test]
fn every_figure_is_in_the_games_sprite_sheets() {
    for initial_session in create_sessions() {
        let read_sprite_sheet = |sheet_name: &&str| {
            let read_from_directory = |directory| {
                std::fs::read_to_string(format!(
                    "{}/src/{directory}/art.svg",
                    env!("CARGO_MANIFEST_DIR")
                ))
            };
            read_from_directory(format!("games/{sheet_name}/assets"))
                .or_else(|_| read_from_directory(format!("common/{sheet_name}")))
                .unwrap()
        };
        let svg: String =
            initial_session.game().sprite_sheets.iter().map(read_sprite_sheet).collect();
        assert!(!svg.contains("style"), "a strict Content-Security-Policy forbids styles in art");
        let mut used_ids = BTreeSet::new();
        let mut collect_ids = |figure: &Figure| {
            used_ids.extend(figure.layers.iter().map(|layer| layer.id.to_string()))
        };
        let start_snapshot = initial_session.view().snapshot(0);
        start_snapshot
            .palette_codes()
            .iter()
            .for_each(|code| collect_ids(&start_snapshot.piece_from_code(code).unwrap().figure));
        play_random_game(initial_session, 15, 250, |session| {
            let snapshot = session.view().snapshot(session.view().step_count());
            let (scene, layout) = (snapshot.build_scene(Viewer::All), snapshot.build_layout());
            assert_eq!(scene.seats.len(), session.seats());
            let held_items = scene.seats.iter().flat_map(|seat| {
                seat.items.iter().chain(seat.secret.iter().flat_map(|secret| &secret.item))
            });
            let items = scene.trays.iter().flat_map(|tray| &tray.items).chain(held_items);
            for piece in
                scene.pieces.iter().map(|(_, piece)| piece).chain(items.map(|item| &item.piece))
            {
                assert!(!piece.name.is_empty() && !piece.description.is_empty(), "{piece:?}");
                collect_ids(&piece.figure);
            }
            scene.seats.iter().for_each(|seat| collect_ids(&seat.emblem));
            for shape in [&scene.underlay, &scene.overlay, &layout.backdrop, &layout.markings]
                .into_iter()
                .flatten()
            {
                if let Shape::Figure(_, figure) = shape {
                    collect_ids(figure);
                }
            }
        });
        for id in used_ids {
            assert!(svg.contains(&format!("id=\"{id}\"")), "{id}");
        }
    }
}

#[test]
fn every_cell_is_reachable_by_pointer_and_arrow_keys_in_every_orientation() {
    for initial_session in create_sessions() {
        let layout = initial_session.view().snapshot(0).build_layout();
        for (cell, shape) in layout.iter_cells() {
            assert_eq!(layout.cell_at(shape.centre), Some(cell));
        }
        for &rotation in BTreeSet::from_iter(&layout.seat_rotations) {
            let (mut reachable_cells, mut stack) = (BTreeSet::from([0]), vec![0]);
            while let Some(from) = stack.pop() {
                for (x, y) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
                    let centres = layout.cells.iter().map(|shape| shape.centre);
                    let next_cell = Layout::find_nearest_in_direction(
                        layout.cells[from].centre,
                        Point::new(x, y),
                        rotation,
                        centres,
                    );
                    stack.extend(next_cell.filter(|&next_cell| reachable_cells.insert(next_cell)));
                }
            }
            assert_eq!(
                reachable_cells.len(),
                layout.cells.len(),
                "{} {}",
                initial_session.game().id,
                initial_session.options()
            );
        }
    }
}

#[test]
fn every_selectable_edge_is_reachable_by_arrow_keys() {
    let get_edge_index = |target: &InputTarget| {
        if let InputTarget::Edge(edge) = *target { Some(edge) } else { None }
    };
    for initial_session in create_sessions().filter(|initial_session| {
        !initial_session.view().snapshot(0).build_layout().edges.is_empty()
    }) {
        let (layout, mut edge_sets) =
            (initial_session.view().snapshot(0).build_layout(), BTreeSet::new());
        for seed in 0..8 {
            play_random_game(initial_session.clone(), seed, 250, |session| {
                let mut edges_by_prefix = BTreeMap::<_, BTreeSet<_>>::new();
                for input_option in
                    session.view().move_input().iter().flat_map(|input| input.selector.options())
                {
                    let edges: Vec<_> =
                        input_option.targets.iter().filter_map(get_edge_index).collect();
                    // Edges that are already selected remain selectable.
                    for prefix_length in 0..edges.len() {
                        edges_by_prefix
                            .entry(edges[..prefix_length].to_vec())
                            .or_default()
                            .extend(&edges[..=prefix_length]);
                    }
                }
                edge_sets.extend(edges_by_prefix.into_values().map(Vec::from_iter));
            });
        }
        assert!(
            edge_sets
                .iter()
                .any(|selectable_edges: &Vec<_>| selectable_edges.len() > layout.edges.len() / 2)
        );
        for (selectable_edges, rotation) in edge_sets
            .iter()
            .flat_map(|selectable_edges| [(selectable_edges, 0), (selectable_edges, 180)])
        {
            let (mut reachable_edges, mut stack) =
                (BTreeSet::from([selectable_edges[0]]), vec![selectable_edges[0]]);
            while let Some(from) = stack.pop() {
                for (x, y) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
                    let next_edge = layout.find_adjacent_edge(
                        from,
                        Point::new(x, y),
                        rotation,
                        selectable_edges,
                    );
                    stack.extend(next_edge.filter(|&next_edge| reachable_edges.insert(next_edge)));
                }
            }
            assert_eq!(Vec::from_iter(reachable_edges), *selectable_edges);
        }
    }
}

#[test]
fn the_frame_of_each_first_preset_takes_at_most_nine_percent_of_its_longer_side() {
    for game in list_selected_games() {
        let layout = Session::new(game.id, game.presets[0].options)
            .unwrap()
            .view()
            .snapshot(0)
            .build_layout();
        let project_on_long_axis =
            |point: &Point| if layout.size.x > layout.size.y { point.x } else { point.y };
        let iter_coordinates =
            || layout.cells.iter().flat_map(|cell| &cell.outline).map(project_on_long_axis);
        let span = iter_coordinates().max().unwrap() - iter_coordinates().min().unwrap();
        assert!(100 * span >= 91 * project_on_long_axis(&layout.size), "{}", game.id);
    }
}

#[test]
fn every_showcase_can_be_played() {
    for game in list_selected_games() {
        let mut session = Session::new(game.id, game.presets[0].options).unwrap();
        for token in game.showcase_moves.split_whitespace() {
            session.play(token).unwrap();
        }
        assert!(
            !session
                .view()
                .snapshot(session.view().step_count())
                .build_scene(Viewer::Public)
                .pieces
                .is_empty()
        );
    }
}

#[test]
fn a_partial_move_can_be_resumed() {
    for_each_random_position(16, |session| {
        let mut resumed_session = session.clone();
        resumed_session.rewind(session.moves().len());
        resumed_session.resume_partial_move(session.partial_token());
        let build_scene = |session: &Session| {
            session.view().snapshot(session.view().step_count()).build_scene(Viewer::All)
        };
        assert_eq!(
            (resumed_session.partial_token(), build_scene(&resumed_session)),
            (session.partial_token(), build_scene(session))
        );
    });
}
