/// Parameters of NNUE training.
pub struct TrainingConfig<'a> {
    pub round_count: usize,
    /// The search's node budget for each self-play move.
    pub nodes_per_move: u64,
    /// The hidden layer's width, in blocks of 64 units.
    pub block_count: usize,
    pub seed: u64,
    /// Weights to resume from. If their shape does not match, training starts from random weights.
    pub initial_weights: &'a [u8],
    pub on_round: RoundCallback<'a>,
}

/// Called after each round with the RMS errors of the handcrafted evaluation and of the network on
/// that round's positions, the draw rate, and the new weights.
type RoundCallback<'a> = &'a mut dyn FnMut([f32; 2], f32, &[u8]);
