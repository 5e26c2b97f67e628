//! What kind of puzzle is wanted, and whether one can exist.

use super::symmetry::{Orbit, Symmetry};
use crate::model::{MAX_SEARCH_SIZE, Shape, check_size_limit};
use crate::search::grade::Difficulty;
use crate::support::{Error, counted};

/// The kind of puzzle to generate.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    /// The size, and the shape of the boxes.
    pub shape: Shape,
    /// The exact grade, if one is wanted.
    pub difficulty: Option<Difficulty>,
    /// The symmetry of the clues.
    pub symmetry: Symmetry,
    /// The exact number of clues, if one is wanted.
    pub clues: Option<usize>,
    /// Whether dancing links builds the grid and proves uniqueness.
    pub uses_dlx: bool,
}

impl Request {
    /// Ordinary puzzles, with nothing asked of their clues.
    pub fn new(shape: Shape, difficulty: Option<Difficulty>) -> Self {
        Self { shape, difficulty, symmetry: Symmetry::None, clues: None, uses_dlx: false }
    }

    /// Finished ordinary grids.
    pub fn full(shape: Shape) -> Self {
        Self::new(shape, None).with_clues(shape.cell_count())
    }

    /// The same, with exactly this many clues.
    pub fn with_clues(self, clues: usize) -> Self {
        Self { clues: Some(clues), ..self }
    }

    /// Refuses what is known to be impossible.
    pub(super) fn check(&self, orbits: &[Orbit]) -> Result<(), Error> {
        let (shape, size) = (self.shape, self.shape.size());
        check_size_limit(size, MAX_SEARCH_SIZE)?;
        let impossible = |reason: String| Err(Error::unsupported(format!("impossible: {reason}")));
        if size < 4 {
            return Err(Error::unsupported(format!("sizes start at 4, and this is {size}")));
        }
        let has_usual_boxes = shape.box_height() > 1 && shape.box_width() > 1;
        if let Some(difficulty @ (Difficulty::Medium | Difficulty::Hard | Difficulty::Expert)) =
            self.difficulty
            && size == 4
            && has_usual_boxes
        {
            return impossible(format!(
                "singles finish every {shape} that has one solution, so none is {difficulty}"
            ));
        }

        let Some(clues) = self.clues else { return Ok(()) };
        let Some(blanks) = shape.cell_count().checked_sub(clues) else {
            return impossible(format!("a {shape} has only {} cells", shape.cell_count()));
        };
        // The first three come from exhaustive searches. In general, two values that no clue
        // holds could be exchanged.
        let fewest = match size {
            4 => 4,
            6 => 8,
            9 => 17,
            _ => size - 1,
        };
        if clues < fewest {
            return impossible(format!("a {shape} with one solution has at least {fewest} clues"));
        }
        if !can_sum_to(orbits, clues) {
            return impossible(format!("no pattern of {clues} clues has this symmetry"));
        }
        match self.difficulty {
            // Each placement finishes a row, a column or a box.
            Some(Difficulty::Trivial) if blanks > 3 * size => {
                impossible(format!("a trivial {shape} has at most {} blanks", 3 * size))
            }
            Some(Difficulty::Easy | Difficulty::Medium | Difficulty::Hard | Difficulty::Expert)
                if blanks < 4 =>
            {
                impossible(format!("a puzzle with {} is trivial", counted(blanks, "blank")))
            }
            _ => Ok(()),
        }
    }
}

/// Orbits come in at most two sizes: single cells, and one larger size.
fn can_sum_to(orbits: &[Orbit], clues: usize) -> bool {
    let singles = orbits.iter().filter(|orbit| orbit.len() == 1).count();
    clues % orbits.iter().map(Vec::len).max().unwrap_or(1) <= singles
}
