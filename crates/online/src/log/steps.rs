//! Advances the reducer step by step, as far as the logs allow.

use xenoboard_match::{Game, GameTree, Millis};
use xenoboard_rules::presentation::Timer;
use xenoboard_rules::{Seat, Session, Turn};

use crate::crypto::cipher::hash_parts;
use crate::crypto::hash_chain;
use crate::log::message::{LogPosition, Message, ProposalKind};
use crate::log::moves;
use crate::log::reducer::{LogReducer, PeerLogs, ProtocolViolation, RoomGame, SetupCommitment};
use crate::log::room_config::PeerIndex;

/// How many of the authorised peer's messages for one step are tried.
const MAX_ATTEMPTS_PER_STEP: usize = 8;
/// Bounds a sequence of forced passes in a game without limits.
const MAX_FORCED_MOVES: u32 = 200;

impl LogReducer {
    pub fn advance(&mut self, logs: &PeerLogs<'_>) {
        loop {
            let seat_count = self.session().seats();
            if let Some((clocks, seat)) =
                self.clocks.as_mut().zip(self.current_game.session.turn().seat())
            {
                clocks.switch_to(seat, seat_count);
            }
            self.detect_violations(logs);
            if self.apply_step(logs).is_none() {
                return;
            }
            let moves = self.session().moves();
            let last_token = moves
                .last()
                .filter(|_| self.commitments.is_empty())
                .map_or("", |played_move| played_move.token());
            let [checksum] =
                hash_parts(&[&[self.position.checksum, moves.len() as u8], last_token.as_bytes()]);
            self.position = LogPosition { step: self.position.step + 1, checksum };
        }
    }

    fn detect_violations(&mut self, logs: &PeerLogs<'_>) {
        let authorised_peer = self.authorised_peer();
        let violation = if self.session().turn() == Turn::Chance {
            ProtocolViolation::ManipulatedRoll
        } else {
            ProtocolViolation::OutOfTurn
        };
        for peer in self.peers().filter(|&peer| Some(peer) != authorised_peer) {
            if logs[peer]
                .1
                .messages_at(self.position)
                .any(|message| matches!(message, Message::Move { .. }))
            {
                self.violations.insert((peer, violation));
            }
        }
    }

    fn apply_step(&mut self, logs: &PeerLogs<'_>) -> Option<()> {
        if self.session().outcome().is_some() && self.commitments.is_empty() {
            return self.start_rematch(logs);
        }
        if self.play_automatic_move() {
            return Some(());
        }
        // Other peers continue from a claim that does not end the game, so a late move cannot undo
        // it.
        if let Some(peer) = self.find_timeout_claim(logs) {
            let mut next_state = self.clone();
            next_state.remove_peer(peer, true);
            if next_state.session().outcome().is_none() {
                *self = next_state;
                return Some(());
            }
        }
        if let Some(authorised_peer) = self.authorised_peer() {
            return self.apply_next_message(authorised_peer, logs);
        }
        // In peer order, so that the result does not depend on the events' arrival order.
        match self.list_awaited_peers(logs).first() {
            Some(&peer) => self
                .find_resignation(logs[peer].1)
                .map(|resignation| self.remove_peer(peer, resignation.1)),
            None if self.is_revealing() => self.reveal_setups(logs),
            None => self.apply_roll(logs),
        }
    }

    /// Plays the token of the game's own timer when it expires, or a forced move.
    fn play_automatic_move(&mut self) -> bool {
        let can_play = self.commitments.is_empty() && self.authorised_peer().is_some();
        let has_expired =
            |timer: &mut Timer| can_play && self.elapsed_ms / 1_000 >= timer.seconds.into();
        let session = &mut self.current_game.session;
        let initial_move_count = session.moves().len();
        if let Some(timer) = self.timer.take_if(has_expired) {
            moves::play_generated_token(session, timer.token);
            self.min_undo_move_count = session.moves().len();
        } else if let Some(input) = session
            .view()
            .move_input()
            .filter(|_| can_play && self.forced_move_count < MAX_FORCED_MOVES)
        {
            input
                .automatic_intent()
                .into_iter()
                .for_each(|forced_action| forced_action.apply_to(session));
            // A move of several actions is left to its player.
            session.rewind(session.moves().len());
        }
        let has_played = session.moves().len() > initial_move_count;
        self.forced_move_count += u32::from(has_played);
        has_played
    }

    fn apply_roll(&mut self, logs: &PeerLogs<'_>) -> Option<()> {
        let links: Vec<_> =
            self.active_peers().filter_map(|peer| self.get_next_link(peer, logs)).collect();
        let session = &mut self.current_game.session;
        session.set_seed(hash_chain::combine_into_seed(&links));
        session.roll()?;
        session.set_seed(0);
        (self.roll_count, self.min_undo_move_count) = (self.roll_count + 1, session.moves().len());
        Some(())
    }

