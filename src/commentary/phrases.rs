//! Scores, counts and lists in words.

/// The most moves of a line that are written out.
const LINE_MOVES: usize = 12;

/// The score with two decimals. It shows as 1 only if it is proven.
pub fn rounded(score: f64) -> String {
    let shown = if score.abs() < 1.0 { score.clamp(-0.99, 0.99) } else { score };
    format!("{shown:+.2}")
}

/// Such as "1 move" or "1,024 moves".
pub fn counted(count: u64, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", with_commas(count))
}

fn with_commas(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", with_commas(count / 1000), count % 1000),
    }
}

/// Such as "a1, b2 and c3".
pub fn listed(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}

/// The start of a line of play, from the names of its `moves`.
pub fn line(mut moves: impl Iterator<Item = String>) -> String {
    let mut shown: Vec<_> = moves.by_ref().take(LINE_MOVES).collect();
    if moves.next().is_some() {
        shown.push("...".to_owned());
    }
    shown.join(" ")
}

/// Such as "three", for a small count.
pub fn number_word(count: usize) -> Option<&'static str> {
    let words = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    words.get(count.checked_sub(1)?).copied()
}

/// "a" or "an", for the name of a shape.
pub fn article(name: &str) -> &'static str {
    if name.starts_with("open") || name.starts_with("eight") { "an" } else { "a" }
}
