//! Games encoded as links, and play by link: each device stores its own copy, and a link transfers
//! the game to the next device.

use xenoboard_match::{
    Command, CopySource, EffectHandler, Event, Game, Match, Millis, Mode, Player,
};
use xenoboard_rules::{Record, Seat, Session, link};

use crate::storage::{GameRepository, StorageError, is_valid_id, tags};

/// The only tags of an imported record that a link includes.
const LINK_TAGS: [&str; 3] = ["White", "Black", "Result"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("this link does not say whose turn it carries")]
    NoRecipient,
    #[error("it differs from your copy of the game, and there is no room to keep both")]
    StorageFull(#[from] StorageError),
}

/// The part of the URL after `#/link/`.
fn encode_path(session: &Session, record: &Record) -> String {
    // Only a crafted record exceeds the 4 MB limit. Its empty code is rejected when it is opened.
    format!("{}/{}", session.game().id, link::pack(record).unwrap_or_default())
}

/// The link to the current state of `game`, from which the recipient can continue.
pub fn create_game_link(game: &Game) -> String {
    let (mut record, mut active_tree) = (game.session().record(), game.tree.clone());
    active_tree.truncate_at_cursor();
    for name in LINK_TAGS {
        tags::set_tag_if_nonempty(
            &mut record,
            name,
            active_tree.tags().tag(name).unwrap_or_default(),
        );
    }
    let get_local_player = |seat| {
        Some(game.player(seat)).filter(|&player| player != Player::Remote).unwrap_or(Player::Human)
    };
    tags::add_shared_tags(&mut record, game, &get_local_player);
    encode_path(game.session(), &record)
}

/// The link to the position after `move_count` moves, or `None` if the game has secrets.
pub fn create_position_link(session: &Session, move_count: usize) -> Option<String> {
    let position =
        session.view().snapshot(session.view().step_count_after(move_count)).setup().to_string();
    let (game, options) = (session.game().id, session.options());
    let position_session =
        Session::from_parts(game, &options, Some(&position), Some(session.revision())).ok();
    position_session
        .filter(|_| !session.has_secrets())
        .map(|position_session| encode_path(session, &position_session.record()))
}

/// A link that must be sent to a remote player.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OutgoingLink {
    /// The game's name for the recipient's seat.
    pub recipient_name: String,
    pub path: String,
    pub has_secrets: bool,
    game_id: String,
}

impl OutgoingLink {
    pub fn from_game(game: &Game) -> Option<Self> {
        let (recipient, session) = (game.link_recipient()?, game.session());
        let mut record = session.record();
        let get_remote_player = |seat| {
            Some(game.player(seat))
                .filter(|&player| player != Player::Human)
                .unwrap_or(Player::Remote)
        };
        tags::add_shared_tags(&mut record, game, &get_remote_player);
        record.set_tag("Id", &game.id);
        record.set_tag("For", &recipient.to_string());
        Some(Self {
            recipient_name: game.seat_names().swap_remove(recipient.index()),
            path: encode_path(session, &record),
            has_secrets: session.has_secrets(),
            game_id: game.id.clone(),
        })
    }
}

/// Maintains the links that must be sent to the seats that are played by link.
pub struct LinkHandler {
    repository: GameRepository,
    is_initialised: bool,
    pub turn_link: Option<OutgoingLink>,
    /// The link to the end of the previous game.
    pub previous_result_link: Option<OutgoingLink>,
}

impl LinkHandler {
    pub fn new(repository: GameRepository) -> Self {
        Self { repository, is_initialised: false, turn_link: None, previous_result_link: None }
    }

    fn find_result_link(&mut self, id: &str) -> Option<OutgoingLink> {
        let mut cached_links =
            [self.turn_link.take(), self.previous_result_link.take()].into_iter().flatten();
        // An unreadable game has no link. Its error is reported when it is opened.
        let load_saved_link = || {
            OutgoingLink::from_game(&self.repository.load_game(id, &self.repository.get(id)?).ok()?)
        };
        cached_links.find(|outgoing_link| outgoing_link.game_id == id).or_else(load_saved_link)
    }
}

impl EffectHandler for LinkHandler {
    fn handle(&mut self, state: &Match, commands: &[Command], _: Millis) -> Vec<Event> {
        let has_changed = commands.iter().any(|command| matches!(command, Command::Save));
        if !std::mem::replace(&mut self.is_initialised, true) || has_changed {
            self.previous_result_link =
                state.game().unsent_result_id.as_ref().and_then(|id| self.find_result_link(id));
            self.turn_link = OutgoingLink::from_game(state.game());
        }
        Vec::new()
    }
}

/// The game id and recipient seat of `record`, if it is a turn of a game by link.
pub fn parse_envelope(record: &Record) -> Option<Result<(String, Seat), LinkError>> {
    let id = record.tag("Id")?;
    let recipient =
        record.tag("For").and_then(|number| number.parse().ok()).and_then(Seat::numbered);
    Some(
        recipient
            .filter(|_| is_valid_id(id))
            .map(|recipient| (id.into(), recipient))
            .ok_or(LinkError::NoRecipient),
    )
}

pub struct ReceivedLink {
    pub state: Match,
    /// The first event to dispatch.
    pub event: Event,
    /// Another game had the link's id, and was moved to a new id.
    pub has_id_conflict: bool,
}

/// Merges a remote player's turn into `local_game`, the copy that is saved under the same id.
pub fn receive_link(
    repository: &GameRepository,
    mut incoming_game: Game,
    recipient: Seat,
    local_game: Option<Game>,
) -> Result<ReceivedLink, LinkError> {
    // These fields are device-local, so a link must not set them.
    (incoming_game.drafts, incoming_game.unsent_result_id) = (Vec::new(), None);
    if let Some(local_game) =
        local_game.filter(|local_game| local_game.has_same_start(&incoming_game))
    {
        let event = Event::MergeCopy(Box::new(incoming_game), CopySource::Link);
        return Ok(ReceivedLink {
            state: Match::new(local_game, Mode::Play),
            event,
            has_id_conflict: false,
        });
    }
    *incoming_game.players.get_mut(recipient.index()).ok_or(LinkError::NoRecipient)? =
        Player::Human;
    let relocated_id = repository
        .get(&incoming_game.id)
        .map(|text| repository.put_without_overwrite("", &text))
        .transpose()?;
    repository.remove(&incoming_game.id);
    Ok(ReceivedLink {
        state: Match::from_link(incoming_game),
        event: Event::Tick,
        has_id_conflict: relocated_id.is_some(),
    })
}
