//! Folds the printable cube net, and checks that it matches the cube of the rules.

const NETS: &str = include_str!("../../../rules/src/games/superial/assets/nets.svg");
const CUBE_SPRITES: &str = include_str!("../../../rules/src/common/cubes/art.svg");
const FACE_SIZE: i32 = 62;

type Vector = [i32; 3];

fn extract_between<'a>(text: &'a str, prefix: &str, terminator: char) -> &'a str {
    text.split_once(prefix).unwrap().1.split(terminator).next().unwrap()
}

fn negate_vector(vector: Vector) -> Vector {
    vector.map(|component| -component)
}

/// Each face's symbol, colour and normal after the net is folded.
fn fold_net() -> Vec<(&'static str, &'static str, Vector)> {
    let parse_face = |line: &'static str| {
        let parse_coordinate = |name| extract_between(line, name, '"').parse::<i32>().unwrap();
        (
            (parse_coordinate(" x=\""), parse_coordinate(" y=\"")),
            extract_between(line, "href=\"#", '"'),
        )
    };
    let mut unvisited_faces: Vec<_> =
        NETS.lines().filter(|line| line.contains("#cube-face-")).map(parse_face).collect();
    // Each face carries its basis: the paper's right, down and normal vectors after folding.
    let mut stack = vec![(unvisited_faces.remove(0), [1, 0, 0], [0, 1, 0], [0, 0, 1])];
    let mut faces = Vec::new();
    while let Some((((x, y), id), right, down, normal)) = stack.pop() {
        let face_svg = extract_between(CUBE_SPRITES, &format!("<g id=\"{id}\">"), '\n');
        faces.push((
            extract_between(face_svg, "<use href=\"#", '"'),
            extract_between(face_svg, "url(#", ')'),
            normal,
        ));
        for (position, right, down, normal) in [
            ((x + FACE_SIZE, y), negate_vector(normal), down, right),
            ((x - FACE_SIZE, y), normal, down, negate_vector(right)),
            ((x, y + FACE_SIZE), right, negate_vector(normal), down),
            ((x, y - FACE_SIZE), right, normal, negate_vector(down)),
        ] {
            if let Some(index) =
                unvisited_faces.iter().position(|(face_position, _)| *face_position == position)
            {
                stack.push((unvisited_faces.remove(index), right, down, normal));
            }
        }
    }
    faces
}

#[test]
fn opposite_faces_have_the_same_symbol_in_different_colours() {
    let faces = fold_net();
    assert_eq!(faces.len(), 6);
    for &(symbol, colour, normal) in &faces {
        let opposite_faces: Vec<_> =
            faces.iter().filter(|face| face.2 == negate_vector(normal)).collect();
        assert_eq!(opposite_faces.len(), 1, "one face lies opposite {symbol}");
        assert!(
            opposite_faces[0].0 == symbol && opposite_faces[0].1 != colour,
            "{symbol} {colour}: {opposite_faces:?}"
        );
        assert_eq!(faces.iter().filter(|face| face.0 == symbol).count(), 2);
    }
}
