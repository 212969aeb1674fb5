//! Static evaluation, search hooks and NNUE features for Ninzeem.

use super::position::{Action, Phase, Position};
use super::squares::{HOME, Squares};
use super::{CHESS, CUBES, Ninzeem};
use crate::common::chess::bits::dilate;
use crate::common::chess::piece_values::{compute_centrality, compute_material, score_tropism};
use crate::common::chess::{Move, Role, bits, piece_values};
use crate::common::cubes::Aspect;
use crate::game::Seat;
use crate::search::{EvalContext, Evaluation, NnueFeatures, SearchParams};

/// The (home, away) value of each aspect. A hopper at home can neither capture nor turn.
const CUBE_VALUES: [(i32, i32); 3] = [(300, 320), (170, 345), (350, 365)];
/// The material lead at which mop-up evaluation starts.
const MIN_MOP_UP_LEAD: i32 = 900;
/// The beginner bots' bonus for each square that a piece is closer to `target_cell`.
const PROXIMITY_BONUS: i32 = 8;

impl Evaluation for Ninzeem {
    const SEARCH_PARAMS: SearchParams = SearchParams {
        quiescence_depth: 3,
        beam_result_count: 2,
        futility_margin: 170,
        level_skills: [0, 35, 122, 160, 185, 200, 227],
        ..SearchParams::with_node_budget(60_000)
    };

    fn evaluate(&self, position: &Position, seat: Seat) -> i32 {
        let (squares, board) = (&position.squares, &position.squares.board);
        // A crowned piece must avoid attacks, so its value is lower than an uncrowned one's.
        let cubes_value = sum_piece_values(squares, board.sides[CUBES])
            - compute_material(board, squares.cubes()) / 2;
        let material_lead = compute_material(board, board.sides[CHESS]) - cubes_value;
        let is_endgame = material_lead.abs() >= MIN_MOP_UP_LEAD;
        let score_activity = |seat| piece_values::score_activity(board, seat, is_endgame);
        let chess_score = material_lead + score_activity(CHESS) - score_activity(CUBES)
            + score_king_safety(squares, material_lead);
        (if seat == CHESS { chess_score } else { -chess_score })
            .clamp(-piece_values::MAX_EVAL, piece_values::MAX_EVAL)
    }

    fn beginner_eval(&self, position: &Position, seat: Seat) -> i32 {
        let board = &position.squares.board;
        let target_cell =
            board.king(seat.opponent()).or(bits::first_cell(board.sides[seat.opponent()]));
        let attackers = board.sides[seat] & !board.by_role(Role::King);
        self.evaluate(position, seat)
            + target_cell
                .map_or(0, |target_cell| PROXIMITY_BONUS * score_tropism(attackers, target_cell))
    }

    fn miss_weight(&self, position: &Position, action: Action) -> u8 {
        let capture_count = position.find_captures(action).count_ones() as u8;
        match action {
            Action::Chess(chess_move) => {
                capture_count * piece_values::compute_miss_weight(chess_move.from, chess_move.to)
            }
            Action::Leap { from, leap } => {
                capture_count * piece_values::compute_miss_weight(from, leap.to)
            }
            _ => capture_count,
        }
    }

    fn material_value(&self, position: &Position, seat: Seat) -> i32 {
        sum_piece_values(&position.squares, position.squares.board.sides[seat])
    }

    fn capture_score(&self, position: &Position, action: Action) -> i32 {
        let captured_value = match position.find_captures(action) {
            0 => 0,
            captured_squares => sum_piece_values(&position.squares, captured_squares),
        };
        match action {
            Action::Chess(chess_move) => piece_values::score_capture(
                &position.squares.board,
                position.seat,
                chess_move,
                captured_value,
            ),
            // A converted piece counts twice: one side loses it and the other gains it.
            _ => 2 * captured_value,
        }
    }

    fn is_forcing(&self, position: &Position) -> bool {
        position.squares.is_check(position.seat)
    }

    fn generate_noisy(&self, position: &Position, actions: &mut Vec<Action>) {
        if position.moving_cube().is_some() {
            return self.generate_candidates(position, actions);
        }
        let (squares, seat) = (&position.squares, position.seat);
        let (board, enemies) = (&squares.board, squares.board.sides[seat.opponent()]);
        let mut push_if_legal =
            |action| actions.extend(position.is_legal(action).then_some(action));
        for role in Role::ALL {
            let target_mask = enemies | if role == Role::Pawn { bits::END_RANKS } else { 0 };
            for from in bits::cells(board.by_seat_and_role(seat, role)) {
                Move::for_each_target(
                    role,
                    from,
                    squares.compute_targets(role, seat, from) & target_mask,
                    |chess_move| push_if_legal(Action::Chess(chess_move)),
                );
            }
        }
        // A slasher reaches across the edge, and a pusher along a line.
        let capturing_squares = dilate(enemies)
            | squares.with_aspect(Aspect::Pusher) & dilate(board.occupancy() ^ squares.cubes())
            | squares.with_aspect(Aspect::Slasher);
        for from in bits::cells(squares.cubes() & board.sides[seat] & capturing_squares) {
            position.for_each_initial_action(from, &mut |action| {
                if !matches!(action, Action::Chess(_)) && position.find_captures(action) != 0 {
                    push_if_legal(action);
                }
            });
        }
    }

