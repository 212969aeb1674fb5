//! Fixtures of protocol version 1 rooms, which every release must open.

use super::cluster::{Cluster, create_environment};
use crate::Invitation;
use crate::nostr::event::NostrEvent;

const FIXTURE_DIRECTORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures");

/// The game id, the invitation code, the relay's events, the creator's backup and the record.
type RoomFixture = (String, String, Vec<NostrEvent>, String, String);

#[test]
fn room_opens_from_only_its_events_or_only_a_backup() {
    let text = std::fs::read_to_string(format!("{FIXTURE_DIRECTORY}/rooms-1.json")).unwrap();
    for (game_id, code, events, backup, record) in
        serde_json::from_str::<Vec<RoomFixture>>(&text).unwrap()
    {
        let mut cluster = Cluster::with_creator(1, "superial", "human,link", "");
        cluster.tabs.clear();
        cluster.invitation =
            Invitation::from_code(xenoboard_rules::catalogue::find(&game_id).unwrap(), &code)
                .unwrap();
        let restored_environment = create_environment();
        restored_environment.repository.restore_backup(&backup).unwrap();
        let creator_tab_index = cluster.open_tab(restored_environment, None);
        cluster.tabs[creator_tab_index].is_partitioned.set(true);
        events.into_iter().for_each(|event| cluster.relays.borrow_mut()[0].publish(event));
        cluster.open_tab(create_environment(), None);
        assert!(
            cluster
                .wait_for_propagation()
                .tabs
                .iter()
                .all(|tab| tab.format_record().as_ref() == Some(&record)),
            "{game_id}"
        );
        assert!(cluster.tabs[creator_tab_index].build_status().is_seated);
    }
}
