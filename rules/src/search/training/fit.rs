//! Fits NNUE weights to samples with AdamW, minimising the cross-entropy.

use fastrand::Rng;

use crate::geometry::bits::iter_set_bits;
use crate::search::nnue::{
    BIAS_ROW, BLOCK_SIZE, EvalContext, FIRST_FEATURE_ROW, INPUT_SCALE, LOGIT_SCALE, MAX_ACTIVATION,
    MAX_PLANES, OUTPUT_SCALE, STAGE_COUNT, STAGE_PARAMS_ROW,
};

const MAX_FLOAT_ACTIVATION: f32 = MAX_ACTIVATION as f32 / INPUT_SCALE as f32;
const BATCH_SIZE: usize = 1_024;
/// Decays each feature's weights towards the shared weights of its plane.
const WEIGHT_DECAY: f32 = 0.1;

type Block = [f32; BLOCK_SIZE];

/// Converts a score to a win probability with the logistic function.
pub(super) fn compute_win_probability(score: f32) -> f32 {
    1.0 / (1.0 + (-score / LOGIT_SCALE as f32).exp())
}

/// Encoded positions, each with its target win probability.
#[derive(Default)]
pub(super) struct SampleSet {
    planes: Vec<u64>,
    samples: Vec<(EvalContext, f32)>,
}

impl SampleSet {
    pub fn push(&mut self, planes: &[u64], eval_context: EvalContext, target: f32) {
        self.planes.extend(planes);
        self.samples.push((eval_context, target));
    }

    pub fn len(&self) -> usize {
        self.samples.len()
    }

    fn get(&self, index: usize) -> (&[u64], EvalContext, f32) {
        let ((eval_context, target), plane_count) =
            (self.samples[index], self.planes.len() / self.len());
        (&self.planes[index * plane_count..][..plane_count], eval_context, target)
    }
}

/// A block of parameters with Adam's moving averages of the gradient and the squared gradient.
#[derive(Clone, Copy)]
struct AdamParams {
    values: Block,
    first_moment: Block,
    second_moment: Block,
}

impl AdamParams {
    fn new(values: Block) -> Self {
        Self { values, first_moment: [0.0; BLOCK_SIZE], second_moment: [0.0; BLOCK_SIZE] }
    }

    fn apply_gradient(&mut self, gradient: &Block, learning_rate: f32, decay: f32) {
        for (unit_index, &derivative) in gradient.iter().enumerate() {
            // The small constants keep an unused weight's moments out of the slow denormal range.
            self.first_moment[unit_index] +=
                0.1 * (derivative + 1e-20 - self.first_moment[unit_index]);
            self.second_moment[unit_index] +=
                0.002 * (derivative * derivative + 1e-6 - self.second_moment[unit_index]);
            let update =
                self.first_moment[unit_index] / (self.second_moment[unit_index].sqrt() + 1e-3);
            self.values[unit_index] -= learning_rate * (update + decay * self.values[unit_index]);
        }
    }
}

/// The network in floating point, with feature factorisation: a feature's weights are its own plus
/// its plane's, so what is learned about a pawn on one square generalises to the others.
pub(super) struct TrainingModel {
    block_count: usize,
    feature_params: Vec<AdamParams>,
    plane_params: Vec<AdamParams>,
    /// The effective weights: `feature_params` plus `plane_params`.
    rows: Vec<Block>,
    gradients: Vec<Block>,
}

impl TrainingModel {
    /// Starts from `weights`, or from random weights if their shape does not match.
    pub fn new(weights: &[u8], plane_count: usize, block_count: usize, rng: &mut Rng) -> Self {
        let (total_block_count, initial_rows) = (
            (FIRST_FEATURE_ROW + 64 * plane_count) * block_count,
            weights.as_chunks::<BLOCK_SIZE>().0,
        );
        let mut create_random_block = |min_weight: f32, max_weight: f32| {
            std::array::from_fn(|_| min_weight + (max_weight - min_weight) * rng.f32())
        };
        let rows: Vec<Block> = Vec::from_iter((0..total_block_count).map(|index| {
            match index / block_count {
                row_index if initial_rows.len() == total_block_count => initial_rows[index]
                    .map(|byte| f32::from(byte as i8) / get_quantisation_scale(row_index)),
                STAGE_PARAMS_ROW => [0.0; BLOCK_SIZE],
                BIAS_ROW => create_random_block(0.0, 0.5),
                _ => create_random_block(-0.08, 0.08),
            }
        }));
        let mut model = Self {
            block_count,
            feature_params: rows.iter().copied().map(AdamParams::new).collect(),
            plane_params: vec![AdamParams::new([0.0; BLOCK_SIZE]); plane_count * block_count],
            gradients: vec![[0.0; BLOCK_SIZE]; total_block_count],
            rows,
        };
        for index in FIRST_FEATURE_ROW * block_count..total_block_count {
            let plane_index = model.plane_block_index(index);
            add_scaled(&mut model.plane_params[plane_index].values, &model.rows[index], 1.0 / 64.0);
        }
        for index in FIRST_FEATURE_ROW * block_count..total_block_count {
            let mean = model.plane_params[model.plane_block_index(index)].values;
            add_scaled(&mut model.feature_params[index].values, &mean, -1.0);
        }
        model
    }

