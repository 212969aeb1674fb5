//! Runs the players' clocks in a local game.

use xenoboard_match::{
    ClockView, Clocks, Command, EffectHandler, Event, Match, Millis, Player, TimeControl,
};
use xenoboard_rules::Seat;

/// A reload loses at most this much elapsed clock time.
const SAVE_INTERVAL_MS: Millis = 3_000;
/// The time granted to a seat whose loss on time has been undone.
const TIMEOUT_UNDO_GRACE_MS: Millis = 60_000;

pub struct ClockController {
    get_unix_ms: fn() -> u64,
    /// The game id, and the clocks last sent to the match.
    last_synced_clocks: Option<(String, Clocks)>,
    /// The seat whose clock is running, and the time up to which it has been charged.
    running_clock: Option<(Seat, Millis)>,
}

impl ClockController {
    /// `get_unix_ms` returns the Unix time in milliseconds.
    pub fn new(get_unix_ms: fn() -> u64) -> Self {
        Self { get_unix_ms, last_synced_clocks: None, running_clock: None }
    }

    pub fn build_clock_views(&self, seat_count: usize, now: Millis) -> Vec<ClockView> {
        let running_clock =
            self.running_clock.map(|(seat, started_at)| (seat, now.saturating_sub(started_at)));
        self.last_synced_clocks
            .iter()
            .flat_map(|(_, clocks)| clocks.build_views(seat_count, running_clock))
            .collect()
    }

    /// A clock in minutes pauses while the page is closed. A human's clock in days keeps running.
    fn resume_clocks(&mut self, state: &Match, clocks: &mut Clocks) {
        self.running_clock = None;
        let should_charge = matches!(clocks.control, TimeControl::Days(_))
            && clocks.are_started(state.session().seats())
            && state.game().mover() == Some(Player::Human);
        if let Some(seat) = state.session().turn().seat().filter(|_| should_charge) {
            clocks.deduct_time(seat, (self.get_unix_ms)().saturating_sub(clocks.updated_at));
        }
    }
}

impl EffectHandler for ClockController {
    fn handle(&mut self, state: &Match, _: &[Command], now: Millis) -> Vec<Event> {
        let (game, seat_count) = (state.game(), state.session().seats());
        let Some(match_clocks) = &game.clocks else { return Vec::new() };
        let (mut clocks, mover) = (match_clocks.clone(), state.session().turn().seat());
        if let Some(seat) = mover.filter(|&seat| clocks.remaining_ms(seat) == 0) {
            clocks.set_remaining(seat, TIMEOUT_UNDO_GRACE_MS);
        }
        if self
            .last_synced_clocks
            .as_ref()
            .is_none_or(|(id, synced_clocks)| (id, synced_clocks) != (&game.id, match_clocks))
        {
            self.resume_clocks(state, &mut clocks);
        }
        // A human is not charged for the opponent's animation, nor a bot while it is paused.
        let should_run_clock = |&seat: &Seat| match game.player(seat) {
            Player::Human => {
                state.is_settled()
                    || state.shown_move_count() < game.tree.depth()
                    || self.running_clock.is_some_and(|running_clock| running_clock.0 == seat)
            }
            _ => state.is_move_request_pending(),
        };
        let running_seat = mover.filter(should_run_clock);
        let is_sync_due = self.wake_at().is_some_and(|deadline| deadline <= now);
        if let Some((seat, started_at)) = self
            .running_clock
            .take_if(|running_clock| is_sync_due || Some(running_clock.0) != running_seat)
        {
            clocks.deduct_time(seat, now - started_at);
            // The seat has already moved, so it cannot lose on time.
            if mover != Some(seat) {
                clocks.set_remaining(seat, clocks.remaining_ms(seat).max(1));
            }
        }
        if let Some(seat) = mover {
            clocks.switch_to(seat, seat_count);
        }
        let running_seat = running_seat
            .filter(|&seat| clocks.are_started(seat_count) && clocks.remaining_ms(seat) > 0);
        self.running_clock = self.running_clock.or(running_seat.map(|seat| (seat, now)));
        let has_changed = clocks != *match_clocks;
        if has_changed {
            clocks.updated_at = (self.get_unix_ms)();
        }
        self.last_synced_clocks = Some((game.id.clone(), clocks.clone()));
        Vec::from_iter(has_changed.then_some(Event::SetClocks(clocks)))
    }

    fn wake_at(&self) -> Option<Millis> {
        let ((seat, started_at), (_, clocks)) =
            self.running_clock.zip(self.last_synced_clocks.as_ref())?;
        let save_interval_ms = match clocks.control {
            TimeControl::Minutes(..) => SAVE_INTERVAL_MS,
            TimeControl::Days(_) => 100 * SAVE_INTERVAL_MS,
        };
        Some(started_at + clocks.remaining_ms(seat).min(save_interval_ms))
    }
}
