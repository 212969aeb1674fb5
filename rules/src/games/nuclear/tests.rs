use std::collections::BTreeSet;

use fastrand::Rng;

use crate::Session;
use crate::presentation::{Cue, Viewer};
use crate::test_support::TestGame;

fn load_position(position: &str) -> TestGame {
    TestGame::from_position("nuclear", "", position)
}

fn load_chess_position(position: &str) -> TestGame {
    TestGame::from_position("nuclear", "pawns=inert", position)
}

fn start_game() -> TestGame {
    TestGame::new("nuclear", "")
}

fn format_occupied_squares(game: &TestGame) -> String {
    game.0.board().into_iter().map(|(name, _)| name).collect::<Vec<_>>().join(" ")
}

fn get_notice(game: &TestGame) -> String {
    game.0
        .view()
        .snapshot(game.0.view().step_count())
        .build_scene(Viewer::Public)
        .notice
        .unwrap_or_default()
}

#[test]
fn explosion_removes_the_capturer_and_neighbours_and_triggers_other_pawns() {
    let game =
        load_position("h1=1K d1=1R c4=1N d5=2P e6=2P f7=2P g8=2R b7=2P a8=2K").play_tokens("d1-d5");
    assert_eq!(format_occupied_squares(&game), "h1 b7 a8");
    let frames = game.0.view().build_transition(1, Viewer::All).frames;
    let cues: Vec<_> = frames.iter().map(|frame| frame.cue).collect();
    assert_eq!(cues, [Cue::Capture, Cue::Blast, Cue::Blast, Cue::Blast]);
}

#[test]
fn a_pawn_that_captures_a_piece_does_not_explode() {
    assert_eq!(
        format_occupied_squares(
            &load_position("h1=1K e4=1P d5=2N c6=2P a8=2K").play_tokens("exd5")
        ),
        "h1 d5 c6 a8"
    );
}

#[test]
fn a_capturing_pawn_does_not_explode_on_the_square_that_it_left() {
    assert_eq!(
        format_occupied_squares(&load_position("f3=1K e4=1P d5=2P a8=2K").play_tokens("exd5")),
        "f3 a8"
    );
}

#[test]
fn after_en_passant_both_pawns_explode() {
    let game = load_position("turn=2 h1=1K e5=1P c4=1N d7=2P c7=2R h8=2K").play_tokens("d5 exd6");
    assert_eq!(format_occupied_squares(&game), "h1 h8");
}

#[test]
fn exploding_the_own_king_is_illegal_even_if_both_kings_explode() {
    assert!(
        load_position("c4=1K d1=1R d5=2P e6=2K").rejection_reason("Rxd5").contains("your own king")
    );
    assert!(
        load_position("c4=1K d4=2P e8=2K")
            .rejection_reason("Kxd4")
            .contains("never captures a pawn")
    );
}

#[test]
fn a_threatened_explosion_is_check_unless_it_would_take_both_kings() {
    assert!(
        get_notice(&load_position("turn=2 a1=1K d1=1R d5=2P e6=2K"))
            .starts_with("Check by explosion")
    );
    assert_eq!(get_notice(&load_position("turn=2 c5=1K d1=1R d5=2P e6=2K")), "");
}

#[test]
fn double_step_is_illegal_if_en_passant_would_explode_the_king() {
    let game = load_position("turn=2 h1=1K e5=1P d7=2P c7=2K");
    assert!(game.rejection_reason("d5").contains("en passant"));
}

#[test]
fn castling_through_an_explosion_check_is_illegal() {
    assert!(load_position("e1=1K h1=1R g2=1P a8=2K").is_legal("O-O"));
    assert!(
        load_position("e1=1K a1=1R c2=1P c8=2R h8=2K")
            .rejection_reason("O-O-O")
            .contains("through")
    );
}

