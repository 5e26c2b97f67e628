//! Answers to puzzles: finding them in free text, holding them to their puzzles, and scoring them.

mod assessment;
mod assign;
mod batch;
mod checked;
mod checker;
mod text;

pub use self::assessment::Assessment;
pub use self::batch::AnswerBatch;
pub use self::checked::{AnswerStatus, Checked};
pub use self::checker::Checker;
pub use self::text::FoundAnswer;
