//! `cnf` against a real SAT solver, CaDiCaL, which must be installed.

use std::io::Write;
use std::process::{Command, Stdio};

use itertools::Itertools;
use proptest::prelude::*;
use sudoku_core::Format;
use sudoku_core::cli::testing::{Puzzle, Record};

use super::puzzles::{small, with_cages};
use crate::naive;
use crate::support::config;

/// The most models to ask for.
const MODELS: usize = 4;

struct Formula {
    /// The cell and the value of each variable that has them, from the first.
    meanings: Vec<(usize, u16)>,
    variables: usize,
    clauses: Vec<String>,
}

impl Formula {
    fn of(puzzle: &Puzzle) -> Self {
        let text = Record::of(puzzle.view(), Format::Cnf).to_text(Format::Cnf).unwrap();
        let size = puzzle.grid.shape().size();
        let (comments, rest) = text.split_once("p cnf ").unwrap();
        let (header, clauses) = rest.split_once('\n').unwrap();
        let (variables, count) = numbers(header).collect_tuple().unwrap();
        assert_eq!(count as usize, clauses.lines().count());
        let meaning = |line| {
            let (_, row, column, value) = numbers(line).collect_tuple().unwrap();
            ((row as usize - 1) * size + column as usize - 1, value as u16)
        };
        Self {
            meanings: comments.lines().skip(1).map(meaning).collect(),
            variables: variables as usize,
            clauses: clauses.lines().map(str::to_owned).collect(),
        }
    }

    /// Rules out that all of `literals` are true.
    fn forbid(&mut self, literals: impl Iterator<Item = i64>) {
        self.clauses.push(literals.map(|literal| -literal).chain([0]).join(" "));
    }

    /// The true literals of some model.
    fn model(&self) -> Option<Vec<i64>> {
        let mut command = Command::new("cadical");
        command.arg("-q").stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut solver = command.spawn().expect("this test needs cadical on the PATH");
        let Self { variables, clauses, .. } = self;
        let text = format!("p cnf {variables} {}\n{}\n", clauses.len(), clauses.join("\n"));
        solver.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        let output = solver.wait_with_output().unwrap();
        assert!(matches!(output.status.code(), Some(10 | 20)), "{output:?}");
        let model = || {
            numbers(str::from_utf8(&output.stdout).unwrap())
                .filter(|&literal| literal != 0)
                .collect()
        };
        (output.status.code() == Some(10)).then(model)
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
