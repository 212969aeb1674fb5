//! Confidence intervals for scores.

use serde::Serialize;

/// A mean score between 0 and 1, with its 95% confidence interval.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Share {
    pub score: f64,
    pub low: f64,
    pub high: f64,
}

impl Share {
    /// The Wilson score interval, which stays accurate near 0 and 1. Draws make it slightly too
    /// wide.
    pub fn of(points: f64, game_count: usize) -> Self {
        const Z: f64 = 1.96;
        let (sample_size, score) = (game_count as f64, points / game_count as f64);
        let scale = 1.0 + Z * Z / sample_size;
        let centre = (score + Z * Z / (2.0 * sample_size)) / scale;
        let half_width = Z
            * ((score * (1.0 - score)).max(0.0) / sample_size
                + Z * Z / (4.0 * sample_size * sample_size))
                .sqrt()
            / scale;
        Self { score, low: (centre - half_width).max(0.0), high: (centre + half_width).min(1.0) }
    }
}

impl std::fmt::Display for Share {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [score, low, high] = [self.score, self.low, self.high].map(|share| share * 100.0);
        write!(f, "{score:5.1}%  (95% interval {low:.1} to {high:.1})")
    }
}

#[test]
fn wilson_interval_for_80_of_100_matches_the_reference() {
    assert_eq!(Share::of(80.0, 100).to_string(), " 80.0%  (95% interval 71.1 to 86.7)");
}
