//! The persistent state of a game.

use xenoboard_rules::presentation::Viewer;
use xenoboard_rules::{Level, OptionList, Seat, Session};

use crate::opponent::Opponent;
use crate::player::{Player, PlayerError};
use crate::time_control::Clocks;
use crate::tree::GameTree;

/// A game and its players: all the state that must be saved to resume it.
#[derive(Clone)]
pub struct Game {
    /// The storage id, which all devices of a game by link share.
    pub id: String,
    pub tree: GameTree,
    pub players: Vec<Player>,
    /// An undo crossed a dice roll or a card draw.
    pub is_assisted: bool,
    /// Tips explain the rules, and blunders trigger a warning.
    pub is_guided: bool,
    /// Each seat's wins in the earlier games of a match.
    pub match_wins: Vec<usize>,
    /// The elapsed time on the game timer.
    pub seconds_played: u32,
    /// For each seat, a secret setup that is arranged but not yet played.
    pub drafts: Vec<Vec<String>>,
    /// The id of the previous game, while its result link may not have been sent.
    pub unsent_result_id: Option<String>,
    pub clocks: Option<Clocks>,
    /// The room is authoritative for moves and chance outcomes.
    pub is_online: bool,
}

impl Game {
    pub fn new(id: String, tree: GameTree, players: Vec<Player>) -> Self {
        Self {
            id,
            tree,
            players,
            is_assisted: false,
            is_guided: false,
            match_wins: Vec::new(),
            seconds_played: 0,
            drafts: Vec::new(),
            unsent_result_id: None,
            clocks: None,
            is_online: false,
        }
    }

    /// Fills the seats beyond `players` with the default players.
    pub fn with_default_players(
        id: String,
        session: Session,
        mut players: Vec<Player>,
    ) -> Result<Self, PlayerError> {
        let seat_count = session.seats();
        if players.len() > seat_count {
            return Err(PlayerError::TooManyPlayers { player_count: players.len(), seat_count });
        }
        players.extend((players.len()..seat_count).map(Player::default_for_seat));
        Ok(Self::new(id, GameTree::new(session), players))
    }

