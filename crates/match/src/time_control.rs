//! The players' clocks. An effect handler runs them.

use std::fmt;
use std::str::FromStr;

use xenoboard_rules::{Seat, quote_input};

use crate::clock::{Millis, SECOND_MS};

const MINUTE_MS: Millis = 60 * SECOND_MS;
const DAY_MS: Millis = 24 * 60 * MINUTE_MS;

/// The text form is `10+5` or `3d`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TimeControl {
    /// Minutes for the whole game, and the increment in seconds per turn.
    Minutes(u8, u8),
    /// Days per turn.
    Days(u8),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the time cannot be {}; it is minutes and added seconds, as in 10+5, or up to 14 days a move, as in 3d", quote_input(.0))]
pub struct TimeControlError(pub String);

impl TimeControl {
    fn initial_time_ms(self) -> Millis {
        match self {
            Self::Minutes(minutes, _) => Millis::from(minutes) * MINUTE_MS,
            Self::Days(days) => Millis::from(days) * DAY_MS,
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Minutes(minutes, 0) => format!("{minutes} min"),
            Self::Minutes(minutes, increment_seconds) => {
                format!("{minutes} min + {increment_seconds} s")
            }
            Self::Days(1) => "1 day a move".into(),
            Self::Days(days) => format!("{days} days a move"),
        }
    }

    /// The value of PGN's `TimeControl` tag.
    pub fn to_pgn_tag(self) -> String {
        let seconds = self.initial_time_ms() / SECOND_MS;
        match self {
            Self::Minutes(_, increment_seconds) => format!("{seconds}+{increment_seconds}"),
            Self::Days(_) => format!("1/{seconds}"),
        }
    }
}

impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, TimeControlError> {
        let parse_number = |text: &str| text.trim().parse::<u8>().ok();
        // URL decoding turns a plus into a space.
        let (minutes, increment_seconds) = text.split_once(['+', ' ']).unwrap_or((text, "0"));
        let control = match text.strip_suffix(['d', 'D']) {
            Some(days) => parse_number(days).filter(|&days| days <= 14).map(Self::Days),
            None => parse_number(minutes)
                .zip(parse_number(increment_seconds))
                .map(|number_pair| Self::Minutes(number_pair.0, number_pair.1)),
        };
        control
            .filter(|control| control.initial_time_ms() > 0)
            .ok_or_else(|| TimeControlError(text.into()))
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Minutes(minutes, increment_seconds) => write!(f, "{minutes}+{increment_seconds}"),
            Self::Days(days) => write!(f, "{days}d"),
        }
    }
}

/// The clocks start once every seat has had a turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clocks {
    pub control: TimeControl,
    /// The number of completed turns.
    pub turn_count: u64,
    /// The Unix time in milliseconds up to which time has been deducted.
    pub updated_at: u64,
    /// A seat without an entry has its full initial time.
    pub remaining_ms: Vec<Millis>,
    mover: Option<Seat>,
}

/// The view model of one seat's clock.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClockView {
    pub text: String,
    pub is_running: bool,
    pub is_low: bool,
}

impl Clocks {
    pub fn new(control: TimeControl) -> Self {
        Self { control, turn_count: 0, updated_at: 0, remaining_ms: Vec::new(), mover: None }
    }

    pub fn are_started(&self, seat_count: usize) -> bool {
        self.turn_count >= seat_count as u64
    }

    pub fn remaining_ms(&self, seat: Seat) -> Millis {
        self.remaining_ms.get(seat.index()).copied().unwrap_or(self.control.initial_time_ms())
    }

    pub fn set_remaining(&mut self, seat: Seat, remaining_ms: Millis) {
        self.remaining_ms
            .resize(self.remaining_ms.len().max(seat.number()), self.control.initial_time_ms());
        self.remaining_ms[seat.index()] = remaining_ms;
    }

    pub fn deduct_time(&mut self, seat: Seat, elapsed_ms: Millis) {
        self.set_remaining(seat, self.remaining_ms(seat).saturating_sub(elapsed_ms));
    }

    /// Ends the previous mover's turn if `seat` is a different seat.
    pub fn switch_to(&mut self, seat: Seat, seat_count: usize) {
        let Some(previous_mover) =
            self.mover.replace(seat).filter(|&previous_mover| previous_mover != seat)
        else {
            return;
        };
        match self.control {
            _ if !self.are_started(seat_count) => {}
            TimeControl::Minutes(_, increment_seconds) => {
                self.set_remaining(
                    previous_mover,
                    self.remaining_ms(previous_mover) + Millis::from(increment_seconds) * SECOND_MS,
                );
            }
            TimeControl::Days(_) => {
                self.set_remaining(previous_mover, self.control.initial_time_ms())
            }
        }
        self.turn_count += 1;
    }

    /// `running_clock` is the seat whose clock is running, and its elapsed time not yet deducted.
    pub fn build_views(
        &self,
        seat_count: usize,
        running_clock: Option<(Seat, Millis)>,
    ) -> Vec<ClockView> {
        let build_view = |seat| {
            let elapsed_ms = running_clock.filter(|clock| clock.0 == seat).map(|clock| clock.1);
            let remaining_ms = self.remaining_ms(seat).saturating_sub(elapsed_ms.unwrap_or(0));
            let (seconds, minutes) =
                (remaining_ms.div_ceil(SECOND_MS), remaining_ms.div_ceil(MINUTE_MS));
            let text = match minutes / 60 {
                hours @ 24.. => format!("{}d {}h", hours / 24, hours % 24),
                hours @ 2.. => format!("{hours}h {}m", minutes % 60),
                _ => format!("{}:{:02}", seconds / 60, seconds % 60),
            };
            ClockView {
                text,
                is_running: elapsed_ms.is_some(),
                is_low: remaining_ms < MINUTE_MS / 2,
            }
        };
        Seat::all(seat_count).map(build_view).collect()
    }
}

impl FromStr for Clocks {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, TimeControlError> {
        let (create_error, mut fields) = (|| TimeControlError(text.into()), text.split(' '));
        let control = fields.next().unwrap_or_default().parse()?;
        // Small enough that no sum of them overflows.
        let numbers: Option<Vec<u64>> =
            fields.map(|field| field.parse().ok().filter(|&number| number < 1 << 53)).collect();
        let [turn_count, updated_at, ref remaining_ms @ ..] = numbers.ok_or_else(create_error)?[..]
        else {
            return Err(create_error());
        };
        Ok(Self { turn_count, updated_at, remaining_ms: remaining_ms.into(), ..Self::new(control) })
    }
}

impl fmt::Display for Clocks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.control, self.turn_count, self.updated_at)?;
        self.remaining_ms.iter().try_for_each(|remaining_ms| write!(f, " {remaining_ms}"))
    }
}
