//! The three independent choices of a backtracking search.

/// What is deduced after each assignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inference {
    /// Nothing: a value is tested against the assigned cells when it is tried.
    None,
    /// Unassigned neighbours lose the value.
    ForwardChecking,
    /// Forward checking, then one directional arc-consistency pass.
    PartialLookAhead,
    /// Forward checking, then full arc consistency.
    ArcConsistency,
}

/// Which cell is assigned next. Ties go to the first in row-major order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Select {
    /// Row-major order
    #[default]
    Static,
    /// The cell with the fewest values left
    Mrv,
    /// The cell with the most unassigned neighbours
    Degree,
    /// Fewest values left, then most unassigned neighbours
    MrvDegree,
}

/// In which order a cell's values are tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// Ascending
    #[default]
    Natural,
    /// First the value that rules out the fewest for the neighbours
    Lcv,
}

/// One backtracking search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strategy {
    /// What is deduced after each assignment.
    pub inference: Inference,
    /// The variable order.
    pub select: Select,
    /// The value order.
    pub order: Order,
}
