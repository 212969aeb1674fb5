use leptos::prelude::*;

/// A labelled `<select>` of (value, label) pairs.
#[component]
pub fn Select(
    #[prop(into)] label: String,
    choices: Vec<(String, String)>,
    #[prop(into)] selected_value: Signal<String>,
    #[prop(into)] on_select: Callback<String>,
) -> impl IntoView {
    let render_option = |(value, label): (String, String)| {
        let option_value = value.clone();
        view! {
            <option prop:selected=move || *selected_value.read() == option_value value=value>
                {label}
            </option>
        }
    };
    view! {
        <label>
            <span>{label}</span>
            <select on:change=move |event| {
                on_select.run(event_target_value(&event))
            }>{choices.into_iter().map(render_option).collect_view()}</select>
        </label>
    }
}

/// A [`Select`] that is rebuilt when `choices` change, and absent while they are `None`.
#[component]
pub fn ReactiveSelect(
    #[prop(into)] label: String,
    choices: Signal<Option<Vec<(String, String)>>>,
    #[prop(into)] selected_value: Signal<String>,
    #[prop(into)] on_select: Callback<String>,
) -> impl IntoView {
    view! {
        <For each=move || choices.get() key=Vec::clone let:choices>
            <Select label=label.clone() choices selected_value on_select />
        </For>
    }
}
