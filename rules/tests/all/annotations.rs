//! A record preserves its comments, annotation marks, variations and result.

use xenoboard_rules::tree::{MoveTree, NodeId};
use xenoboard_rules::{Record, Seat, link};

/// Every node in depth-first order, without its source line number.
pub fn flatten_tree(tree: &MoveTree) -> Vec<String> {
    let (mut nodes, mut stack) = (Vec::new(), vec![NodeId::START]);
    while let Some(node_id) = stack.pop() {
        let (node, children) = (&tree[node_id], tree.children(node_id));
        let annotations = (node.number, &node.leading_comment, &node.glyphs, &node.comment);
        nodes.push(format!("{} {annotations:?} {}", node.token, children.len()));
        stack.extend(children);
    }
    nodes
}

fn assert_round_trip(record: &Record) {
    let text = record.to_string();
    assert_eq!(
        flatten_tree(Record::read(&text).unwrap().moves()),
        flatten_tree(record.moves()),
        "{text}"
    );
}

#[test]
fn annotations_survive_parsing_and_formatting() {
    for (text, expected) in [
        (
            "{Before} 1. e4!? {Best} ({Or} 1. d4 d5 (1... Nf6 $14 1-0) 2. c4) (1. c4) e5⁇ ; Oh }\n\
             2. Nf3 (!) +- (a fine move) 0-1 {Time}",
            "[Result \"0-1\"] {Before} 1. e4 $5 {Best} ({Or} 1. d4 d5 (1... Nf6 $14 {1-0}) 2. c4) \
             (1. c4) 1... e5 $4 {Oh &#125;} 2. Nf3 $1 $18 {(a fine move) Time}",
        ),
        (
            "[Event \"x\"] (1. d4) 12... e5 (12... c5)",
            "[Event \"x\"] {(1. d4)} 12... e5 (12... c5)",
        ),
        ("1. 11-15* 22-18Whitelost", "1. 11-15 $7 22-18 {Whitelost}"),
        ("[Result \"1-0\"] 1. e4 0-1", "[Result \"1-0\"] 1. e4 0-1"),
    ] {
        let record = Record::read(text).unwrap();
        assert_eq!(Vec::from_iter(record.to_string().split_whitespace()).join(" "), expected);
        assert_round_trip(&record);
    }
}

#[test]
fn random_trees_with_random_comments_round_trip() {
    const COMMENT_FRAGMENTS: [&str; 18] = [
        "}",
        "{",
        "｝",
        "\n",
        "\r",
        " ",
        "\t",
        "[Event \"x\"]",
        "%",
        "&#125;",
        "&",
        "ë",
        "(",
        ";",
        "\u{200b}",
        "> ",
        "\u{2028}",
        "\0",
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    let generate_comment = |rng: &mut fastrand::Rng| -> String {
        (0..rng.usize(..6))
            .map(|_| COMMENT_FRAGMENTS[rng.usize(..COMMENT_FRAGMENTS.len())])
            .collect()
    };
    for _ in 0..100 {
        let (mut tree, mut nodes) = (MoveTree::default(), vec![(NodeId::START, 0)]);
        tree[NodeId::START].comment = generate_comment(&mut rng);
        for _ in 0..30 {
            let (parent, depth) = nodes[rng.usize(..nodes.len())];
            let node = tree.add(parent, ["a2-a3=X", "throw", "dice:3,4,5"][rng.usize(..3)]);
            tree[node].number = (depth % 2 == 0).then_some(depth / 2 + 1);
            tree[node].comment = generate_comment(&mut rng);
            tree[node].glyphs.extend(rng.bool().then(|| rng.u8(..)));
            if tree.children(parent).len() > 1 {
                tree[node].leading_comment = generate_comment(&mut rng);
            }
            nodes.push((node, depth + 1));
        }
        let mut record = Record::default();
        record.set_tag("Game", "superial");
        record.set_moves(tree);
        assert_round_trip(&record);
        let unpacked_record = link::unpack(&link::pack(&record).unwrap()).unwrap();
        assert!(unpacked_record.tokens().eq(record.tokens()));
    }
}

#[test]
fn deep_and_large_trees_do_not_overflow_a_small_stack() {
    let deep_text = format!("1. e4 {}{}", "(d4 d5 ".repeat(1_000), ")".repeat(1_000));
    let large_text = format!("1. e4 ({}c4) e5 (c5)", "d4 ".repeat(200_000));
    let assert_parses = move || {
        let [deep_record, large_record] =
            [deep_text, large_text].map(|text| Record::read(&text).unwrap());
        assert_eq!(
            (deep_record.moves().move_count(), large_record.moves().move_count()),
            (2_001, 200_002)
        );
        assert_round_trip(&deep_record);
        let text = large_record.to_string();
        assert!(text.contains("{c4}") && text.contains("{(c5)}"));
    };
    std::thread::Builder::new().stack_size(64 << 10).spawn(assert_parses).unwrap().join().unwrap();
}

#[test]
fn an_error_in_a_variation_does_not_reject_the_record() {
    for variation in ["(1. Ke9 what [now] 7)", "(-- *)", "((1. d4) 2)", "()"] {
        let record = Record::read(&format!("1. e4 {variation} e5")).unwrap();
        assert_eq!(record.replay().unwrap().moves().len(), 2, "{variation}");
    }
}

#[test]
fn player_names_and_results_map_to_seats() {
    let name_tags = "[White \"Ada\"] [Black \"Bo\"]";
    for (text, first_name, expected_winners) in [
        ("1. e4 1-0", "Ada", Some(vec![1])),
        ("[Result \"½–½\"] 1. e4 *", "Ada", Some(vec![])),
        ("[Result \"*\"] 1. e4", "Ada", None),
        ("[Result \"1-0\"] 1. e4 0-1", "Ada", None),
        ("1. 11-15 1-0", "Bo", Some(vec![1])),
        ("[Game \"alien-checkers\"] [Options \"cards=off\"] [Result \"0-1\"]", "Bo", Some(vec![2])),
    ] {
        let record = Record::read(&format!("{name_tags} {text}")).unwrap();
        let session = record.replay().unwrap();
        assert_eq!(record.player_name(&session, Seat::numbered(1).unwrap()), Some(first_name));
        let stated_winners = record.tagged_winners(&session);
        assert_eq!(
            stated_winners.map(|seats| seats.iter().map(|seat| seat.number()).collect()),
            expected_winners
        );
    }
    let record = Record::read("[White \"?\"] [SetUp \"0\"] [Variant \"Standard\"]").unwrap();
    assert_eq!(record.player_name(&record.start().unwrap(), Seat::numbered(1).unwrap()), None);
    assert!(record.descriptive_tags().eq([("White", "?")]));
}
