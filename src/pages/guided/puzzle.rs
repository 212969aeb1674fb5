//! Puzzles, at `#/puzzles/ID`. See docs/puzzles.md.

use leptos::prelude::*;
use xenoboard_client::handlers::puzzle::{PuzzleHandler, PuzzleStatus};
use xenoboard_client::storage::progress::ProgressStore;
use xenoboard_config::{GamePage, Route};
use xenoboard_match::Match;
use xenoboard_rules::GameInfo;
use xenoboard_rules::puzzle::{self, Puzzle, Theme};

use super::layout::{self, ContentsButton, GuidedLayout, InstructionPanel};
use crate::components::daily_puzzle;
use crate::platform::{storage, time, url};
use crate::stores::host_context::HostContext;
use crate::stores::{MatchStore, Waker};

use crate::ui::{Button, IconButton, Link, create_text_memo, sprites, toast};

const ERROR_SUBJECT: &str = "The puzzles";
const GRADE_NAMES: [&str; 3] = ["Easy", "Medium", "Hard"];

/// Opens the daily puzzle if `index` is `None`.
#[component]
pub fn PuzzlePage(
    game: &'static GameInfo,
    index: Option<usize>,
    host_context: HostContext,
) -> impl IntoView {
    sprites::load_sheets(game);
    layout::render_fetched_file(
        ERROR_SUBJECT,
        format!("puzzles/{}.txt", game.id),
        host_context,
        move |text| {
            let progress = ProgressStore::for_puzzles(storage::get_local_storage(), game)
                .with_streak(time::get_day_number);
            let (puzzles, waker) = (puzzle::parse_puzzles(&text)?, Waker::default());
            let index =
                index.unwrap_or_else(|| daily_puzzle::get_daily_puzzle_index(puzzles.len()));
            let (solver, state) =
                PuzzleHandler::start(game, puzzles, index, Some(progress), waker.create_engine())?;
            Ok(view! { <PuzzlePlayer solver state waker host_context is_linked=false /> }
                .into_any())
        },
    )
}

/// Puzzles encoded in a link: user-created ones, or the turning points of a game.
#[component]
pub fn LinkedPuzzles(
    game: &'static GameInfo,
    puzzles: Vec<Puzzle>,
    host_context: HostContext,
) -> impl IntoView {
    let waker = Waker::default();
    match PuzzleHandler::start(game, puzzles, 0, None, waker.create_engine()) {
        Ok((solver, state)) => {
            view! { <PuzzlePlayer solver state waker host_context is_linked=true /> }.into_any()
        }
        Err(cause) => layout::render_load_error(ERROR_SUBJECT, &cause, host_context),
    }
}

/// The link after the last linked puzzle: back to the originating review, or to the game's built-in
/// puzzles.
fn render_exit_link(game: &GameInfo) -> AnyView {
    let return_route =
        url::get_current_route().and_then(|route| Route::parse(route.get_parameter("back")?).ok());
    let can_review =
        |route: &Route| matches!(route.page(), Some(GamePage::SavedGame(_) | GamePage::Room(_)));
    let (label, url) = match return_route.filter(can_review) {
        Some(route) => ("Back to the review", route.with_review().to_url()),
        None => ("More puzzles", url::format_page_url(GamePage::DailyPuzzle, game)),
    };
    view! { <Link class="button primary" label url /> }.into_any()
}

