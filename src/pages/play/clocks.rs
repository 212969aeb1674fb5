//! The players' clocks in a match on a single device.

use std::cell::RefCell;
use std::rc::Rc;

use xenoboard_client::ClockController;

use crate::platform::time;
use crate::stores::{MatchStore, set_if_changed};

pub fn start_clocks(match_store: MatchStore) {
    let controller = Rc::new(RefCell::new(ClockController::new(time::get_unix_time_ms)));
    match_store.add_handler(Box::new(controller.clone()));
    match_store.tick();
    time::poll_while(Box::new(move || {
        let update_clocks = || {
            let seat_count = match_store.read_state(|state| state.session().seats());
            set_if_changed(
                match_store.clocks,
                controller.borrow().build_clock_views(seat_count, time::get_monotonic_ms()),
            );
        };
        (!match_store.is_disposed()).then(update_clocks).is_some()
    }));
}
