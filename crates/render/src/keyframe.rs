//! Renders one keyframe of an animation. style/motion.css animates it.

use xenoboard_rules::presentation::{
    AnimatedPiece, CELL_SIZE, Frame, Layout, MotionKind, Piece, PieceAnimation, Point,
};

use crate::markup::Markup;
use crate::theme::Theme;
use crate::{draw, markup};

/// The markup of each piece, flash and blast, in z-order.
pub fn render_keyframe(
    theme: &Theme,
    layout: &Layout,
    frame: &Frame,
    rotation: i32,
) -> Vec<Markup> {
    let mut elements = Vec::new();
    // Moving pieces are drawn last, so that they pass over stationary ones.
    for is_moving in [false, true] {
        let is_in_pass = |animated_piece: &&AnimatedPiece| {
            matches!(animated_piece.animation, PieceAnimation::Move { .. }) == is_moving
        };
        elements.extend(
            frame.pieces.iter().filter(is_in_pass).map(|animated_piece| {
                render_animated_piece(theme, layout, animated_piece, rotation)
            }),
        );
    }
    for (cells, class, radius) in [(&frame.flashes, "flash", 55), (&frame.blasts, "explosion", 165)]
    {
        for &cell in cells {
            let transform = draw::format_transform(layout.cell(cell).centre, 0, 100);
            elements.push(markup!(
                r#"<g transform="{}"><circle class="{}" r="{}"/></g>"#,
                transform,
                class,
                radius
            ));
        }
    }
    elements
}

fn render_animated_piece(
    theme: &Theme,
    layout: &Layout,
    AnimatedPiece { cell, piece, animation }: &AnimatedPiece,
    rotation: i32,
) -> Markup {
    let cell_shape = layout.cell(*cell);
    // The outer group translates and the inner one rotates or scales, each about the piece's
    // centre.
    let render_piece_at = |piece: &Piece,
                           position: Point,
                           translation_class: &str,
                           offset: Point,
                           pose_class: &str| {
        let counter_rotation = if piece.figure.rotates_with_board { 0 } else { -rotation };
        markup!(
            r#"<g transform="{}" data-on="{}"><g class="{}" data-by="{}px,{}px"><g transform="{}"><g class="{}">{}</g></g></g></g>"#,
            draw::format_transform(position, 0, 100),
            i32::from(cell.0),
            translation_class,
            offset.x,
            offset.y,
            draw::format_transform(Point::ORIGIN, counter_rotation, cell_shape.scale_percent),
            pose_class,
            draw::render_figure(theme, &piece.figure)
        )
    };
    let render_piece_on_cell = |piece, pose_class| {
        render_piece_at(piece, cell_shape.centre, "", Point::ORIGIN, pose_class)
    };
    match animation {
        PieceAnimation::Static => render_piece_on_cell(piece, ""),
        PieceAnimation::Appear => render_piece_on_cell(piece, "fade-in"),
        PieceAnimation::Remove { is_captured } => {
            render_piece_on_cell(piece, if *is_captured { "capture-out" } else { "fade-out" })
        }
        PieceAnimation::Flip { previous_piece: previous, is_captured: true } => {
            render_piece_on_cell(previous, "flip-out flip-high")
                + render_piece_on_cell(piece, "flip-in flip-high")
        }
        PieceAnimation::Flip { previous_piece: previous, .. } => {
            render_piece_on_cell(previous, "flip-out") + render_piece_on_cell(piece, "flip-in")
        }
        PieceAnimation::Move { from, kind: motion_kind } => {
            let start_position = layout.cell(*from).centre;
            match *motion_kind {
                MotionKind::Slide => render_piece_at(
                    piece,
                    cell_shape.centre,
                    "slide-in",
                    start_position - cell_shape.centre,
                    "",
                ),
                MotionKind::Leap => render_piece_at(
                    piece,
                    cell_shape.centre,
                    "slide-in",
                    start_position - cell_shape.centre,
                    "jump",
                ),
                MotionKind::Wrap(east, north) => {
                    let offset =
                        Point::new(i32::from(east) * CELL_SIZE, -i32::from(north) * CELL_SIZE);
                    let size = layout.size;
                    let wrap_markup =
                        render_piece_at(piece, start_position, "wrap-out", offset, "")
                            + render_piece_at(
                                piece,
                                cell_shape.centre,
                                "wrap-in",
                                Point::ORIGIN - offset,
                                "",
                            );
                    // An inner svg element clips both halves to the board.
                    markup!(r#"<svg width="{}" height="{}">{}</svg>"#, size.x, size.y, wrap_markup)
                }
            }
        }
    }
}