#[test]
fn exploded_rook_loses_its_castling_right() {
    let game = load_position("turn=2 e1=1K h1=1R f3=1R h2=1P h8=2R a8=2K")
        .play_tokens("Rxh2 Rh3 Kb8 Rh1 Ka8");
    assert!(!game.is_legal("O-O"));
}

#[test]
fn after_e3_mate_is_threatened_and_only_two_replies_stop_it() {
    let game = start_game().play_tokens("e3");
    assert!(get_notice(&game).starts_with("White threatens mate"));
    let is_mate_defence = |reply: &String| {
        let next_game = TestGame(game.0.clone()).play_tokens(reply);
        let is_mating_move = |token: &String| {
            TestGame(next_game.0.clone()).play_tokens(token).winners_and_reason().is_some()
        };
        !next_game.0.legal_moves().unwrap().iter().any(is_mating_move)
    };
    let replies: Vec<_> =
        game.0.legal_moves().unwrap().into_iter().filter(is_mate_defence).collect();
    assert_eq!(replies, ["f7-f5", "g8-f6"]);
}

#[test]
fn stalemate_is_a_draw_but_bare_kings_are_not() {
    assert_eq!(
        load_position("a8=2K c1=1Q h1=1K").play_tokens("Qc7").winners_and_reason(),
        Some((vec![], "stalemate"))
    );
    assert_eq!(load_position("a8=2K h1=1K").play_tokens("Kg1").winners_and_reason(), None);
}

#[test]
fn only_captures_and_pawn_moves_reset_the_quiet_count_and_mate_takes_precedence() {
    let get_result_after = |token| {
        load_position("quiet=99 b6=1K h1=1R e2=1P h4=1B g5=2N a8=2K")
            .play_tokens(token)
            .winners_and_reason()
    };
    assert_eq!(get_result_after("Rh2"), Some((vec![], "quiet")));
    assert_eq!([get_result_after("e3"), get_result_after("Bxg5")], [None, None]);
    let checkmate_game = load_position("quiet=99 b6=1K h1=1R a8=2K").play_tokens("Rh8");
    assert_eq!(checkmate_game.winners_and_reason(), Some((vec![1], "checkmate")));
}

#[test]
fn an_en_passant_square_counts_for_repetition_only_when_the_capture_is_legal() {
    let moves = "d5 Kf1 Kg8 Ke1 Kh8 Kf1 Kg8 Ke1 Kh8";
    assert_eq!(
        load_chess_position("turn=2 e1=1K e5=1P d7=2P h8=2K")
            .play_tokens(moves)
            .winners_and_reason(),
        None
    );
    let pinned_game =
        load_chess_position("turn=2 e1=1K e5=1P d7=2P e7=2R h8=2K").play_tokens(moves);
    assert_eq!(pinned_game.winners_and_reason(), Some((vec![], "repetition")));
}

const AMBIGUOUS_SAN_FEN: &str = "r3k3/4P3/8/3pP3/8/2n5/1P1B4/R3K1NR w KQq d6";

#[test]
fn san_parser_accepts_common_variants() {
    for (token, san_variants) in [
        ("g1-f3", "Nf3 nf3 NF3 Ngf3 N1f3 Ng1f3 Ng1-f3 g1f3 Nf3+ Nf3!? ♘f3"),
        ("e5xd6", "exd6 ed6 exd6e.p. exd6ep exd6+e.p. e5:d6 EXD6 Pxd6"),
        ("b2xc3", "bxc3 bc3 b2c3"),
        ("d2xc3", "Bxc3 Bc3 BXC3 Bd2xc3 bdc3"),
        ("d2-e3", "be3"),
        ("b2-b4", "b4 B4 B2B4"),
    ] {
        for san in san_variants.split_whitespace() {
            assert_eq!(
                load_chess_position(AMBIGUOUS_SAN_FEN).play_tokens(san).last_token(),
                token,
                "{san}"
            );
        }
    }
    for (token, san_variants) in [
        ("e1-g1", "O-O 0-0 o-o O-O+ Ke1-g1"),
        ("e1-c1", "O-O-O 0-0-0"),
        ("b7-b8=Q", "b8Q b8=Q b8=q# b8(Q) b7b8q"),
        ("b7-b8=B", "b8B b8b B8=B"),
    ] {
        for san in san_variants.split(' ') {
            let game = load_chess_position("8/1P2k3/8/8/8/8/8/R3K2R w KQ -").play_tokens(san);
            assert_eq!(game.last_token(), token, "{san}");
        }
    }
}

