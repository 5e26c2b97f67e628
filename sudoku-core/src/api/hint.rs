//! A hint, and its picture.

use super::step::Step;
use crate::draw::{self, Highlights, Panel};
use crate::format::Alphabet;
use crate::logic::panels;
use crate::model::{MAX_MARKED_SIZE, Puzzle};
use crate::support::Error;

/// The way on from a position, or what stands in it.
#[derive(Clone, Debug)]
pub enum Hint {
    /// The steps that the next placement needs, ending with it; none if the rules force no cell.
    Steps(Vec<Step>),
    /// There is no solution, but there would be without the entry or the marks of any one of these
    /// cells. They are numbered in row-major order from 0.
    Suspects(Vec<usize>),
}

impl Hint {
    /// An SVG file that shows the hint on its `puzzle`, with a panel for each step.
    ///
    /// ```
    /// let puzzle = "12.....2.34.4...".parse()?;
    /// let picture = sudoku_core::Filler::new().hint(&puzzle)?.to_svg(&puzzle, None)?;
    /// assert!(picture.starts_with("<svg"));
    /// # Ok::<(), sudoku_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// On a board above 35×35, whose candidates cannot be drawn, or if the hint is another puzzle's.
    pub fn to_svg(&self, puzzle: &Puzzle, symbols: Option<&Alphabet>) -> Result<String, Error> {
        let view = puzzle.view();
        if view.shape().size() > MAX_MARKED_SIZE {
            let message = format!(
                "a {} is over the limit of {MAX_MARKED_SIZE} for a hint's picture",
                view.shape()
            );
            return Err(Error::unsupported(message));
        }
        let alone = |heading: &str, cells: &[usize]| Panel {
            heading: heading.into(),
            puzzle: puzzle.clone(),
            highlights: Highlights { cells: cells.to_vec(), ..Highlights::default() },
            caption: cells
                .first()
                .map(|_| "Changing one shaded cell would mend that.".into())
                .into_iter()
                .collect(),
        };
        let panels = match self {
            Self::Suspects(cells) => vec![alone("No solution", cells)],
            Self::Steps(steps) if steps.is_empty() => vec![alone("No hint", &[])],
            Self::Steps(steps) if steps[0].is_about(view) => {
                panels(view, steps.iter().map(|step| &step.deduction))
            }
            Self::Steps(_) => return Err(Error::unsupported("the hint is for another puzzle")),
        };
        let mut file = Vec::new();
        draw::write_panels(
            &mut file,
            &panels,
            puzzle.label(),
            symbols.map_or(&[], Alphabet::chars),
        );
        Ok(String::from_utf8_lossy(&file).into_owned())
    }
}
