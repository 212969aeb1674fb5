//! All integration tests form one binary, since each binary links every game. `XENOBOARD_GAME=id`
//! restricts them to one game.

mod annotations;
mod bots;
mod chance;
mod colours;
mod conformance;
mod description;
mod editor;
mod every_game;
mod every_view;
mod export;
mod fixtures;
mod guidance;
mod import_edge_cases;
mod key_moves;
mod links;
mod mutation;
mod pasted_records;
mod perft;
mod pgn_pdn;
mod puzzles;
mod records;
mod resignation;
mod review;
mod secrets;
mod solver;
mod support;
mod tips;
mod worst_case;
