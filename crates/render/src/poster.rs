//! A shareable image of a finished game: the board and the result.

use xenoboard_rules::presentation::Point;

use crate::markup;
use crate::markup::Markup;

pub const POSTER_SIZE: Point = Point::new(1_200, 630);
/// The limits of the summary: characters per line, and lines.
const MAX_LINE_LENGTH: usize = 36;
const MAX_LINES: usize = 5;

pub struct Poster<'a> {
    /// An `svg` element, with its sprite sheets.
    pub board: Markup,
    pub game_name: &'a str,
    pub headline: &'a str,
    pub summary: &'a str,
    /// A `data:` URL.
    pub avatar_url: Option<&'a str>,
    pub site_name: &'a str,
    pub url: &'a str,
}

impl Poster<'_> {
    pub fn render(&self) -> Markup {
        let render_text = |y: i32, size: i32, weight: i32, fill: &str, text: &str| {
            markup!(
                r#"<text x="650" y="{}" font-size="{}" font-weight="{}" fill="{}">{}</text>"#,
                y,
                size,
                weight,
                fill,
                text
            )
        };
        // A long line gets a smaller font. A character is about 0.58 of the font size wide.
        let fit_font_size =
            |text: &str, max_size: i32| (880 / text.chars().count().max(1) as i32).min(max_size);
        let mut text_elements =
            render_text(200, fit_font_size(self.game_name, 32), 600, "#b9aeff", self.game_name)
                + render_text(278, fit_font_size(self.headline, 72), 800, "#fff", self.headline);
        for (row, line) in (0..).zip(wrap_text(self.summary)) {
            text_elements += render_text(334 + 36 * row, 26, 400, "#d5d8f5", &line);
        }
        text_elements +=
            render_text(556, fit_font_size(self.site_name, 30), 700, "#fff", self.site_name);
        text_elements += render_text(588, fit_font_size(self.url, 22), 400, "#aab0d8", self.url);
        let avatar = self.avatar_url.map(|avatar| {
            markup!(r#"<image x="650" y="45" width="104" height="104" href="{}"/>"#, avatar)
        });
        markup!(
            concat!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" font-family="system-ui,sans-serif">"#,
                r##"<radialGradient id="poster-sky" cx="85%" cy="0" r="110%"><stop stop-color="#3b2d8c"/><stop offset="1" stop-color="#0d1027"/></radialGradient>"##,
                r#"<rect width="100%" height="100%" fill="url(#poster-sky)"/><svg x="45" y="40" width="550" height="550">{}</svg>{}{}</svg>"#,
            ),
            POSTER_SIZE.x,
            POSTER_SIZE.y,
            self.board,
            avatar.unwrap_or_default(),
            text_elements
        )
    }
}

/// SVG does not wrap text.
fn wrap_text(summary: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in summary.split_whitespace() {
        match lines
            .last_mut()
            .filter(|line| line.chars().count() + word.chars().count() < MAX_LINE_LENGTH)
        {
            Some(line) => *line = format!("{line} {word}"),
            None => lines.push(word.into()),
        }
    }
    if lines.len() > MAX_LINES {
        lines.truncate(MAX_LINES);
        lines[MAX_LINES - 1].push('…');
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_text_and_truncates_a_long_summary() {
        let summary = "word ".repeat(100);
        let (board, site_name) = (Markup::default(), "<script>");
        let poster = Poster {
            board,
            game_name: "Game",
            headline: "I won",
            summary: &summary,
            avatar_url: None,
            site_name,
            url: "",
        };
        let svg = poster.render().to_string();
        assert!(!svg.contains(site_name) && svg.contains("&#60;script"));
        assert_eq!((svg.matches("word").count(), svg.matches('…').count()), (35, 1));
    }
}
