//! The score through a game, with a dot on each error.

use std::fmt::{self, Write};

use super::svg::{GREY, Svg, colour, markup, real};
use crate::rules::Mark;

const WIDTH: f64 = 640.0;
const HEIGHT: f64 = 214.0;

/// The room for words around the plot, in pixels.
const LEFT: f64 = 62.0;
const RIGHT: f64 = 12.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 48.0;

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// The width of an entry of the key.
const KEY_ENTRY: f64 = 96.0;

/// An error. Its colour is the side that moved, and its size is how grave it is.
pub struct Dot {
    /// The number of the move, from 1.
    pub number: usize,
    /// Who made it.
    pub mark: Mark,
    /// Its place in [`Graph::gravities`].
    pub gravity: usize,
}

/// The graph of a game of at least one move.
pub struct Graph {
    /// X's score from -1 to 1, at the start and after each move.
    pub scores: Vec<f64>,
    /// The errors.
    pub dots: Vec<Dot>,
    /// What errors are called, from the least grave.
    pub gravities: [&'static str; 3],
}

impl Graph {
    /// The picture.
    pub fn svg(&self) -> Svg {
        let in_words = |&Dot { number, mark, gravity }| {
            format!("Move {number}: {} of {mark}.", self.gravities[gravity])
        };
        let shapes = markup(|svg| {
            write!(svg, r#"<g fill="{GREY}" font-size="12">"#)?;
            self.leads(svg)?;
            self.axes(svg)?;
            self.curve(svg)?;
            self.key(svg)?;
            svg.write_str("</g>")
        });
        Svg {
            width: WIDTH,
            height: HEIGHT,
            title: "The score after each move.".to_owned(),
            description: self.dots.iter().map(in_words).collect::<Vec<_>>().join(" "),
            text: self.bars(),
            shapes,
        }
    }

    /// A bar for each score.
    fn bars(&self) -> String {
        let bar =
            |score: &f64| BARS[(f64::midpoint(1.0, *score) * 7.0).round().clamp(0.0, 7.0) as usize];
        format!(
            "{}\nFrom ▁ where O wins to █ where X wins",
            self.scores.iter().map(bar).collect::<String>()
        )
    }

    fn moves(&self) -> usize {
        self.scores.len() - 1
    }

    fn x(&self, number: usize) -> f64 {
        (LEFT + (WIDTH - LEFT - RIGHT) * real(number) / real(self.moves())).round()
    }

    /// The points of the scores, each as `shown`.
    fn points(&self, shown: impl Fn(f64) -> f64) -> String {
        let point = |(number, &score)| format!("{},{}", self.x(number), y(shown(score)));
        self.scores.iter().enumerate().map(point).collect::<Vec<_>>().join(" ")
    }

    /// Where each side leads, the area under the curve has its colour.
    fn leads(&self, svg: &mut String) -> fmt::Result {
        let (end, level) = (self.x(self.moves()), y(0.0));
        for (mark, least, most) in [(Mark::X, 0.0, 1.0), (Mark::O, -1.0, 0.0)] {
            let lead = self.points(|score| score.clamp(least, most));
            let paint = format!(r#"fill="{}" opacity=".25""#, colour(mark));
            write!(svg, r#"<polygon points="{LEFT},{level} {lead} {end},{level}" {paint}/>"#)?;
        }
        Ok(())
    }

    fn axes(&self, svg: &mut String) -> fmt::Result {
        for (score, label) in [(1.0, "X wins"), (0.0, "Level"), (-1.0, "O wins")] {
            let (y, end) = (y(score), self.x(self.moves()));
            write!(svg, r#"<path d="M{LEFT} {y}H{end}" stroke="{GREY}" opacity=".4"/>"#)?;
            let (x, y) = (LEFT - 8.0, y + 4.0);
            write!(svg, r#"<text x="{x}" y="{y}" text-anchor="end">{label}</text>"#)?;
        }
        let step = if self.moves() < 15 { 1 } else { 5 * (1 + self.moves() / 75) };
        for number in (0..=self.moves()).step_by(step) {
            write!(svg, r#"<text x="{}" y="{}">{number}</text>"#, self.x(number), HEIGHT - 28.0)?;
        }
        Ok(())
    }

    fn curve(&self, svg: &mut String) -> fmt::Result {
        let pen = format!(r#"fill="none" stroke="{GREY}" stroke-width="2""#);
        write!(svg, r#"<polyline points="{}" {pen}/>"#, self.points(|score| score))?;
        for &Dot { number, mark, gravity } in &self.dots {
            dot(svg, self.x(number), y(self.scores[number]), gravity, colour(mark))?;
        }
        Ok(())
    }

    fn key(&self, svg: &mut String) -> fmt::Result {
        let sizes = self.gravities.into_iter().enumerate().map(|(at, word)| (word, at, GREY));
        let colours = [("by X", 1, colour(Mark::X)), ("by O", 1, colour(Mark::O))];
        for (place, (words, gravity, fill)) in sizes.chain(colours).enumerate() {
            let x = LEFT + 6.0 + KEY_ENTRY * real(place);
            dot(svg, x, HEIGHT - 9.0, gravity, fill)?;
            let (x, y) = (x + 10.0, HEIGHT - 5.0);
            write!(svg, r#"<text x="{x}" y="{y}" text-anchor="start">{words}</text>"#)?;
        }
        Ok(())
    }
}

fn y(score: f64) -> f64 {
    (TOP + (HEIGHT - TOP - BOTTOM) * (1.0 - score) / 2.0).round()
}

fn dot(svg: &mut String, x: f64, y: f64, gravity: usize, fill: &str) -> fmt::Result {
    let radius = 3.0 + 1.5 * real(gravity);
    write!(svg, r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>"#)
}