#[test]
fn invalid_or_ambiguous_san_is_rejected_with_a_reason() {
    let game = load_chess_position("k7/4P3/8/8/8/2n5/1P6/1N2K1NR w K -");
    assert!(game.rejection_reason("e8").contains("what the pawn becomes"));
    assert!(game.rejection_reason("Nf3=Q").contains("Only a pawn"));
    assert!(game.rejection_reason("O-O").contains("must be empty"));
    for text in ["Bb4", "Bc3", "c3", "Qd4", "x", "é", "Né4", "+", "e8=K"] {
        assert!(!game.is_legal(text), "{text}");
    }
    let two_knights_game = load_chess_position("7k/8/8/8/8/8/8/1N2KN2 w - -");
    assert_eq!(
        two_knights_game.rejection_reason("Nd2"),
        "It is ambiguous: it could be Nbd2 or Nfd2."
    );
}

#[test]
fn fen_parser_accepts_optional_counters_and_reports_errors() {
    let fen = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3";
    for text in [fen.into(), format!("{fen} 0 1")] {
        assert_eq!(load_position(&text).0.position(), start_game().play_tokens("e4").0.position());
    }
    for (text, expected_message) in [
        ("8/8/8 w", "eight ranks"),
        ("k7/9/8/8/8/8/8/K7 w", "eight squares"),
        ("k7/8/8/8/8/8/8/K7 x", "w or b"),
        ("castling=K a1=1K a8=2K", "h1"),
        ("passant=e6 a1=1K a8=2K", "passed e6"),
        ("castling=kq e1=1K a1=1R h1=1R e8=2K", "a8"),
        ("k7/8/8/8/8/8/8/K7 w Gg", "castling cannot be \"Gg\""),
        ("k7/8/8/8/8/8/8/K7 w - - 0 x", "move number"),
        ("k7/8/8/8/8/8/8/8 w", "one king"),
        ("k7/8/8/8/8/8/8/K6P w", "last rank"),
        ("k7/1p6/8/8/8/8/8/KR6 w", "not to move"),
    ] {
        let error = Session::from_position("nuclear", "", text).err().unwrap().to_string();
        assert!(error.contains(expected_message), "{error}");
    }
}

#[test]
fn with_inert_pawns_random_games_agree_with_cozy_chess_in_moves_and_in_san() {
    use cozy_chess::util::{display_san_move, display_uci_move};

    let mut rng = Rng::with_seed(1);
    let to_uci = |token: &str| token.replace(['-', 'x', '='], "").to_lowercase();
    for _ in 0..60 {
        let mut session = Session::new("nuclear", "pawns=inert limits=off").unwrap();
        let mut reference_board = cozy_chess::Board::default();
        for ply in 0..250 {
            let mut moves = Vec::new();
            reference_board.generate_moves(|piece_moves| {
                moves.extend(piece_moves);
                false
            });
            let expected_moves = moves
                .iter()
                .map(|&chess_move| display_uci_move(&reference_board, chess_move).to_string());
            let actual_moves: BTreeSet<_> =
                session.legal_moves().unwrap().iter().map(|token| to_uci(token)).collect();
            assert_eq!(actual_moves, expected_moves.collect(), "{reference_board}");
            let Some(chosen_move) = rng.choice(moves) else { break };
            let san = display_san_move(&reference_board, chosen_move).to_string();
            session.play(&san).unwrap();
            assert_eq!(session.view().list_moves_from(ply, Viewer::All)[0].notation, san);
            reference_board.play(chosen_move);
        }
    }
}
