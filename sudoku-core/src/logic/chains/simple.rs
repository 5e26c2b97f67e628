//! Simple chains and cycles, in which each statement follows from the one before.

use super::reach::{Network, Node, Pass, Reach, with_reach};
use super::selection::{Found, Kind, Proof, Rank, Selection, Wanted, removals_of};
use super::walk::Walk;
use crate::logic::chain::{Chain, Form, Statement};
use crate::logic::classic::board::Board;
use crate::logic::geometry::{Candidate, CandidateSet};
use crate::logic::technique::Technique;
use crate::support::Set;

/// A chain whose links are built only if it is chosen.
enum PendingChain {
    Cycle(Vec<Statement>),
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
    let all_links = Network::new(board);
    let refuted = with_reach!(&all_links, reach => {
        reach.complete();
        reach.refuted(board)
    });
    if refuted.is_empty() {
        return Vec::new();
    }
    // Whatever any chain or cycle strikes out, an XY chain does too.
    let targets: Vec<Candidate> = refuted.iter().collect();
    let digits = targets.iter().fold(0, |all, target| all | 1 << target.digit());
    let (x, y) =
        (all_links.for_pass(board, Pass::X, digits), all_links.for_pass(board, Pass::Y, digits));
    let mut walks = [&x, &y, &all_links].map(|network| Walk::new(board, network));
    let mut selection = Selection::new(wanted);
    for (network, walk) in [&x, &y, &all_links].into_iter().zip(&mut walks) {
        with_reach!(network, reach => search(board, &targets, reach, walk, &mut selection));
    }
    selection.finish(|(pass, pending)| {
        let ((_, cycle, chain), walk) = (pass.yields(), &mut walks[pass as usize]);
        let (technique, placed, form, statements) = match pending {
            PendingChain::Cycle(statements) => (cycle, None, Form::Cycle, statements),
            PendingChain::Chain(start) => (
                chain.unwrap_or(cycle),
                (!start.is_on).then_some(start.candidate),
                Form::Contradiction(start.candidate),
                if wanted == Wanted::Effect { Vec::new() } else { walk.chain(start) },
            ),
        };
        let branches = vec![walk.branch(&statements)];
        Proof { technique, placed, chain: Chain { form, branches, complexity: 0 } }
    })
}

/// The scale takes the candidates in order, and for each its cycles, "on" and then "off".
fn turn(start: Candidate, within: usize) -> usize {
    start.index() * 3 + within
}

/// Tries the chains of one pass, shortest first, and then its cycles.
fn search<const WORDS: usize>(
    board: &Board,
    targets: &[Candidate],
    reach: &mut Reach<'_, WORDS>,
    walk: &mut Walk<'_>,
    selection: &mut Selection<(Pass, PendingChain)>,
) {
    let (network, pass) = (reach.network, reach.network.pass);
    let (kind, cycle, chain) = pass.yields();
    // No chain rates lower than a cycle of its length.
    let rank_of_cycle = |length| Rank::new(cycle.least_rating(), length, kind);
    let could_win = |selection: &Selection<_>, length| {
        let rank = rank_of_cycle(length);
        targets.iter().any(|&target| rank < selection.bar_for(Statement::off(target)))
    };
    if network.links.len() < 2 || !could_win(selection, 4) {
        return;
    }
    reach.advance();
    let direct = reach.nodes.clone();
    let (mut length, mut unrefuted) = (4, targets.to_vec());
    while could_win(selection, length) {
        if !reach.advance() {
            length = u32::MAX;
            break;
        }
        if let Some(chain) = chain {
            let mut offer = |start: Statement, length| {
                let turn = turn(start.candidate, if start.is_on { 1 } else { 2 });
                let rank = Rank::new(chain.least_rating(), length, kind).at_turn(turn);
                selection.offer(
                    rank,
                    || removals_of(start.opposite(), board),
                    || (pass, PendingChain::Chain(start)),
                );
            };
            for target in unrefuted.extract_if(.., |&mut target| !reach.refuters(target).is_empty())
            {
                offer(Statement::on(target), length + 2);
            }
            for (node, &candidate) in reach.nodes.iter().zip(&network.nodes) {
                if !(node.latest & node.itself).is_empty() {
                    offer(Statement::off(candidate), length);
                }
            }
        }
        length += 2;
    }

    let refuters =
        targets.iter().fold(Set::EMPTY, |all, &target| all | reach.refuters_in_cycles(target));
    let mut longest = (length - 2).min(2 * network.nodes.len() as u32);
    for start in cycle_starts(reach, &direct, refuters).iter() {
        // A cycle is met again from each of its nodes, and only a shorter one can beat it.
        while longest >= 4 && rank_of_cycle(longest).at_turn(turn(start, 0)) >= selection.bar() {
            longest -= 2;
        }
        walk.cycles(start, longest, |cycle| {
            let rank = rank_of_cycle(cycle.len() as u32 - 1).at_turn(turn(start, 0));
            selection.offer(
                rank,
                || struck_by_cycle(board, &cycle),
                || (pass, PendingChain::Cycle(cycle.clone())),
            );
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
        let (start, partner) = (usize::from(start), usize::from(partner));
        let reached = reach.nodes[start].if_on;
        let closers = reach.rivals(nodes[partner]) - direct[partner].if_off - direct[start].if_on;
        let leads_back = |refuter: usize| reach.nodes[refuter].if_on.contains(start);
        if !(reached & closers).is_empty() && (reached & refuters).iter().any(leads_back) {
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
    let struck = seeing[0] & seeing[1] & *board.candidates();
    let is_outside =
        |candidate: &Candidate| cycle.iter().all(|own| own.candidate.cell() != candidate.cell());
    struck.iter().filter(is_outside).collect()
}
