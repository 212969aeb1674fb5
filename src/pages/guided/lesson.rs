//! The page at `#/learn/ID`.

use leptos::prelude::*;
use xenoboard_client::handlers::lesson::LessonHandler;
use xenoboard_client::storage::progress::ProgressStore;
use xenoboard_match::Match;
use xenoboard_rules::GameInfo;
use xenoboard_rules::view::lesson;

use super::layout::{self, ContentsButton, GuidedLayout, InstructionPanel};
use crate::components::author_links::AuthorLinks;
use crate::platform::{storage, time};
use crate::stores::host_context::HostContext;

use crate::ui::{Button, IconButton, Link, create_text_memo, sprites, toast};

#[component]
pub fn LessonPage(game: &'static GameInfo, host_context: HostContext) -> impl IntoView {
    sprites::load_sheets(game);
    layout::render_fetched_file(
        "The lesson",
        format!("lessons/{}.txt", game.id),
        host_context,
        move |text| {
            let progress = ProgressStore::for_lesson(storage::get_local_storage(), game)
                .with_streak(time::get_day_number);
            let (lesson, state) =
                LessonHandler::start(game, lesson::parse_lesson(&text)?, progress)?;
            Ok(view! { <LessonPlayer lesson state host_context /> }.into_any())
        },
    )
}

#[component]
fn LessonPlayer(lesson: LessonHandler, state: Match, host_context: HostContext) -> impl IntoView {
    let (game, step_titles) = (state.session().game(), lesson.step_titles());
    let lesson = layout::start_guided_match(state, lesson, host_context);
    let (match_store, lesson_status) =
        (lesson.match_store, lesson.derive_memo(|lesson| lesson.status().clone()));
    let open_step = move |step_index| {
        toast::report_error(lesson.update_handler(|lesson, _| lesson.open_step(step_index)));
    };
    let show_solution = move || lesson.update_handler(LessonHandler::play_solution);
    let (step_count, get_step_index) = (step_titles.len(), move || lesson_status.read().step_index);
    let step_buttons = step_titles.iter().cloned().enumerate().map(|(index, title)| {
        let (is_current, is_done) = (
            Signal::derive(move || get_step_index() == index),
            Signal::derive(move || lesson_status.read().completed_steps[index]),
        );
        view! { <ContentsButton title is_current is_done on_press=move || open_step(index) /> }
    });
    let step_buttons = step_buttons.collect_view();
    let render_next_action = move || match untrack(get_step_index) + 1 {
        next_index if next_index < step_count => {
            let open_next_step = move || {
                layout::focus_board_for_keyboard();
                open_step(next_index);
            };
            view! { <Button class="button primary" label="Next" on_press=open_next_step /> }
                .into_any()
        }
        _ => view! {
            <Link
                class="button primary"
                label="Now play the computer"
                url=layout::format_first_game_url(game, host_context)
            />
            <AuthorLinks />
        }
        .into_any(),
    };
    let instructions = view! {
        <InstructionPanel
            heading=create_text_memo(move || {
                format!(
                    "{} of {step_count}: {}",
                    get_step_index() + 1,
                    step_titles[get_step_index()],
                )
            })
            instruction=create_text_memo(move || lesson_status.read().instruction.clone())
            feedback=create_text_memo(move || lesson_status.read().feedback.clone())
            is_done=Signal::derive(move || lesson_status.read().is_done)
        >
            {render_next_action()}
        </InstructionPanel>
    };
    let toolbar_buttons = view! {
        <Button class="button quiet hint-button" label="Show me" on_press=show_solution />
        <IconButton
            icon="undo"
            label="Start this step again"
            on_press=move || open_step(untrack(get_step_index))
        />
    };
    view! {
        <GuidedLayout
            match_store
            host_context
            title=format!("Learn {}", game.name)
            instructions=instructions.into_any()
            toolbar_buttons=toolbar_buttons.into_any()
        >
            <div class="steps">{step_buttons}</div>
        </GuidedLayout>
    }
}
