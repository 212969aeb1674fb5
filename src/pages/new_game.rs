//! The new game page, built from the presets and options that the game declares.

use leptos::prelude::*;
use xenoboard_config::GamePage;
use xenoboard_match::{Opponent, Player};
use xenoboard_rules::presentation::Viewer;
use xenoboard_rules::{GameInfo, Level, OptionList, OptionSpec, Preset, Session};

use crate::components::level_avatar::LevelAvatar;
use crate::components::thumbnail::draw_thumbnail;
use crate::components::time_control_field::TimeControlField;
use crate::platform::{site_config, url};
use crate::stores::ladder::Ladder;
use crate::stores::new_game_form::NewGameForm;
use crate::ui::{
    Link, OptionalAlert, ReactiveSelect, ReactiveSvg, Select, create_text_memo, sprites,
};

/// The select's entry for a custom, typed value.
const CUSTOM_VALUE: &str = "other";

#[component]
pub fn NewGamePage(game: &'static GameInfo, query: OptionList) -> impl IntoView {
    sprites::load_sheets(game);
    let (mut form, mut query) = (NewGameForm::load(game), query);
    // A variant's URL has already been resolved to its options and position.
    let (position, options) = (query.remove("position"), query.to_string());
    if Session::from_parts(game.id, &options, position.as_deref(), None)
        .is_ok_and(|session| site_config::find_variant(&session).is_some())
    {
        form.apply_options(&options, position);
    }
    let form = RwSignal::new(form);
    let time_control = form.read_untracked().time_control;
    Effect::watch(
        move || (form.track(), time_control.track()),
        move |_, _, _| form.read_untracked().save(),
        false,
    );
    // An invalid value leaves the thumbnail and the seats at the last valid start.
    let last_valid_start = Memo::new(move |previous_start: Option<&(String, Option<String>)>| {
        let start_result =
            form.read().create_session().map(|session| (session.options(), form.read().position()));
        start_result.unwrap_or_else(|_| previous_start.cloned().unwrap_or_default())
    });
    let create_start_session = move || {
        let (options, position) = last_valid_start.get();
        Session::from_parts(game.id, &options, position.as_deref(), None).ok()
    };
    let format_url = move |page, time_control, players: &[Player]| {
        let (game_id, options) = site_config::get_url_parameters(&create_start_session()?);
        Some(url::format_game_url(
            page,
            &game_id,
            &url::append_time_control(&options, time_control),
            players,
        ))
    };
    let get_goal = move || {
        create_start_session().map_or_else(
            || game.goal.into(),
            |start_session| site_config::get_goal_text(&start_session),
        )
    };
    let list_seat_names = move || {
        let seats = create_start_session().into_iter().flat_map(|start_session| {
            start_session.view().snapshot(0).build_scene(Viewer::Public).seats
        });
        seats.map(|seat| seat.name).enumerate().collect::<Vec<_>>()
    };
    let seat_count = Memo::new(move |_| {
        create_start_session().map_or(game.seats.0, |start_session| start_session.seats())
    });
    let is_by_link = move || form.read().players[..seat_count.get()].contains(&Player::Remote);
    let format_play_url = move || {
        let players = &form.read().players[..seat_count.get()];
        format_url(GamePage::Play, time_control.get().filter(|_| !is_by_link()), players)
    };
    let format_invite_url = move || format_url(GamePage::Invite, time_control.get(), &[]);
    let format_error = move || {
        form.read().create_session().err().map(|error| format!("This game cannot start: {error}."))
    };
    let format_editor_url = move || format_url(GamePage::Editor, None, &[]);
    view! {
        <div class="new-game">
            <div class="summary">
                <h1>{game.name}</h1>
                <p class="tagline" prop:textContent=create_text_memo(get_goal)></p>
                <ReactiveSvg
                    class="thumbnail"
                    markup=Signal::derive(move || {
                        create_start_session().as_ref().map(draw_thumbnail)
                    })
                />
                <p class="credit">
                    {site_config::get_credit(game)}" "<em>{game.reconstruction}</em>
                </p>
                <div class="choices">
                    <Link
                        class="button"
                        label="Learn"
                        url=url::format_page_url(GamePage::Lesson, game)
                    />
                    <Link class="button" label="Strategy" url=url::format_chapter_url(game, 1) />
                    <a class="button" href=move || format_url(GamePage::Analysis, None, &[])>
                        "Analyse"
                    </a>
                    <a class="button" href=move || format_url(GamePage::Lab, None, &[])>
                        "Test it"
                    </a>
                    <Link class="button" label="Rules" url=format!("rules/{}.html", game.id) />
                    {(!site_config::list_relays().is_empty())
                        .then(|| {
                            view! {
                                <a class="button" href=format_invite_url>
                                    "Play a friend"
                                </a>
                            }
                        })}
                </div>
            </div>
            <div class="panel">
                <fieldset>
                    <legend>"Kind of game"</legend>
                    <div class="presets">{render_presets(game, form)}</div>
                </fieldset>
                <fieldset>
                    <legend>"Opponent"</legend>
                    <OpponentPicker game form seat_count=seat_count />
                </fieldset>
                <fieldset>
                    <legend>"Who plays"</legend>
                    <div class="fields">
                        <For each=list_seat_names key=Clone::clone let:seat>
                            <SeatField form index=seat.0 name=seat.1 />
                        </For>
                        <Show when=move || !is_by_link()>
                            <TimeControlField time_control />
                        </Show>
                    </div>
                </fieldset>
                <Show when=move || format_error().is_none()>
                    <a class="button primary large" href=format_play_url>
                        "Start the game"
                    </a>
                </Show>
                <OptionalAlert message=Signal::derive(format_error) />
                <OptionGroup form group=None />
                {list_option_groups(game)
                    .map(|groups| {
                        view! {
                            <details
                                class="editorial"
                                open=form.read_untracked().has_variant_options()
                            >
                                <summary>"Variants: our options, not the inventor's"</summary>
                                {groups
                                    .into_iter()
                                    .map(|group| view! { <OptionGroup form group /> })
                                    .collect_view()}
                            </details>
                        }
                    })}
                <a class="button quiet" href=format_editor_url>
                    "Set up a position"
                </a>
            </div>
        </div>
    }
}

