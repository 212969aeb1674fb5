//! Draws a `diagram` block from a real position, with the board's own code.

use anyhow::{Context, Result, bail, ensure};
use xenoboard_render::{Markup, Theme, draw, escape_text};
use xenoboard_rules::presentation::{CELL_SIZE, InputTarget, Layout, Point, Scene, Viewer};
use xenoboard_rules::view::lesson;
use xenoboard_rules::view::lesson::{ScriptedSetup, append_value};
use xenoboard_rules::{GameInfo, Session};

#[derive(Default)]
struct Diagram {
    setup: ScriptedSetup,
    marks: String,
    targets: String,
    moves: String,
    crop: String,
    caption: String,
    is_empty: bool,
}

/// The block as a `figure` element.
pub fn render_diagram(game: &GameInfo, block: &str) -> Result<String> {
    let diagram = Diagram::parse(block)?;
    let mut session = diagram.setup.create_session(game.id)?;
    let marks = format!("{} {}", diagram.marks, diagram.build_target_marks(&session)?);
    let mut boards = diagram.render_board(&session, &marks, "Diagram")?;
    let mut class = if diagram.crop.is_empty() { "full-board" } else { "detail" };
    if !diagram.moves.is_empty() {
        diagram.moves.split_whitespace().try_for_each(|token| session.play(token))?;
        boards += r#"<span class="arrow" aria-hidden="true"></span>"#;
        boards += &diagram.render_board(&session, "", "Afterwards")?;
        class = "pair";
    }
    let caption = escape_text(&diagram.caption);
    Ok(format!(
        "<figure class=\"{class}\"><div>{boards}</div><figcaption>{caption}</figcaption></figure>\n"
    ))
}

impl Diagram {
    fn parse(block: &str) -> Result<Self> {
        let mut diagram = Self::default();
        for (_, key, value) in lesson::parse_entries(block) {
            match key {
                "mark" => append_value(&mut diagram.marks, value),
                "targets" => append_value(&mut diagram.targets, value),
                "play" => append_value(&mut diagram.moves, value),
                "crop" => append_value(&mut diagram.crop, value),
                "caption" => append_value(&mut diagram.caption, value),
                "empty" => diagram.is_empty = true,
                _ if diagram.setup.parse_entry(key, value) => {}
                _ => bail!("a diagram has no key {key:?}"),
            }
        }
        ensure!(!diagram.caption.is_empty(), "a diagram needs a caption");
        Ok(diagram)
    }

    /// Marks wherever the rules let the pieces on the `targets` cells go next.
    fn build_target_marks(&self, session: &Session) -> Result<String> {
        let (layout, scene) = build_current_scene(session);
        let mut marks = String::new();
        for name in self.targets.split_whitespace() {
            let from = layout.find_cell(name).with_context(|| format!("no cell {name:?}"))?;
            let mut input = session.view().move_input().context("no seat is to move")?;
            ensure!(
                input.selector.starts_sequence(&InputTarget::Cell(from)),
                "nothing can move from {name}"
            );
            input.select(InputTarget::Cell(from));
            for to in
                input.selector.next_targets().into_iter().filter_map(|(target, _)| target.cell())
            {
                let prefix = if scene.piece_at(to).is_some() { "" } else { "." };
                append_value(&mut marks, &format!("{prefix}{}", layout.cell(to).name));
            }
        }
        Ok(marks)
    }

    fn render_board(&self, session: &Session, marks: &str, title: &str) -> Result<String> {
        let (layout, mut scene) = build_current_scene(session);
        if self.is_empty {
            scene = Scene::default();
        }
        scene.overlay.extend(xenoboard_rules::presentation::parse_marks(&layout, marks)?);
        let (origin, size) = self.compute_view_box(&layout)?;
        let is_visible = |point: Point| {
            (0..size.x).contains(&(point.x - origin.x))
                && (0..size.y).contains(&(point.y - origin.y))
        };
        scene.pieces.retain(|(cell, _)| is_visible(layout.cell(*cell).centre));
        let label = escape_text(&format!("{title}. {}", scene.describe_pieces(&layout)));
        let svg = draw::render_position(
            &Theme::from_session(session),
            &layout,
            &scene,
            0,
            &Markup::default(),
        )
        .to_string();
        let (_, content) = svg.split_once('>').context("a picture is an element")?;
        Ok(format!(
            r#"<svg viewBox="{} {} {} {}" role="img" aria-label="{label}">{content}"#,
            origin.x, origin.y, size.x, size.y
        ))
    }

    /// The origin and size of the cropped area. It includes the board's frame where it touches an
    /// edge.
    fn compute_view_box(&self, layout: &Layout) -> Result<(Point, Point)> {
        let mut corners = Vec::new();
        for name in self.crop.split_whitespace() {
            let cell = layout.find_cell(name).with_context(|| format!("no cell {name:?}"))?;
            corners.extend(&layout.cell(cell).outline);
        }
        let compute_range = |get_coordinate: fn(&Point) -> i32| {
            let extent = get_coordinate(&layout.size);
            let min = corners.iter().map(get_coordinate).min().filter(|&min| min > CELL_SIZE / 2);
            let max = corners
                .iter()
                .map(get_coordinate)
                .max()
                .filter(|&max| max < extent - CELL_SIZE / 2);
            (min.unwrap_or(0), max.unwrap_or(extent))
        };
        let ((left, right), (top, bottom)) =
            (compute_range(|point| point.x), compute_range(|point| point.y));
        Ok((Point::new(left, top), Point::new(right - left, bottom - top)))
    }
}

fn build_current_scene(session: &Session) -> (Layout, Scene) {
    let snapshot = session.view().snapshot(session.view().step_count());
    (snapshot.build_layout(), snapshot.build_scene(Viewer::All))
}
