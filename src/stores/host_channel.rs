//! The embed's API for its host page. The host learns no seat's hidden information until the game
//! ends.

use std::cell::{Cell, RefCell};

use xenoboard_match::{Command, EffectHandler, Event, Match, Millis};
use xenoboard_protocol::embed::{Call, FrameMessage, Method};
use xenoboard_rules::quote_input;

use super::match_store::MatchStore;
use crate::platform::{frame, theme, time, url};
use crate::ui::toast;

/// More calls than any host needs to send while a board loads.
const MAX_QUEUED_CALLS: usize = 1_000;

#[derive(Clone, thiserror::Error, Debug)]
enum HostError {
    #[error("This frame no longer shows an embedded game.")]
    NotAnEmbed,
    /// The frame displays the same message.
    #[error("{0}")]
    LoadFailed(String),
}

#[derive(Default)]
struct HostChannel {
    /// `None` while the board is loading.
    match_store: Option<Result<MatchStore, HostError>>,
    queued_calls: Vec<Call>,
    initial_url: String,
    /// The host's theme and accent, which override those in the URL.
    appearance: Option<(String, String)>,
}

thread_local! {
    static CHANNEL: RefCell<HostChannel> = RefCell::default();
    static HAS_HOST_MOVED: Cell<bool> = const { Cell::new(false) };
    static IS_RESTART: Cell<bool> = const { Cell::new(false) };
}

fn receive_call(call: Call) {
    if call.method == Method::Hello {
        let appearance = (call.theme.unwrap_or_default(), call.accent.unwrap_or_default());
        CHANNEL.with_borrow_mut(|channel| channel.appearance = Some(appearance));
        return apply_appearance(None, None);
    }
    CHANNEL.with_borrow_mut(|channel| {
        channel.queued_calls.extend((channel.queued_calls.len() < MAX_QUEUED_CALLS).then_some(call))
    });
    process_calls();
}

/// Applies the host's theme and accent, or else `theme` and `accent` from the URL.
pub fn apply_appearance(theme: Option<String>, accent: Option<String>) {
    let appearance = CHANNEL.with_borrow(|channel| channel.appearance.clone());
    let (theme_name, accent) =
        appearance.map_or((theme, accent), |appearance| (Some(appearance.0), Some(appearance.1)));
    if let Some(theme_name) = theme_name {
        theme::set_theme(&theme_name);
        if !theme_name.is_empty() && !theme::THEME_NAMES.contains(&&*theme_name) {
            toast::show_alert(&format!(
                "The theme cannot be {}; it is auto, light or dark.",
                quote_input(&theme_name)
            ));
        }
    }
    if let Some(accent) = accent.filter(|accent| !frame::set_accent(accent)) {
        toast::show_alert(&format!(
            "The accent cannot be {}; it is a hex colour, such as #7c5cff.",
            quote_input(&accent)
        ));
    }
}

/// Queues host calls until the board has loaded.
pub fn begin_loading() {
    CHANNEL.with_borrow_mut(|channel| {
        channel.match_store = None;
        if channel.initial_url.is_empty() {
            channel.initial_url = url::get_current_url();
        }
    });
    frame::set_call_listener(receive_call);
}

/// Routes host calls to `match_store`, which must have processed its first event and have a
/// [`HostNotifier`].
pub fn attach_match(match_store: MatchStore) {
    CHANNEL.with_borrow_mut(|channel| channel.match_store = Some(Ok(match_store)));
    process_calls();
}

/// Like [`attach_match`], but in a later task, so that the first position is drawn before any call
/// changes it.
pub fn attach_match_after_render(match_store: MatchStore) {
    time::defer(move || {
        if !match_store.is_disposed() {
            attach_match(match_store);
        }
    });
}

pub fn reject_calls(error: &str) {
    CHANNEL.with_borrow_mut(|channel| {
        channel.match_store = Some(Err(HostError::LoadFailed(error.into())))
    });
    process_calls();
}

/// Whether the host's script has played a move. The host then expects a new game on each page load.
pub fn has_host_moved() -> bool {
    HAS_HOST_MOVED.get()
}

/// Whether the current load is a restart. Clears the flag.
pub fn take_restart_flag() -> bool {
    IS_RESTART.take()
}

/// Processes queued calls in order, even if the host does not await each reply.
fn process_calls() {
    let pop_call = |channel: &mut HostChannel| {
        let match_store =
            channel.match_store.clone().filter(|_| !channel.queued_calls.is_empty())?;
        Some((channel.queued_calls.remove(0), match_store))
    };
    while let Some((call, match_store)) = CHANNEL.with_borrow_mut(pop_call) {
        let Some(call_id) = call.id else { continue };
        let (value, error) = match (call.method, match_store) {
            (Method::Restart, _) => {
                restart_match(call_id);
                continue;
            }
            (Method::Hello, _) => (None, None),
            (_, Err(error)) => (None, Some(error.to_string())),
            (_, Ok(match_store)) if match_store.is_disposed() => {
                (None, Some(HostError::NotAnEmbed.to_string()))
            }
            (Method::Record, Ok(match_store)) => (
                Some(match_store.read_state(|state| state.session().public_record().to_string())),
                None,
            ),
            (Method::Play, Ok(match_store)) => {
                HAS_HOST_MOVED.set(true);
                match_store.send_event(Event::TypedMove(call.token.unwrap_or_default()));
                (None, match_store.read_state(|state| state.input_error().map(ToString::to_string)))
            }
        };
        frame::send_message(&FrameMessage::Reply { id: call_id, value, fault: error });
    }
}

/// Queues a no-op call with `call_id`, so that the reply is sent once the new board has loaded.
fn restart_match(call_id: u32) {
    IS_RESTART.set(true);
    let initial_url = CHANNEL.with_borrow_mut(|channel| {
        channel.match_store = None;
        channel.queued_calls.insert(
            0,
            Call {
                method: Method::Hello,
                id: Some(call_id),
                token: None,
                theme: None,
                accent: None,
            },
        );
        channel.initial_url.clone()
    });
    url::navigate_without_history(&initial_url);
}

/// Notifies the host of each move and of the game's end.
pub struct HostNotifier;

impl EffectHandler for HostNotifier {
    fn handle(&mut self, _: &Match, commands: &[Command], _: Millis) -> Vec<Event> {
        for command in commands {
            frame::send_message(&match command {
                Command::Moved { seat, token } => {
                    FrameMessage::Move { seat: seat.number() as u8, r#move: token.clone() }
                }
                Command::GameEnded(outcome) => FrameMessage::GameOver {
                    winners: outcome.winners().map(|seat| seat.number() as u8).collect(),
                    reason: outcome.reason().into(),
                },
                _ => continue,
            });
        }
        Vec::new()
    }
}
