//! Fuzzes the games that have secrets with random input, on two devices with two tabs each.
//! Invariants: no seat sees another's secret early, no game continues as if a revealed secret were
//! hidden, and no saved move is lost.
//!
//! `XENOBOARD_FUZZ_ROUNDS` sets the number of rounds.

use std::collections::BTreeSet;

use xenoboard_client::handlers::link;
use xenoboard_match::{Event, Game, MoveList};
use xenoboard_rules::presentation::InputTarget;
use xenoboard_rules::tree::NodeId;
use xenoboard_rules::{Record, Seat};

use crate::support::{Device, Tab};

const INPUTS_PER_USER: usize = 70;
const SUPERPAWN: &str = "superpawn";
const ARMY_SIZE: usize = 16;

struct SimulatedUser {
    device: Device,
    tabs: Vec<Tab>,
    /// The only local seat, or `None` on a shared device.
    seat_number: Option<usize>,
    has_seen_reveal: bool,
    /// Every line of play that has been saved, as its seed and its moves.
    saved_lines: BTreeSet<String>,
    backups: Vec<String>,
}

/// How often the random input exercised each tested behaviour.
#[derive(Default, Debug)]
struct CoverageCounts {
    reveal_count: usize,
    undo_count: usize,
    conflict_count: usize,
    peek_count: usize,
    link_count: usize,
}

/// An oracle based on the rulebook, independent of the match's own logic.
fn is_revealed(game: &Game) -> bool {
    let session = game.session();
    session.outcome().is_some()
        || session.game().id == SUPERPAWN && session.moves().len() >= 2 * ARMY_SIZE
}

impl SimulatedUser {
    fn new(seat_number: Option<usize>) -> Self {
        let (tabs, has_seen_reveal, saved_lines, backups) = Default::default();
        Self { device: Device::new(), tabs, seat_number, has_seen_reveal, saved_lines, backups }
    }

    fn add_tab(&mut self, tab: Tab) {
        self.tabs.push(tab);
        if self.tabs.len() > 2 {
            self.tabs.remove(fastrand::usize(..2));
        }
    }

    fn perform_random_input(&mut self, links: &mut Vec<String>, coverage: &mut CoverageCounts) {
        let tab_index = fastrand::usize(..self.tabs.len().max(1));
        let (repository, action_selector) =
            (self.device.repository.clone(), fastrand::usize(..100));
        let Some(tab) = self.tabs.get_mut(tab_index).filter(|_| action_selector < 85) else {
            let link = fastrand::choice(
                &links[fastrand::usize(..=links.len()).min(links.len().saturating_sub(1))..],
            );
            let opened_tab = link.map(|link| self.device.open_link(link));
            coverage.link_count += usize::from(opened_tab.is_some());
            return opened_tab.into_iter().for_each(|tab| self.add_tab(tab));
        };
        let (depth, is_saved) = (tab.depth(), repository.get(&tab.id()).is_some());
        match action_selector {
            0..30 => play_random_move(tab),
            30..42 => _ = tab.dispatch(Event::Select(choose_random_target(tab))),
            42..52 => coverage.undo_count += usize::from(tab.dispatch(Event::Undo).depth() < depth),
            52..57 => _ = tab.dispatch(Event::Redo),
            57..59 => _ = tab.resign(),
            59..63 => _ = tab.dispatch(Event::SeekBy(fastrand::isize(-3..=3))),
            63..66 => _ = tab.dispatch(Event::SeekTo(usize::MAX)).dispatch(Event::RepeatLastMove),
            66..72 => {
                coverage.peek_count += tab
                    .dispatch(Event::Peek(Seat::numbered(fastrand::usize(..3))))
                    .visible_secret_seats()
                    .len()
            }
            72..74 if is_saved => self.backups.extend(repository.export_backup()),
            74..76 => {
                _ = fastrand::choice(&self.backups)
                    .map(|backup| repository.restore_backup(backup).unwrap())
            }
            76..78 if is_saved && !tab.state().game().has_remote() => {
                let shared_tab = self.device.open_link(&link::create_game_link(tab.state().game()));
                return self.add_tab(shared_tab);
            }
            78..81 if is_saved => *tab = self.device.resume_game(&tab.id()),
            81.. if is_saved => {
                let second_tab = self.device.resume_game(&tab.id());
                return self.add_tab(second_tab);
            }
            _ => {}
        }
        coverage.conflict_count += tab.take_notices().len();
        links.extend(tab.pending_link().filter(|link| !links.contains(link)));
    }

    fn assert_secrets_hidden(&mut self) {
        for tab in &self.tabs {
            if is_revealed(tab.state().game()) {
                self.has_seen_reveal = true;
            } else {
                assert_no_secret_leaks(tab, self.seat_number);
            }
        }
        for (id, text) in
            self.device.repository.list_entries().into_iter().filter(|_| self.has_seen_reveal)
        {
            assert!(
                is_revealed(&self.device.repository.load_game(&id, &text).unwrap()),
                "the game continues after a reveal:\n{text}"
            );
        }
    }

