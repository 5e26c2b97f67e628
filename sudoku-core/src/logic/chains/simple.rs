//! Simple chains and cycles, in which each statement follows from the one before.

use itertools::Itertools;

use super::reach::{Network, Node, Pass, Reach, with_reach};
use super::selection::{Found, Kind, Proof, Rank, Selection, Wanted, removals_of};
use super::walk::{Path, Walk};
use crate::logic::chain::{Chain, Form, Statement};
use crate::logic::classic::board::Board;
use crate::logic::geometry::{Candidate, CandidateSet, Group};
use crate::logic::technique::Technique;
use crate::support::Set;

/// Enough to spell a chain out, which is left until it is chosen.
enum Lead {
    Cycle(Path),
    /// The assumption leads to its opposite.
    Chain(Statement),
}

impl Pass {
    /// The kind, and the techniques of cycles and of chains.
    fn yields(self) -> (Kind, Technique, Option<Technique>) {
        match self {
            Self::X => (Kind::X, Technique::XCycle, Some(Technique::XChain)),
            Self::Y => (Kind::Y, Technique::YCycle, None),
            Self::Xy => (Kind::Xy, Technique::XyCycle, Some(Technique::XyChain)),
        }
    }
}

pub(in crate::logic) fn simple_chains(board: &Board, wanted: Wanted) -> Vec<Found> {
    let (mut selection, candidates) =
        (Selection::new(wanted), board.candidates().iter().collect_vec());
    let networks = [Pass::X, Pass::Y, Pass::Xy].map(|pass| Network::new(board, pass));
    for network in &networks {
        with_reach!(network, reach => search(board, &candidates, reach, &mut selection));
    }
    selection.finish(|(pass, lead)| {
        let (technique, placed, form, path) = match (lead, pass.yields()) {
            (Lead::Cycle(path), (_, technique, _)) => (technique, None, Form::Cycle, path),
            (Lead::Chain(start), (_, cycle, chain)) => (
                chain.unwrap_or(cycle),
                (!start.is_on).then_some(start.candidate),
                Form::Contradiction(start.candidate),
                Walk::new(board, &networks[pass as usize], start).chain(),
            ),
        };
        Proof { technique, placed, chain: Chain { form, branches: vec![path], complexity: 0 } }
    })
}

/// The scale takes the candidates in order, and for each its cycles, "on" and then "off".
fn turn(start: Candidate, within: usize) -> usize {
    start.index() * 3 + within
}

fn search<const WORDS: usize>(
    board: &Board,
    candidates: &[Candidate],
    reach: &mut Reach<'_, WORDS>,
    selection: &mut Selection<(Pass, Lead)>,
) {
    let (network, pass) = (reach.network, reach.network.pass);
    let (kind, cycle, chain) = pass.yields();
    let cycle_base = cycle.least_rating();
    // No chain rates lower than a cycle of its length.
    let could_win =
        |selection: &Selection<_>, length| Rank::new(cycle_base, length, kind) < selection.bar();
    if !could_win(selection, 4) || !reach.advance() {
        return;
    }
    let direct = reach.nodes.clone();
    let (mut length, mut refuters, mut offered) = (4, Set::EMPTY, [CandidateSet::EMPTY; 2]);
    while could_win(selection, length) {
        if !reach.advance() {
            length = u32::MAX;
            break;
        }
        if let Some(chain) = chain {
            let mut offer = |start: Statement, length| {
                let offered = &mut offered[usize::from(start.is_on)];
                if !offered.contains(start.candidate) {
                    offered.insert(start.candidate);
                    let turn = turn(start.candidate, if start.is_on { 1 } else { 2 });
                    let rank = Rank::new(chain.least_rating(), length, kind).at_turn(turn);
                    selection.offer(rank, removals_of(start.opposite(), board), || {
                        (pass, Lead::Chain(start))
                    });
                }
            };
            for &candidate in candidates {
                if !reach.refuters(candidate).is_empty() {
                    refuters |= reach.refuters(candidate);
                    offer(Statement::on(candidate), length + 2);
                }
            }
            for (node, &candidate) in reach.nodes.iter().zip(&network.nodes) {
                if !(node.if_off & node.itself).is_empty() {
                    offer(Statement::off(candidate), length);
                }
            }
        }
        length += 2;
    }
    if chain.is_none() {
        candidates.iter().for_each(|&candidate| refuters |= reach.refuters(candidate));
    }

    for start in cycle_starts(reach, &direct, refuters).iter() {
        Walk::new(board, network, Statement::on(start)).cycles(length - 2, |walk, cycle| {
            let rank = Rank::new(cycle_base, cycle.len() as u32 - 1, kind).at_turn(turn(start, 0));
            selection.offer(rank, struck_by_cycle(board, cycle), || {
                (pass, Lead::Cycle(walk.path(cycle)))
            });
        });
    }
}

/// The candidates from which a walk may find a cycle that strikes something out.
///
/// Such a cycle turns on one of the `refuters`. A cycle of four statements is a pattern that the
/// scale has tried before. A longer one comes back to a partner of its start from a node that is
/// not `direct`ly reached from either, or else the walk would have got there the short way.
fn cycle_starts<const WORDS: usize>(
    reach: &Reach<'_, WORDS>,
    direct: &[Node<WORDS>],
    refuters: Set<WORDS>,
) -> CandidateSet {
    let (nodes, mut starts) = (&reach.network.nodes, CandidateSet::EMPTY);
    if refuters.is_empty() {
        return starts;
    }
    for (start, partner) in reach.network.links.iter().flat_map(|&[a, b]| [(a, b), (b, a)]) {
        let reached = reach.nodes[start].if_on;
        let closers = reach.rivals(nodes[partner]) - direct[partner].if_off - direct[start].if_on;
        if !(reached & closers).is_empty() & !(reached & refuters).is_empty() {
            starts.insert(nodes[start]);
        }
    }
    starts
}

/// The candidates outside a cycle's cells that see both an on and an off of it.
fn struck_by_cycle(board: &Board, cycle: &[Statement]) -> CandidateSet {
    let mut seeing = [CandidateSet::EMPTY; 2];
    cycle.iter().for_each(|statement| {
        seeing[usize::from(statement.is_on)] |= *statement.candidate.rivals()
    });
    let own = cycle
        .iter()
        .flat_map(|statement| board.members(Group::of_cell(statement.candidate.cell())));
    (seeing[0] & seeing[1] & *board.candidates()) - own.collect()
}
