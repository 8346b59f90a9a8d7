//! House fighters. May use `game` and `judge`.

mod level;
pub mod verse;

pub use level::Level;
