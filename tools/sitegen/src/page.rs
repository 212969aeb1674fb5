//! The HTML page templates for a game's articles.

use anyhow::{Result, ensure};
use xenoboard_match::Player;
use xenoboard_render::escape_text;
use xenoboard_rules::{GameInfo, Level};

use crate::markdown::{Article, PROVENANCES};
use crate::source;

/// A game's rules page, from its Markdown. The site shows the `article` beside a game.
pub fn render_rules_page(game: &GameInfo, markdown: &str) -> Result<String> {
    let article = Article::from_markdown(game, markdown)?;
    let (id, text) = (game.id, rebase_links(&article.html, game));
    let [name, tagline, goal, credit] =
        [game.name, game.tagline, game.goal, game.credit].map(escape_text);
    let credit = format!(r#"<span class="inventor">{credit}</span>"#);
    let player_count_label = match game.seats {
        (min_seats, max_seats) if min_seats == max_seats => format!("{max_seats} players"),
        (min_seats, max_seats) => format!("{min_seats} to {max_seats} players"),
    };
    let render_link = |(id, text): &(String, String)| {
        format!(r##"<li><a href="#{id}">{}</a></li>"##, escape_text(text))
    };
    let table_of_contents: String = article.sections.iter().map(render_link).collect();
    let reconstruction = escape_text(game.reconstruction.unwrap_or_default());
    let (symbols, legend) = render_legend(&article);
    let play_url = escape_text(&build_play_route(game));
    let body = format!(
        r#"<header>
<p class="eyebrow">Rules · {player_count_label}</p>
<h1>{name}</h1>
<p class="tagline">{tagline}</p>
<p class="actions"><a class="primary" href="../#/learn/{id}">Learn by playing</a> <a href="../{play_url}">Play now</a></p>
</header>
<nav class="contents" aria-label="Contents"><ul>{table_of_contents}</ul></nav>
<div class="rules"><article>
<p class="goal"><strong>The goal</strong> {goal}</p>
<p class="credit">{credit} {reconstruction}<br>{symbols}</p>
{text}<footer>
<h2>Whose rules are these?</h2>
<p>{credit} {reconstruction}</p>
{legend}<p class="disclaimer">The wording and the pictures are ours. No inventor has endorsed this site.</p>
</footer>
</article></div>"#
    );
    render_document(game, &format!("How to play {name}"), "rulebook", &body)
}

/// The route of the game that the front page offers a new player.
fn build_play_route(game: &GameInfo) -> String {
    let seats = Player::format_list(&Player::for_first_game(game, Level::WEAKEST));
    let options = game.presets[game.first_game.preset_index].options.split_whitespace();
    let options: String = options.flat_map(|pair| [pair, "&"]).collect();
    format!("#/play/{}?seats={seats}&{options}guide=on", game.id)
}

/// A page to print and cut out. Each `##` heading starts a sheet of paper.
pub fn render_print_page(game: &GameInfo, markdown: &str) -> Result<String> {
    let text = Article::from_markdown(game, markdown)?.html;
    let (id, name, credit) = (game.id, escape_text(game.name), escape_text(game.credit));
    let body = format!(
        r#"<header>
<p class="eyebrow">Print and play</p>
<h1>{name}</h1>
<p class="tagline inventor">{credit}</p>
<p class="actions"><a href="{id}.html">Read the rules</a></p>
</header>
<article class="rules">
{text}</article>"#
    );
    render_document(game, &format!("{name} to print and play"), "print-sheet", &body)
}

/// Rewrites each internal link relative to the site's root, as `../…`, so that the app can embed
/// the text by dropping that prefix.
fn rebase_links(html: &str, game: &GameInfo) -> String {
    let mut segments = html.split("<a href=\"");
    let mut output = segments.next().unwrap_or_default().to_owned();
    for link in segments {
        let prefix = match link {
            _ if link.starts_with("../") || link.starts_with("https://") => String::new(),
            _ if link.starts_with('#') => format!("../rules/{}.html", game.id),
            _ => "../rules/".into(),
        };
        output += &format!("<a href=\"{prefix}{link}");
    }
    output
}

/// The legend of the provenance symbols: in brief, and in full.
fn render_legend(article: &Article) -> (String, String) {
    let (mut symbols, mut legend) = (Vec::new(), String::new());
    for provenance in
        PROVENANCES.iter().filter(|provenance| article.provenances.contains(provenance))
    {
        symbols.push(format!("{} marks {}.", provenance.symbol, provenance.name.to_lowercase()));
        legend += &format!(
            "<p><strong>{} {}.</strong> {}</p>\n",
            provenance.symbol, provenance.name, provenance.explanation
        );
    }
    (symbols.join(" "), legend)
}

fn render_document(game: &GameInfo, title: &str, class: &str, body: &str) -> Result<String> {
    let (sprites, goal) = (source::read_sprite_sheets(game)?, escape_text(game.goal));
    let page = format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="only dark light">
<meta name="darkreader-lock">
<meta name="description" content="{goal}">
<title>{title} · Xenoboard</title>
<link rel="icon" href="../icon.svg">
<link rel="stylesheet" href="page.css">
</head>
<body class="{class}">
<nav class="site-nav" aria-label="Site"><a href="../#/">All games</a></nav>
<main>
{body}
</main>
<div class="sprites" aria-hidden="true">{sprites}</div>
</body>
</html>
"#
    );
    for sprite_id in
        page.split(r##"<use href="#"##).skip(1).filter_map(|suffix| suffix.split('"').next())
    {
        ensure!(
            page.contains(&format!(r#" id="{sprite_id}""#)),
            "there is no sprite {sprite_id:?}"
        );
    }
    Ok(page)
}
