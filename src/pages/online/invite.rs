//! The page that creates a room.

use leptos::prelude::*;
use xenoboard_config::GamePage;
use xenoboard_match::{Game, Player};
use xenoboard_online::{Room, RoomConfig, RoomConfigError};
use xenoboard_rules::{GameInfo, OptionList, Session};

use super::form::{self, ConnectButton, NameField};
use super::{room, room_store};
use crate::components::time_control_field::TimeControlField;
use crate::pages::page::Page;
use crate::platform::{site_config, url};
use crate::stores::game_loader;
use crate::stores::game_loader::OpenError;
use crate::ui::{Link, OptionalAlert, ReactiveSelect};

pub fn open_page(game_id: &str, query: OptionList) -> Result<Page, OpenError> {
    room::require_relays()?;
    let has_seats = query.get("seats").is_some();
    let mut start = game_loader::create_game(game_id, query)?;
    if !has_seats {
        start.players.truncate(1);
    }
    Ok(Page::new("form", "Play a friend", move || view! { <InvitePage start /> }))
}

/// One player per seat, exactly one of whom is the room's creator.
fn assign_seats(players: &[Player], seat_count: usize) -> Vec<Player> {
    let creator_index =
        players.iter().take(seat_count).position(|&player| player == Player::Human).unwrap_or(0);
    let assign_player = |index| match players.get(index) {
        _ if index == creator_index => Player::Human,
        Some(&Player::Bot(level)) => Player::Bot(level),
        _ => Player::Remote,
    };
    (0..seat_count).map(assign_player).collect()
}

#[component]
fn InvitePage(start: Game) -> impl IntoView {
    let game = start.session().game();
    let (options, selected_players) =
        (RwSignal::new(start.session().options()), RwSignal::new(start.players));
    let time_control = RwSignal::new(start.clocks.map(|clocks| clocks.control));
    let (name, error) = (RwSignal::new(form::load_player_name()), RwSignal::new(None::<String>));
    let position = StoredValue::new(start.tree.session().start_position().map(String::from));
    let create_session = move || {
        Session::from_parts(game.id, &options.read(), position.read_value().as_deref(), None)
    };
    let has_fixed_options = position.read_value().is_some()
        || site_config::find_variant(start.tree.session()).is_some();
    let options_url = url::format_game_url(
        GamePage::NewGame,
        &site_config::get_url_parameters(start.tree.session()).0,
        "",
        &[],
    );
    let seat_names = Memo::new(move |_| {
        let game = create_session().ok().and_then(|start_session| {
            Game::with_default_players(String::new(), start_session, Vec::new()).ok()
        });
        game.map(|game| game.seat_names()).unwrap_or_default()
    });
    let players =
        Memo::new(move |_| assign_seats(&selected_players.read(), seat_names.read().len()));
    let create_room = move || {
        let start_session = create_session()?;
        let config = RoomConfig::new(&start_session, &players.read(), time_control.get())?;
        form::save_player_name(&name.read());
        Ok(Room::create(
            &start_session,
            config,
            &name.read(),
            room_store::create_environment(),
            room_store::create_transport(),
        ))
    };
    let is_created = StoredValue::new(false);
    let handle_submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        match (!is_created.get_value()).then(|| untrack(create_room)) {
            Some(Ok(room)) => {
                is_created.set_value(true);
                room::navigate_to_room(room);
            }
            Some(Err::<_, RoomConfigError>(cause)) => {
                error.set(Some(format!("This game cannot start: {cause}.")));
            }
            None => {}
        }
    };
    view! {
        <form::RoomFormLayout game create_start_session=move || create_session().ok()>
            <form on:submit=handle_submit>
                <h2>"Play a friend"</h2>
                <div class="fields">
                    <NameField name />
                    <TimeControlField time_control />
                    {(!has_fixed_options)
                        .then(|| {
                            view! {
                                <PresetFields
                                    game
                                    options
                                    seat_count=Signal::derive(move || seat_names.read().len())
                                />
                            }
                        })}
                    <For
                        each=move || seat_names.get().into_iter().enumerate()
                        key=Clone::clone
                        let:seat
                    >
                        <SeatField index=seat.0 name=seat.1 players selected_players />
                    </For>
                </div>
                <OptionalAlert message=error />
                <ConnectButton label="Make the link" />
                <Link label="More options" url=options_url />
            </form>
        </form::RoomFormLayout>
    }
}