    pub fn session(&self) -> &Session {
        self.tree.session()
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.session().seats())
    }

    /// A seat that joined late is human.
    pub fn player(&self, seat: Seat) -> Player {
        self.players.get(seat.index()).copied().unwrap_or(Player::Human)
    }

    /// The player of the seat to move.
    pub fn mover(&self) -> Option<Player> {
        self.session().turn().seat().map(|seat| self.player(seat))
    }

    pub fn human_seats(&self) -> impl Iterator<Item = Seat> {
        self.seats().filter(|&seat| self.player(seat) == Player::Human)
    }

    /// The seat of the local human, if there is exactly one.
    pub fn sole_human(&self) -> Option<Seat> {
        self.human_seats().next().filter(|_| self.human_seats().count() == 1)
    }

    /// The weakest bot, in a game of one human against bots.
    pub fn opponent(&self) -> Option<Opponent> {
        self.sole_human().filter(|_| !self.has_remote())?;
        self.players.iter().filter_map(|player| player.level()).min().map(Opponent::from_level)
    }

    /// False while the game has secrets, or while a local human is playing a remote one.
    pub fn can_be_analysed(&self) -> bool {
        let is_live_remote_game =
            self.has_remote() && self.human_seats().next().is_some() && self.winners().is_none();
        !is_live_remote_game && !self.session().has_secrets()
    }

    pub fn has_remote(&self) -> bool {
        self.players.contains(&Player::Remote)
    }

    pub fn draft(&self, seat: Seat) -> &[String] {
        self.drafts.get(seat.index()).map_or(&[], Vec::as_slice)
    }

    /// Returns the draft that it replaces.
    pub fn set_draft(&mut self, seat: Seat, draft: Vec<String>) -> Vec<String> {
        self.drafts.resize(self.drafts.len().max(seat.number()), Vec::new());
        std::mem::replace(&mut self.drafts[seat.index()], draft)
    }

    /// The winners of a finished game, from its moves or else its stated result. Empty for a draw.
    pub fn winners(&self) -> Option<Vec<Seat>> {
        let outcome = self.session().outcome();
        outcome.map(|outcome| outcome.winners().collect()).or_else(|| self.tree.stated_winners())
    }

    /// The name that the record gives the player of `seat`.
    pub fn player_name(&self, seat: Seat) -> Option<&str> {
        self.tree.tags().player_name(self.session(), seat)
    }

    /// The game's name for each seat.
    pub fn seat_names(&self) -> Vec<String> {
        let snapshot = self.session().view().snapshot(self.session().view().step_count());
        snapshot.build_scene(Viewer::Public).seats.into_iter().map(|seat| seat.name).collect()
    }

    /// Whether both have the same game, options, start position and rules revision.
    pub fn has_same_start(&self, other_game: &Self) -> bool {
        let (session, other_session) = (self.session(), other_game.session());
        (session.game().id, session.options(), session.start_position(), session.revision())
            == (
                other_session.game().id,
                other_session.options(),
                other_session.start_position(),
                other_session.revision(),
            )
    }

    /// The remote seat that must be sent a link: the seat to move, or one that has not seen the
    /// result.
    pub fn link_recipient(&self) -> Option<Seat> {
        let is_remote = |seat: &Seat| self.player(*seat) == Player::Remote;
        if self.session().outcome().is_none() {
            return self.session().turn().seat().filter(is_remote);
        }
        let last_mover =
            self.session().moves().iter().rev().find_map(|played_move| played_move.seat());
        last_mover.filter(|seat| !is_remote(seat)).and(self.seats().find(is_remote))
    }

    /// Each seat's wins in the match, this game included, if the game is played as a match.
    pub(crate) fn match_score(&self) -> Vec<usize> {
        let outcome = self.session().view().next_game().and(self.session().outcome());
        let count_wins = |seat: Seat| {
            let is_winner = outcome.is_some_and(|outcome| outcome.is_won_by(seat));
            self.match_wins.get(seat.index()).unwrap_or(&0) + usize::from(is_winner)
        };
        let is_match = outcome.is_some() || !self.match_wins.is_empty();
        self.seats().filter(|_| is_match).map(count_wins).collect()
    }

    /// The next game of an unfinished match, or else a rematch with the players rotated.
    pub fn create_next_game(&self, id: String, seed: u64) -> Option<Self> {
        let (session, score) = (self.session(), self.match_score());
        let next_game = session
            .view()
            .next_game()
            .filter(|next_game| score.iter().all(|&win_count| win_count < next_game.wins_needed));
        let mut options = OptionList::parse(&session.options());
        for (key, value) in next_game.iter().flat_map(|next_game| &next_game.options) {
            options.set(key, value);
        }
        let position = session.start_position().filter(|_| next_game.is_none());
        let mut session =
            Session::from_parts(session.game().id, &options.to_string(), position, None).ok()?;
        session.set_seed(seed);
        let mut players: Vec<_> =
            Seat::all(session.seats()).map(|seat| self.player(seat)).collect();
        if next_game.is_none() {
            let last_player = players.pop()?;
            players.insert(0, last_player);
        }
        Some(Self {
            match_wins: if next_game.is_some() { score } else { Vec::new() },
            unsent_result_id: self.link_recipient().map(|_| self.id.clone()),
            ..self.restart_with(id, session, players)
        })
    }

    /// The same game from the same seat, with every bot at `level`.
    pub(crate) fn create_bot_rematch(&self, level: Level, id: String, seed: u64) -> Option<Self> {
        self.opponent()?;
        let previous_session = self.session();
        let mut session = Session::from_parts(
            previous_session.game().id,
            &previous_session.options(),
            previous_session.start_position(),
            None,
        )
        .ok()?;
        session.set_seed(seed);
        let get_player =
            |seat| self.player(seat).level().map_or(Player::Human, |_| Player::Bot(level));
        let players = Seat::all(session.seats()).map(get_player).collect();
        Some(self.restart_with(id, session, players))
    }

    fn restart_with(&self, id: String, session: Session, players: Vec<Player>) -> Self {
        Self {
            is_guided: self.is_guided,
            clocks: self.clocks.as_ref().map(|clocks| Clocks::new(clocks.control)),
            ..Self::new(id, GameTree::new(session), players)
        }
    }
}
