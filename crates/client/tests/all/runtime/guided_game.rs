//! A guided game: tips, blunder warnings, threats and the result.

use std::cell::RefCell;
use std::rc::Rc;

use xenoboard_client::handlers::tips;
use xenoboard_client::handlers::tips::TipHandler;
use xenoboard_match::{Event, Game, Player};
use xenoboard_rules::view::tips::TipSet;
use xenoboard_rules::{Level, catalogue};

use crate::support::{Device, Tab, create_game, read_game_file};

/// White's queen can move to h5, where a pawn captures it, or to a safe square.
const QUEEN_BLUNDER_POSITION: &str = "turn=1 e1=1K d1=1Q a2=1P e8=2K g6=2P h7=2P a8=2R";

fn start_guided_game(device: &Device, game_id: &str, options: &str, position: Option<&str>) -> Tab {
    device.open_game(Game {
        is_guided: true,
        ..create_game(game_id, options, position, "human,bot1")
    })
}

fn start_game_with_tips(device: &Device) -> (Rc<RefCell<TipHandler>>, Tab) {
    let game_info = catalogue::find("superial").unwrap();
    let tips = TipSet::parse(&read_game_file(game_info, "tips.txt")).unwrap();
    let tip_handler =
        Rc::new(RefCell::new(TipHandler::new(tips, game_info, device.storage.clone())));
    let mut tab = start_guided_game(device, game_info.id, "throws=2", None);
    tab.runtime.add_handler(Box::new(tip_handler.clone()));
    tab.dispatch(Event::Tick);
    (tip_handler, tab)
}

fn get_tip_names(tip_handler: &RefCell<TipHandler>) -> Vec<String> {
    tip_handler.borrow().visible_tips().into_iter().map(|tip| tip.name).collect()
}

fn get_threatened_cells(tab: &Tab) -> Vec<String> {
    let board = tab.view_model().board;
    board.marks.threatened_cells.iter().map(|&cell| board.layout.cell(cell).name.clone()).collect()
}

#[test]
fn hint_dismisses_the_tip() {
    let (tip_handler, mut tab) = start_game_with_tips(&Device::new_seeded());
    tab.advance_time(60_000);
    assert_eq!(get_tip_names(&tip_handler).len(), 1);
    tab.dispatch(Event::RequestHint);
    tab.advance_time(1_000);
    assert!(!tab.view_model().prompt.hint.is_empty() && get_tip_names(&tip_handler).is_empty());
}

#[test]
fn tip_has_a_minimum_display_time_and_is_shown_once() {
    let device = Device::new_seeded();
    let (tip_handler, mut tab) = start_game_with_tips(&device);
    let first_tip = get_tip_names(&tip_handler).remove(0);
    tab.advance_time(60_000);
    assert_eq!(get_tip_names(&tip_handler), [&*first_tip]);
    tab.tap_targets("c2");
    assert!(!get_tip_names(&tip_handler).contains(&first_tip));
    tab.tap_targets("c3");
    let latest_tip = get_tip_names(&tip_handler).pop().unwrap();
    tab.tap_targets("X");
    assert!(get_tip_names(&tip_handler).contains(&latest_tip));
    tab.advance_time(3_000);
    assert!(!get_tip_names(&tip_handler).contains(&latest_tip));

    assert!(!get_tip_names(&start_game_with_tips(&device).0).contains(&first_tip));
    tips::reset_seen_tips(&*device.storage, tab.state().session().game());
    assert_eq!(get_tip_names(&start_game_with_tips(&device).0), [first_tip]);
}

#[test]
fn tips_are_shown_once_without_storage_and_stop_when_disabled() {
    let device = Device::new_seeded();
    device.storage.is_full.set(true);
    let (tip_handler, mut tab) = start_game_with_tips(&device);
    let first_tip = get_tip_names(&tip_handler).remove(0);
    tab.advance_time(5_000)
        .tap_targets("c2")
        .advance_time(5_000)
        .tap_targets("c2")
        .advance_time(5_000);
    assert!(!get_tip_names(&tip_handler).contains(&first_tip));
    tab.dispatch(Event::SetGuided(false)).tap_targets("c2 c3");
    assert!(get_tip_names(&tip_handler).is_empty());
}

#[test]
fn blunder_warning_pauses_the_bot() {
    let mut tab = start_guided_game(
        &Device::new_seeded(),
        "nuclear",
        "pawns=inert",
        Some(QUEEN_BLUNDER_POSITION),
    );
    tab.tap_targets("d1 h5").advance_time(60_000);
    assert_eq!(tab.view_model().status.blunder_warning.as_deref(), Some("That loses your queen."));
    assert_eq!((tab.depth(), &*tab.view_model().prompt.headline), (1, "Pip is waiting"));
    tab.dispatch(Event::Undo);
    assert_eq!((tab.depth(), tab.view_model().status.blunder_warning), (0, None));
    tab.tap_targets("d1 h5").dispatch(Event::DismissPrompt);
    assert_eq!((tab.depth(), tab.view_model().status.blunder_warning), (2, None));
}

