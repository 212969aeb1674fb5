//! An efficiently updatable neural network (NNUE) that corrects a game's handcrafted evaluation.
//! `./run bench train` fits its weights by self-play. It uses integer arithmetic, so the result is
//! identical on every device.
//!
//! The input is a list of *planes*: `u64` words in which each bit is a feature, such as a pawn on a
//! square. Consecutive positions in a search are similar, so the accumulator is updated only for
//! the bits that changed.

use std::hint::black_box;

use wide::{i16x8, i32x4};

use crate::game::{Rules, Seat};
use crate::geometry::bits::iter_set_bits;

/// The bound on an NNUE or expectimax estimate, so that it is never taken for a forced win.
pub(in crate::search) const MAX_ESTIMATE: i32 = 19_000;
/// The number of hidden units accumulated together in vector registers. A network has one or two
/// blocks.
pub(in crate::search) const BLOCK_SIZE: usize = 64;
const MAX_BLOCKS: usize = 2;
pub(in crate::search) const MAX_PLANES: usize = 24;
/// Output buckets: each game stage has its own output weights.
pub(crate) const STAGE_COUNT: usize = 8;

/// The fixed-point scales of the input weights and of the output weights.
pub(in crate::search) const INPUT_SCALE: i32 = 64;
pub(in crate::search) const OUTPUT_SCALE: i32 = 128;
/// The upper clamp of the squared clipped ReLU (SCReLU) activation.
pub(in crate::search) const MAX_ACTIVATION: i16 = 127;
/// The score at which a seat's odds are e to 1, so that [`crate::search::CLEAR_LEAD`] is three to one.
pub(in crate::search) const LOGIT_SCALE: i32 = 273;

/// The weights are rows of one signed byte per hidden unit: each stage's output weights, the
/// per-stage parameters, the biases, and then one row per feature.
pub(in crate::search) const STAGE_PARAMS_ROW: usize = STAGE_COUNT;
pub(in crate::search) const BIAS_ROW: usize = STAGE_PARAMS_ROW + 1;
pub(in crate::search) const FIRST_FEATURE_ROW: usize = BIAS_ROW + 1;

/// The network's inputs other than the feature planes.
#[derive(Clone, Copy, Default)]
pub(crate) struct EvalContext {
    /// The perspective from which the position is encoded.
    pub seat: Seat,
    /// The handcrafted evaluation for `seat`, before correction.
    pub base_score: i32,
    pub stage: usize,
    /// Progress towards a draw by the quiet-move limit, in percent. The score is scaled down as it
    /// rises, so the leader makes progress.
    pub draw_clock_percent: i32,
}

/// The NNUE input encoding of a two-seat game. A game without a network keeps the defaults.
pub(crate) trait NnueFeatures: Rules {
    const PLANE_COUNT: usize = 0;

    /// The weights for a search from this position. If empty, the handcrafted evaluation is used.
    fn nnue_weights(&self, _position: &Self::Position) -> &'static [u8] {
        &[]
    }

    /// Sets the position's features in the planes, which are zeroed on entry.
    fn encode_features(&self, _position: &Self::Position, _planes: &mut [u64]) -> EvalContext {
        EvalContext::default()
    }

    /// Data augmentation: transforms the planes into those of a symmetric position. Each bit of
    /// `_symmetry_bits` selects one symmetry of the board.
    #[cfg(feature = "training")]
    fn apply_symmetry(_planes: &mut [u64], _symmetry_bits: u8) {}

    /// The start position of a self-play game.
    #[cfg(feature = "training")]
    fn self_play_start(&self, _rng: &mut fastrand::Rng) -> Self::Position {
        self.initial_position()
    }
}

/// The planes last evaluated from one seat's perspective, and their hidden-layer sums.
#[derive(Clone, Copy)]
struct Accumulator {
    planes: [u64; MAX_PLANES],
    sums: [WeightRow; MAX_BLOCKS],
}

type WeightRow = [i16x8; BLOCK_SIZE / 8];

pub(in crate::search) struct Network {
    rows: Vec<WeightRow>,
    block_count: usize,
    accumulators: [Accumulator; 2],
    /// The first row of each changed feature, with 1 if it was added and −1 if it was removed.
    feature_updates: Vec<(u32, i16)>,
}

