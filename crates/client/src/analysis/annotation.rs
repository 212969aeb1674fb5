//! A parsed move comment: its text, and the arrows and circles that PGN embeds as `[%cal Ga1b2]`
//! and `[%csl Rc3]`.

use xenoboard_rules::presentation;
use xenoboard_rules::presentation::{Layout, Paint, Shape};

/// More drawings than this would obscure the board.
const MAX_DRAWINGS: usize = 64;
const ARROWS_COMMAND: &str = "cal";
const CIRCLES_COMMAND: &str = "csl";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum DrawingColour {
    #[default]
    Green,
    Red,
    Blue,
    Yellow,
}

impl DrawingColour {
    pub const ALL: [Self; 4] = [Self::Green, Self::Red, Self::Blue, Self::Yellow];

    pub fn name(self) -> &'static str {
        ["Green", "Red", "Blue", "Yellow"][self as usize]
    }

    fn theme_role(self) -> &'static str {
        ["good", "warning", "touched", "pointer"][self as usize]
    }

    fn letter(self) -> &'static str {
        &self.name()[..1]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotation {
    pub text: String,
    /// In PGN form: a colour letter, followed by two cells for an arrow or one for a circle.
    arrows: Vec<String>,
    circles: Vec<String>,
    /// Other programs' commands, such as `[%clk 0:01:00]`, which are preserved but not displayed.
    unknown_commands: Vec<String>,
}

/// Gives `shapes` the colour `role`. Their halos are unchanged.
pub fn recolour_shapes(mut shapes: Vec<Shape>, role: &'static str) -> Vec<Shape> {
    for shape in shapes.iter_mut().skip(1).step_by(2) {
        if let Shape::Arrow(_, paint) | Shape::Line(_, paint) | Shape::Polygon(_, paint) = shape {
            paint.stroke = role;
        }
    }
    shapes
}

impl Annotation {
    pub fn parse(comment: &str) -> Self {
        let (mut annotation, mut remaining_text) = (Self::default(), comment);
        while let Some((prefix, (command, suffix))) = remaining_text
            .split_once("[%")
            .and_then(|(prefix, command_start)| Some((prefix, command_start.split_once(']')?)))
        {
            let (name, arguments) =
                command.split_once(char::is_whitespace).unwrap_or((command, ""));
            let items = arguments
                .split(',')
                .map(|item| item.trim().to_owned())
                .filter(|item| !item.is_empty());
            match name {
                ARROWS_COMMAND => annotation.arrows.extend(items),
                CIRCLES_COMMAND => annotation.circles.extend(items),
                _ => annotation.unknown_commands.push(format!("[%{command}]")),
            }
            annotation.text += prefix;
            remaining_text =
                if prefix.ends_with(' ') { suffix.trim_start_matches(' ') } else { suffix };
        }
        annotation.text = (annotation.text + remaining_text).trim().into();
        annotation
    }

    pub fn to_comment(&self) -> String {
        let format_command = |name, items: &[String]| {
            (!items.is_empty()).then(|| format!("[%{name} {}]", items.join(",")))
        };
        let drawings = [
            format_command(CIRCLES_COMMAND, &self.circles),
            format_command(ARROWS_COMMAND, &self.arrows),
        ]
        .into_iter()
        .flatten();
        let text = Some(self.text.trim().to_owned()).filter(|text| !text.is_empty());
        text.into_iter()
            .chain(drawings)
            .chain(self.unknown_commands.iter().cloned())
            .collect::<Vec<_>>()
            .join(" ")
    }

    pub fn has_drawings(&self) -> bool {
        !self.arrows.is_empty() || !self.circles.is_empty()
    }

    pub fn clear_drawings(&mut self) {
        (self.arrows, self.circles) = Default::default();
    }

    /// Adds an arrow, or a circle if `from == to`. Repeating a drawing in the same colour removes
    /// it.
    pub fn toggle_drawing(&mut self, colour: DrawingColour, from: &str, to: &str) {
        let (drawings, cells) = match from == to {
            true => (&mut self.circles, from.to_owned()),
            false => (&mut self.arrows, [from, to].concat()),
        };
        let drawing = [colour.letter(), &cells].concat();
        let was_present = drawings.contains(&drawing);
        drawings.retain(|existing_drawing| existing_drawing.get(1..) != Some(&cells));
        drawings.extend((!was_present && drawings.len() < MAX_DRAWINGS).then_some(drawing));
    }

    /// The colour and cells of each drawing whose cells exist in `layout`.
    fn iter_valid_drawings<'a>(
        &'a self,
        layout: &'a Layout,
    ) -> impl Iterator<Item = (DrawingColour, &'a str, Option<&'a str>)> {
        let is_cell = |name: &str| layout.find_cell(name).is_some();
        let parse_colour = |item: &'a String| {
            DrawingColour::ALL
                .into_iter()
                .find_map(|colour| Some((colour, item.strip_prefix(colour.letter())?)))
        };
        let circles = self.circles.iter().take(MAX_DRAWINGS).filter_map(parse_colour);
        let arrows = self.arrows.iter().take(MAX_DRAWINGS).filter_map(parse_colour).filter_map(
            move |(colour, cells)| {
                let mut splits = (1..cells.len().min(8))
                    .filter_map(|split_index| cells.split_at_checked(split_index));
                splits
                    .find(|(from, to)| is_cell(from) && is_cell(to))
                    .map(|(from, to)| (colour, from, Some(to)))
            },
        );
        circles
            .filter(move |(_, cell)| is_cell(cell))
            .map(|(colour, cell)| (colour, cell, None))
            .chain(arrows)
    }

    pub fn to_shapes(&self, layout: &Layout) -> Vec<Shape> {
        let create_shapes = |(colour, from, to): (DrawingColour, &str, Option<&str>)| match (
            to,
            layout.find_cell(from),
        ) {
            (None, Some(cell)) => {
                let (centre, radius) =
                    (layout.cell(cell).centre, layout.cell(cell).scale_percent * 43 / 100);
                let create_ring = |(role, width)| Shape::Circle {
                    centre,
                    radius,
                    paint: Paint::stroke(role, width),
                };
                [("halo", 10), (colour.theme_role(), 7)].map(create_ring).into()
            }
            (to, _) => {
                let arrow =
                    presentation::parse_marks(layout, &format!("{from}>{}", to.unwrap_or(from)));
                recolour_shapes(arrow.expect("both cells are in the layout"), colour.theme_role())
            }
        };
        self.iter_valid_drawings(layout).flat_map(create_shapes).collect()
    }

    /// Describes the drawings for a screen reader.
    pub fn describe_drawings(&self, layout: &Layout) -> String {
        let describe_drawing = |(colour, from, to): (DrawingColour, &str, Option<&str>)| match to {
            Some(to) => format!("{} arrow from {from} to {to}.", colour.name()),
            None => format!("{} circle on {from}.", colour.name()),
        };
        self.iter_valid_drawings(layout).map(describe_drawing).collect::<Vec<_>>().join(" ")
    }
}