    /// A revealed set-up that is illegal loses the game.
    fn reveal_setups(&mut self, logs: &PeerLogs<'_>) -> Option<()> {
        self.current_game.session.rewind(self.commitments.first()?.move_index);
        for commitment in self.commitments.clone() {
            let tokens = commitment.setup.decrypt(&self.find_setup_key(&commitment, logs)?);
            let session = &mut self.current_game.session;
            if !tokens.is_some_and(|tokens| moves::try_play_setup(session, &tokens)) {
                self.violations.insert((commitment.peer, ProtocolViolation::IllegalMove));
                self.remove_peer(commitment.peer, false);
                break;
            }
        }
        (self.commitments, self.min_undo_move_count) = (Vec::new(), self.session().moves().len());
        Some(())
    }

    /// Applies the authorised peer's first valid message for this step.
    fn apply_next_message(
        &mut self,
        authorised_peer: PeerIndex,
        logs: &PeerLogs<'_>,
    ) -> Option<()> {
        let (log, current_position) = (logs[authorised_peer].1, self.position);
        let is_step_message = |(position, message): &(LogPosition, &Message)| match message {
            Message::Resign { .. } => true,
            Message::Move { .. }
            | Message::CommitSetup { .. }
            | Message::AckResignation(_)
            | Message::AckAgreement(_) => *position == current_position,
            _ => false,
        };
        let is_playing = self.active_peers().any(|peer| peer == authorised_peer);
        // An eliminated peer may still play for the bots, when no other peer is active.
        let step_messages: Vec<_> = match is_playing {
            true => self
                .messages_in_game(log)
                .filter(is_step_message)
                .map(|entry| entry.1)
                .take(MAX_ATTEMPTS_PER_STEP)
                .collect(),
            false => log
                .messages_at(current_position)
                .filter(|message| matches!(message, Message::Move { .. }))
                .take(MAX_ATTEMPTS_PER_STEP)
                .collect(),
        };
        for message in step_messages {
            if self.try_apply_message(authorised_peer, message, logs)? {
                (self.last_author, self.forced_move_count) = (authorised_peer, 0);
                return Some(());
            }
            self.violations.insert((authorised_peer, ProtocolViolation::IllegalMove));
        }
        None
    }

    /// Returns whether `message` was legal, or `None` if that depends on a message not yet received
    /// from another peer.
    fn try_apply_message(
        &mut self,
        authorised_peer: PeerIndex,
        message: &Message,
        logs: &PeerLogs<'_>,
    ) -> Option<bool> {
        let (mover, is_setup) =
            (self.session().turn().seat()?, moves::is_setup_turn(self.session()));
        match *message {
            Message::Move { ref token, elapsed_tenths }
                if !is_setup && moves::try_play_move(&mut self.current_game.session, token) =>
            {
                self.record_move_time(mover, elapsed_tenths);
            }
            Message::CommitSetup { ref setup, elapsed_tenths } if is_setup => {
                let (step, move_index) = (self.position.step, self.session().moves().len());
                self.commitments.push(SetupCommitment {
                    peer: authorised_peer,
                    step,
                    move_index,
                    setup: setup.clone(),
                });
                moves::play_placeholder_setup(&mut self.current_game.session);
                self.record_move_time(mover, elapsed_tenths);
            }
            Message::Resign { is_timeout, .. } => self.remove_peer(authorised_peer, is_timeout),
            Message::AckResignation(peer)
                if self.active_peers().any(|active_peer| active_peer == peer) =>
            {
                let (_, is_timeout) = self.find_resignation(logs[peer].1)?;
                self.remove_peer(peer, is_timeout);
            }
            Message::AckAgreement(proposal_kind) if !self.is_agreed(proposal_kind, logs) => {
                return None;
            }
            Message::AckAgreement(ProposalKind::Draw) => self.play_termination("draw-agreed"),
            Message::AckAgreement(ProposalKind::TakeBack(peer)) => {
                match self.find_take_back_index(peer) {
                    Some(move_count) => self.current_game.session.rewind(move_count),
                    None => return Some(false),
                }
            }
            _ => return Some(false),
        }
        Some(true)
    }

    fn record_move_time(&mut self, seat: Seat, elapsed_tenths: u32) {
        let (elapsed_ms, seat_count) = (Millis::from(elapsed_tenths) * 100, self.session().seats());
        self.elapsed_ms += elapsed_ms;
        if let Some(clocks) = self.clocks.as_mut().filter(|clocks| clocks.are_started(seat_count)) {
            clocks.deduct_time(seat, elapsed_ms);
        }
    }

    fn start_rematch(&mut self, logs: &PeerLogs<'_>) -> Option<()> {
        self.is_agreed(ProposalKind::Rematch, logs).then_some(())?;
        let RoomGame { session, mut occupants, match_wins } = self.current_game.clone();
        let revision = Some(session.revision());
        let finished_game =
            Game { match_wins, ..Game::new(String::new(), GameTree::new(session), Vec::new()) };
        let next_game = finished_game.create_next_game(String::new(), 0)?;
        // The games of a match keep their seats.
        occupants.rotate_right(usize::from(next_game.match_wins.is_empty()));
        let (options, position) =
            (next_game.session().options(), next_game.session().start_position());
        let session =
            Session::from_parts(next_game.session().game().id, &options, position, revision)
                .ok()?;
        let room_game = RoomGame { session, occupants, match_wins: next_game.match_wins };
        self.finished_games.push(std::mem::replace(&mut self.current_game, room_game));
        self.first_step = self.position.step + 1;
        self.reset_game_state();
        Some(())
    }
}
