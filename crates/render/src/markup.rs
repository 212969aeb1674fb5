//! The only way to construct markup. A [`Markup`] comes from a literal template, whose placeholder
//! values are escaped, or from a validated file. Nothing else may reach `innerHTML`.

use std::fmt::{self, Write};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Markup(String);

/// Fills each `{}` of a literal template in order. Text is escaped, and markup is inserted
/// verbatim.
#[macro_export]
macro_rules! markup {
    ($template:expr $(, $value:expr)* $(,)?) => {
        $crate::Markup::from_template($template, &[$(&$value),*])
    };
}

/// A value for a template placeholder.
pub trait ToMarkup {
    fn write_to(&self, output: &mut Markup);
}

impl Markup {
    /// Use [`markup!`]. A placeholder must be between tags, or within a quoted attribute.
    #[doc(hidden)]
    pub fn from_template(template: &'static str, values: &[&dyn ToMarkup]) -> Self {
        debug_assert_eq!(template.matches("{}").count(), values.len(), "{template}");
        let (mut output, mut values) = (Self::default(), values.iter());
        for literal in template.split("{}") {
            output.0 += literal;
            values.next().iter().for_each(|value| value.write_to(&mut output));
        }
        output
    }

    /// For text that this crate has validated.
    pub(crate) fn from_trusted(text: &str) -> Self {
        Self(text.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Appends `arguments` without escaping.
    fn push_formatted(&mut self, arguments: fmt::Arguments<'_>) {
        self.0.write_fmt(arguments).expect("writing to a String cannot fail");
    }
}

/// Escapes `text` for use between tags or in a quoted attribute.
pub fn escape_text(text: &str) -> Markup {
    markup!("{}", text)
}

impl ToMarkup for str {
    fn write_to(&self, output: &mut Markup) {
        for character in self.chars() {
            match character {
                '&' | '<' | '>' | '"' | '\'' => {
                    output.push_formatted(format_args!("&#{};", u32::from(character)))
                }
                _ => output.0.push(character),
            }
        }
    }
}

impl ToMarkup for String {
    fn write_to(&self, output: &mut Markup) {
        self.as_str().write_to(output);
    }
}

impl ToMarkup for i32 {
    fn write_to(&self, output: &mut Markup) {
        output.push_formatted(format_args!("{self}"));
    }
}

impl ToMarkup for Markup {
    fn write_to(&self, output: &mut Markup) {
        output.0 += &self.0;
    }
}

impl<T: ToMarkup + ?Sized> ToMarkup for &T {
    fn write_to(&self, output: &mut Markup) {
        (**self).write_to(output);
    }
}

impl std::ops::AddAssign for Markup {
    fn add_assign(&mut self, rhs: Self) {
        self.0 += &rhs.0;
    }
}

impl std::ops::Add for Markup {
    type Output = Self;

    fn add(mut self, rhs: Self) -> Self {
        self += rhs;
        self
    }
}

impl FromIterator<Self> for Markup {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        parts.into_iter().fold(Self::default(), |joined_markup, part| joined_markup + part)
    }
}

impl fmt::Display for Markup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn escapes_text_once_and_never_escapes_markup() {
        let inner_markup = markup!("<b>{}</b>", "<i>\"&'{}");
        let outer_markup = markup!(r#"<p title="{}">{}{}</p>"#, "\" onclick=\"", inner_markup, 7);
        let expected = "<p title=\"&#34; onclick=&#34;\"><b>&#60;i&#62;&#34;&#38;&#39;{}</b>7</p>";
        assert_eq!(outer_markup.as_str(), expected);
    }
}
