//! A picture in a notebook.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::svg::{Escaped, Svg};

/// What may not stand in a data URL, or in the attribute that holds one.
const UNSAFE_IN_URL: &AsciiSet =
    &CONTROLS.add(b'"').add(b'#').add(b'%').add(b'&').add(b'\'').add(b'<').add(b'>');

/// The least width of a figure, in pixels, so that its caption has room.
const FIGURE_WIDTH: f64 = 200.0;

/// An `<img>`, which unlike SVG has a text alternative and shows in an untrusted notebook.
pub fn image(svg: &Svg) -> String {
    let words = format!("{} {}", svg.title, svg.description);
    let (words, document) = (Escaped(words.trim()), svg.to_string());
    let source = utf8_percent_encode(&document, UNSAFE_IN_URL);
    let style = "max-width:100%;height:auto";
    format!(r#"<img alt="{words}" src="data:image/svg+xml,{source}" style="{style}">"#)
}

/// An image with the lines of a `caption`, which wrap to its width.
pub fn figure(svg: &Svg, caption: &[String]) -> String {
    let width = svg.width.max(FIGURE_WIDTH);
    let lines: String = caption.iter().map(|line| paragraph(&with_whole_pairs(line))).collect();
    let style = "display:inline-block;vertical-align:top;max-width:100%;margin:0 16px 12px 0";
    format!(r#"<div style="{style};width:{width}px">{}{lines}</div>"#, image(svg))
}

/// Text with no picture.
pub fn paragraph(text: &str) -> String {
    format!("<div>{}</div>", Escaped(text))
}

/// The text with no place to break inside a pair such as `(1, 2)`.
fn with_whole_pairs(text: &str) -> String {
    let mut parts = text.split(", ");
    let mut whole = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let is_digit = |c: char| c.is_ascii_digit();
        let is_in_a_pair = whole.ends_with(is_digit) && part.starts_with(is_digit);
        whole += if is_in_a_pair { ",\u{a0}" } else { ", " };
        whole += part;
    }
    whole
}
