//! A set of names, stored space-separated.

/// The deduplicated names of both sets that pass `is_valid`.
pub(super) fn merge_sets(
    stored_names: &str,
    incoming_names: &str,
    is_valid: fn(&str) -> bool,
) -> String {
    let mut names = Vec::new();
    for name in stored_names.split(' ').chain(incoming_names.split(' ')) {
        if is_valid(name) && !names.contains(&name) {
            names.push(name);
        }
    }
    names.join(" ")
}
