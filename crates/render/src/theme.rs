//! Maps the colour roles in a game's scenes to values. Theme text has a role and a hex colour on
//! each line: `light #cdd0ec`.

use xenoboard_rules::presentation::{Figure, MARK_COLOURS, Sprite};
use xenoboard_rules::{Session, quote_input};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Theme {
    /// Each role with its value. The last entry for a role wins.
    colours: Vec<(String, String)>,
    /// The layers of a piece, and the sprite that replaces them.
    sprite_overrides: Vec<(Vec<Sprite>, Sprite)>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ThemeError {
    #[error("line {0} is not a name and then a colour, as in light #cdd0ec")]
    Malformed(usize),
    #[error("line {0}: {1} is not a hex colour, such as #cdd0ec")]
    NotHex(usize, String),
}

const BUILT_IN_THEME_MESSAGE: &str = "built-in themes are valid: the tests parse each one";

/// Only the colours of marks. A game's board and pieces need [`Theme::from_session`].
impl Default for Theme {
    fn default() -> Self {
        Self { colours: Vec::new(), sprite_overrides: Vec::new() }
            .with_colours(MARK_COLOURS)
            .expect(BUILT_IN_THEME_MESSAGE)
    }
}

impl Theme {
    /// The default theme of the session's game.
    pub fn from_session(session: &Session) -> Self {
        let mut texts = session.view().colours().iter();
        texts
            .try_fold(Self::default(), |theme, text| theme.with_colours(text))
            .expect(BUILT_IN_THEME_MESSAGE)
    }

    /// Adds the colours in `text`, overriding any with the same roles.
    pub fn with_colours(mut self, text: &str) -> Result<Self, ThemeError> {
        for (line_number, line) in (1..).zip(text.lines()) {
            let mut fields = line.split_whitespace();
            match [fields.next(), fields.next(), fields.next()] {
                [None, ..] => {}
                [Some(role), Some(value), None] if is_hex_colour(value) => {
                    self.colours.push((role.into(), value.into()));
                }
                [_, Some(value), None] => {
                    return Err(ThemeError::NotHex(line_number, quote_input(value)));
                }
                _ => return Err(ThemeError::Malformed(line_number)),
            }
        }
        Ok(self)
    }

    /// Renders `sprite` instead of `figure`, also where `figure` is a prefix of a larger one.
    pub fn override_figure(&mut self, figure: Figure, sprite: Sprite) {
        self.sprite_overrides
            .extend((!figure.layers.is_empty()).then_some((figure.layers, sprite)));
    }

    /// The sprite to render for the start of `layers`, and the number of layers that it replaces.
    pub(crate) fn resolve_first_layer<'a>(
        &'a self,
        layers: &'a [Sprite],
    ) -> Option<(&'a Sprite, usize)> {
        let matching_overrides = self
            .sprite_overrides
            .iter()
            .filter(|(default_layers, _)| layers.starts_with(default_layers));
        let longest_match = matching_overrides
            .map(|(default_layers, replacement)| (replacement, default_layers.len()))
            .max_by_key(|candidate| candidate.1);
        longest_match.or(layers.first().map(|first_layer| (first_layer, 1)))
    }

    /// A role's value. Any other name, such as `none`, is returned unchanged.
    pub fn colour<'a>(&'a self, name: &'a str) -> &'a str {
        self.colours.iter().rfind(|(role, _)| role == name).map_or(name, |(_, value)| value)
    }
}

fn is_hex_colour(value: &str) -> bool {
    value.strip_prefix('#').is_some_and(|digits| {
        matches!(digits.len(), 3 | 4 | 6 | 8) && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn theme_text_overrides_only_the_roles_that_it_names() {
        let default_theme = Theme::from_session(&Session::new("superial", "").unwrap());
        let theme =
            default_theme.clone().with_colours("\r\n  light   #FFF \r\nseat-2 #00000080").unwrap();
        assert_eq!((theme.colour("light"), theme.colour("seat-2")), ("#FFF", "#00000080"));
        assert_eq!(
            (theme.colour("dark"), theme.colour("none")),
            (default_theme.colour("dark"), "none")
        );
    }

    #[test]
    fn sprite_override_applies_under_extra_layers() {
        let (mut theme, piece) =
            (Theme::default(), Figure::from(Sprite::new("a")).with_layer(Sprite::new("b")));
        theme.override_figure(piece.clone(), Sprite::new("own"));
        let render_figure = |figure: &Figure| crate::draw::render_figure(&theme, figure);
        let add_overlay = |figure: Figure| figure.with_layer(Sprite::new("a"));
        assert_eq!(
            render_figure(&add_overlay(piece)),
            render_figure(&add_overlay(Sprite::new("own").into()))
        );
        assert!(render_figure(&Sprite::new("a").into()).as_str().contains("#a"));
    }

    #[test]
    fn parse_error_reports_its_line() {
        let get_parse_error =
            |line| Theme::default().with_colours(&format!("dark #000\n{line}")).unwrap_err();
        for value in ["red", "fff", "#12345", "#ggg", "#", "url(#a)", "#fff\"", "#é1"] {
            assert_eq!(
                get_parse_error(format!("light {value}")),
                ThemeError::NotHex(2, quote_input(value))
            );
        }
        for line in ["light", "light #fff #000"] {
            assert_eq!(get_parse_error(line.into()), ThemeError::Malformed(2));
        }
    }
}
