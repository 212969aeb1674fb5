//! Lets the site's owner test each relay in site.json.

use leptos::prelude::*;
use xenoboard_online::{ProbeResult, RelayProbe};
use xenoboard_rules::quote_input;

use super::form::{ConnectButton, get_relay_host};
use crate::platform::sockets::WebSocketTransport;
use crate::platform::{site_config, time};
use crate::stores::set_if_changed;

fn describe_probe_result(result: &ProbeResult) -> String {
    match result {
        ProbeResult::Pending => "Trying…".into(),
        ProbeResult::Healthy => "Works: it stored a game's worth of data, and gave it back.".into(),
        ProbeResult::Unreachable => {
            "No answer. It is down, or this site's Content-Security-Policy does not allow it."
                .into()
        }
        ProbeResult::Rejected(reason) => format!("It refused, and said {}.", quote_input(reason)),
        ProbeResult::NotStored => "It answered, but did not keep what it was sent.".into(),
    }
}

#[component]
pub fn RelaysPage() -> impl IntoView {
    let probe_results = RwSignal::new(Vec::new());
    let run_probe = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        if probe_results.read_untracked().contains(&ProbeResult::Pending) {
            return;
        }
        let mut probe = RelayProbe::new(
            WebSocketTransport::new(site_config::list_relays(), || {}),
            time::fill_secure_random,
            time::get_unix_time_ms(),
        );
        time::poll_while(Box::new(move || {
            probe.tick(time::get_unix_time_ms());
            let is_mounted = !probe_results.is_disposed();
            is_mounted.then(|| set_if_changed(probe_results, probe.results.clone()));
            is_mounted && probe.results.contains(&ProbeResult::Pending)
        }));
    };
    let list_rows =
        move || site_config::list_relays().into_iter().zip(probe_results.get()).collect::<Vec<_>>();
    let has_relays = !site_config::list_relays().is_empty();
    let description = match has_relays {
        true => {
            "Online games pass through these, and need only one that works. The list is the key relays in site.json."
        }
        false => {
            "This site has none, so it offers no online play. The list is the key relays in site.json."
        }
    };
    view! {
        <div class="library online">
            <h1>"Relays"</h1>
            <form class="panel" on:submit=run_probe>
                <p>{description}</p>
                {has_relays.then(|| view! { <ConnectButton label="Test the relays" /> })}
                <dl class="description-list" aria-live="polite">
                    <For
                        each=move || list_rows().into_iter().enumerate()
                        key=Clone::clone
                        let((_, (relay_url, result)))
                    >
                        <dt>{get_relay_host(&relay_url).to_owned()}</dt>
                        <dd class:error=!matches!(
                            result,
                            ProbeResult::Pending | ProbeResult::Healthy
                        )>{describe_probe_result(&result)}</dd>
                    </For>
                </dl>
            </form>
        </div>
    }
}
