//! Icons, which are defined in public/icons.svg, and other inline SVG.

use std::sync::Arc;

use leptos::html::Span;
use leptos::prelude::*;
use xenoboard_render::{Markup, Theme, draw, markup};
use xenoboard_rules::Session;
use xenoboard_rules::presentation::{Figure, Sprite};

use crate::platform::{console, dom, site_config};

/// The game's colours and sprites, with the site author's overrides.
pub fn build_theme(session: &Session) -> Theme {
    let (game_id, config) = (session.game().id, site_config::get_config());
    let custom_theme =
        Theme::default().with_colours(&config.colours(game_id, &session.view().colours().concat()));
    let mut theme = console::log_error("applying the colours of site.json", custom_theme)
        .unwrap_or_else(|| Theme::from_session(session));
    for code in config.pictured(game_id).split(' ') {
        if let Some(piece) = session.view().snapshot(0).piece_from_code(code) {
            theme.override_figure(piece.figure, Sprite::new(format!("own-{game_id}-{code}")));
        }
    }
    theme
}

/// Provides the game's theme to descendant boards and figures.
pub fn provide_theme(session: &Session) {
    provide_context(Arc::new(build_theme(session)));
}

pub fn use_theme() -> Arc<Theme> {
    use_context().unwrap_or_default()
}

/// Decorative (`aria-hidden`) unless it has a `label`.
#[component]
pub fn InlineSvg(
    markup: Markup,
    class: &'static str,
    #[prop(optional)] label: Option<&'static str>,
    #[prop(optional)] node_ref: NodeRef<Span>,
) -> impl IntoView {
    node_ref.on_load(move |container| dom::set_markup(&container, &markup));
    let (role, is_hidden) = (label.map(|_| "img"), label.is_none().then_some("true"));
    view! {
        <span node_ref=node_ref class=class role=role aria-label=label aria-hidden=is_hidden></span>
    }
}

/// An [`InlineSvg`] that is redrawn when `markup` changes, and absent while it is `None`.
#[component]
pub fn ReactiveSvg(markup: Signal<Option<Markup>>, class: &'static str) -> impl IntoView {
    view! {
        <For each=move || markup.get() key=Markup::clone let:markup>
            <InlineSvg class markup />
        </For>
    }
}

#[component]
pub fn Icon(name: &'static str) -> impl IntoView {
    let markup = markup!(r##"<svg viewBox="0 0 24 24"><use href="#icon-{}"/></svg>"##, name);
    view! { <InlineSvg class="icon" markup /> }
}

pub fn draw_figure_svg(theme: &Theme, figure: &Figure) -> Markup {
    markup!(r#"<svg viewBox="-50 -50 100 100">{}</svg>"#, draw::render_figure(theme, figure))
}

/// A game's figure, outside the board.
#[component]
pub fn FigureIcon(figure: Figure) -> impl IntoView {
    view! { <InlineSvg class="figure" markup=draw_figure_svg(&use_theme(), &figure) /> }
}
