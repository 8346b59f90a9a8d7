//! What earns points. Each dimension counts in hundredths and rounds last.

pub mod bars;
pub mod burn;
pub mod callback;
pub mod flow;
pub mod foreign;
pub mod signature;
