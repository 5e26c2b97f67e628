//! DIMACS: clauses for each group of the exact cover, and for the sums of cages.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::model::{Cage, Candidates, Cover, GridView, Group, PuzzleView, Var};

/// A variable, counted from 1, and negative if it is negated.
type Literal = i64;

/// Comments of the form `c VARIABLE ROW COLUMN VALUE` turn a model back into cells. There is one
/// model for each solution.
pub(crate) fn write(out: &mut impl Write, puzzle: PuzzleView<'_>) -> io::Result<()> {
    let (board, size) = (Candidates::<2>::new(puzzle), puzzle.shape().size());
    if board.has_clash() {
        return writeln!(out, "c the givens clash\np cnf 1 2\n1 0\n-1 0");
    }
    let cover = Cover::new(&board);
    writeln!(out, "c Sudoku {size}x{size}; each comment below is: variable row column value")?;
    for var in 0..cover.var_count() as Var {
        let (cell, value) = cover.cell_and_value(var);
        writeln!(out, "c {} {} {} {value}", literal(var), cell / size + 1, cell % size + 1)?;
    }

    let groups = (0..cover.group_count() as Group).filter(|&group| !cover.is_repeat(group));
    let mut variables = cover.var_count() as Literal;
    let sums = (board.topology().cages().iter())
        .filter_map(|cage| RunningTotal::new(cage, puzzle.grid, &mut variables))
        .collect_vec();
    let clauses_of = |group| {
        let members = cover.members(group).len();
        usize::from(cover.is_exact(group)) + members * members.saturating_sub(1) / 2
    };
    let clauses = groups.clone().map(clauses_of).sum::<usize>()
        + sums.iter().map(|sum| sum.clauses(&cover).count()).sum::<usize>();

    writeln!(out, "p cnf {variables} {clauses}")?;
    for group in groups {
        let members = cover.members(group).iter().map(|&var| literal(var));
        if cover.is_exact(group) {
            write_clause(out, members.clone())?;
        }
        write_exclusions(out, members)?;
    }
    sums.iter().flat_map(|sum| sum.clauses(&cover)).try_for_each(|clause| write_clause(out, clause))
}

fn literal(var: Var) -> Literal {
    Literal::from(var) + 1
}

fn write_clause(out: &mut impl Write, clause: impl IntoIterator<Item = Literal>) -> io::Result<()> {
    clause.into_iter().try_for_each(|literal| write!(out, "{literal} "))?;
    writeln!(out, "0")
}

/// No two members are true. These are nearly all of the file, so each number is spelled once.
fn write_exclusions(
    out: &mut impl Write,
    members: impl Iterator<Item = Literal>,
) -> io::Result<()> {
    let negated = members.map(|member| format!("-{member} ")).collect_vec();
    let mut text = String::new();
    negated.iter().tuple_combinations().for_each(|(a, b)| text.extend([a.as_str(), b, "0\n"]));
    out.write_all(text.as_bytes())
}

/// A cage's sum, as a variable for each total that its first so many blanks may have.
struct RunningTotal {
    size: u16,
    blanks: Vec<usize>,
    /// For each number of blanks: the totals, and the variable of the least. The totals of none
    /// and of all are known, and have no variable.
    steps: Vec<(RangeInclusive<i64>, Option<Literal>)>,
}

impl RunningTotal {
    /// Takes the variables that follow the first `variables`. A cage that is too large to be
    /// filled needs none, since the cover rules it out.
    fn new(cage: &Cage, grid: GridView<'_>, variables: &mut Literal) -> Option<Self> {
        let size = grid.shape.size();
        if cage.cells.len() > size {
            return None;
        }
        let filled: i64 = cage.cells.iter().map(|&cell| i64::from(grid.cells[cell])).sum();
        let rest = i64::from(cage.sum?) - filled;
        let blanks = cage.cells.iter().copied().filter(|&cell| grid.cells[cell] == 0).collect_vec();
        let (count, largest) = (blanks.len() as i64, size as i64);
        let step = |done: i64| {
            let left = count - done;
            if done == 0 || left == 0 {
                let total = if done == 0 { 0 } else { rest };
                return (total..=total, None);
            }
            let totals = done.max(rest - left * largest)..=(done * largest).min(rest - left);
            let first = *variables + 1;
            *variables += totals.clone().count() as Literal;
            (totals, Some(first))
        };
        Some(Self { size: size as u16, blanks, steps: (0..=count).map(step).collect() })
    }

    /// The value of a blank and the total on one side of it give the total on the other.
    fn clauses(&self, cover: &Cover) -> impl Iterator<Item = Vec<Literal>> {
        let candidates = (0..self.blanks.len()).cartesian_product(1..=self.size);
        candidates.flat_map(move |(index, value)| {
            let (var, value) = (cover.var(self.blanks[index], value), i64::from(value));
            let ways = [(index, index + 1, value), (index + 1, index, -value)];
            var.into_iter().cartesian_product(ways).flat_map(move |(var, (from, to, change))| {
                self.steps[from].0.clone().filter_map(move |total| {
                    let mut clause = vec![-literal(var)];
                    clause.extend(self.variable(from, total).map(|variable| -variable));
                    if self.steps[to].0.contains(&(total + change)) {
                        // A total that is known to hold satisfies the clause.
                        clause.push(self.variable(to, total + change)?);
                    }
                    Some(clause)
                })
            })
        })
    }

    fn variable(&self, step: usize, total: i64) -> Option<Literal> {
        let (totals, first) = &self.steps[step];
        first.map(|first| first + total - totals.start())
    }
}
