//! Sound effects, synthesised with the Web Audio API.

use std::cell::OnceCell;

use wasm_bindgen::JsValue;
use web_sys::{AudioContext, OscillatorType};
use xenoboard_rules::presentation::Cue;

use super::console;

/// The start delay and duration in seconds, then the start and end frequencies in hertz.
struct Note(f64, f64, f32, f32);

const VOLUME: f32 = 0.11;
const GAME_OVER_NOTES: &[Note] =
    &[Note(0.0, 0.2, 523.0, 523.0), Note(0.12, 0.2, 659.0, 659.0), Note(0.24, 0.5, 784.0, 784.0)];

thread_local! {
    static AUDIO_CONTEXT: OnceCell<Option<AudioContext>> = const { OnceCell::new() };
}

/// Browsers allow audio only after a user gesture, and Safari suspends it again after a phone call,
/// so every press calls this.
pub fn resume_audio() {
    AUDIO_CONTEXT.with(|audio_context| {
        if let Some(audio_context) = audio_context
            .get_or_init(|| console::log_exception("AudioContext", AudioContext::new()))
        {
            console::log_exception("resuming audio", audio_context.resume());
        }
    });
}

pub fn play_cue(cue: Cue) {
    play_notes(match cue {
        Cue::Silent => &[],
        Cue::Change => &[Note(0.0, 0.12, 440.0, 660.0)],
        Cue::Move => &[Note(0.1, 0.07, 320.0, 170.0)],
        Cue::Capture => &[Note(0.05, 0.08, 520.0, 240.0), Note(0.14, 0.16, 300.0, 110.0)],
        Cue::Deal => &[Note(0.0, 0.09, 900.0, 1500.0)],
        Cue::Rotate => &[Note(0.0, 0.55, 130.0, 330.0)],
        Cue::Roll => &[
            Note(0.05, 0.04, 700.0, 300.0),
            Note(0.22, 0.04, 820.0, 340.0),
            Note(0.42, 0.04, 640.0, 280.0),
            Note(0.55, 0.05, 760.0, 300.0),
            Note(0.7, 0.07, 560.0, 220.0),
        ],
        Cue::Blast => &[Note(0.0, 0.4, 150.0, 35.0), Note(0.02, 0.25, 233.0, 50.0)],
    });
}

pub fn play_turn_alert() {
    play_notes(&[Note(0.3, 0.12, 660.0, 660.0), Note(0.42, 0.3, 880.0, 880.0)]);
}

pub fn play_game_over() {
    play_notes(GAME_OVER_NOTES);
}

fn play_notes(notes: &[Note]) {
    AUDIO_CONTEXT.with(|audio_context| {
        if let Some(Some(audio_context)) = audio_context.get() {
            console::log_exception(
                "playing a sound",
                notes.iter().try_for_each(|note| schedule_note(audio_context, note)),
            );
        }
    });
}

fn schedule_note(
    audio_context: &AudioContext,
    &Note(delay_seconds, duration_seconds, start_hz, end_hz): &Note,
) -> Result<(), JsValue> {
    let (oscillator, gain) = (audio_context.create_oscillator()?, audio_context.create_gain()?);
    let start_seconds = audio_context.current_time() + delay_seconds;
    oscillator.set_type(OscillatorType::Triangle);
    oscillator
        .frequency()
        .set_value_at_time(start_hz, start_seconds)?
        .exponential_ramp_to_value_at_time(end_hz, start_seconds + duration_seconds)?;
    gain.gain()
        .set_value_at_time(VOLUME, start_seconds)?
        .exponential_ramp_to_value_at_time(0.001, start_seconds + duration_seconds)?;
    oscillator
        .connect_with_audio_node(&gain)?
        .connect_with_audio_node(&audio_context.destination())?;
    oscillator.start_with_when(start_seconds)?;
    oscillator.stop_with_when(start_seconds + duration_seconds)
}
