//! The NNUE evaluation: an efficiently updatable network and its input features.

mod features;
mod network;

pub(crate) use features::FeatureEncoder;
#[cfg(feature = "training")]
pub(super) use network::{
    BIAS_ROW, BLOCK_SIZE, FIRST_FEATURE_ROW, INPUT_SCALE, LOGIT_SCALE, MAX_ACTIVATION, MAX_PLANES,
    OUTPUT_SCALE, STAGE_COUNT, STAGE_PARAMS_ROW,
};
pub(crate) use network::{EvalContext, NnueFeatures};
pub(super) use network::{MAX_ESTIMATE, Network};