/// The default preset, the author's variants, and then the remaining presets.
fn render_presets(game: &GameInfo, form: RwSignal<NewGameForm>) -> impl IntoView + use<> {
    let variants = site_config::get_config().list_variants(game.id).into_iter();
    let variants = variants.map(|variant| {
        (
            variant.name(),
            variant.about().unwrap_or_default(),
            variant.options().unwrap_or_default(),
            variant.position(),
        )
    });
    let is_variant = |preset: &Preset| {
        Session::new(game.id, preset.options)
            .is_ok_and(|session| site_config::find_variant(&session).is_some())
    };
    let presets = game.presets.iter().filter(|preset| !is_variant(preset));
    let mut presets = presets
        .map(|preset| (preset.name.into(), preset.about.into(), preset.options.into(), None));
    let render_button =
        |(name, description, options, position): (String, String, String, Option<String>)| {
            let preset_key = (options.clone(), position.clone());
            let is_pressed = move || {
                form.read().matches_preset(&preset_key.0, preset_key.1.as_deref()).to_string()
            };
            let select_preset = move |_| form.write().apply_options(&options, position.clone());
            view! {
                <button type="button" class="preset" aria-pressed=is_pressed on:click=select_preset>
                    <strong>{name}</strong>
                    <span>{description}</span>
                </button>
            }
        };
    presets.next().into_iter().chain(variants).chain(presets).map(render_button).collect_view()
}

#[component]
fn OpponentPicker(
    game: &'static GameInfo,
    form: RwSignal<NewGameForm>,
    seat_count: Memo<usize>,
) -> impl IntoView {
    let ladder = Ladder::load(game);
    let render_button = |level| {
        let (name, status) = (Opponent::from_level(level).name, ladder.get_level_status(level));
        let is_pressed = move || {
            form.read()
                .list_bot_levels(seat_count.get())
                .any(|bot_level| bot_level == level)
                .to_string()
        };
        view! {
            <button
                type="button"
                class="allow-repeat"
                aria-pressed=is_pressed
                on:click=move |_| form.write().set_opponent(level, seat_count.get_untracked())
            >
                <LevelAvatar level status />
                <strong>{name}</strong>
                <span>{format!(" Level {level} ")}</span>
                <em>{status}</em>
            </button>
        }
    };
    view! { <div class="opponents">{Level::ladder().map(render_button).collect_view()}</div> }
}

/// The group headings of the game's variant options, if it has any.
fn list_option_groups(game: &GameInfo) -> Option<Vec<Option<&'static str>>> {
    let mut groups: Vec<_> =
        game.options().map(|option| option.group).filter(Option::is_some).collect();
    groups.dedup();
    (!groups.is_empty()).then_some(groups)
}

#[component]
fn OptionGroup(form: RwSignal<NewGameForm>, group: Option<&'static str>) -> impl IntoView {
    let options = form.read_untracked().game.options().filter(|option| option.group == group);
    view! {
        <fieldset>
            <legend>{group.unwrap_or("Options")}</legend>
            <div class="fields">
                {options.map(|option| view! { <OptionField form option /> }).collect_view()}
            </div>
        </fieldset>
    }
}

#[component]
fn OptionField(form: RwSignal<NewGameForm>, option: &'static OptionSpec) -> impl IntoView {
    let (is_typing, get_value) =
        (RwSignal::new(false), move || form.read().get_value(option).to_owned());
    let is_custom =
        move || is_typing.get() || option.choices.iter().all(|choice| choice.0 != get_value());
    let list_choices = move || {
        let form = form.read();
        let custom_choice = option.other_values.map(|_| (CUSTOM_VALUE, "Something else…"));
        let choices = form.list_choices(option).into_iter().chain(custom_choice);
        form.is_applicable(option)
            .then(|| choices.map(|(value, label)| (value.into(), label.into())).collect())
    };
    let select_value = move |value: String| {
        is_typing.set(value == CUSTOM_VALUE);
        if value != CUSTOM_VALUE {
            form.write().set_value(option, &value);
        }
    };
    let selected_value =
        Signal::derive(move || if is_custom() { CUSTOM_VALUE.into() } else { get_value() });
    view! {
        <ReactiveSelect
            label=option.label
            choices=Signal::derive(list_choices)
            selected_value
            on_select=select_value
        />
        <Show when=move || is_custom() && form.read().is_applicable(option)>
            <label>
                <span>{option.other_values}</span>
                <input
                    prop:value=get_value
                    on:change=move |event| {
                        form.write().set_value(option, &event_target_value(&event))
                    }
                />
            </label>
        </Show>
    }
}

#[component]
fn SeatField(form: RwSignal<NewGameForm>, index: usize, name: String) -> impl IntoView {
    let choices = Player::all().map(|player| (player.to_string(), player.label())).collect();
    let selected_value = Signal::derive(move || form.read().players[index].to_string());
    let select_player =
        move |value: String| form.write().players[index] = value.parse().unwrap_or(Player::Human);
    view! { <Select label=name choices selected_value on_select=select_player /> }
}
