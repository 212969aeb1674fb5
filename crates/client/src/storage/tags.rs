//! The record tags that hold the rest of a game's state. See docs/saving.md.

use xenoboard_match::{Game, Player};
use xenoboard_rules::{Record, Seat};

/// The tags reserved for saves and links. `Draft` may be followed by a seat number.
const RESERVED_TAGS: &str = "Save Time Seats Seed Assisted Match Clock Unfinished Draft Length Present \
    Over Standing Secrets Ending Id For Guided PlayerClocks OnlineRoom StudyCursor";
/// Prepended to an imported tag whose name is reserved.
const IMPORTED_PREFIX: &str = "Imported";
/// Together with the reserved tags, this stays within a record's tag limit.
const MAX_IMPORTED_TAGS: usize = 160;

fn is_reserved(name: &str) -> bool {
    let name = name.trim_end_matches(|character: char| character.is_ascii_digit());
    RESERVED_TAGS.split(' ').any(|reserved_name| reserved_name.eq_ignore_ascii_case(name))
}

fn collect_descriptive_tags(record: &Record) -> Vec<(String, String)> {
    record.descriptive_tags().map(|(name, value)| (name.into(), value.into())).collect()
}

/// Renames the tags of `record` that collide with reserved ones.
pub fn escape_reserved_tags(record: &mut Record) {
    for (index, (name, value)) in collect_descriptive_tags(record).into_iter().enumerate() {
        if is_reserved(&name) || index >= MAX_IMPORTED_TAGS {
            record.remove_tag(&name);
        }
        if is_reserved(&name) && index < MAX_IMPORTED_TAGS {
            record.set_tag(&format!("{IMPORTED_PREFIX}{name}"), &value);
        }
    }
}

/// The inverse of [`escape_reserved_tags`]. It also removes the reserved tags.
pub fn strip_reserved_tags(record: &Record) -> Record {
    let (mut stripped_record, tags) = (record.clone(), collect_descriptive_tags(record));
    tags.iter()
        .filter(|(name, _)| is_reserved(name))
        .for_each(|(name, _)| stripped_record.remove_tag(name));
    for (name, value) in &tags {
        if let Some(original_name) =
            name.strip_prefix(IMPORTED_PREFIX).filter(|original_name| is_reserved(original_name))
        {
            stripped_record.remove_tag(name);
            stripped_record.set_tag(original_name, value);
        }
    }
    stripped_record
}

/// An empty `value` is omitted.
pub fn set_tag_if_nonempty(record: &mut Record, name: &str, value: &str) {
    if !value.is_empty() {
        record.set_tag(name, value);
    }
}

pub fn format_flag(is_set: bool) -> &'static str {
    if is_set { "yes" } else { "" }
}

/// Adds the tags common to saves and links. A link lists the players as its recipient sees them.
pub fn add_shared_tags(record: &mut Record, game: &Game, get_player: &dyn Fn(Seat) -> Player) {
    let win_counts: Vec<_> = game.match_wins.iter().map(usize::to_string).collect();
    set_tag_if_nonempty(
        record,
        "Seats",
        &Player::format_list(&game.seats().map(get_player).collect::<Vec<_>>()),
    );
    set_tag_if_nonempty(record, "Seed", &game.session().seed().to_string());
    set_tag_if_nonempty(record, "Assisted", format_flag(game.is_assisted));
    set_tag_if_nonempty(record, "Match", &win_counts.join(","));
    if game.seconds_played > 0 {
        set_tag_if_nonempty(record, "Clock", &game.seconds_played.to_string());
    }
}

/// The tag name of the draft of `seat`. The seat to move has no number suffix.
pub fn format_draft_tag(game: &Game, seat: Seat) -> String {
    if game.session().turn().seat() == Some(seat) { "Draft".into() } else { format!("Draft{seat}") }
}