#[test]
fn only_a_board_input_blunder_in_a_guided_game_pauses_the_bot() {
    let device = Device::new_seeded();
    let start_game =
        || start_guided_game(&device, "nuclear", "pawns=inert", Some(QUEEN_BLUNDER_POSITION));
    assert_eq!(start_game().tap_targets("d1 e2").depth(), 2);
    assert_eq!(start_game().play_moves("d1-h5").depth(), 2);
    assert_eq!(start_game().dispatch(Event::SetGuided(false)).tap_targets("d1 h5").depth(), 2);
    assert_eq!(start_game().tap_targets("d1 h5").dispatch(Event::SetGuided(false)).depth(), 2);
    let id = start_game().tap_targets("d1 h5").id();
    let resumed_tab = device.resume_game(&id);
    assert_eq!((resumed_tab.depth(), resumed_tab.view_model().controls.is_guided), (2, true));
}

#[test]
fn threats_are_shown_unless_the_opponent_is_remote() {
    let (device, position) = (Device::new_seeded(), "turn=1 c3=1O a1=1O d4=2X");
    let mut tab = device.start_from_position("superial", "", position, "human,human");
    assert!(get_threatened_cells(&tab).is_empty());
    assert!(get_threatened_cells(tab.dispatch(Event::ShowThreats(true))).contains(&"c3".into()));
    let mut tab = device.start_from_position("superial", "", position, "human,link");
    assert!(get_threatened_cells(tab.dispatch(Event::ShowThreats(true))).is_empty());
}

#[test]
fn tap_on_an_opponent_piece_shows_its_moves_until_the_next_input() {
    let mut tab = Device::new_seeded().start_from_position(
        "superial",
        "",
        "turn=1 a1=1O d4=2O",
        "human,bot1",
    );
    assert_eq!(
        (tab.tap_targets("d4").view_model().board.marks.reachable_cells.len(), tab.error_text()),
        (4, String::new())
    );
    assert!(tab.tap_targets("a1").view_model().board.marks.reachable_cells.is_empty());
}

#[test]
fn capture_marks_and_summary_persist_until_the_next_move() {
    let mut tab = Device::new_seeded().start_from_position(
        "superial",
        "",
        "b3=1X c4=2O f6=2O",
        "human,human",
    );
    let view_model = tab.play_moves("b3xd5").advance_time(60_000).tap_targets("f6").view_model();
    assert!(
        view_model.status.turn_summary.contains("slasher"),
        "{}",
        view_model.status.turn_summary
    );
    assert!(!view_model.board.marks.overlays.is_empty());
    assert_ne!(
        tab.play_moves("f6-f5").view_model().status.turn_summary,
        view_model.status.turn_summary
    );
}

#[test]
fn winning_move_ends_the_turn_and_suggests_the_next_level() {
    let mut tab = start_guided_game(&Device::new_seeded(), "superial", "", Some("b3=1X c4=2O"));
    let status = tab.tap_targets("b3 d5").view_model().status;
    let result = status.result.unwrap();
    assert_eq!((&*result.headline, &*result.share_text), ("You won", "I beat Pip"));
    assert_eq!(
        status
            .decisive_turn
            .map(|decisive_turn| (decisive_turn.round_number, decisive_turn.move_count)),
        Some((1, 1))
    );
    let next_step = result.suggest_next_step(Level::WEAKEST);
    assert_eq!(next_step.label, "Next opponent: Bloop");
    let level = next_step.opponent.unwrap().level;
    tab.dispatch(Event::ChallengeBot { id: "2".into(), seed: 2, level });
    tab.dispatch(Event::ChallengeBot { id: "3".into(), seed: 3, level });
    let game = tab.state().game();
    assert_eq!((&*game.id, game.is_guided), ("2", true));
    assert_eq!(Player::format_list(&game.players), "human,bot1.2");
}

#[test]
fn loss_suggests_the_same_or_a_lower_level() {
    let get_next_step_label = |seats, is_guided, next_unbeaten_level| {
        let mut tab = Device::new_seeded()
            .open_game(Game { is_guided, ..create_game("superial", "", None, seats) });
        let result = tab.resign().view_model().status.result.unwrap();
        assert_eq!(result.headline, "You lost");
        result.suggest_next_step(Level::new(next_unbeaten_level).unwrap()).label
    };
    assert_eq!(get_next_step_label("human,bot1", true, 1), "Play again: Pip");
    assert_eq!(get_next_step_label("human,bot2", true, 1), "Easier: Pip");
    assert_eq!(get_next_step_label("human,bot2", true, 2), "Play again: Tansy");
    assert_eq!(get_next_step_label("human,bot2", false, 1), "Rematch");
}
