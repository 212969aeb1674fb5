//! Renders layouts and scenes. `rotation` is the board's rotation in degrees, which upright
//! elements undo.

use xenoboard_rules::presentation::{
    Cell, Figure, Layout, Paint, Piece, Point, Scene, Shape, Sprite,
};

use crate::markup;
use crate::markup::Markup;
use crate::theme::Theme;

pub fn format_points(points: &[Point]) -> Markup {
    points.iter().map(|point| markup!("{},{} ", point.x, point.y)).collect()
}

/// A `transform` that translates, rotates and scales.
pub fn format_transform(position: Point, degrees: i32, scale_percent: i32) -> Markup {
    let mut output = markup!("translate({} {})", position.x, position.y);
    if degrees != 0 {
        output += markup!("rotate({})", degrees);
    }
    if scale_percent != 100 {
        output += markup!(
            "scale({}.{}{})",
            scale_percent / 100,
            scale_percent / 10 % 10,
            scale_percent % 10
        );
    }
    output
}

/// The `transform` that rotates the whole board.
pub fn format_board_rotation(layout: &Layout, rotation: i32) -> Markup {
    markup!("rotate({} {} {})", rotation, layout.centre().x, layout.centre().y)
}

/// Renders a figure centred on the origin.
pub fn render_figure(theme: &Theme, figure: &Figure) -> Markup {
    let render_layer = |sprite: &Sprite| {
        let tint = sprite.tint.map(|tint| markup!(r#" color="{}""#, theme.colour(tint)));
        let transform = format_transform(sprite.offset, sprite.rotation, sprite.scale_percent);
        markup!(
            r##"<use href="#{}" transform="{}"{}/>"##,
            &*sprite.id,
            transform,
            tint.unwrap_or_default()
        )
    };
    let (mut output, mut remaining_layers) = (Markup::default(), &figure.layers[..]);
    while let Some((sprite, layer_count)) = theme.resolve_first_layer(remaining_layers) {
        output += render_layer(sprite);
        remaining_layers = &remaining_layers[layer_count..];
    }
    output
}

fn render_figure_at(
    theme: &Theme,
    figure: &Figure,
    position: Point,
    rotation: i32,
    scale_percent: i32,
) -> Markup {
    let degrees = if figure.rotates_with_board { 0 } else { -rotation };
    markup!(
        r#"<g transform="{}">{}</g>"#,
        format_transform(position, degrees, scale_percent),
        render_figure(theme, figure)
    )
}

pub fn render_piece(
    theme: &Theme,
    layout: &Layout,
    cell: Cell,
    piece: &Piece,
    rotation: i32,
) -> Markup {
    render_figure_at(
        theme,
        &piece.figure,
        layout.cell(cell).centre,
        rotation,
        layout.cell(cell).scale_percent,
    )
}

pub fn render_shapes(theme: &Theme, shapes: &[Shape], rotation: i32) -> Markup {
    shapes.iter().map(|shape| render_shape(theme, shape, rotation)).collect()
}

fn render_shape(theme: &Theme, shape: &Shape, rotation: i32) -> Markup {
    let format_attributes = |paint| format_paint(theme, paint);
    match shape {
        Shape::Polygon(corners, paint) => {
            markup!(r#"<polygon points="{}"{}/>"#, format_points(corners), format_attributes(paint))
        }
        Shape::Line(path, paint) => {
            markup!(r#"<polyline points="{}"{}/>"#, format_points(path), format_attributes(paint))
        }
        Shape::Arrow(path, paint) => render_shapes(theme, &build_arrow(path, *paint), rotation),
        Shape::Rectangle { corner, size, corner_radius, paint } => markup!(
            r#"<rect x="{}" y="{}" width="{}" height="{}" rx="{}"{}/>"#,
            corner.x,
            corner.y,
            size.x,
            size.y,
            corner_radius,
            format_attributes(paint)
        ),
        Shape::Circle { centre, radius, paint } => {
            markup!(
                r#"<circle cx="{}" cy="{}" r="{}"{}/>"#,
                centre.x,
                centre.y,
                radius,
                format_attributes(paint)
            )
        }
        Shape::Figure(position, figure) => {
            render_figure_at(theme, figure, *position, rotation, 100)
        }
        Shape::Text { position, text, size, colour } => markup!(
            r#"<text transform="{}" y="{}" font-size="{}" fill="{}" text-anchor="middle" font-weight="600">{}</text>"#,
            format_transform(*position, -rotation, 100),
            size / 3,
            size,
            theme.colour(colour),
            text
        ),
    }
}

fn format_paint(theme: &Theme, paint: &Paint) -> Markup {
    let mut output = markup!(r#" fill="{}""#, theme.colour(paint.fill));
    if paint.width > 0 {
        output += markup!(
            r#" stroke="{}" stroke-width="{}" stroke-linecap="round" stroke-linejoin="round""#,
            theme.colour(paint.stroke),
            paint.width
        );
    }
    if paint.is_dashed {
        output += markup!(r#" stroke-dasharray="{} {}""#, paint.width, paint.width * 2);
    }
    output
}

/// An arrow as a shortened line and a triangular head.
fn build_arrow(path: &[Point], paint: Paint) -> Vec<Shape> {
    let [leading_points @ .., penultimate_point, tip] = path else { return Vec::new() };
    let (last_segment, head_length) = (*tip - *penultimate_point, 8 + paint.width * 2);
    let length = last_segment.length().max(1);
    let head_vector =
        Point::new(last_segment.x * head_length / length, last_segment.y * head_length / length);
    let (head_base, half_width) =
        (*tip - head_vector, Point::new(head_vector.y * 2 / 3, -head_vector.x * 2 / 3));
    let shaft = [leading_points, &[*penultimate_point, head_base]].concat();
    vec![
        Shape::Line(shaft, paint),
        Shape::Polygon(
            vec![*tip, head_base + half_width, head_base - half_width],
            Paint::fill(paint.stroke),
        ),
    ]
}

/// The empty board.
pub fn render_board(theme: &Theme, layout: &Layout, rotation: i32) -> Markup {
    let mut output = render_shapes(theme, &layout.backdrop, rotation);
    for cell in &layout.cells {
        // A hairline of the same colour hides the seams between cells.
        let (corners, fill) = (format_points(&cell.outline), theme.colour(cell.fill));
        output += markup!(
            r#"<polygon points="{}" fill="{}" stroke="{}" stroke-width=".6"/>"#,
            corners,
            fill,
            fill
        );
    }
    output + render_shapes(theme, &layout.markings, rotation)
}

/// A static position as an `svg` element. `sprite_sheets` is its first child: the sheets for a
/// standalone file, or empty in a page that already has them.
pub fn render_position(
    theme: &Theme,
    layout: &Layout,
    scene: &Scene,
    rotation: i32,
    sprite_sheets: &Markup,
) -> Markup {
    let render_placed_piece =
        |(cell, piece): &(Cell, Piece)| render_piece(theme, layout, *cell, piece, rotation);
    markup!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}" font-family="system-ui,sans-serif">{}<g transform="{}">{}{}{}{}</g></svg>"#,
        layout.size.x,
        layout.size.y,
        sprite_sheets,
        format_board_rotation(layout, rotation),
        render_board(theme, layout, rotation),
        render_shapes(theme, &scene.underlay, rotation),
        scene.pieces.iter().map(render_placed_piece).collect::<Markup>(),
        render_shapes(theme, &scene.overlay, rotation)
    )
}
