//! Positions callouts over the board, each beside its cell and clear of input targets.

use web_sys::Element;
use xenoboard_render::tooltip_placement;
use xenoboard_render::tooltip_placement::Rect;
use xenoboard_rules::presentation::Point;

use crate::platform::dom;

/// The cost of covering each selector's elements, as the extra distance in pixels that a callout
/// moves to avoid it.
const OBSTACLE_COSTS: [(&str, i32); 4] = [
    (".cells .target, .edges polygon", 3_000),
    (".board .last-move", 120),
    (".cells .movable", 70),
    (".piece-layer [data-on]", 14),
];
const CALLOUT_OVERLAP_COST: i32 = 20_000;
/// A callout may overlap the seat panels above the board by this much.
const TOP_OVERFLOW_PX: i32 = 46;
const MARGIN_PX: i32 = 4;
/// Across a larger gap, the tail would point at another cell.
const MAX_TAIL_GAP_PX: i32 = 14;

fn measure_bounds(element: &Element) -> Rect {
    let rect = element.get_bounding_client_rect();
    let round_point = |x: f64, y: f64| Point::new(x.round() as i32, y.round() as i32);
    Rect {
        origin: round_point(rect.left(), rect.top()),
        size: round_point(rect.width(), rect.height()),
    }
}

/// Positions each `.callout` in `stage` beside the cell that its `data-beside` names.
pub fn position_callouts(stage: &Element) {
    let (stage_area, mut obstacles) = (measure_bounds(stage), Vec::new());
    let callouts = dom::find_elements(stage, ".callout:not(.is-empty)");
    for (selector, cost) in OBSTACLE_COSTS.into_iter().filter(|_| !callouts.is_empty()) {
        obstacles.extend(
            dom::find_elements(stage, selector)
                .iter()
                .map(|element| (measure_bounds(element), cost)),
        );
    }
    let inset = Point::new(MARGIN_PX, -TOP_OVERFLOW_PX.min(stage_area.origin.y).max(0));
    let bounds = Rect {
        origin: stage_area.origin + inset,
        size: stage_area.size - inset - Point::new(MARGIN_PX, 0),
    };
    for callout in callouts {
        let cell_name = callout.get_attribute("data-beside");
        let cell_element =
            cell_name.and_then(|name| dom::find_element(stage, &format!("[data-cell='{name}']")));
        let centre_area = Rect { origin: stage_area.centre(), size: Point::ORIGIN };
        let (anchor, size) = (
            cell_element.as_ref().map_or(centre_area, measure_bounds),
            measure_bounds(&callout).size,
        );
        let callout_area = Rect {
            origin: tooltip_placement::place_tooltip(size, anchor, &obstacles, bounds),
            size,
        };
        obstacles.push((callout_area, CALLOUT_OVERLAP_COST));
        let (offset, tail_point) =
            (callout_area.origin - stage_area.origin, anchor.centre() - callout_area.origin);
        for (property, pixels) in [
            ("left", offset.x),
            ("top", offset.y),
            ("--tail-x", tail_point.x),
            ("--tail-y", tail_point.y),
        ] {
            dom::set_style(&callout, property, &format!("{pixels}px"));
        }
        dom::set_attribute(
            &callout,
            "data-tail",
            cell_element.map_or("", |_| find_tail_side(callout_area, anchor)),
        );
    }
}

/// The side of the callout that faces `cell`, if the two are adjacent.
fn find_tail_side(callout_area: Rect, cell_area: Rect) -> &'static str {
    let tail_point = cell_area.centre() - callout_area.origin;
    let (is_in_column, is_in_row) = (
        (0..callout_area.size.x).contains(&tail_point.x),
        (0..callout_area.size.y).contains(&tail_point.y),
    );
    let sides = [
        ("down", is_in_column, cell_area.origin.y - callout_area.bottom_right().y),
        ("up", is_in_column, callout_area.origin.y - cell_area.bottom_right().y),
        ("right", is_in_row, cell_area.origin.x - callout_area.bottom_right().x),
        ("left", is_in_row, callout_area.origin.x - cell_area.bottom_right().x),
    ];
    let facing_side = sides
        .into_iter()
        .find(|(_, is_aligned, gap)| *is_aligned && (-1..=MAX_TAIL_GAP_PX).contains(gap));
    facing_side.map_or("", |(side, ..)| side)
}