    fn plane_block_index(&self, index: usize) -> usize {
        (index / self.block_count - FIRST_FEATURE_ROW) / 64 * self.block_count
            + index % self.block_count
    }

    /// The quantised weights, in the format of `Network::new`. A feature that never occurred gets
    /// its plane's weights, which compress to almost nothing in the download.
    pub fn to_bytes(&self) -> Vec<u8> {
        let quantise_block = |index: usize| {
            let is_trained = self.feature_params[index]
                .second_moment
                .iter()
                .any(|&second_moment| second_moment > 2e-6);
            let weights = match index / self.block_count {
                FIRST_FEATURE_ROW.. if !is_trained => {
                    self.plane_params[self.plane_block_index(index)].values
                }
                _ => self.rows[index],
            };
            weights.map(|weight| {
                (weight * get_quantisation_scale(index / self.block_count)).round() as i8 as u8
            })
        };
        (0..self.rows.len()).flat_map(quantise_block).collect()
    }

    /// The forward pass. Writes `activations`, and returns the predicted win probability minus
    /// `target`.
    fn forward(
        &self,
        (planes, eval_context, target): (&[u64], EvalContext, f32),
        activations: &mut [Block],
    ) -> f32 {
        let (stage_params, base_score) =
            (&self.rows[STAGE_PARAMS_ROW * self.block_count], eval_context.base_score as f32);
        let mut logit = stage_params[STAGE_COUNT + eval_context.stage];
        for (block_index, activations) in activations.iter_mut().enumerate() {
            let get_row = |row_index: usize| &self.rows[row_index * self.block_count + block_index];
            let mut sums = *get_row(BIAS_ROW);
            iter_feature_rows(planes)
                .for_each(|feature| add_scaled(&mut sums, get_row(feature), 1.0));
            *activations = sums.map(|sum| sum.clamp(0.0, MAX_FLOAT_ACTIVATION));
            logit += activations
                .iter()
                .zip(get_row(eval_context.stage))
                .map(|(activation, output_weight)| activation * activation * output_weight)
                .sum::<f32>();
        }
        compute_win_probability(
            base_score * (1.0 + stage_params[eval_context.stage]) + logit * LOGIT_SCALE as f32,
        ) - target
    }

    /// The root mean square errors of the handcrafted evaluation and of the network.
    pub fn compute_rms_errors(&self, samples: &SampleSet) -> [f32; 2] {
        let (mut activations, mut squared_errors) =
            (vec![[0.0; BLOCK_SIZE]; self.block_count], [0.0; 2]);
        for sample @ (_, eval_context, target) in (0..samples.len()).map(|index| samples.get(index))
        {
            squared_errors[0] +=
                (compute_win_probability(eval_context.base_score as f32) - target).powi(2);
            squared_errors[1] += self.forward(sample, &mut activations).powi(2);
        }
        squared_errors.map(|sum| (sum / samples.len() as f32).sqrt())
    }

