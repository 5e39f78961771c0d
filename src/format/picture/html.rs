//! A picture in a notebook.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::svg::{Escaped, Svg};

/// What may not stand in a data URL, or in the style sheet and the attribute around it.
const UNSAFE_IN_URL: &AsciiSet = &CONTROLS
    .add(b'"')
    .add(b'#')
    .add(b'%')
    .add(b'&')
    .add(b'\'')
    .add(b'(')
    .add(b')')
    .add(b';')
    .add(b'<')
    .add(b'>')
    .add(b'\\');

/// The least width of a figure, in pixels, so that its caption has room.
const FIGURE_WIDTH: f64 = 200.0;

/// A picture that is right wherever a notebook is shown.
///
/// It is the background of a box that has no room for its content, which is the same picture as
/// text. An untrusted notebook would garble SVG, and an export's sanitiser would escape `<img>`.
/// The first keeps the style but not the role, so a screen reader gets the content. The second drops
/// the style, so the content shows.
pub fn image(svg: &Svg) -> String {
    let words = format!("{} {}", svg.title, svg.description);
    let document = svg.to_string();
    let source = utf8_percent_encode(&document, UNSAFE_IN_URL);
    // A padding in percent is of the width, so the box keeps its shape as it shrinks.
    let style = format!(
        "height:0;padding-top:{:.2}%;overflow:hidden;print-color-adjust:exact;\
         background-size:100% 100%;background-image:url('data:image/svg+xml,{source}')",
        100.0 * svg.height / svg.width
    );
    let content = format!("<pre>{}</pre>{}", preformatted(&svg.text), paragraph(words.trim()));
    let label = Escaped(words.trim());
    let picture =
        format!(r#"<div role="img" aria-label="{label}" style="{style}">{content}</div>"#);
    format!(r#"<div style="width:{}px;max-width:100%">{picture}</div>"#, svg.width)
}

/// An image with the lines of a `caption`, which wrap to its width.
pub fn figure(svg: &Svg, caption: &[String]) -> String {
    let width = svg.width.max(FIGURE_WIDTH);
    let lines: String = caption.iter().map(|line| paragraph(&with_whole_pairs(line))).collect();
    let style = "display:inline-block;vertical-align:top;max-width:100%;margin:0 16px 12px 0";
    format!(r#"<div style="{style};width:{width}px">{}{lines}</div>"#, image(svg))
}

/// Text with no picture.
pub fn paragraph(words: &str) -> String {
    format!("<div>{}</div>", text(words))
}

/// Text that stays text. A notebook would typeset what lies between two `$`, or after a backslash,
/// as mathematics, unless a tag parts them.
pub fn text(words: &str) -> String {
    let escaped = Escaped(words).to_string();
    escaped.replace('$', "<span>$</span>").replace('\\', "<span>\\</span>")
}

fn preformatted(lines: &str) -> String {
    lines.lines().map(text).collect::<Vec<_>>().join("\n")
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
