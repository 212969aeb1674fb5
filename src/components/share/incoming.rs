//! Opens a received game link.

use xenoboard_client::IncrementalLoader;
use xenoboard_client::handlers::link;
use xenoboard_client::handlers::link::ReceivedLink;
use xenoboard_rules::link::unpack;

use crate::platform::{console, storage, time};
use crate::stores::game_loader::{LoadedMatch, OpenError};
use crate::stores::record_loader;

const CONFLICT_NOTICE: &str = "This link does not match the game that is saved here. \
    The link's version is shown, and yours is kept in My games.";

/// A turn of a game by link is merged into the locally saved copy.
pub async fn open_link(code: String) -> Result<LoadedMatch, OpenError> {
    let (repository, record) = (storage::open_repository(), unpack(&code)?);
    let envelope = link::parse_envelope(&record).transpose()?;
    let loader = record_loader::run_loader(IncrementalLoader::new(record)?).await?;
    let Some((id, recipient)) = envelope else {
        return record_loader::import_game(
            loader.into_game(repository.generate_id(), time::generate_random())?,
        )
        .await;
    };
    let received_game = loader.into_game(id.clone(), time::generate_random())?;
    let (saved_game, saved_text) = match record_loader::load_saved_game(&repository, &id).await {
        Err(OpenError::Cancelled) => return Err(OpenError::Cancelled),
        Err(OpenError::NotSaved) => (None, None),
        // The link is still valid without a readable saved copy.
        load_result => console::log_error("loading the saved copy", load_result).unzip(),
    };
    let ReceivedLink { state, event, has_id_conflict } =
        link::receive_link(&repository, received_game, recipient, saved_game)?;
    Ok(LoadedMatch {
        state,
        initial_event: event,
        saved_text,
        notice: has_id_conflict.then_some(CONFLICT_NOTICE),
    })
}
