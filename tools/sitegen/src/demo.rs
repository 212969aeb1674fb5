//! Renders a recorded game as a demo animation, which the front page plays without the game's code.
//!
//! The demo is an SVG of the first position. Its group `demo-frames` also holds, hidden, every element of
//! a later keyframe. The group's `data-script` has a comma-separated entry for each keyframe: its
//! duration in milliseconds, then the index of each element whose visibility toggles at its end.

use std::collections::BTreeSet;

use anyhow::Result;
use xenoboard_render::{Markup, Theme, draw, markup, render_keyframe};
use xenoboard_rules::presentation::{
    AnimatedPiece, Cell, Cue, Frame, Layout, MotionKind, PieceAnimation, Scene, Viewer,
};
use xenoboard_rules::{GameInfo, Session};

use crate::source;

const INTRO_MS: u32 = 900;
const BETWEEN_MOVES_MS: u32 = 700;
const OUTRO_MS: u32 = 2_500;

/// In z-order, lowest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    Board,
    Underlay,
    Highlight,
    StaticPieces,
    MovingPieces,
    Overlay,
}

type LayerElement = (Layer, String);

/// A game's `demo.txt` has the set-up moves, a blank line, and the moves to animate. Without that
/// file, the demo animates the showcase moves.
pub fn render_demo(game: &GameInfo, sprite_sheets: &str) -> Result<String> {
    let text = source::read_optional_file(game, "demo.txt")?
        .unwrap_or(game.showcase_moves.into())
        .replace('\r', "");
    let (setup_moves, demo_moves) = text.split_once("\n\n").unwrap_or(("", &text));
    let mut session = Session::new(game.id, game.presets[0].options)?;
    setup_moves.split_whitespace().try_for_each(|token| session.play(token))?;
    let mut recorder = DemoRecorder::new(&session);
    let intro = recorder.render_uniform_animation(PieceAnimation::Appear);
    recorder.record_pause(INTRO_MS);
    for token in demo_moves.split_whitespace() {
        let first_step_index = session.view().step_count() + 1;
        session.play(token)?;
        recorder.record_move(&session, first_step_index);
    }
    recorder.highlighted_cells.clear();
    recorder.record_pause(OUTRO_MS);
    let outro = recorder.render_uniform_animation(PieceAnimation::Remove { is_captured: false });
    recorder.keyframes.extend([outro, intro]);
    let (size, sprite_sheets) = (recorder.layout.size, Markup::from_svg(sprite_sheets)?);
    Ok(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}" font-family="system-ui,sans-serif">{sprite_sheets}{}</svg>"#,
        size.x,
        size.y,
        render_timeline(&recorder.keyframes)
    ))
}

struct Keyframe {
    duration_ms: u32,
    elements: BTreeSet<LayerElement>,
}

struct DemoRecorder {
    theme: Theme,
    layout: Layout,
    scene: Scene,
    /// The cells that the current move has visited.
    highlighted_cells: Vec<Cell>,
    keyframes: Vec<Keyframe>,
}

impl DemoRecorder {
    fn new(session: &Session) -> Self {
        let snapshot = session.view().snapshot(session.view().step_count());
        let (theme, layout, scene) = (
            Theme::from_session(session),
            snapshot.build_layout(),
            snapshot.build_scene(Viewer::Public),
        );
        Self { theme, layout, scene, highlighted_cells: Vec::new(), keyframes: Vec::new() }
    }

    /// Records the last move, which began at `first_step_index`. Dice and card keyframes are
    /// skipped.
    fn record_move(&mut self, session: &Session, first_step_index: usize) {
        let initial_count = self.keyframes.len();
        for step_index in first_step_index..=session.view().step_count() {
            let snapshot = session.view().snapshot(step_index);
            (self.layout, self.scene) =
                (snapshot.build_layout(), snapshot.build_scene(Viewer::Public));
            for frame in session.view().build_transition(step_index, Viewer::Public).frames {
                if matches!(frame.cue, Cue::Roll | Cue::Deal) {
                    continue;
                }
                if self.keyframes.len() == initial_count {
                    self.highlighted_cells.clear();
                }
                for animated_piece in &frame.pieces {
                    if let PieceAnimation::Move { from, .. } = animated_piece.animation {
                        self.highlighted_cells.extend([from, animated_piece.cell]);
                    }
                }
                self.keyframes.push(self.render_keyframe(&frame, compute_duration_ms(&frame)));
            }
        }
        if self.keyframes.len() > initial_count {
            self.record_pause(BETWEEN_MOVES_MS);
        }
    }

