//! DIMACS: exactly-one clauses over the candidates that the givens leave.

use itertools::Itertools;

use crate::format::write::append;
use crate::model::{Candidates, GridView};

/// Comments of the form `c VARIABLE ROW COLUMN VALUE` turn a model back into cells.
pub(crate) fn clauses(out: &mut Vec<u8>, grid: GridView<'_>) {
    let board = Candidates::<2>::new(grid);
    if board.has_clash() {
        return append!(out, "c the givens clash\np cnf 1 2\n1 0\n-1 0\n");
    }
    let (size, topology) = (grid.shape.size(), board.topology());
    let cell_group = |cell| topology.house_count() * size + cell;
    let mut groups = vec![Vec::new(); cell_group(grid.cells.len())];
    let mut variables = 0;
    append!(out, "c Sudoku {0}x{0}; each comment below is: variable row column value\n", size);
    for cell in board.blank_cells() {
        for digit in board.of(cell).iter() {
            variables += 1;
            append!(out, "c {variables} {} {} {}\n", cell / size + 1, cell % size + 1, digit + 1);
            groups[cell_group(cell)].push(variables);
            topology
                .houses(cell)
                .iter()
                .for_each(|house| groups[house * size + digit].push(variables));
        }
    }

    let by_cell = board.blank_cells().map(cell_group);
    let by_house = (0..topology.house_count())
        .flat_map(|house| board.missing_in(house).iter().map(move |digit| house * size + digit));
    let open = by_cell.chain(by_house).map(|group| &groups[group]).collect_vec();
    let pairs: usize =
        open.iter().map(|group| group.len() * group.len().saturating_sub(1) / 2).sum();
    append!(out, "p cnf {variables} {}\n", open.len() + pairs);
    for group in open {
        group.iter().for_each(|variable| append!(out, "{variable} "));
        append!(out, "0\n");
        group.iter().tuple_combinations().for_each(|(a, b)| append!(out, "-{a} -{b} 0\n"));
    }
}
