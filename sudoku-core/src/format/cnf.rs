//! DIMACS: exactly-one clauses over the candidates that the givens leave.

use std::io::{self, Write};

use itertools::Itertools;

use crate::model::{Candidates, PuzzleView};

/// Comments of the form `c VARIABLE ROW COLUMN VALUE` turn a model back into cells.
pub(crate) fn write(out: &mut impl Write, puzzle: PuzzleView<'_>) -> io::Result<()> {
    let (board, grid) = (Candidates::<2>::new(puzzle), puzzle.grid);
    if board.has_clash() {
        return writeln!(out, "c the givens clash\np cnf 1 2\n1 0\n-1 0");
    }
    let (size, topology) = (grid.shape.size(), board.topology());
    let cell_group = |cell| topology.house_count() * size + cell;
    let mut groups = vec![Vec::new(); cell_group(grid.cells.len())];
    let mut variables = 0;
    writeln!(out, "c Sudoku {0}x{0}; each comment below is: variable row column value", size)?;
    for cell in board.blank_cells() {
        for digit in board.of(cell).iter() {
            variables += 1;
            writeln!(out, "c {variables} {} {} {}", cell / size + 1, cell % size + 1, digit + 1)?;
            groups[cell_group(cell)].push(variables);
            topology.houses(cell).for_each(|house| groups[house * size + digit].push(variables));
        }
    }

    let by_cell = board.blank_cells().map(cell_group);
    let by_house = (0..topology.house_count())
        .flat_map(|house| board.missing_in(house).iter().map(move |digit| house * size + digit));
    let open = by_cell.chain(by_house).map(|group| &groups[group]).collect_vec();
    let pairs: usize =
        open.iter().map(|group| group.len() * group.len().saturating_sub(1) / 2).sum();
    writeln!(out, "p cnf {variables} {}", open.len() + pairs)?;
    for group in open {
        group.iter().try_for_each(|variable| write!(out, "{variable} "))?;
        writeln!(out, "0")?;
        group.iter().tuple_combinations().try_for_each(|(a, b)| writeln!(out, "-{a} -{b} 0"))?;
    }
    Ok(())
}