    fn record_pause(&mut self, duration_ms: u32) {
        self.keyframes.push(self.render_keyframe(&Frame::from_scene(&self.scene), duration_ms));
    }

    /// A keyframe in which every piece has `animation`.
    fn render_uniform_animation(&self, animation: PieceAnimation) -> Keyframe {
        let mut frame = Frame::from_scene(&self.scene);
        frame
            .pieces
            .iter_mut()
            .for_each(|animated_piece| animated_piece.animation = animation.clone());
        self.render_keyframe(&frame, compute_duration_ms(&frame))
    }

    fn render_keyframe(&self, frame: &Frame, duration_ms: u32) -> Keyframe {
        let Self { theme, layout, scene, .. } = self;
        let (static_pieces, moving_pieces) = frame
            .pieces
            .iter()
            .cloned()
            .partition(|animated_piece| animated_piece.animation == PieceAnimation::Static);
        let static_pieces = Frame { pieces: static_pieces, ..Frame::default() };
        let moving_pieces = Frame { pieces: moving_pieces, ..frame.clone() };
        let render_highlight = |&cell: &Cell| {
            let corners = draw::format_points(&layout.cell(cell).outline);
            markup!(
                r##"<polygon points="{}" fill="#ffd84d40" stroke="#ffd84d" stroke-width="2.5"/>"##,
                corners
            )
        };
        let layers = [
            (Layer::Board, vec![draw::render_board(theme, layout, 0)]),
            (Layer::Underlay, vec![draw::render_shapes(theme, &scene.underlay, 0)]),
            (Layer::Highlight, self.highlighted_cells.iter().map(render_highlight).collect()),
            (Layer::StaticPieces, render_keyframe(theme, layout, &static_pieces, 0)),
            (Layer::MovingPieces, render_keyframe(theme, layout, &moving_pieces, 0)),
            (Layer::Overlay, vec![draw::render_shapes(theme, &scene.overlay, 0)]),
        ];
        let elements = layers.iter().flat_map(|(layer, elements)| {
            elements.iter().map(|element| (*layer, element.to_string()))
        });
        Keyframe { duration_ms, elements: elements.collect() }
    }
}

/// Slightly slower than in a live game, since nobody is waiting to move.
fn compute_duration_ms(frame: &Frame) -> u32 {
    let is_wrapping = |animated_piece: &AnimatedPiece| {
        matches!(animated_piece.animation, PieceAnimation::Move { kind: MotionKind::Wrap(..), .. })
    };
    match frame.cue {
        _ if frame.pieces.iter().any(is_wrapping) => 660,
        Cue::Capture | Cue::Blast => 520,
        _ => 340,
    }
}

/// The last keyframe loops to the first.
fn render_timeline(keyframes: &[Keyframe]) -> String {
    let elements = Vec::from_iter(BTreeSet::from_iter(
        keyframes.iter().flat_map(|keyframe| &keyframe.elements),
    ));
    let format_keyframe = |(keyframe, next_keyframe): (&Keyframe, &Keyframe)| {
        let toggled_elements = keyframe.elements.symmetric_difference(&next_keyframe.elements);
        let indices = toggled_elements.flat_map(|element| elements.binary_search(&element));
        indices.fold(keyframe.duration_ms.to_string(), |entry, index| format!("{entry},{index}"))
    };
    let script: Vec<_> =
        keyframes.iter().zip(keyframes.iter().cycle().skip(1)).map(format_keyframe).collect();
    let render_group = |element: &&LayerElement| {
        let display_attribute =
            if keyframes[0].elements.contains(element) { "" } else { r#" display="none""# };
        format!("<g{display_attribute}>{}</g>", element.1)
    };
    let groups: String = elements.iter().map(render_group).collect();
    format!(r#"<g class="demo-frames" data-script="{}">{groups}</g>"#, script.join(" "))
}
