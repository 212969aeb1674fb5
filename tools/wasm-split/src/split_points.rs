//! Finds the split points by their function names.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};

const GAME_SPLIT_POINT: &str = "xenoboard_rules::dyn_position::start_game";
const WEIGHTS_SPLIT_POINT: &str = "xenoboard_rules::search::nnue::network::load_weights";
const GAMES_MODULE_PREFIX: &str = "xenoboard_rules::games::";
const SITE_SPLIT_POINT: &str = "xenoboard_site::platform::chunks::enter_split_point";

/// Maps each chunk name to its split points' indices. `functions` gives each function's index and
/// name.
pub fn find_split_points<'a>(
    functions: impl Iterator<Item = (u32, String)>,
    get_constants: impl Fn(u32) -> Vec<&'a [u8]>,
) -> Result<BTreeMap<String, Vec<u32>>> {
    let functions: Vec<_> = functions.collect();
    let mut split_points: BTreeMap<_, Vec<(u32, &String)>> = BTreeMap::new();
    for (index, name) in &functions {
        let Some(chunk_name) = get_chunk_name(name) else { continue };
        if let Some((_, other_name)) = functions
            .iter()
            .find(|(other_index, other_name)| other_index == index && other_name != name)
        {
            bail!(
                "the compiler merged the split point {name} with {other_name}; make their code differ"
            );
        }
        if let Some(path) = get_site_chunk_type(name) {
            ensure!(
                get_constants(*index).iter().any(|constant| constant.starts_with(path.as_bytes())),
                "the compiler may have merged another split point into {name}, since its code is not \
                 unique; begin enter_split_point::<P> with `black_box(std::any::type_name::<P>());`"
            );
        }
        let chunk_split_points = split_points.entry(chunk_name.clone()).or_default();
        // Each variant of a game has its own split point for its weights.
        if let Some((_, other_name)) =
            chunk_split_points.first().filter(|_| !name.starts_with(WEIGHTS_SPLIT_POINT))
        {
            bail!(
                "two split points name the chunk \"{chunk_name}\": {other_name} and {name}; rename one"
            );
        }
        chunk_split_points.push((*index, name));
    }
    ensure!(
        !split_points.is_empty(),
        "no function is named as a split point; see .cargo/config.toml"
    );
    let to_indices =
        |split_points: Vec<(u32, _)>| split_points.into_iter().map(|(index, _)| index).collect();
    Ok(split_points
        .into_iter()
        .map(|(chunk_name, split_points)| (chunk_name, to_indices(split_points)))
        .collect())
}

/// The name of the chunk whose only entry point is `function_name`.
fn get_chunk_name(function_name: &str) -> Option<String> {
    let get_game_id = |game: &str| {
        Some(game.strip_prefix(GAMES_MODULE_PREFIX)?.split_once("::")?.0.replace('_', "-"))
    };
    if let Some(game) = parse_type_argument(function_name, GAME_SPLIT_POINT) {
        get_game_id(game)
    } else if let Some(game) = parse_type_argument(function_name, WEIGHTS_SPLIT_POINT) {
        Some(get_game_id(game)? + "-weights")
    } else {
        Some(
            get_site_chunk_type(function_name)?
                .rsplit("::")
                .next()?
                .trim_end_matches("Chunk")
                .to_lowercase(),
        )
    }
}

/// The path of the type argument of a site split point, without its own type arguments.
fn get_site_chunk_type(function_name: &str) -> Option<&str> {
    parse_type_argument(function_name, SITE_SPLIT_POINT)?.split('<').next()
}

/// The `T` of `generic_path::<T>`. A closure inside that function has a longer name, and gives
/// `None`.
fn parse_type_argument<'a>(function_name: &'a str, generic_path: &str) -> Option<&'a str> {
    let argument =
        function_name.strip_prefix(generic_path)?.strip_prefix("::<")?.strip_suffix('>')?;
    let mut depth = 0_u32;
    for character in argument.replace("->", "").chars() {
        match character {
            '<' => depth += 1,
            '>' => depth = depth.checked_sub(1)?,
            _ => {}
        }
    }
    Some(argument)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn format_split_point(argument: &str) -> String {
        format!("{SITE_SPLIT_POINT}::<{argument}>")
    }

    #[test]
    fn chunk_is_named_after_its_type_or_game() {
        let get_name = |function_name: String| get_chunk_name(&function_name);
        assert_eq!(get_name(format_split_point("site::screens::Share")).unwrap(), "share");
        assert_eq!(
            get_name(format_split_point("site::MyGames<site::Row, fn() -> u8>")).unwrap(),
            "mygames"
        );
        let game =
            format!("{GAME_SPLIT_POINT}::<{GAMES_MODULE_PREFIX}alien_checkers::rules::Checkers>");
        assert_eq!(get_name(game).unwrap(), "alien-checkers");
    }

    #[test]
    fn variants_of_a_game_share_one_weights_chunk() {
        let format_weights_split_point = |variant| {
            format!("{WEIGHTS_SPLIT_POINT}::<{GAMES_MODULE_PREFIX}alien_checkers::{variant}>")
        };
        let split_points = find_split_points(
            [(1, format_weights_split_point("Cards")), (2, format_weights_split_point("Plain"))]
                .into_iter(),
            |_| Vec::new(),
        );
        assert_eq!(split_points.unwrap(), [("alien-checkers-weights".into(), vec![1, 2])].into());
    }

    #[test]
    fn item_nested_in_a_split_point_is_not_a_split_point() {
        for suffix in ["::{closure#0}", "::helper::<u8>"] {
            assert_eq!(get_chunk_name(&(format_split_point("site::Share") + suffix)), None);
        }
        assert_eq!(get_chunk_name(&format!("{SITE_SPLIT_POINT}way::<site::Share>")), None);
    }

    #[test]
    fn ambiguous_split_points_are_rejected() {
        let get_error = |functions: [(u32, String); 2]| {
            find_split_points(functions.into_iter(), |_| vec![b"a::Share", b"b::Share"])
                .unwrap_err()
        };
        let duplicate_error =
            get_error([(1, format_split_point("a::Share")), (2, format_split_point("b::Share"))])
                .to_string();
        assert!(
            duplicate_error.contains("two split points name the chunk \"share\""),
            "{duplicate_error}"
        );
        for other_name in [format_split_point("a::Learn"), "a::helper".into()] {
            let merge_error =
                get_error([(1, format_split_point("a::Share")), (1, other_name.clone())])
                    .to_string();
            assert!(
                merge_error.contains("merged") && merge_error.contains(&other_name),
                "{merge_error}"
            );
        }
    }
}