impl Network {
    /// The game's network for a search from `position`.
    pub fn for_position<G: NnueFeatures>(game: &G, position: &G::Position) -> Option<Self> {
        // Called through a function pointer, which is how tools/wasm-split recognises a split
        // point.
        let split_point = black_box(load_weights::<G> as fn(&G, &G::Position) -> &'static [u8]);
        let weights = split_point(game, position);
        let network = Self::new(weights, G::PLANE_COUNT);
        assert!(
            network.is_some() || weights.is_empty(),
            "the NNUE weights do not match PLANE_COUNT"
        );
        network
    }

    /// `None` if the size of `weights` does not match `plane_count`, as when training starts after
    /// a change of the features.
    pub fn new(weights: &[u8], plane_count: usize) -> Option<Self> {
        let (rows, _) = weights.as_chunks::<BLOCK_SIZE>();
        let block_count = (1..=MAX_BLOCKS).find(|block_count| {
            block_count * (FIRST_FEATURE_ROW + 64 * plane_count) == rows.len()
        })?;
        let rows = Vec::from_iter(rows.iter().map(widen_row));
        let get_biases =
            |block_index: usize| rows[BIAS_ROW * block_count + block_index % block_count];
        let accumulator =
            Accumulator { planes: [0; MAX_PLANES], sums: std::array::from_fn(get_biases) };
        Some(Self {
            rows,
            block_count,
            accumulators: [accumulator; 2],
            feature_updates: Vec::new(),
        })
    }

    #[inline]
    pub fn evaluate<G: NnueFeatures>(
        &mut self,
        game: &G,
        position: &G::Position,
        seat: Seat,
    ) -> i32 {
        let mut planes = [0; MAX_PLANES];
        let planes = &mut planes[..G::PLANE_COUNT];
        let eval_context = game.encode_features(position, planes);
        let plane_pairs =
            planes.iter().zip(&self.accumulators[eval_context.seat].planes).enumerate();
        let changed_planes = plane_pairs.fold(0, |mask, (plane_index, (new_plane, old_plane))| {
            mask | u64::from(new_plane != old_plane) << plane_index
        });
        let score = self.update_and_forward(planes, changed_planes, eval_context);
        if seat == eval_context.seat { score } else { -score }
    }

    #[inline(never)]
    fn update_and_forward(
        &mut self,
        planes: &[u64],
        changed_planes: u64,
        eval_context: EvalContext,
    ) -> i32 {
        let (accumulator, mut correction) =
            (&mut self.accumulators[eval_context.seat], i32x4::ZERO);
        self.feature_updates.clear();
        for plane_index in iter_set_bits(changed_planes) {
            for feature in iter_set_bits(planes[plane_index] ^ accumulator.planes[plane_index]) {
                let row_index = (FIRST_FEATURE_ROW + 64 * plane_index + feature) * self.block_count;
                self.feature_updates
                    .push((row_index as u32, (planes[plane_index] >> feature & 1) as i16 * 2 - 1));
            }
            accumulator.planes[plane_index] = planes[plane_index];
        }
        for block_index in 0..self.block_count {
            let (rows, mut sums) = (&self.rows[block_index..], accumulator.sums[block_index]);
            for &(row_index, sign) in &self.feature_updates {
                for (sum, &weights) in sums.iter_mut().zip(&rows[row_index as usize]) {
                    *sum += weights * i16x8::splat(sign);
                }
            }
            accumulator.sums[block_index] = sums;
            for (sum, &weights) in
                sums.into_iter().zip(&rows[eval_context.stage * self.block_count])
            {
                let activations = sum.max(i16x8::ZERO).min(i16x8::splat(MAX_ACTIVATION));
                correction += (activations * weights).dot(activations);
            }
        }
        // Two parameters per stage: a scale for `base_score`, and a tempo bonus.
        let get_stage_param = |index: usize| {
            i32::from(
                self.rows[STAGE_PARAMS_ROW * self.block_count][index].as_array()
                    [eval_context.stage],
            )
        };
        let logit =
            correction.reduce_add() / (INPUT_SCALE * OUTPUT_SCALE / 4) + 4 * get_stage_param(1);
        let score = eval_context.base_score
            + (eval_context.base_score * get_stage_param(0) + logit * LOGIT_SCALE / 4)
                / INPUT_SCALE;
        (score - score * eval_context.draw_clock_percent.min(100) / 200)
            .clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }
}

/// A split point: the site fetches the weights only for a task that needs them.
fn load_weights<G: NnueFeatures>(game: &G, position: &G::Position) -> &'static [u8] {
    // The type name stops the compiler from merging this function with another split point.
    black_box(std::any::type_name::<G>());
    game.nnue_weights(position)
}

fn widen_row(row: &[u8; BLOCK_SIZE]) -> WeightRow {
    let (chunks, _) = row.as_chunks::<8>();
    std::array::from_fn(|index| {
        i16x8::from_array(chunks[index].map(|weight| (weight as i8).into()))
    })
}
