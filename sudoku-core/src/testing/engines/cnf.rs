//! `cnf` against a real SAT solver.

use batsat::{BasicSolver, Lit, SolverInterface, Var, lbool};
use itertools::Itertools;
use proptest::prelude::*;

use super::puzzles::{small, with_cages};
use crate::cnf;
use crate::model::Puzzle;
use crate::testing::naive;
use crate::testing::support::config;

/// The most models to ask for.
const MODELS: usize = 4;

struct Formula {
    /// The cell and the value of each variable that has them, from the first.
    meanings: Vec<(usize, u16)>,
    variables: Vec<Var>,
    solver: BasicSolver,
}

impl Formula {
    fn of(puzzle: &Puzzle) -> Self {
        let mut text = Vec::new();
        cnf::write(&mut text, puzzle.view()).unwrap();
        let text = String::from_utf8(text).unwrap();
        let size = puzzle.grid.shape().size();
        let (comments, rest) = text.split_once("p cnf ").unwrap();
        let (header, clauses) = rest.split_once('\n').unwrap();
        let (variables, count) = numbers(header).collect_tuple().unwrap();
        assert_eq!(count as usize, clauses.lines().count());
        let meaning = |line| {
            let (_, row, column, value) = numbers(line).collect_tuple().unwrap();
            ((row as usize - 1) * size + column as usize - 1, value as u16)
        };
        let mut solver = BasicSolver::default();
        let variables = (0..variables).map(|_| solver.new_var_default()).collect();
        let meanings = comments.lines().skip(1).map(meaning).collect();
        let mut formula = Self { meanings, variables, solver };
        for clause in clauses.lines() {
            formula.add(numbers(clause).take_while(|&literal| literal != 0));
        }
        formula
    }

    fn add(&mut self, clause: impl Iterator<Item = i64>) {
        let literal =
            |number: i64| Lit::new(self.variables[number.unsigned_abs() as usize - 1], number > 0);
        let mut clause = clause.map(literal).collect();
        self.solver.add_clause_reuse(&mut clause);
    }

    /// Rules out that all of `literals` are true.
    fn forbid(&mut self, literals: impl Iterator<Item = i64>) {
        self.add(literals.map(|literal| -literal));
    }

    /// The true literals of some model.
    fn model(&mut self) -> Option<Vec<i64>> {
        let literal =
            |(number, &value): (i64, &lbool)| if value == lbool::TRUE { number } else { -number };
        let is_satisfiable = self.solver.solve_limited(&[]) == lbool::TRUE;
        is_satisfiable.then(|| (1..).zip(self.solver.get_model()).map(literal).collect())
    }
}

fn numbers(text: &str) -> impl Iterator<Item = i64> {
    text.split_whitespace().filter_map(|word| word.parse().ok())
}

/// The first models are different solutions, and there is no model but those of the solutions.
fn check(puzzle: &Puzzle) {
    let (mut formula, mut unseen) = (Formula::of(puzzle), naive::solutions_of(puzzle));
    for _ in 0..MODELS.min(unseen.len()) {
        let (model, mut cells) =
            (formula.model().expect("a solution has no model"), puzzle.grid.cells().to_vec());
        for (&literal, &(cell, value)) in model.iter().zip(&formula.meanings) {
            cells[cell] += value * u16::from(literal > 0);
        }
        unseen.remove(unseen.binary_search(&cells).expect("a model is no new solution"));
        formula.forbid(model.into_iter());
    }
    for cells in unseen {
        let placed =
            formula.meanings.iter().positions(|&(cell, value)| cells[cell] == value).collect_vec();
        formula.forbid(placed.into_iter().map(|index| index as i64 + 1));
    }
    assert_eq!(formula.model(), None);
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn there_is_one_model_for_each_naive_solution(puzzle in small()) {
        check(&puzzle);
    }
}

#[test]
fn impossible_cages_have_no_model() {
    for sum in [0, 2, 8, u32::MAX] {
        check(&with_cages(&[(Some(sum), &[0, 1])]));
        check(&with_cages(&[(Some(sum), &[5])]));
    }
    check(&with_cages(&[(None, &[0, 5, 6, 11, 12])]));
}
