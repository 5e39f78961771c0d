//! How a check fails.

/// An answer, or in words the condition that does not hold.
pub type Checked<T = ()> = Result<T, &'static str>;

/// Fails with the `fault`, unless the `condition` holds.
pub fn require(condition: bool, fault: &'static str) -> Checked {
    if condition { Ok(()) } else { Err(fault) }
}
