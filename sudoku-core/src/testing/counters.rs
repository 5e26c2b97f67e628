//! Checks and nodes, against counts worked out step by step.

use proptest::prelude::*;

use crate::model::PuzzleView;
use crate::search::{Algorithm, Counters, Inference, Order, Propagated, Select, propagate};
use crate::testing::support::{config, grid, search, small_boards};
use crate::{Budget, Grid};

fn counters(inference: Inference, puzzle: &Grid, wanted: u64) -> [u64; 3] {
    let strategy =
        crate::search::Strategy { inference, select: Select::Static, order: Order::Natural };
    let Counters { checks, nodes, backtracks } =
        search(Algorithm::Backtracking(strategy), puzzle, wanted).1;
    [checks, nodes, backtracks].map(Option::unwrap)
}

/// ```text
///   A B 3 4     The values of the assigned peers, in row-major order:
///   3 4 1 2       of A: 3 4 3 4 2 4
///   2 1 4 3       of B: (A) 3 4 3 4 1 3
///   4 3 2 1
/// ```
const TWO_BLANKS: &str = "..34341221434321";

#[test]
fn backtracking_step_by_step() {
    // A=1 passes its six givens. B=1 fails on A at once. B=2 passes A and its six givens.
    assert_eq!(counters(Inference::None, &grid(TWO_BLANKS), 1), [6 + 1 + 7, 2, 0]);
    // Going on: B=3 and B=4 fail at the second and third peer; A=2, 3, 4 at the fifth, first, second.
    assert_eq!(counters(Inference::None, &grid(TWO_BLANKS), 2), [14 + (2 + 3) + (5 + 1 + 2), 2, 2]);
}

#[test]
fn inference_step_by_step() {
    // Each given tests what is left of the domain, and the first, second and fifth prune a value.
    let from_givens = 2 * (4 + 3 + 2 + 2 + 2 + 1);
    // Then A=1 tests B's one value, and B=2 has no unassigned peer.
    let forward = from_givens + 1;
    assert_eq!(counters(Inference::ForwardChecking, &grid(TWO_BLANKS), 1), [forward, 2, 0]);
    // The directional pass also tests A against B; arc consistency tests both ways.
    assert_eq!(counters(Inference::PartialLookAhead, &grid(TWO_BLANKS), 1), [forward + 1, 2, 0]);
    assert_eq!(counters(Inference::ArcConsistency, &grid(TWO_BLANKS), 1), [forward + 2, 2, 0]);
}

#[test]
fn dancing_links_step_by_step() {
    // Without a wrong turn, each of the 64 columns is unlinked once, and each of the 64 rows
    // leaves three columns when its first is covered.
    let counters = search(Algorithm::Dlx, &grid(TWO_BLANKS), 1).1;
    assert_eq!(
        counters,
        Counters { checks: Some(64 + 64 * 3), nodes: Some(16), backtracks: Some(0) }
    );
}

#[test]
fn each_propagation_goes_further_than_the_last() {
    let forced = |text: &str, inference| match propagate(
        PuzzleView::of(&grid(text)),
        inference,
        &Budget::default(),
    )
    .unwrap()
    .0
    {
        Propagated::Forced(cells) => cells,
        other => panic!("{other:?}"),
    };
    // r1c2 can only be 2. That leaves r1c1, which comes before it, with 1.
    let earlier = "..34.........1..";
    assert!(!forced(earlier, Inference::ForwardChecking).contains(&(0, 1)));
    assert!(forced(earlier, Inference::PartialLookAhead).contains(&(0, 1)));
    // In the mirror image the dependent cell comes later, out of the directional pass's reach.
    let later = "43............1.";
    assert!(!forced(later, Inference::PartialLookAhead).contains(&(3, 1)));
    assert!(forced(later, Inference::ArcConsistency).contains(&(3, 1)));
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn stronger_inference_never_visits_more_nodes(puzzle in small_boards(), wanted in 1..4_u64) {
        let strongest_first = [
            Inference::ArcConsistency,
            Inference::PartialLookAhead,
            Inference::ForwardChecking,
            Inference::None,
        ];
        let nodes = strongest_first.map(|inference| counters(inference, &puzzle, wanted)[1]);
        prop_assert!(nodes.is_sorted(), "{nodes:?}");
    }
}
