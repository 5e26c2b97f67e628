//! DIMACS: clauses for each group of the exact cover, for the sums of cages, and for the
//! other constraints.

use std::io::{self, Write};

use itertools::Itertools;

use crate::model::{
    Cage, Candidates, Cover, Formula, Group, Linear, Literal, PuzzleView, Side, Var,
};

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
    let mut further_clauses = 0;
    let variables = encode_constraints(&board, &cover, &mut |_| further_clauses += 1);
    let clauses_of = |group| {
        let members = cover.members(group).len();
        usize::from(cover.is_exact(group)) + members * members.saturating_sub(1) / 2
    };
    let clauses = groups.clone().map(clauses_of).sum::<usize>() + further_clauses;

    writeln!(out, "p cnf {variables} {clauses}")?;
    for group in groups {
        let members = cover.members(group).iter().map(|&var| literal(var));
        if cover.is_exact(group) {
            write_clause(out, members.clone())?;
        }
        write_exclusions(out, members)?;
    }
    let mut written = Ok(());
    encode_constraints(&board, &cover, &mut |clause| {
        if written.is_ok() {
            written = write_clause(out, clause.iter().copied());
        }
    });
    written
}

/// Hands over the clauses that the cover lacks, and returns the number of all variables. They may
/// be too many to keep, so they are made once to be counted and again to be written.
fn encode_constraints(
    board: &Candidates<2>,
    cover: &Cover,
    sink: &mut dyn FnMut(&[Literal]),
) -> Literal {
    let (size, topology) = (board.shape().size(), board.topology());
    let has_value = |cell: usize, value: u32| match cover.var(cell, value as u16) {
        Some(var) => literal(var),
        None if u32::from(board.grid().cells[cell]) == value => Formula::TRUE,
        None => Formula::FALSE,
    };
    let variables = cover.var_count() as Literal;
    let mut formula = Formula { size: size as u32, variables, literal: &has_value, sink };
    // The cover rules out a cage that is too large.
    for Cage { sum, cells } in topology.cages().iter().filter(|cage| cage.cells.len() <= size) {
        if let &Some(sum) = sum {
            Linear { sides: vec![Side::sum(cells), Side::constant(sum)] }.encode(&mut formula);
        }
    }
    topology.constraints().iter().for_each(|(_, constraint)| constraint.encode(&mut formula));
    formula.variables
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
