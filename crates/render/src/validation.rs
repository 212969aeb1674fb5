//! Validates an SVG or HTML file before it becomes `Markup`. Only a subset is accepted: allowlisted
//! elements, double-quoted attributes, and nothing that executes or fetches.

use crate::markup::Markup;

const SVG_ELEMENTS: &str = "svg defs g use path circle ellipse rect line polygon polyline text tspan \
    linearGradient radialGradient stop clipPath mask pattern symbol";
const HTML_ELEMENTS: &str = "a p h2 h3 h4 ul ol li dl dt dd table thead tbody tr th td figure figcaption \
    div span section aside blockquote strong em b i code pre br hr sup sub small footer";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MarkupError {
    #[error("it is not an SVG picture")]
    NotSvg,
    #[error("it has a tag that is cut short or badly formed")]
    Malformed,
    #[error("it has the element {0}, which is not allowed")]
    Element(String),
    #[error("it has the attribute {0}, which could run a script or fetch a file")]
    Attribute(String),
}

impl Markup {
    /// One or more sprite sheets.
    pub fn from_svg(text: &str) -> Result<Self, MarkupError> {
        if !(text.trim_start().starts_with("<svg") && text.trim_end().ends_with("</svg>")) {
            return Err(MarkupError::NotSvg);
        }
        validate_markup(text, &[SVG_ELEMENTS], &["#"])
    }

    /// The article of a rules page, which contains SVG diagrams.
    pub fn from_html(text: &str) -> Result<Self, MarkupError> {
        validate_markup(text, &[SVG_ELEMENTS, HTML_ELEMENTS], &["#", "rules/", "https://"])
    }
}

fn validate_markup(
    text: &str,
    allowed_elements: &[&str],
    allowed_link_prefixes: &[&str],
) -> Result<Markup, MarkupError> {
    for fragment in text.split('<').skip(1) {
        let (tag, _) = fragment.split_once('>').ok_or(MarkupError::Malformed)?;
        let tag = tag.trim_matches('/');
        let (name, mut attribute_text) = tag.split_once([' ', '\n', '\r']).unwrap_or((tag, ""));
        if !allowed_elements
            .iter()
            .flat_map(|element_list| element_list.split(' '))
            .any(|allowed_name| allowed_name == name)
        {
            return Err(MarkupError::Element(xenoboard_rules::quote_input(name)));
        }
        while !attribute_text.trim().is_empty() {
            let (name, remainder) =
                attribute_text.trim().split_once("=\"").ok_or(MarkupError::Malformed)?;
            let (value, remainder) = remainder.split_once('"').ok_or(MarkupError::Malformed)?;
            if !is_safe_attribute(&name.to_ascii_lowercase(), value, allowed_link_prefixes) {
                return Err(MarkupError::Attribute(xenoboard_rules::quote_input(name)));
            }
            attribute_text = remainder;
        }
    }
    Ok(Markup::from_trusted(text))
}

fn is_safe_attribute(name: &str, value: &str, allowed_link_prefixes: &[&str]) -> bool {
    let is_valid_name = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    match name {
        "href" => allowed_link_prefixes.iter().any(|prefix| value.starts_with(prefix)),
        // Plain text, which no browser interprets as a URL.
        "aria-label" | "title" => true,
        "style" | "ping" | "background" => false,
        _ => {
            let value = value.to_ascii_lowercase().replace("url(#", "");
            let may_fetch = value.contains("url(") || value.contains(['\\', '&', '\'']);
            is_valid_name && !name.starts_with("on") && !may_fetch
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accepts_allowed_svg() {
        let svg = r##"<svg><defs><g id="a"><use href="#b" fill="url(#c)"/></g></defs></svg>"##;
        assert_eq!(Markup::from_svg(svg).unwrap().as_str(), svg);
    }

    #[test]
    fn rejects_html_and_truncated_svg() {
        for text in ["<!doctype html><html><svg></svg>", "<svg><g>", ""] {
            assert_eq!(Markup::from_svg(text), Err(MarkupError::NotSvg));
        }
    }

    #[test]
    fn rejects_markup_that_could_execute_or_fetch() {
        for fragment in [
            "<script>alert(1)</script>",
            "<foreignObject></foreignObject>",
            "<!-- --><g/>",
            r#"<g onclick="x"/>"#,
            r#"<g ONLOAD="x"/>"#,
            r#"<g/onload="x"/>"#,
            r#"<g a="b"/onload="x"/>"#,
            r#"<g a=">" onload="x"/>"#,
            r#"<g a='"' onload=x b="c"/>"#,
            "<g onload=x/>",
            r#"<use href="https://example.org/a.svg"/>"#,
            r#"<use xlink:href="a.svg"/>"#,
            r#"<g fill="URL(//example.org)"/>"#,
            r#"<g fill="u&#114;l(//example.org)"/>"#,
            r#"<g style="color:red"/>"#,
        ] {
            assert!(Markup::from_svg(&format!("<svg>{fragment}</svg>")).is_err(), "{fragment}");
        }
        assert!(Markup::from_html(r#"<a href="javascript:x">a</a>"#).is_err());
    }
}