#[component]
fn PuzzlePlayer(
    solver: PuzzleHandler,
    state: Match,
    waker: Waker,
    host_context: HostContext,
    is_linked: bool,
) -> impl IntoView {
    let (game, grades) = (state.session().game(), solver.grades());
    let puzzle_handler = layout::start_guided_match(state, solver, host_context);
    let (match_store, puzzle_status) = (
        puzzle_handler.match_store,
        puzzle_handler.derive_memo(|puzzle_handler| puzzle_handler.status().clone()),
    );
    waker.bind_store(match_store);
    let (puzzle_count, get_puzzle_index) =
        (grades.len(), move || puzzle_status.read().puzzle_index);
    if host_context == HostContext::Site && !is_linked {
        Effect::new(move || {
            let number_text = (get_puzzle_index() + 1).to_string();
            url::replace_url(&url::format_page_url(GamePage::Puzzle(number_text), game))
        });
    }
    let open_puzzle = Callback::new(move |index| {
        toast::report_error(
            puzzle_handler.update_handler(|puzzle_handler, _| puzzle_handler.open_puzzle(index)),
        );
    });
    let open_next_puzzle = move || {
        let PuzzleStatus { puzzle_index: index, solved_flags, .. } = puzzle_status.get_untracked();
        let unsolved_index = (1..puzzle_count)
            .map(|offset| (index + offset) % puzzle_count)
            .find(|&index| !solved_flags[index]);
        layout::focus_board_for_keyboard();
        open_puzzle.run(unsolved_index.unwrap_or((index + 1) % puzzle_count));
    };
    let request_hint = move || puzzle_handler.update_handler(PuzzleHandler::request_hint);
    let render_list = || view! { <PuzzleList grades=grades.clone() puzzle_status open_puzzle /> };
    // Collapsed in an embed, where a hundred buttons would dominate the host page.
    let render_collapsed_list = || {
        view! {
            <details class="all-puzzles">
                <summary>{format!("All {puzzle_count} puzzles")}</summary>
                {render_list()}
            </details>
        }
    };
    let puzzle_list = (!is_linked).then(|| {
        if host_context == HostContext::Embed {
            render_collapsed_list().into_any()
        } else {
            render_list().into_any()
        }
    });
    let get_theme = move || {
        puzzle_status.track();
        puzzle_handler.read_handler(PuzzleHandler::theme)
    };
    let heading = create_text_memo(move || {
        match puzzle_count {
            1 if is_linked => return get_theme().name().into(),
            _ if is_linked => {
                return format!(
                    "{} {} of {puzzle_count}",
                    get_theme().name(),
                    get_puzzle_index() + 1
                );
            }
            _ => {}
        }
        let label = if get_puzzle_index() == daily_puzzle::get_daily_puzzle_index(puzzle_count) {
            "Puzzle of the day, number"
        } else {
            "Puzzle"
        };
        format!(
            "{label} {} · {} · {}",
            get_puzzle_index() + 1,
            get_theme().name(),
            GRADE_NAMES[usize::from(grades[get_puzzle_index()] - 1)]
        )
    });
    let instructions = view! {
        <InstructionPanel
            heading
            instruction=create_text_memo(move || format_task(
                match_store,
                &puzzle_status.read(),
                get_theme(),
            ))
            feedback=create_text_memo(move || puzzle_status.read().feedback.clone())
            is_done=Signal::derive(move || puzzle_status.read().is_solved)
        >
            {if is_linked && untrack(get_puzzle_index) + 1 == puzzle_count {
                render_exit_link(game)
            } else {
                view! {
                    <Button class="button primary" label="Next puzzle" on_press=open_next_puzzle />
                }
                    .into_any()
            }}
        </InstructionPanel>
    };
    let toolbar_buttons = view! {
        <Button class="button quiet hint-button" label="Hint" on_press=request_hint />
        <IconButton
            icon="undo"
            label="Start this puzzle again"
            on_press=move || open_puzzle.run(untrack(get_puzzle_index))
        />
    };
    view! {
        <GuidedLayout
            match_store
            host_context
            title=format!("{} puzzles", game.name)
            instructions=instructions.into_any()
            toolbar_buttons=toolbar_buttons.into_any()
        >
            {puzzle_list}
        </GuidedLayout>
    }
}

fn format_task(match_store: MatchStore, puzzle_status: &PuzzleStatus, theme: Theme) -> String {
    let seats = match_store.seats.read();
    let solver_name =
        seats.get(puzzle_status.solver_seat.index()).map_or("", |seat| &seat.panel.name);
    match (&match_store.status.read().result, puzzle_status.remaining_turns) {
        (Some(result), _) if puzzle_status.is_solved => format!("Solved! {}", result.explanation),
        _ if puzzle_status.is_solved => "Solved!".into(),
        _ if theme != Theme::ForcedWin => format!("You are {solver_name}. {}", theme.task_text()),
        (_, 1) => format!("You are {solver_name}. Win in this turn."),
        (_, turn_count) => {
            format!("You are {solver_name}. Win in {turn_count} turns, against any defence.")
        }
    }
}

#[component]
fn PuzzleList(
    grades: Vec<u8>,
    puzzle_status: Memo<PuzzleStatus>,
    open_puzzle: Callback<usize>,
) -> impl IntoView {
    let render_entry = |index: usize| {
        let is_current = Signal::derive(move || puzzle_status.read().puzzle_index == index);
        let is_done = Signal::derive(move || puzzle_status.read().solved_flags[index]);
        view! {
            <ContentsButton
                title=(index + 1).to_string()
                is_current
                is_done
                on_press=move || open_puzzle.run(index)
            />
        }
    };
    let render_grade_section = |(grade, name): (u8, &'static str)| {
        let entries: Vec<_> =
            (0..grades.len()).filter(|&index| grades[index] == grade).map(render_entry).collect();
        (!entries.is_empty()).then(|| {
            view! {
                <h2>{name}</h2>
                <div>{entries}</div>
            }
        })
    };
    view! {
        <div class="steps puzzle-list">
            {(1..).zip(GRADE_NAMES).filter_map(render_grade_section).collect_view()}
        </div>
    }
}
