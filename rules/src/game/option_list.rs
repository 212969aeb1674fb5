//! The text form of a game's options: `key=value` pairs, separated by whitespace or commas.

use std::fmt;

/// Options in the order in which they were written, not yet validated against a game. Keys match in
/// any letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OptionList(Vec<(String, String)>);

impl OptionList {
    /// A key without `=` has an empty value. Duplicate keys are kept, for validation to report.
    pub fn parse(text: &str) -> Self {
        let pairs = text.split(|character: char| character.is_whitespace() || character == ',');
        let split_pair = |pair| str::split_once(pair, '=').unwrap_or((pair, ""));
        pairs.filter(|pair| !pair.is_empty()).map(split_pair).collect()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// The first value of `key`.
    pub fn get(&self, key: &str) -> Option<&str> {
        Some(&self.0[self.find_index(key)?].1)
    }

    /// Removes the first pair with `key`, and returns its value.
    pub fn remove(&mut self, key: &str) -> Option<String> {
        Some(self.0.remove(self.find_index(key)?).1)
    }

    /// Appends a pair, even if `key` is already present.
    pub fn push(&mut self, key: &str, value: &str) {
        self.0.push((key.into(), value.into()));
    }

    /// Replaces the first pair with `key` by a new pair at the end of the list.
    pub fn set(&mut self, key: &str, value: &str) {
        self.remove(key);
        self.push(key, value);
    }

    fn find_index(&self, key: &str) -> Option<usize> {
        self.0.iter().position(|(other_key, _)| other_key.eq_ignore_ascii_case(key))
    }
}

impl<'a> FromIterator<(&'a str, &'a str)> for OptionList {
    fn from_iter<I: IntoIterator<Item = (&'a str, &'a str)>>(pairs: I) -> Self {
        let mut list = Self::default();
        pairs.into_iter().for_each(|(key, value)| list.push(key, value));
        list
    }
}

impl fmt::Display for OptionList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for (key, value) in self.iter() {
            write!(f, "{separator}{key}={value}")?;
            separator = " ";
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::OptionList;

    #[test]
    fn parsing_accepts_any_separator_and_keeps_order_and_duplicates() {
        let list = OptionList::parse(" b=1,a=x=y\tflag ,b=2 ");
        assert_eq!(list.to_string(), "b=1 a=x=y flag= b=2");
        assert_eq!((list.get("B"), list.get("flag"), list.get("c")), (Some("1"), Some(""), None));
    }

    #[test]
    fn set_replaces_a_key_and_remove_returns_its_value() {
        let mut list = OptionList::parse("a=1 b=2");
        list.set("A", "3");
        assert_eq!(list.to_string(), "b=2 A=3");
        assert_eq!((list.remove("b").as_deref(), list.remove("b")), (Some("2"), None));
    }
}
