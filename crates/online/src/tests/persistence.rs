//! Storage failures.

use std::cell::Cell;
use std::rc::Rc;

use xenoboard_client::{KeyValueStore, StorageError};

use super::cluster::{Cluster, MemoryStorage, create_environment};
use crate::ProposalKind;

/// While `is_full`, existing keys can be overwritten, but no key can be added.
#[derive(Default)]
struct QuotaStorage {
    storage: MemoryStorage,
    is_full: Cell<bool>,
}

impl KeyValueStore for QuotaStorage {
    fn get(&self, key: &str) -> Option<String> {
        self.storage.get(key)
    }

    fn set(&self, key: &str, text: &str) -> Result<(), StorageError> {
        if self.is_full.get() && self.get(key).is_none() {
            return Err(StorageError);
        }
        self.storage.set(key, text)
    }

    fn remove(&self, key: &str) {
        self.storage.remove(key);
    }

    fn keys(&self) -> Vec<String> {
        self.storage.keys()
    }
}

#[test]
fn failed_save_of_a_finished_game_is_reported_and_retried() {
    let mut cluster = Cluster::with_creator(1, "superial", "human,link", "");
    let (storage, mut environment) = (Rc::new(QuotaStorage::default()), create_environment());
    environment.repository.storage = storage.clone();
    cluster.open_tab(environment, None);
    cluster.tabs[1].room().join("Ben");
    cluster.wait_for_propagation().play_tokens(0, "c2-c3").tabs[0].resign();
    cluster.wait_for_propagation();

    storage.is_full.set(true);
    cluster.tabs.iter().for_each(|tab| tab.room().propose(ProposalKind::Rematch));
    assert_eq!(
        cluster.wait_for_propagation().tabs[1].build_status().warnings,
        ["This browser cannot save the game. Keep your seat's link, from Share, to come back."]
    );
    assert_eq!(cluster.tabs[1].list_saved_statuses(), ["Your turn"]);

    storage.is_full.set(false);
    cluster.play_tokens(1, "a2-a3");
    assert_eq!(cluster.tabs[1].build_status().warnings, [""; 0]);
    assert_eq!(cluster.tabs[1].list_saved_statuses(), ["Waiting for Ana", "You won"]);
}
