//! Converts Markdown to HTML, with diagrams, piece images and rule provenance marks.

use anyhow::{Context, Result, bail, ensure};
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};
use xenoboard_render::{Theme, draw, escape_text};
use xenoboard_rules::presentation::{Figure, Sprite};
use xenoboard_rules::{GameInfo, Session};

use crate::{diagram, source};

/// A kind of rule that is not the inventor's.
#[derive(PartialEq)]
pub struct RuleProvenance {
    pub keyword: &'static str,
    pub symbol: &'static str,
    pub name: &'static str,
    pub explanation: &'static str,
}

pub const PROVENANCES: [RuleProvenance; 2] = [
    RuleProvenance {
        keyword: "ruling",
        symbol: "†",
        name: "Our ruling",
        explanation: "The original rules are silent here, or can be read two ways, so we chose.",
    },
    RuleProvenance {
        keyword: "reconstructed",
        symbol: "‡",
        name: "Our reconstruction",
        explanation: "The original rule is not available to us, so we designed one that fits.",
    },
];

impl RuleProvenance {
    fn from_keyword(keyword: &str) -> Option<&'static Self> {
        PROVENANCES.iter().find(|provenance| provenance.keyword == keyword)
    }
}

#[derive(Default)]
pub struct Article {
    pub html: String,
    /// The main headings, as id and text.
    pub sections: Vec<(String, String)>,
    /// The provenance of each rule that the article marks.
    pub provenances: Vec<&'static RuleProvenance>,
}

impl Article {
    pub fn from_markdown(game: &GameInfo, text: &str) -> Result<Self> {
        let options = Options::ENABLE_TABLES
            | Options::ENABLE_HEADING_ATTRIBUTES
            | Options::ENABLE_SMART_PUNCTUATION;
        let mut parser = Parser::new_ext(text, options).into_offset_iter();
        let (mut article, mut events) = (Self::default(), Vec::new());
        while let Some((event, range)) = parser.next() {
            let mut remaining_events = parser.by_ref().map(|(event, _)| event);
            let format_line_number =
                || format!("line {}", text[..range.start].matches('\n').count() + 1);
            events.push(
                article
                    .convert_event(game, event, &mut remaining_events)
                    .with_context(format_line_number)?,
            );
        }
        article.html = to_html(events);
        Ok(article)
    }

    /// If `event` opens a custom construct, consumes it from `remaining_events` and returns its
    /// HTML.
    fn convert_event<'a>(
        &mut self,
        game: &GameInfo,
        event: Event<'a>,
        remaining_events: &mut dyn Iterator<Item = Event<'a>>,
    ) -> Result<Event<'a>> {
        let mut collect_until = |end_tag: TagEnd| -> Result<Vec<Event<'a>>> {
            let mut events = Vec::new();
            while let Some(event) =
                remaining_events.next().filter(|event| *event != Event::End(end_tag))
            {
                events.push(self.convert_event(game, event, remaining_events)?);
            }
            Ok(events)
        };
        let html = match event {
            Event::Html(_) | Event::InlineHtml(_) => bail!("the text may not hold HTML"),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language)))
                if &*language == "diagram" =>
            {
                diagram::render_diagram(game, &extract_text(&collect_until(TagEnd::CodeBlock)?))?
            }
            Event::Start(Tag::Image { dest_url, .. }) => {
                render_image(game, &dest_url, &extract_text(&collect_until(TagEnd::Image)?))?
            }
            Event::Start(Tag::Link { ref dest_url, .. }) => {
                let Some(provenance) = RuleProvenance::from_keyword(dest_url) else {
                    return Ok(event);
                };
                let text = to_html(collect_until(TagEnd::Link)?);
                self.provenances.push(provenance);
                let (name, symbol) = (provenance.name, provenance.symbol);
                format!(
                    r#"<span class="editorial" title="{name}">{text}<sup role="img" aria-label="({name})">{symbol}</sup></span>"#
                )
            }
            Event::Start(Tag::Heading { level, classes, .. }) => {
                let content = collect_until(TagEnd::Heading(level))?;
                self.render_heading(level, classes.first().map(|class| &**class), content)?
            }
            _ => return Ok(event),
        };
        Ok(Event::InlineHtml(html.into()))
    }

    fn render_heading(
        &mut self,
        level: HeadingLevel,
        class: Option<&str>,
        content: Vec<Event>,
    ) -> Result<String> {
        ensure!(level != HeadingLevel::H1, "headings start at ##, since the page has its title");
        let mut id_attribute = String::new();
        if level == HeadingLevel::H2 {
            let text = extract_text(&content);
            let words = text.split(|character: char| !character.is_alphanumeric());
            let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
            let slug = words.join("-").to_lowercase();
            id_attribute = format!(r#" id="{slug}""#);
            self.sections.push((slug, text.trim().into()));
        }
        let mut badge = String::new();
        if let Some(class) = class {
            let provenance = RuleProvenance::from_keyword(class)
                .with_context(|| format!("unknown class {class:?}"))?;
            self.provenances.push(provenance);
            badge = format!(
                r#" <small class="badge">{} {}</small>"#,
                provenance.symbol, provenance.name
            );
        }
        Ok(format!("<{level}{id_attribute}>{}{badge}</{level}>\n", to_html(content)))
    }
}

/// `url` is `piece:CODE`, `sprite:ID`, or an SVG file in the game's directory.
fn render_image(game: &GameInfo, url: &str, label: &str) -> Result<String> {
    let aria_attributes = match label {
        "" => r#"aria-hidden="true""#.into(),
        _ => format!(r#"role="img" aria-label="{}""#, escape_text(label)),
    };
    let figure: Figure = match url.split_once(':') {
        Some(("piece", code)) => {
            let sessions =
                game.presets.iter().flat_map(|preset| Session::new(game.id, preset.options));
            let mut pieces =
                sessions.filter_map(|session| session.view().snapshot(0).piece_from_code(code));
            pieces.next().with_context(|| format!("no piece has the code {code:?}"))?.figure
        }
        Some(("sprite", id)) => Sprite::new(id.to_owned()).into(),
        _ => {
            let drawing = source::read_optional_file(game, url)?;
            let drawing = drawing.with_context(|| format!("there is no picture {url:?}"))?;
            return Ok(format!(r#"<span class="illustration" {aria_attributes}>{drawing}</span>"#));
        }
    };
    let markup = draw::render_figure(&Theme::from_session(&Session::new(game.id, "")?), &figure);
    Ok(format!(r#"<svg class="piece" viewBox="-50 -50 100 100" {aria_attributes}>{markup}</svg>"#))
}

fn extract_text(events: &[Event]) -> String {
    let texts = events.iter().filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(&**text),
        _ => None,
    });
    texts.collect()
}

fn to_html(events: Vec<Event>) -> String {
    let mut output = String::new();
    html::push_html(&mut output, events.into_iter());
    output
}
