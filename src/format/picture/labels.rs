//! What a picture writes on its free cells.

/// The most characters of a label, which is what fits a cell.
pub const MAX_LABEL: usize = 8;

/// From here on a number is too long to write out.
const HUGE: f64 = 1e5;

/// What to write on a free cell.
#[derive(Clone, Debug)]
pub enum Label {
    /// A number, on a tile whose colour shows its sign and size.
    Number(f64),
    /// Plain text.
    Text(String),
}

/// The size of the largest number in a picture. It sets the colours and the decimals of all, so
/// that they compare at a glance.
#[derive(Clone, Copy)]
pub struct Scale(f64);

impl Scale {
    /// The scale of these labels.
    pub fn of<'a>(labels: impl Iterator<Item = &'a Label>) -> Self {
        let sizes = labels.map(|label| label.number().abs());
        Self(sizes.filter(|size| size.is_finite()).fold(0.0, f64::max))
    }

    /// What is written for a label.
    pub fn text(self, label: &Label) -> String {
        let number = match label {
            Label::Text(text) if text.chars().count() > MAX_LABEL => {
                return format!("{text:.*}…", MAX_LABEL - 1);
            }
            Label::Text(text) => return text.clone(),
            Label::Number(number) => number + 0.0, // adding zero turns -0 into 0
        };
        let decimals = match self.0 {
            0.1.. => 2,
            0.01.. => 3,
            _ => 4,
        };
        let is_tiny = number != 0.0 && number.abs() < 0.005 && !(0.001..HUGE).contains(&self.0);
        if number.abs() >= HUGE || is_tiny {
            format!("{number:.0e}")
        } else if number.fract() == 0.0 || number.abs() >= 100.0 {
            format!("{number:.0}")
        } else {
            format!("{number:.decimals$}")
        }
    }

    /// The colour of a label: from red for the most negative, through grey, to green.
    pub fn tint(self, label: &Label) -> String {
        let strength = (label.number() / self.0.max(f64::MIN_POSITIVE)).clamp(-1.0, 1.0);
        let full = if strength < 0.0 { [240.0, 128.0, 150.0] } else { [96.0, 214.0, 170.0] };
        let [red, green, blue] =
            full.map(|full: f64| (224.0 + (full - 224.0) * strength.abs()) as u8);
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

impl Label {
    fn number(&self) -> f64 {
        if let Self::Number(number) = self { *number } else { 0.0 }
    }
}
