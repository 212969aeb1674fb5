use leptos::prelude::*;
use xenoboard_match::TimeControl::{self, Days, Minutes};

use crate::ui::Select;

const PRESET_TIME_CONTROLS: [TimeControl; 7] =
    [Minutes(5, 3), Minutes(10, 5), Minutes(15, 10), Minutes(30, 20), Days(1), Days(3), Days(7)];

#[component]
pub fn TimeControlField(time_control: RwSignal<Option<TimeControl>>) -> impl IntoView {
    let custom_control = time_control
        .get_untracked()
        .filter(|time_control| !PRESET_TIME_CONTROLS.contains(time_control));
    let timed_choices = custom_control
        .into_iter()
        .chain(PRESET_TIME_CONTROLS)
        .map(|time_control| (time_control.to_string(), time_control.label()));
    let choices = [(String::new(), "No clock".into())].into_iter().chain(timed_choices).collect();
    let selected_value = Signal::derive(move || {
        time_control.get().map(|time_control| time_control.to_string()).unwrap_or_default()
    });
    view! {
        <Select
            label="Clock"
            choices
            selected_value
            on_select=move |text: String| time_control.set(text.parse().ok())
        />
    }
}
