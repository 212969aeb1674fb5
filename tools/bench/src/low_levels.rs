//! Measures and fits the lowest bot levels, which a beginner plays first.

use std::fmt;

use xenoboard_arena::{Clock, Greedy, Player, Series, Share, Strategy};
use xenoboard_rules::{Bot, Error, GameInfo, Level, Session, catalogue};

use crate::BenchResult;
use crate::matchup::BenchSettings;
use crate::measurement::get_cpu_ms;

const GAME_COUNT: usize = 200;
/// The levels from 1 to 2.5, whose skill values each game sets.
const LOW_LEVEL_COUNT: usize = 7;
/// The target score of a beginner against level 1, and of each level against the one below.
const BEGINNER_SCORE_RANGE: (f64, f64) = (0.5, 0.85);
const STEP_SCORE_RANGE: (f64, f64) = (0.55, 0.8);
/// The skill of level 2, which is not fitted.
const LEVEL_TWO_SKILL: u16 = 200;

struct SkillStrategy(u16);

impl Strategy for SkillStrategy {
    fn plan(&self, session: &Session, seed: u64, clock: Clock) -> Result<Vec<String>, Error> {
        Ok(session.plan(&Bot::with_skill(self.0, seed, &clock)))
    }
}

impl fmt::Display for SkillStrategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "skill {}", self.0)
    }
}

/// The match that the Play button starts.
struct MatchConfig<'a> {
    game: &'static GameInfo,
    settings: &'a BenchSettings,
    game_count: usize,
    seed: u64,
}

impl MatchConfig<'_> {
    fn create_series<'a>(&self, options: &'a str, players: Vec<&'a dyn Strategy>) -> Series<'a> {
        Series {
            game: self.game.id,
            options,
            position: None,
            players,
            games: self.game_count,
            opening: 0,
            seed: self.seed,
            threads: self.settings.thread_count,
            clock: get_cpu_ms,
            keeps_records: false,
        }
    }

    fn options(&self) -> &'static str {
        self.game.presets[self.game.first_game.preset_index].options
    }

    /// The score of `greedy` in the seat that the Play button gives the user.
    fn measure_beginner_score(&self, bot: &dyn Strategy) -> BenchResult<Share> {
        let (seat_count, beginner_seat) =
            (self.game.first_game.seat_count, self.game.first_game.seat.index());
        let players = (0..seat_count)
            .map(|seat_index| if seat_index == beginner_seat { &Greedy } else { bot })
            .collect();
        let game_results =
            self.create_series(self.options(), players).run_in_fixed_seats(|_| false)?;
        Ok(Share::of(
            game_results
                .iter()
                .map(|game_result| game_result.points_of_player(beginner_seat))
                .sum(),
            game_results.len(),
        ))
    }

    /// The score of `stronger_bot` against `weaker_bot`, with seats rotated and half of the seats
    /// each.
    fn measure_step_score(
        &self,
        stronger_bot: &dyn Strategy,
        weaker_bot: &dyn Strategy,
    ) -> BenchResult<Share> {
        let seat_count = self.game.first_game.seat_count;
        let players = [stronger_bot, weaker_bot].into_iter().cycle().take(seat_count).collect();
        let game_results = self.create_series(self.options(), players).run(|_| false)?;
        let stronger_indices = (0..seat_count).step_by(2);
        let points = game_results.iter().flat_map(|game_result| {
            stronger_indices.clone().map(|player_index| game_result.points_of_player(player_index))
        });
        Ok(Share::of(points.sum(), game_results.len()))
    }
}

fn list_match_configs(
    settings: &BenchSettings,
    game_count: usize,
    seed: u64,
) -> impl Iterator<Item = MatchConfig<'_>> {
    let selected_games = catalogue::games().filter(|game| settings.includes_game(game.id));
    selected_games.map(move |game| MatchConfig { game, settings, game_count, seed })
}