    fn null_move(&self, position: &Position) -> Option<Position> {
        let mut null_position = Position { seat: position.seat.opponent(), ..position.clone() };
        null_position.squares.board.en_passant = 0;
        self.begin_turn(&mut null_position);
        let has_enough_pieces = position.squares.board.sides[position.seat].count_ones() > 3;
        (has_enough_pieces
            && position.moving_cube().is_none()
            && null_position.phase == Phase::Choosing)
            .then_some(null_position)
    }
}

impl NnueFeatures for Ninzeem {
    const PLANE_COUNT: usize = 15;

    /// No NNUE against the last cubes or a bare king: the static mop-up evaluation is better there.
    fn nnue_weights(&self, position: &Position) -> &'static [u8] {
        let is_mop_up = position.squares.board.sides.iter().any(|side| side.count_ones() <= 2);
        if is_mop_up { &[] } else { include_bytes!("assets/weights.bin") }
    }

    /// The armies differ, so the board is never flipped. A partial move is encoded as if it had
    /// ended.
    #[inline(always)]
    fn encode_features(&self, position: &Position, planes: &mut [u64]) -> EvalContext {
        let (squares, board) = (&position.squares, &position.squares.board);
        let seat = if position.moving_cube().is_some() { CHESS } else { position.seat };
        let (crown, converted_pieces) =
            (squares.cubes() & squares.pieces(), board.sides[CUBES] & !squares.cubes());
        for role in Role::ALL {
            planes[role as usize] = board.by_seat_and_role(CHESS, role);
        }
        planes[6..9].copy_from_slice(&squares.aspects);
        planes[9] = crown;
        planes[10] = converted_pieces & board.by_role(Role::Pawn);
        planes[11] = converted_pieces & !board.by_role(Role::Pawn);
        planes[12] = board.find_attacked_squares(CHESS, board.sides[CUBES]);
        planes[13] = squares.estimate_attacked_squares() & board.sides[CHESS];
        let crown_role_index = bits::first_cell(crown)
            .and_then(|cell| board.role_at(cell))
            .map_or(6, |role| role as u32);
        let (cube_count, threat_count) =
            (squares.cubes().count_ones().min(8), planes[13].count_ones().min(3));
        let count_bits = 1 << crown_role_index
            | 0x100 << cube_count
            | 0x2_0000 << threat_count
            | 0x20_0000 << planes[12].count_ones().min(3);
        planes[14] = count_bits << (32 * seat.0);
        EvalContext {
            seat,
            base_score: self.evaluate(position, seat),
            stage: 4 * seat.index() + 2 * usize::from(crown != 0) + usize::from(cube_count > 4),
            draw_clock_percent: position.quiet_turn_count.into(),
        }
    }
}

fn sum_piece_values(squares: &Squares, bitboard: u64) -> i32 {
    let sum_aspect_values = |aspect: Aspect| {
        let (cubes, (home_value, away_value)) =
            (squares.with_aspect(aspect) & bitboard, CUBE_VALUES[aspect as usize]);
        home_value * (cubes & HOME).count_ones() as i32
            + away_value * (cubes & !HOME).count_ones() as i32
    };
    compute_material(&squares.board, bitboard)
        + Aspect::ALL.into_iter().map(sum_aspect_values).sum::<i32>()
}

/// King safety and mop-up terms, from the chess side's perspective.
fn score_king_safety(squares: &Squares, material_lead: i32) -> i32 {
    let board = &squares.board;
    let Some(king) = board.king(CHESS) else { return 0 };
    let cube_proximity = score_tropism(squares.cubes(), king);
    match squares.crown().or(bits::first_cell(squares.cubes())) {
        Some(target_cell) if material_lead >= MIN_MOP_UP_LEAD => {
            let non_pawns = board.sides[CHESS] & !board.by_role(Role::Pawn);
            piece_values::score_mop_up(king, target_cell)
                + 3 * score_tropism(non_pawns, target_cell)
        }
        _ => {
            let crown_exposure = squares.crown().map_or(0, |crown| {
                let defenders = dilate(bits::bit(crown)) & board.sides[CUBES];
                8 * compute_centrality(crown) - 6 * defenders.count_ones() as i32
            });
            crown_exposure + piece_values::score_king_shelter(king, CHESS) - 4 * cube_proximity
        }
    }
}