    /// Trains on `sample_count` random samples. The learning rate warms up, then decays linearly to
    /// zero.
    pub fn fit(
        &mut self,
        replay_buffer: &[SampleSet],
        (sample_count, initial_rate): (usize, f32),
        apply_symmetry: fn(&mut [u64], u8),
        rng: &mut Rng,
    ) {
        let (step_count, mut activations) =
            (sample_count / BATCH_SIZE, vec![[0.0; BLOCK_SIZE]; self.block_count]);
        for step in 0..step_count {
            for _ in 0..BATCH_SIZE {
                let samples = &replay_buffer[rng.usize(..replay_buffer.len())];
                let (planes, eval_context, target) = samples.get(rng.usize(..samples.len()));
                let augmented_planes = &mut [0; MAX_PLANES][..planes.len()];
                augmented_planes.copy_from_slice(planes);
                apply_symmetry(augmented_planes, rng.u8(..));
                let error =
                    self.forward((augmented_planes, eval_context, target), &mut activations);
                self.backpropagate(augmented_planes, eval_context, &activations, error);
            }
            let rate_scale = (step as f32 / 50.0).min(1.0 - step as f32 / step_count as f32);
            self.apply_gradients(initial_rate * rate_scale);
        }
    }

    fn backpropagate(
        &mut self,
        planes: &[u64],
        eval_context: EvalContext,
        activations: &[Block],
        error: f32,
    ) {
        let (block_count, stage_params) =
            (self.block_count, &mut self.gradients[STAGE_PARAMS_ROW * self.block_count]);
        stage_params[eval_context.stage] +=
            error * eval_context.base_score as f32 / LOGIT_SCALE as f32;
        stage_params[STAGE_COUNT + eval_context.stage] += error;
        for (block_index, activations) in activations.iter().enumerate() {
            let output_weights = &self.rows[eval_context.stage * block_count + block_index];
            let hidden_gradients: Block = std::array::from_fn(|unit_index| {
                if activations[unit_index] < MAX_FLOAT_ACTIVATION {
                    2.0 * error * activations[unit_index] * output_weights[unit_index]
                } else {
                    0.0
                }
            });
            add_scaled(
                &mut self.gradients[eval_context.stage * block_count + block_index],
                &activations.map(|activation| activation * activation),
                error,
            );
            add_scaled(
                &mut self.gradients[BIAS_ROW * block_count + block_index],
                &hidden_gradients,
                1.0,
            );
            iter_feature_rows(planes).for_each(|row_index| {
                add_scaled(
                    &mut self.gradients[row_index * block_count + block_index],
                    &hidden_gradients,
                    1.0,
                )
            });
        }
    }

    fn apply_gradients(&mut self, learning_rate: f32) {
        let (first_feature_block, mut plane_gradients) = (
            FIRST_FEATURE_ROW * self.block_count,
            vec![[0.0; BLOCK_SIZE]; self.plane_params.len()],
        );
        for index in first_feature_block..self.rows.len() {
            add_scaled(
                &mut plane_gradients[self.plane_block_index(index)],
                &self.gradients[index],
                1.0,
            );
        }
        self.plane_params.iter_mut().zip(plane_gradients).for_each(|(params, gradient)| {
            params.apply_gradient(&gradient, learning_rate / 3.0, 0.0)
        });
        for index in 0..self.rows.len() {
            let row_index = index / self.block_count;
            let plane_weights = if index < first_feature_block {
                [0.0; BLOCK_SIZE]
            } else {
                self.plane_params[self.plane_block_index(index)].values
            };
            let (params, max_weight) =
                (&mut self.feature_params[index], 127.0 / get_quantisation_scale(row_index));
            let gradient = std::mem::replace(&mut self.gradients[index], [0.0; BLOCK_SIZE]);
            params.apply_gradient(
                &gradient,
                learning_rate,
                if row_index == STAGE_PARAMS_ROW { 0.0 } else { WEIGHT_DECAY },
            );
            for (unit_index, weight) in self.rows[index].iter_mut().enumerate() {
                *weight = (params.values[unit_index] + plane_weights[unit_index])
                    .clamp(-max_weight, max_weight);
                params.values[unit_index] = *weight - plane_weights[unit_index];
            }
        }
    }
}

fn get_quantisation_scale(row_index: usize) -> f32 {
    (if row_index < STAGE_COUNT { OUTPUT_SCALE } else { INPUT_SCALE }) as f32
}

/// The rows of the features that are present.
fn iter_feature_rows(planes: &[u64]) -> impl Iterator<Item = usize> {
    let iter_plane_rows = |(plane_index, &word)| {
        iter_set_bits(word).map(move |bit| FIRST_FEATURE_ROW + 64 * plane_index + bit)
    };
    planes.iter().enumerate().flat_map(iter_plane_rows)
}

#[inline]
fn add_scaled(sums: &mut Block, terms: &Block, factor: f32) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term * factor);
}
