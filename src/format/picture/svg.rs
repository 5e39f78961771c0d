//! A picture as SVG.
//!
//! It has no ids and no `<style>`, which would leak between the outputs of a notebook. A notebook
//! may show it as an image, blind to the page's theme, so each colour suits both light and dark.

use std::fmt::{self, Display, Formatter, Write};

use crate::rules::Mark;

pub(super) const GREY: &str = "#7d8590";

/// The least width of a picture with a caption, and the height of a line of that, in pixels.
const CAPTION_WIDTH: f64 = 260.0;
const CAPTION_LINE: f64 = 16.0;

/// A picture, which `to_string` gives as a whole document.
pub struct Svg {
    /// In pixels.
    pub width: f64,
    /// In pixels.
    pub height: f64,
    /// What it is, for a reader who cannot see it.
    pub title: String,
    /// Everything that is drawn, in words.
    pub description: String,
    /// The picture as lines of plain text, for where no picture can be shown.
    pub text: String,
    /// The markup of the shapes.
    pub shapes: String,
}

impl Svg {
    /// The same with a few short `lines` of text under it.
    pub fn captioned(mut self, lines: &[String]) -> Self {
        for line in lines {
            self.height += CAPTION_LINE;
            let style = format!(r#"fill="{GREY}" font-size="12" text-anchor="start""#);
            let (y, text) = (self.height, Escaped(line));
            let _ = write!(self.shapes, r#"<text x="24" y="{y}" {style}>{text}</text>"#);
        }
        Self {
            width: self.width.max(CAPTION_WIDTH),
            height: self.height + 6.0,
            title: format!("{} {}", lines.join(" "), self.title),
            ..self
        }
    }
}

impl Display for Svg {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { width, height, title, description, shapes, .. } = self;
        f.write_str(r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" "#)?;
        write!(f, r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}" "#)?;
        write!(f, r#"font-family="system-ui, sans-serif" text-anchor="middle">"#)?;
        write!(f, "<title>{}</title><desc>{}</desc>", Escaped(title), Escaped(description))?;
        write!(f, "{shapes}</svg>")
    }
}

/// Text that stays text inside XML or HTML, also in an attribute.
pub(super) struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '<' | '>' | '&' | '"' => write!(f, "&#{};", u32::from(c)),
            // XML has no way to write these.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => f.write_str(" "),
            _ => f.write_char(c),
        })
    }
}

pub(super) const fn colour(mark: Mark) -> &'static str {
    match mark {
        Mark::X => "#2f7fe0",
        Mark::O => "#d9690f",
    }
}

pub(super) fn real(count: usize) -> f64 {
    f64::from(count as u32)
}

/// The markup that `draw` writes.
pub(super) fn markup(draw: impl FnOnce(&mut String) -> fmt::Result) -> String {
    let mut markup = String::new();
    draw(&mut markup).expect("a String takes all that is written");
    markup
}