pub fn bench_low_levels(settings: &BenchSettings, skills: &[u16]) -> BenchResult {
    let levels: Vec<_> = Level::ladder().take(LOW_LEVEL_COUNT).collect();
    let bots: Vec<Box<dyn Strategy>> = match skills {
        [] => levels.iter().map(|&level| Box::new(Player::Bot(level)) as _).collect(),
        _ => skills.iter().map(|&skill| Box::new(SkillStrategy(skill)) as _).collect(),
    };
    let step_headers: String =
        levels.windows(2).map(|pair| format!(" {} v {} |", pair[1], pair[0])).collect();
    println!(
        "\n## The first rungs\n\n| game | greedy v 1 |{step_headers}\n|{}",
        "---|".repeat(LOW_LEVEL_COUNT + 1)
    );
    let print_cell = |Share { score, .. }, (min_score, max_score): (f64, f64)| {
        print!(
            " {:.0}%{} |",
            100.0 * score,
            if (min_score..=max_score).contains(&score) { "" } else { " NO" }
        );
    };
    for config in list_match_configs(settings, GAME_COUNT, 0) {
        print!("| {} |", config.game.name);
        print_cell(config.measure_beginner_score(&*bots[0])?, BEGINNER_SCORE_RANGE);
        for pair in bots.windows(2) {
            print_cell(config.measure_step_score(&*pair[1], &*pair[0])?, STEP_SCORE_RANGE);
        }
        println!();
    }
    Ok(())
}

/// Prints each game's `SearchParams::skills`. It uses different seeds from [`bench_low_levels`].
pub fn fit_skills(settings: &BenchSettings) -> BenchResult {
    for config in list_match_configs(settings, GAME_COUNT / 2, 1) {
        let mut min_skill = 0;
        for stride in [50, 25, 12] {
            let score = config.measure_beginner_score(&SkillStrategy(min_skill + stride))?.score;
            min_skill += if score > (BEGINNER_SCORE_RANGE.0 + BEGINNER_SCORE_RANGE.1) / 2.0 {
                stride
            } else {
                0
            };
        }
        // Strength is accumulated as log-odds over short skill intervals, and then divided into
        // equal steps.
        let sample_skills: Vec<_> = (0..=5)
            .map(|sample_index| min_skill + (LEVEL_TWO_SKILL - min_skill) * sample_index / 5)
            .collect();
        let mut strengths = vec![0.0];
        for pair in sample_skills.windows(2) {
            let strength_gain = compute_log_odds(
                config.measure_step_score(&SkillStrategy(pair[1]), &SkillStrategy(pair[0]))?,
            )
            .max(0.01);
            strengths.push(strengths[strengths.len() - 1] + strength_gain);
        }
        let strength_step = strengths[5] / 5.0;
        let mut skills: Vec<_> = (0..5)
            .map(|level_index| {
                interpolate_skill(
                    &sample_skills,
                    &strengths,
                    strength_step * f64::from(level_index),
                )
            })
            .collect();
        let gain_above_level_two = compute_log_odds(config.measure_step_score(
            &SkillStrategy(LEVEL_TWO_SKILL + 50),
            &SkillStrategy(LEVEL_TWO_SKILL),
        )?);
        skills.extend([
            LEVEL_TWO_SKILL,
            LEVEL_TWO_SKILL + (50.0 * 0.7 / gain_above_level_two.max(0.01)).min(80.0) as u16,
        ]);
        println!(
            "{}: {skills:?}, each step {:.0}%",
            config.game.id,
            100.0 / (1.0 + (-strength_step).exp())
        );
    }
    Ok(())
}

fn compute_log_odds(share: Share) -> f64 {
    let score = share.score.clamp(0.02, 0.98);
    (score / (1.0 - score)).ln()
}

/// The skill at `strength`, by linear interpolation between the samples on either side.
fn interpolate_skill(sample_skills: &[u16], strengths: &[f64], strength: f64) -> u16 {
    let lower_index =
        strengths.iter().rposition(|&sample_strength| sample_strength <= strength).unwrap_or(0);
    let fraction =
        (strength - strengths[lower_index]) / (strengths[lower_index + 1] - strengths[lower_index]);
    sample_skills[lower_index]
        + (fraction * f64::from(sample_skills[lower_index + 1] - sample_skills[lower_index])) as u16
}
