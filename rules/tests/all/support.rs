//! Helpers shared by the integration tests.

use fastrand::Rng;
use xenoboard_rules::presentation::{InputOption, SelectionResult};
use xenoboard_rules::view::Intent;
use xenoboard_rules::{Bot, GameInfo, Level, Session, Turn, catalogue};

pub fn is_game_selected(game_id: &str) -> bool {
    std::env::var("XENOBOARD_GAME").ok().is_none_or(|selected_id| selected_id == game_id)
}

pub fn list_selected_games() -> impl Iterator<Item = &'static GameInfo> {
    catalogue::games().filter(|game| is_game_selected(game.id))
}

/// A new session for every preset of every game, and for some random variants.
pub fn create_sessions() -> impl Iterator<Item = Session> {
    list_selected_games().flat_map(|game| {
        let presets =
            game.presets.iter().map(|preset| Session::new(game.id, preset.options).unwrap());
        presets.chain(create_random_variants(game))
    })
}

/// Sessions with random values for `game`'s variant options, if it has any. `XENOBOARD_VARIANTS`
/// sets how many.
pub fn create_random_variants(game: &'static GameInfo) -> impl Iterator<Item = Session> {
    let variant_count =
        std::env::var("XENOBOARD_VARIANTS").map_or(5, |count_text| count_text.parse().unwrap());
    let has_variant_options = game.options().any(|option| option.group.is_some());
    let (mut rng, create_session) =
        (Rng::with_seed(17), |options: &str| Session::new(game.id, options).ok());
    let generate_variant = move || {
        let mut options = String::new();
        for option in game.options().filter(|option| option.key != "limits") {
            if catalogue::list_choices(game, option, &options).is_empty() {
                continue;
            }
            let value = match option.key {
                _ if option.is_cell_list => {
                    let cells = create_session(&options)?
                        .view()
                        .snapshot(0)
                        .build_layout()
                        .cells
                        .into_iter();
                    let names = cells.map(|cell| cell.name).filter(|_| rng.u8(..8) == 0);
                    names.collect::<Vec<_>>().join("-")
                }
                "size" => format!("{}x{}", rng.u8(5..=12), rng.u8(5..=12)),
                _ if rng.u8(..4) < if option.group.is_some() { 1 } else { 3 } => continue,
                _ => rng.choice(option.choices)?.0.into(),
            };
            options += &format!(" {}={value}", option.key);
        }
        create_session(&options).filter(|session| session.outcome().is_none())
    };
    std::iter::repeat_with(generate_variant).flatten().take(if has_variant_options {
        variant_count
    } else {
        0
    })
}

pub fn read_constant_clock() -> f64 {
    0.0
}

pub fn create_bot(level: u8, seed: u64) -> Bot<'static> {
    Bot::new(Level::new(level).unwrap(), seed, &read_constant_clock)
}

#[derive(PartialEq)]
pub enum CapturePolicy {
    Allow,
    Avoid,
}

/// Plays one random action through the input targets, as a player would.
pub fn play_random_action(session: &mut Session, rng: &mut Rng, policy: CapturePolicy) {
    if session.turn() == Turn::Chance {
        session.roll().unwrap();
        return;
    }
    let mut input = session.view().move_input().unwrap();
    if input.draft_scene.is_some() {
        let moves = session.legal_moves().unwrap();
        return session.play(&moves[rng.usize(..moves.len())]).unwrap();
    }
    let mut input_options = input.selector.options().to_vec();
    let is_quiet =
        |input_option: &InputOption<Intent>| !input.preview_intent(&input_option.value).is_capture;
    if policy == CapturePolicy::Avoid && input_options.iter().any(is_quiet) {
        input_options.retain(is_quiet);
    }
    assert!(
        !input_options.is_empty(),
        "a non-terminal position has no input option:\n{}",
        session.record()
    );
    let input_option = input_options[rng.usize(..input_options.len())].clone();
    let last_result = input_option.targets.iter().map(|target| input.select(target.clone())).last();
    assert!(matches!(input_option.value, Intent::PlayAction(_)));
    assert!(
        last_result.is_none_or(
            |last_result| last_result == SelectionResult::Complete(input_option.value.clone())
        ),
        "{input_option:?}\n{}",
        session.record()
    );
    input_option.value.apply_to(session);
}

/// Plays up to `max_steps` random actions, and calls `visit_position` on each position, including
/// mid-move ones.
pub fn play_random_game(
    mut session: Session,
    seed: u64,
    max_steps: usize,
    mut visit_position: impl FnMut(&Session),
) -> Session {
    let mut rng = Rng::with_seed(seed);
    session.set_seed(seed);
    visit_position(&session);
    while session.outcome().is_none() && session.view().step_count() < max_steps {
        play_random_action(&mut session, &mut rng, CapturePolicy::Allow);
        visit_position(&session);
    }
    session
}

pub fn is_between_moves(session: &Session) -> bool {
    !session.view().snapshot(session.view().step_count()).is_mid_move()
}

/// The tokens of a game, secret ones included.
pub fn collect_tokens(session: &Session) -> Vec<&str> {
    session.moves().iter().map(|played_move| played_move.token()).collect()
}

/// Plays the whitespace-separated `tokens`, all of which must be legal.
pub fn play_moves(mut session: Session, tokens: &str) -> Session {
    tokens.split_whitespace().for_each(|token| session.play(token).unwrap());
    session
}

pub fn play_from_position(game_id: &str, options: &str, position: &str, tokens: &str) -> Session {
    play_moves(Session::from_position(game_id, options, position).unwrap(), tokens)
}

/// Plays `tokens` from the start position of standard chess.
pub fn play_chess(tokens: &str) -> Session {
    play_moves(Session::new("nuclear", "pawns=inert").unwrap(), tokens)
}
