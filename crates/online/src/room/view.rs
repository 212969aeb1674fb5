//! Builds the match's view of a room's game.

use xenoboard_match::{ClockView, Game, GameTree, Player};
use xenoboard_rules::{Record, Seat, Session, Turn};

use crate::log::reducer::RoomGame;
use crate::log::room_config::SeatOccupant;
use crate::room::optimistic_state::OptimisticState;
use crate::room::state::RoomState;

/// `game_index` is the number of earlier games in the room.
pub fn build_game(room: &RoomState, room_game: RoomGame, game_index: usize) -> Game {
    let RoomGame { mut session, occupants, match_wins } = room_game;
    // The seed determines the suggested set-up, so it must be secret from other peers.
    let seed =
        u64::from_le_bytes(room.local.secret().derive_key(&format!("suggestion {game_index}")));
    session.set_seed(seed >> 11);
    let mut tags = Record::default();
    for (seat, occupant) in Seat::all(occupants.len()).zip(&occupants) {
        let get_bot_name = || {
            occupant.level().map(|level| xenoboard_match::Opponent::from_level(level).name.into())
        };
        if let Some(name) =
            occupant.peer().map_or_else(get_bot_name, |peer| room.get_peer_name(peer))
        {
            tags.set_tag(&Record::player_tag(&session, seat), &name);
        }
    }
    let time_control = room.logs().config().and_then(|config| config.time_control());
    time_control
        .iter()
        .for_each(|time_control| tags.set_tag("TimeControl", &time_control.to_pgn_tag()));
    let to_player = |occupant: &SeatOccupant| match occupant.level() {
        Some(level) => Player::Bot(level),
        None if occupant.peer() == room.local_peer_index() => Player::Human,
        None => Player::Remote,
    };
    let (id, players) = (
        format!("{}g{game_index}", room.invitation.id()),
        occupants.iter().map(to_player).collect(),
    );
    Game {
        match_wins,
        is_online: true,
        ..Game::new(id, GameTree::with_annotations(session, &tags), players)
    }
}

/// The current game, once the room's config is known.
pub fn build_current_game(room: &RoomState) -> Option<Game> {
    let (OptimisticState { current_game: room_game, committed_setup, .. }, reducer) =
        room.compute_optimistic_state().zip(room.game.reducer())?;
    let mut game = build_game(room, room_game, reducer.finished_games.len());
    (game.clocks, game.seconds_played) =
        (reducer.clocks.clone(), (reducer.elapsed_ms / 1_000) as u32);
    if let Some((seat, draft)) =
        committed_setup.or_else(|| Some((game.sole_human()?, room.local.draft().to_vec())))
    {
        game.set_draft(seat, draft);
    }
    Some(game)
}

/// Why this device may not move, when the turn alone does not explain it.
pub fn compute_pause_reason(room: &RoomState, state: &OptimisticState) -> Option<String> {
    let Some(reducer) = room.started_reducer() else {
        return Some(match room.game.reducer()?.peers().len() - room.collect_logs().len() {
            1 => "Waiting for a friend to join".into(),
            free_seat_count => format!("Waiting for {free_seat_count} friends to join"),
        });
    };
    state.current_game.session.outcome().is_none().then_some(())?;
    let (local_peer, awaited_peers) =
        (room.local_peer_index(), reducer.list_awaited_peers(&room.collect_logs()));
    let awaited_name = awaited_peers
        .iter()
        .find(|&&peer| Some(peer) != local_peer)
        .and_then(|&peer| room.get_peer_name(peer));
    let turn = reducer.session().turn();
    let bot_level =
        turn.seat().and_then(|seat| reducer.current_game.occupants[seat.index()].level());
    let has_other_device_lease = room.local.has_other_device_lease(room.now());
    Some(match awaited_name {
        _ if local_peer.is_some_and(|local_peer| room.compute_overrun_ms(local_peer).is_some()) => {
            "Your time is up".into()
        }
        Some(name) if reducer.is_revealing() => {
            format!("Waiting for {name}'s device to show their set-up")
        }
        Some(name) if turn == Turn::Chance => {
            format!("Waiting for {name}'s device to roll or deal")
        }
        Some(name) if bot_level.is_some() => {
            format!("The computer is moving on {name}'s device")
        }
        Some(name) if state.is_ahead => format!("Waiting for {name}"),
        None if bot_level.is_some() && has_other_device_lease => {
            "The computer is moving on your other device".into()
        }
        None if state.is_ahead
            || reducer.authorised_peer().is_none()
            || bot_level.is_some() && room.replicator.relays().is_catching_up() =>
        {
            "Catching up…".into()
        }
        _ => return None,
    })
}

pub fn build_clock_views(room: &RoomState, displayed_session: &Session) -> Vec<ClockView> {
    let Some((reducer, clocks)) =
        room.game.reducer().and_then(|reducer| Some((reducer, reducer.clocks.as_ref()?)))
    else {
        return Vec::new();
    };
    let seat_count = reducer.session().seats();
    let is_running = room.started_reducer().is_some()
        && clocks.are_started(seat_count)
        && displayed_session.outcome().is_none();
    let awaited_peer = is_running
        .then(|| reducer.list_awaited_peers(&room.collect_logs()).first().copied())
        .flatten();
    let elapsed_ms = room.step_timer.elapsed_ms(room.now());
    // Time is charged only by a move, and a seat that timed out made none.
    let (mut clocks, timeout_moves) = (
        clocks.clone(),
        displayed_session.moves().iter().filter(|played_move| played_move.is_timeout()),
    );
    timeout_moves
        .filter_map(|played_move| played_move.seat())
        .for_each(|seat| clocks.set_remaining(seat, 0));
    clocks.build_views(seat_count, awaited_peer.map(|peer| (reducer.get_seat(peer), elapsed_ms)))
}

/// The status line for `game` in My games.
pub fn format_summary(room: &RoomState, game: &Game) -> String {
    let get_name = |seat| game.player_name(seat).unwrap_or_default();
    let awaited_peer = room
        .started_reducer()
        .and_then(|reducer| reducer.list_awaited_peers(&room.collect_logs()).first().copied());
    match (game.winners(), awaited_peer) {
        (Some(winners), _) if winners.is_empty() => "Drawn".into(),
        (Some(winners), _)
            if game.sole_human().is_some_and(|local_seat| winners == [local_seat]) =>
        {
            "You won".into()
        }
        (Some(winners), _) => {
            format!("{} won", winners.into_iter().map(get_name).collect::<Vec<_>>().join(" and "))
        }
        _ if room.is_awaited() => "Your turn".into(),
        _ if room.step_timer.is_unsent() => "Your move is not sent yet".into(),
        (_, Some(peer)) => {
            format!("Waiting for {}", room.get_peer_name(peer).unwrap_or_default())
        }
        _ => "Waiting for a friend".into(),
    }
}
