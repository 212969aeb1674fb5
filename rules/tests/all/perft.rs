use xenoboard_rules::Session;

use crate::support::is_game_selected;

/// Larger counts are too slow for every run; `XENOBOARD_DEEP=1` checks them too.
const MAX_LEAF_COUNT: u64 = 5_000_000;

#[test]
fn perft_matches_the_published_counts() {
    let is_deep_run = std::env::var_os("XENOBOARD_DEEP").is_some();
    for case in include_str!("../data/perft.txt").lines().filter(|line| !line.starts_with('#')) {
        let [game_id, options, position, counts] =
            case.split('|').map(str::trim).collect::<Vec<_>>()[..]
        else {
            panic!("{case}");
        };
        let session = match position {
            _ if !is_game_selected(game_id) => continue,
            "" => Session::new(game_id, options).unwrap(),
            _ => Session::from_position(game_id, options, position).unwrap(),
        };
        let counts = counts.split(' ').map(|count| count.parse::<u64>().unwrap());
        for (depth, expected_count) in
            (1..).zip(counts).filter(|&(_, count)| is_deep_run || count <= MAX_LEAF_COUNT)
        {
            assert_eq!(session.perft(depth), Ok(expected_count), "depth {depth} of {case}");
        }
    }
}
