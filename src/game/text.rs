//! Comparing names loosely, and the text that stands in for a hidden one.

/// Stands where the operator has hidden a text.
pub const HIDDEN: &str = "[hidden]";

/// What is left of a name when case, spacing and punctuation are ignored.
pub fn folded(name: &str) -> String {
    let is_noise = |c: char| c.is_whitespace() || c.is_ascii_punctuation() || "‘’“”".contains(c);
    name.chars().filter(|&c| !is_noise(c)).flat_map(char::to_lowercase).collect()
}
