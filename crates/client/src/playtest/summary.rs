//! Summarises a playtest's results as text and chart data.

use xenoboard_arena::{Bout, Report, Share};
use xenoboard_rules::presentation::Viewer;

use crate::playtest::feature_scores;
use crate::playtest::feature_scores::FeatureScore;
use crate::playtest::scheduler::PlaytestTarget;
use crate::playtest::series::GameSeries;

const MAX_HISTOGRAM_BINS: usize = 16;
const MAX_FEATURE_BARS: usize = 6;
/// A confidence interval with a larger half-width is too wide to call a game fair.
const MAX_FAIR_MARGIN: f64 = 0.11;

/// A share with its 95% confidence interval, in tenths of a percent.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct IntervalBar {
    pub label: String,
    pub score: i32,
    pub lower_bound: i32,
    pub upper_bound: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SummarySection {
    pub headline: String,
    pub detail: String,
    pub bars: Vec<IntervalBar>,
    /// The bars' expected value if there is no effect, in the same units.
    pub baseline: Option<i32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlaytestSummary {
    pub game_count: usize,
    pub fairness: SummarySection,
    pub draws: SummarySection,
    pub length: SummarySection,
    pub skill: SummarySection,
    pub squares: SummarySection,
    pub pieces: SummarySection,
    /// Game counts in equal-width bins, from the shortest game to the longest.
    pub length_histogram: Vec<usize>,
    pub length_range: (usize, usize),
    /// The usage of each cell, as a percentage of the most used cell's.
    pub heatmap: Vec<i32>,
    /// The label and index of each notable game.
    pub sample_games: Vec<(String, usize)>,
    pub cli_commands: [String; 2],
}

impl IntervalBar {
    fn from_share(label: impl Into<String>, share: Share) -> Self {
        let [score, lower_bound, upper_bound] = [share.score, share.low, share.high]
            .map(|fraction| (fraction * 1_000.0).round_ties_even() as i32);
        Self { label: label.into(), score, lower_bound, upper_bound }
    }

    /// For example "52.5% (45.6 to 59.3)".
    pub fn format_interval(&self) -> String {
        let [score, lower_bound, upper_bound] = [self.score, self.lower_bound, self.upper_bound]
            .map(|permille| format!("{}.{}", permille / 10, permille % 10));
        format!("{score}% ({lower_bound} to {upper_bound})")
    }
}

/// `even_share` in the units of [`IntervalBar`].
fn to_baseline(even_share: f64) -> i32 {
    (even_share * 1_000.0) as i32
}

fn to_percent(share: f64) -> i32 {
    (share * 100.0).round() as i32
}

impl PlaytestSummary {
    /// `None` until the first game has finished.
    pub fn from_target(
        PlaytestTarget { main_series, skill_series, .. }: &PlaytestTarget,
    ) -> Option<Self> {
        let (report, game_results) = (main_series.build_report()?, &main_series.game_results[..]);
        let seats = main_series.start_session.view().snapshot(0).build_scene(Viewer::Public).seats;
        let seat_names: Vec<_> = seats.into_iter().map(|seat| seat.name).collect();
        let even_share = 1.0 / seat_names.len() as f64;
        let (min_length, max_length) = (report.moves.shortest, report.moves.longest);
        let mut length_histogram = vec![0; MAX_HISTOGRAM_BINS.min(max_length - min_length + 1)];
        for game_result in game_results {
            let bin_index = (game_result.moves - min_length) * length_histogram.len()
                / (max_length - min_length + 1);
            length_histogram[bin_index] += 1;
        }
        let heatmap = compute_heatmap(main_series);
        let interquartile_text = match (report.moves.lower_quartile, report.moves.upper_quartile) {
            (lower_quartile, upper_quartile) if lower_quartile == upper_quartile => {
                format!("just {lower_quartile}")
            }
            (lower_quartile, upper_quartile) => format!("{lower_quartile} to {upper_quartile}"),
        };
        Some(Self {
            game_count: game_results.len(),
            fairness: summarise_fairness(&report, &seat_names, even_share),
            draws: summarise_draws(&report, game_results),
            length: SummarySection {
                headline: format!("About {} moves", report.moves.median),
                detail: format!(
                    "Half of the games took {interquartile_text} moves. That counts every side's, and each roll or card."
                ),
                ..SummarySection::default()
            },
            skill: summarise_skill(skill_series, even_share),
            squares: summarise_squares(main_series, &heatmap, even_share),
            pieces: summarise_pieces(
                feature_scores::score_by_piece_kind(game_results, &main_series.stats),
                even_share,
            ),
            length_histogram,
            length_range: (min_length, max_length),
            heatmap,
            sample_games: select_samples(&report, game_results, &seat_names),
            cli_commands: [main_series.format_cli_command(), skill_series.format_cli_command()],
        })
    }
}

fn summarise_fairness(report: &Report, seat_names: &[String], even_share: f64) -> SummarySection {
    let iter_seats = || seat_names.iter().zip(&report.seats);
    let max_deviation = report
        .seats
        .iter()
        .map(|share| (share.high - even_share).max(even_share - share.low))
        .fold(0.0, f64::max);
    let is_imprecise =
        report.seats.iter().any(|share| share.high - share.low > 2.0 * MAX_FAIR_MARGIN);
    let (advantaged_seat, disadvantaged_seat) = (
        iter_seats().find(|seat_share| seat_share.1.low > even_share),
        iter_seats().find(|seat_share| seat_share.1.high < even_share),
    );
    let describe_imbalance = |name: &String, share: &Share| {
        format!(
            "{name} scores {}%, where {}% would be even. Luck is unlikely to explain that.",
            to_percent(share.score),
            to_percent(even_share)
        )
    };
    let (headline, detail) = match (advantaged_seat, disadvantaged_seat) {
        (Some((name, share)), _) => {
            (format!("No: {name} has the edge"), describe_imbalance(name, share))
        }
        (_, Some((name, share))) => {
            (format!("No: {name} is at a disadvantage"), describe_imbalance(name, share))
        }
        _ if is_imprecise => (
            "Too few games to say".into(),
            format!("An edge of {} points could still be hidden.", to_percent(max_deviation)),
        ),
        _ => (
            "Yes, as far as these games show".into(),
            format!(
                "Any side's edge is likely to be under {} points.",
                to_percent(max_deviation) + 1
            ),
        ),
    };
    let mut bars: Vec<_> =
        iter_seats().map(|(name, &share)| IntervalBar::from_share(name, share)).collect();
    if report.players.iter().any(|player| player.name != report.players[0].name) {
        bars.extend(
            report.players.iter().map(|player| IntervalBar::from_share(&player.name, player.share)),
        );
    }
    SummarySection { headline, detail, bars, baseline: Some(to_baseline(even_share)) }
}

fn summarise_draws(report: &Report, game_results: &[Bout]) -> SummarySection {
    let (game_count, share) =
        (game_results.len(), Share::of(report.draws as f64, game_results.len()));
    let headline = match to_percent(share.score) {
        _ if report.draws == 0 => "Never, in these games",
        ..15 => "Seldom",
        15..40 => "Sometimes",
        40..70 => "Often",
        _ => "Usually, which can hide an unfair start",
    };
    let mut outcome_counts: Vec<(&str, usize)> = Vec::new();
    for reason in game_results.iter().map(|game_result| {
        game_result.outcome.map_or("It was still going.", |outcome| outcome.explanation())
    }) {
        match outcome_counts.iter_mut().find(|outcome_count| outcome_count.0 == reason) {
            Some(outcome_count) => outcome_count.1 += 1,
            None => outcome_counts.push((reason, 1)),
        }
    }
    let create_bar = |(reason, count): (&str, usize)| {
        IntervalBar::from_share(reason.trim_end_matches('.'), Share::of(count as f64, game_count))
    };
    SummarySection {
        headline: headline.into(),
        detail: format!(
            "{} of {game_count} games were drawn. Below that is how the games ended.",
            report.draws
        ),
        bars: [IntervalBar::from_share("Drawn", share)]
            .into_iter()
            .chain(outcome_counts.into_iter().map(create_bar))
            .collect(),
        baseline: None,
    }
}

fn summarise_skill(series: &GameSeries, even_share: f64) -> SummarySection {
    let Some(report) = series.build_report() else {
        return SummarySection { headline: "No games yet".into(), ..SummarySection::default() };
    };
    let (share, higher_level, lower_level) =
        (report.players[0].share, series.levels[0], series.levels[1]);
    let headline = match share {
        _ if share.low > even_share * 1.3 => "Yes, clearly",
        _ if share.low > even_share => "Yes",
        _ if share.high < even_share => "No: the weaker player does better",
        _ => "Not that these games can show",
    };
    SummarySection {
        headline: headline.into(),
        detail: format!(
            "Level {higher_level} scores {}% against level {lower_level}, in {} more games from each side in turn.",
            to_percent(share.score),
            series.game_results.len()
        ),
        bars: vec![IntervalBar::from_share(format!("Level {higher_level}"), share)],
        baseline: Some(to_baseline(even_share)),
    }
}

fn compute_heatmap(series: &GameSeries) -> Vec<i32> {
    let mut touch_totals =
        vec![0; series.start_session.view().snapshot(0).build_layout().cells.len()];
    for stats in &series.stats {
        touch_totals
            .iter_mut()
            .zip(&stats.touch_counts)
            .for_each(|(total, &touch_count)| *total += u64::from(touch_count));
    }
    let max_total = touch_totals.iter().copied().fold(1, u64::max);
    touch_totals.iter().map(|total| (total * 100 / max_total) as i32).collect()
}

fn create_feature_bars(feature_scores: &[FeatureScore], max_bars: usize) -> Vec<IntervalBar> {
    let create_bar = |feature_score: &FeatureScore| {
        IntervalBar::from_share(
            format!("{}, in {} games", feature_score.name, feature_score.game_count),
            feature_score.share,
        )
    };
    feature_scores.iter().take(max_bars).map(create_bar).collect()
}

fn summarise_squares(series: &GameSeries, heatmap: &[i32], even_share: f64) -> SummarySection {
    let cells = series.start_session.view().snapshot(0).build_layout().cells;
    let most_used_cell =
        cells.iter().zip(heatmap).max_by_key(|(_, usage)| **usage).map(|(cell, _)| &*cell.name);
    SummarySection {
        headline: match heatmap.iter().all(|&usage| usage == 0 || usage >= 50) {
            true => "Play is spread over the board".into(),
            false => format!("Play gathers round {}", most_used_cell.unwrap_or_default()),
        },
        detail: "A larger spot was used more. The bars give the score of whoever held a square halfway through. These are the best of many, so luck flatters them.".into(),
        bars: create_feature_bars(&feature_scores::score_by_square(&series.game_results, &series.stats), MAX_FEATURE_BARS / 2),
        baseline: Some(to_baseline(even_share)),
    }
}

fn summarise_pieces(feature_scores: Vec<FeatureScore>, even_share: f64) -> SummarySection {
    let best_feature =
        feature_scores.first().filter(|feature_score| feature_score.share.low > even_share);
    SummarySection {
        headline: best_feature.map_or("No piece stands out".into(), |feature_score| format!("The {} counts most", feature_score.name)),
        detail: "The score of whoever had the most of a piece halfway through. It may be a sign of winning, and not the cause.".into(),
        bars: create_feature_bars(&feature_scores, MAX_FEATURE_BARS),
        baseline: Some(to_baseline(even_share)),
    }
}

fn select_samples(
    report: &Report,
    game_results: &[Bout],
    seat_names: &[String],
) -> Vec<(String, usize)> {
    let mut samples = Vec::new();
    let mut add_sample = |label: String, predicate: &dyn Fn(&Bout) -> bool| {
        samples
            .extend(game_results.iter().position(predicate).map(|game_index| (label, game_index)));
    };
    let length_stats = &report.moves;
    for (label, move_count) in [
        ("Typical", length_stats.median),
        ("Shortest", length_stats.shortest),
        ("Longest", length_stats.longest),
    ] {
        add_sample(label.into(), &|game_result| game_result.moves == move_count);
    }
    for (seat_index, name) in seat_names.iter().enumerate().take(4) {
        add_sample(format!("{name} wins"), &|game_result| {
            game_result.points_of_seat(seat_index) == 1.0
        });
    }
    add_sample("A draw".into(), &|game_result| {
        game_result.outcome.is_some_and(|outcome| outcome.is_draw())
    });
    samples
}

/// Describes how two games differ. A difference in a share is reported only if the confidence
/// intervals are disjoint.
pub fn compare_summaries(
    [(first_name, first_summary), (second_name, second_summary)]: [(&str, &PlaytestSummary); 2],
) -> String {
    let mut differences = Vec::new();
    let mut compare_section = |get_section: fn(&PlaytestSummary) -> &SummarySection,
                               description: &str| {
        if let (Some(first_bar), Some(second_bar)) =
            (get_section(first_summary).bars.first(), get_section(second_summary).bars.first())
        {
            let candidates = [
                (first_name, first_bar.lower_bound > second_bar.upper_bound),
                (second_name, second_bar.lower_bound > first_bar.upper_bound),
            ];
            differences.extend(
                candidates
                    .iter()
                    .find(|candidate| candidate.1)
                    .map(|(name, _)| format!("{name} {description}.")),
            );
        }
    };
    if first_summary.fairness.baseline == second_summary.fairness.baseline {
        compare_section(|summary| &summary.fairness, "is kinder to the first player");
        compare_section(|summary| &summary.skill, "rewards skill more");
    }
    compare_section(|summary| &summary.draws, "is drawn more often");
    if differences.is_empty() {
        differences.push("These games show no sure difference in fairness, draws or skill.".into());
    }
    let [first_length, second_length] =
        [first_summary, second_summary].map(|summary| summary.length.headline.to_lowercase());
    format!(
        "{} {first_name} takes {first_length}, and {second_name} {second_length}.",
        differences.join(" ")
    )
}
