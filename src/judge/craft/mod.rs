//! What pronunciations alone can tell: rhyme and meter. Each counts in hundredths and rounds last.

pub mod meter;
pub mod rhyme;

/// Rounds points to a score: `steps` are the points needed for 1, 2 and 3.
fn grade(points: usize, steps: [usize; 3]) -> u8 {
    steps.into_iter().map(|step| u8::from(points >= step)).sum()
}