    fn assert_saves_preserved(&mut self) {
        let mut lines = BTreeSet::new();
        for (_, text) in self.device.repository.list_entries() {
            let record = Record::read(&text).unwrap();
            let (moves, mut stack) =
                (record.moves(), vec![(NodeId::START, record.tag("Seed").unwrap().to_owned())]);
            while let Some((node, line)) = stack.pop() {
                stack.extend(
                    moves
                        .children(node)
                        .iter()
                        .map(|&child| (child, format!("{line} {}", moves[child].token))),
                );
                lines.insert(line);
            }
        }
        assert_eq!(self.saved_lines.difference(&lines).next(), None, "a saved line was lost");
        self.saved_lines = lines;
    }
}

fn play_random_move(tab: &mut Tab) {
    tab.dispatch(Event::ConfirmHandover);
    if tab.view_model().prompt.choices.iter().any(|(name, _)| name == "suggest") {
        tab.tap_targets("suggest ready");
    } else if let Some(token) = fastrand::choice(tab.state().session().legal_moves().unwrap()) {
        let is_setup_phase =
            tab.state().session().game().id == SUPERPAWN && tab.depth() < 2 * ARMY_SIZE;
        tab.dispatch(if is_setup_phase { Event::Tick } else { Event::TypedMove(token) });
    }
}

fn choose_random_target(tab: &Tab) -> InputTarget {
    let view_model = tab.view_model();
    let marks = view_model.board.marks;
    let choices = view_model.prompt.choices.into_iter().map(|(name, _)| InputTarget::choice(name));
    let board_targets = marks
        .targets
        .into_iter()
        .map(|target| target.input_target)
        .chain(marks.movable_cells.into_iter().map(InputTarget::Cell));
    fastrand::choice(choices.chain(board_targets).collect::<Vec<_>>())
        .unwrap_or(InputTarget::choice("cancel"))
}

/// Searches everything that a page could display or export for the other seats' secrets.
fn assert_no_secret_leaks(tab: &Tab, local_seat_number: Option<usize>) {
    let (state, view_model) = (tab.state(), tab.view_model());
    let session = state.session();
    let active_seat_number =
        session.turn().seat().map(Seat::number).filter(|_| view_model.prompt.handover.is_none());
    let move_list_text = format!("{:?}", MoveList::default().update(state, 0..usize::MAX));
    let visible_text =
        format!("{view_model:?}{move_list_text}{}", state.game().tree.to_public_record())
            .to_lowercase();
    for other_seat_number in (1..=2).filter(|&seat_number| {
        Some(seat_number) != local_seat_number.or(active_seat_number)
            || view_model.prompt.handover.as_ref().is_some_and(|handover| handover.is_by_link)
    }) {
        if session.game().id == SUPERPAWN {
            let name = &view_model.seats[other_seat_number - 1].panel.name;
            assert!(
                view_model
                    .board
                    .scene
                    .pieces
                    .iter()
                    .all(|(_, piece)| !piece.name.starts_with(name)),
                "{name}'s army"
            );
            let other_seat_moves = session.moves().iter().filter(|played_move| {
                played_move.seat().map(Seat::number) == Some(other_seat_number)
            });
            other_seat_moves.for_each(|played_move| {
                assert!(
                    !visible_text.contains(&played_move.token().to_lowercase()),
                    "{}",
                    played_move.token()
                )
            });
        } else {
            let planet =
                session.moves()[other_seat_number - 1].token().strip_prefix("planet:").unwrap();
            assert!(!visible_text.contains(planet), "seat {other_seat_number}'s {planet} is shown");
        }
    }
}

#[test]
fn no_secret_leaks_and_no_saved_move_is_lost() {
    let round_count = std::env::var("XENOBOARD_FUZZ_ROUNDS")
        .map_or(10, |round_count_text| round_count_text.parse().unwrap());
    let mut coverage = CoverageCounts::default();
    for (seed, game_id) in
        (0..round_count).flat_map(|seed| [(seed, "alien-checkers"), (seed, SUPERPAWN)])
    {
        for (seats, local_seat_number) in [
            ("human,human", None),
            ("human,bot1", Some(1)),
            ("human,link", Some(1)),
            ("link,human", Some(2)),
        ] {
            println!("seed {seed} of {game_id} with {seats}");
            fastrand::seed(seed);
            let mut users = vec![SimulatedUser::new(local_seat_number)];
            users.extend(
                local_seat_number
                    .filter(|_| seats.contains("link"))
                    .map(|local_seat_number| SimulatedUser::new(Some(3 - local_seat_number))),
            );
            let first_tab = users[0].device.start_game(game_id, "", seats);
            let mut links = Vec::from_iter(first_tab.pending_link());
            users[0].add_tab(first_tab);
            for _ in 0..INPUTS_PER_USER * users.len() {
                let user_index = fastrand::usize(..users.len());
                users[user_index].perform_random_input(&mut links, &mut coverage);
                users[user_index].assert_secrets_hidden();
                users[user_index].assert_saves_preserved();
            }
            coverage.reveal_count += usize::from(users[0].has_seen_reveal);
        }
    }
    let CoverageCounts { reveal_count, undo_count, conflict_count, peek_count, link_count } =
        coverage;
    assert!(
        [reveal_count, undo_count, conflict_count, peek_count, link_count]
            .iter()
            .all(|&count| count >= 20),
        "{coverage:?}"
    );
}
