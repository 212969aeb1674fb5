//! Correlates the pieces and squares that a seat holds at midgame with its final score.

use xenoboard_arena::{Bout, Share};

use crate::playtest::game_stats::{GameStats, OwnedPiece};

/// A confidence interval from fewer games would be meaningless.
const MIN_SAMPLE_SIZE: usize = 8;

/// A square or a piece kind, the score of the seat that led in it, and the number of games with a
/// leader.
pub(crate) struct FeatureScore {
    pub name: String,
    pub share: Share,
    pub game_count: usize,
}

pub(crate) fn score_by_piece_kind(game_results: &[Bout], stats: &[GameStats]) -> Vec<FeatureScore> {
    score_features(game_results, stats, |piece| &piece.kind)
}

pub(crate) fn score_by_square(game_results: &[Bout], stats: &[GameStats]) -> Vec<FeatureScore> {
    score_features(game_results, stats, |piece| &piece.cell)
}

/// Sorted by descending lower confidence bound. Each game counts once, so the intervals are valid.
fn score_features(
    game_results: &[Bout],
    stats: &[GameStats],
    get_feature_name: fn(&OwnedPiece) -> &String,
) -> Vec<FeatureScore> {
    let mut feature_totals: Vec<(&String, f64, usize)> = Vec::new();
    for (game_result, GameStats { midgame_pieces, .. }) in game_results.iter().zip(stats) {
        for (index, name) in midgame_pieces.iter().map(get_feature_name).enumerate() {
            let mut piece_counts = vec![0; game_result.thought.len()];
            for piece in midgame_pieces.iter().filter(|piece| get_feature_name(piece) == name) {
                piece_counts
                    .get_mut(piece.seat.index())
                    .into_iter()
                    .for_each(|piece_count| *piece_count += 1);
            }
            let mut leading_seats = (0..piece_counts.len())
                .filter(|&seat_index| Some(&piece_counts[seat_index]) == piece_counts.iter().max());
            let is_first_occurrence =
                midgame_pieces.iter().position(|piece| get_feature_name(piece) == name)
                    == Some(index);
            let (true, Some(leading_seat), None) =
                (is_first_occurrence, leading_seats.next(), leading_seats.next())
            else {
                continue;
            };
            match feature_totals.iter_mut().find(|feature_total| feature_total.0 == name) {
                Some(feature_total) => {
                    *feature_total = (
                        name,
                        feature_total.1 + game_result.points_of_seat(leading_seat),
                        feature_total.2 + 1,
                    )
                }
                None => feature_totals.push((name, game_result.points_of_seat(leading_seat), 1)),
            }
        }
    }
    let mut scores: Vec<FeatureScore> = Vec::new();
    for (name, points, game_count) in
        feature_totals.into_iter().filter(|feature_total| feature_total.2 >= MIN_SAMPLE_SIZE)
    {
        let share = Share::of(points, game_count);
        let insert_index = scores.partition_point(|score| score.share.low >= share.low);
        scores.insert(insert_index, FeatureScore { name: name.clone(), share, game_count });
    }
    scores
}