#[component]
fn PresetFields(
    game: &'static GameInfo,
    options: RwSignal<String>,
    seat_count: Signal<usize>,
) -> impl IntoView {
    let normalise_options =
        |options| Session::new(game.id, options).map(|start_session| start_session.options()).ok();
    let presets = game
        .presets
        .iter()
        .filter_map(|preset| Some((normalise_options(preset.options)?, preset.name.into())));
    let presets: Vec<(String, String)> = presets.collect();
    let list_presets = move || {
        let (options, mut preset_choices) = (options.get(), presets.clone());
        if preset_choices.iter().all(|preset| preset.0 != options) {
            preset_choices.push((options, "Your own options".into()));
        }
        Some(preset_choices)
    };
    let get_options_for_seat_count = move |seat_count: usize| {
        let mut new_options = OptionList::parse(&options.read());
        new_options.set("players", &seat_count.to_string());
        Session::new(game.id, &new_options.to_string())
            .ok()
            .map(|start_session| start_session.options())
    };
    let list_seat_counts = move || {
        let seat_counts = (game.seats.0..=game.seats.1)
            .filter(|&seat_count| get_options_for_seat_count(seat_count).is_some());
        Some(
            seat_counts
                .map(|seat_count| (seat_count.to_string(), seat_count.to_string()))
                .collect::<Vec<_>>(),
        )
        .filter(|choices| choices.len() > 1)
    };
    let select_seat_count = move |text: String| {
        let new_options = text
            .parse()
            .ok()
            .and_then(|seat_count| untrack(|| get_options_for_seat_count(seat_count)));
        new_options.into_iter().for_each(|new_options| options.set(new_options));
    };
    view! {
        <ReactiveSelect
            label="Kind of game"
            choices=Signal::derive(list_presets)
            selected_value=options
            on_select=move |preset| options.set(preset)
        />
        <ReactiveSelect
            label="Players"
            choices=Signal::derive(list_seat_counts)
            selected_value=Signal::derive(move || seat_count.get().to_string())
            on_select=select_seat_count
        />
    }
}

#[component]
fn SeatField(
    index: usize,
    name: String,
    players: Memo<Vec<Player>>,
    selected_players: RwSignal<Vec<Player>>,
) -> impl IntoView {
    let format_label = |player: Player| match player {
        Player::Human => "Me".into(),
        Player::Remote => "A friend".into(),
        bot_player => bot_player.label(),
    };
    let list_choices = move || {
        let is_available = |player: &Player| player.level().is_none() || players.read().len() > 2;
        Some(
            Player::all()
                .filter(is_available)
                .map(|player| (player.to_string(), format_label(player)))
                .collect::<Vec<_>>(),
        )
    };
    let select_player = move |value: String| {
        let (mut new_players, player) =
            (players.get_untracked(), value.parse().unwrap_or(Player::Remote));
        // The creator moves to this seat, or from it to the next.
        let creator_index =
            new_players.iter().position(|&seat_player| seat_player == Player::Human).unwrap_or(0);
        match (player == Player::Human, creator_index == index) {
            (true, _) => new_players.swap(creator_index, index),
            (false, true) => {
                let next_index = (index + 1) % new_players.len();
                new_players[next_index] = Player::Human;
            }
            (false, false) => {}
        }
        new_players[index] = player;
        selected_players.set(new_players);
    };
    let selected_value = Signal::derive(move || {
        players.read().get(index).map(Player::to_string).unwrap_or_default()
    });
    view! {
        <ReactiveSelect
            label=name
            choices=Signal::derive(list_choices)
            selected_value
            on_select=select_player
        />
    }
}
