//! Which boards go on which page.

use std::io::{self, Write};
use std::mem;

use itertools::Itertools;

use super::drawing::Drawing;

/// Writes pages in one format.
pub(crate) trait Printer {
    /// The text of a page. It does not depend on the page's place, so it can be kept for later.
    fn compose(&mut self, page: &Page) -> Vec<u8>;

    /// Writes a composed page after those before it.
    fn print(&mut self, out: &mut dyn Write, page: &[u8]) -> io::Result<()>;

    /// Writes all that follows the last page. Without a page there is no file.
    fn finish(&mut self, out: &mut dyn Write) -> io::Result<()>;
}

/// A numbered board.
pub(crate) struct Figure {
    pub(super) number: u64,
    pub(super) label: String,
    pub(super) board: Drawing,
    /// How many like it fit on a page.
    pub(super) places: usize,
}

/// The figures of one page.
pub(crate) struct Page {
    /// The name of the section that starts here.
    pub(crate) heading: Option<String>,
    pub(super) figures: Vec<Figure>,
    /// The number of figures that it has room for.
    pub(super) places: usize,
}

impl Page {
    /// A page for one figure and no more.
    pub(super) fn of(figure: Figure) -> Self {
        Self { heading: None, places: figure.places, figures: vec![figure] }
    }
}

/// Gathers figures into pages. The first figure of a page decides how many it holds, and one that
/// needs more room starts the next.
#[derive(Default)]
pub(crate) struct Paginator {
    /// Whether neighbours with one label are a section, which has its own pages and a heading.
    /// Figures whose labels all differ still share pages.
    has_sections: bool,
    open: Vec<Figure>,
    /// The label of the last figure of the page before.
    previous_label: String,
}

impl Paginator {
    pub(crate) fn new(has_sections: bool) -> Self {
        Self { has_sections, ..Self::default() }
    }

    /// Adds a figure, and returns the page that it has ended, if any.
    pub(crate) fn add(&mut self, figure: Figure) -> Option<Page> {
        let ended = self.page_break(&figure).map(|at| {
            let next = self.open.split_off(at);
            let figures = mem::replace(&mut self.open, next);
            self.page_of(figures)
        });
        self.open.push(figure);
        ended
    }

    /// The last page, if it has any figures.
    pub(crate) fn finish(&mut self) -> Option<Page> {
        let figures = mem::take(&mut self.open);
        (!figures.is_empty()).then(|| self.page_of(figures))
    }

    /// How many of the open page's figures stay on it, if `figure` ends the page.
    fn page_break(&self, figure: &Figure) -> Option<usize> {
        let (taken, places, last) = (self.open.len(), self.open.first()?.places, self.open.last()?);
        // Neighbours have the same rating by chance.
        if self.has_sections && !(last.label.starts_with("ED=") && figure.label.starts_with("ED="))
        {
            let before_last = self.open.iter().nth_back(1).map(|figure| &figure.label);
            let is_in_section = before_last.unwrap_or(&self.previous_label) == &last.label;
            if is_in_section && figure.label != last.label {
                return Some(taken);
            }
            // The last figure turns out to be the first of a section.
            let can_share = figure.places >= last.places;
            if !is_in_section && figure.label == last.label && taken > 1 && can_share {
                return Some(taken - 1);
            }
        }
        (taken == places || figure.places < places).then_some(taken)
    }

    fn page_of(&mut self, figures: Vec<Figure>) -> Page {
        let shared_label = figures.iter().map(|figure| &figure.label).all_equal_value().ok();
        let is_new = |label: &&String| !label.is_empty() && **label != self.previous_label;
        let heading = shared_label.filter(|label| self.has_sections && is_new(label)).cloned();
        // A page of mixed labels heads no section, so the next page may.
        self.previous_label = shared_label.cloned().unwrap_or_default();
        Page { heading, places: figures[0].places, figures }
    }
}
