//! A picture of a board for whoever cannot see it: in words, and as plain text.

use super::diagram::Diagram;
use crate::board::Board;
use crate::format::names;
use crate::rules::{Game, Mark, Outcome};

/// All that a [`Picture`](super::board::Picture) shows.
pub(super) struct Words<'a> {
    pub board: &'a Board,
    pub labels: Vec<(usize, String)>,
    pub numbered: bool,
    pub named: bool,
    pub ringed: Option<usize>,
    pub is_advice: bool,
    pub diagram: Option<&'a Diagram>,
}

impl Words<'_> {
    pub fn summary(&self) -> String {
        let (board, shape) = (self.board, self.board.shape());
        let state = match board.winner() {
            Some(winner) => format!("{winner} has won"),
            None if board.outcome() == Outcome::Draw => "Drawn".to_owned(),
            None => format!("{} to move", board.turn()),
        };
        format!("{} board, {} in a row. {state}.", shape.size(), shape.k())
    }

    /// Everything that is drawn.
    pub fn description(&self) -> String {
        let (board, size) = (self.board, self.board.shape().size());
        let place = |cell| {
            let name = names::name(size, cell).ok().filter(|_| self.named);
            name.unwrap_or_else(|| format!("{:?}", size.row_col(cell)))
        };
        let places = |cells: &[usize]| cells.iter().copied().map(place).collect::<Vec<_>>();
        let held = |mark| {
            (0..size.cells()).filter(|&cell| board.at(cell) == Some(mark)).map(place).collect()
        };
        let mut parts = vec![("X", held(Mark::X)), ("O", held(Mark::O))];
        if self.numbered {
            parts.push(("Moves in order", board.history().map(place).collect()));
        }
        let ring = if self.is_advice { "Ringed" } else { "Last move" };
        parts.push((ring, places(self.ringed.as_slice())));
        if let Some(Diagram { star, line, shaded, .. }) = self.diagram {
            parts.push(("Star", vec![place(*star)]));
            parts.push(("Numbered", places(line)));
            parts.push(("Shaded", places(shaded)));
        }
        parts.push(("Winning line", board.winning_cells().into_iter().map(place).collect()));
        let values = self.labels.iter().map(|(cell, text)| format!("{} {text}", place(*cell)));
        parts.push(("Values", values.collect()));

        parts.retain(|(_, items)| !items.is_empty());
        let sentences = parts.iter().map(|(name, items)| format!("{name}: {}.", items.join(", ")));
        sentences.collect::<Vec<_>>().join(" ")
    }

    /// The board in a fixed-width font. Brackets stand for the ring.
    ///
    /// ```text
    ///     a   b   c
    /// 3   X   .  (O)
    /// ```
    pub fn drawing(&self) -> String {
        let size = self.board.shape().size();
        let texts = self.texts();
        let [rows, cols] = names::axes(size, self.named);
        let width = texts.iter().chain(&cols).map(|text| text.chars().count()).max().unwrap_or(0);
        let line = |label: &str, texts: &[String]| {
            let cells: Vec<_> = texts.iter().map(|text| format!("{text:^width$}")).collect();
            format!("{label:>2} {}", cells.join(" ")).trim_end().to_owned()
        };
        let mut lines = vec![line("", &cols)];
        lines.extend(rows.iter().zip(texts.chunks(size.cols())).map(|(row, it)| line(row, it)));
        lines.join("\n")
    }

    fn texts(&self) -> Vec<String> {
        let marks = self.board.cells().iter();
        let mut texts: Vec<_> =
            marks.map(|it| it.map_or(".".into(), |it| it.to_string())).collect();
        for (cell, text) in &self.labels {
            texts[*cell].clone_from(text);
        }
        for (ply, cell) in self.board.history().enumerate().filter(|_| self.numbered) {
            texts[cell] += &move_number(ply, self.is_advice).to_string();
        }
        for (cell, text) in texts.iter_mut().enumerate() {
            if let Some((sign, _)) = self.diagram.and_then(|diagram| diagram.sign(cell)) {
                *text = sign;
            }
            if self.ringed == Some(cell) {
                *text = format!("({text})");
            }
        }
        texts
    }
}

/// In a picture of advice each move shares its number with the reply.
pub(super) fn move_number(ply: usize, is_advice: bool) -> usize {
    1 + if is_advice { ply / 2 } else { ply }
}
