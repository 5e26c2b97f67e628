//! Alternating inference chains as players write them: one of the two ends is true, so whatever
//! excludes both goes. They strike out what the scale's simple chains do.

use itertools::Itertools;

use super::selection::{Kind, Rank};
use crate::logic::classic::board::Board;
use crate::logic::deduction::{Deduction, Elimination, Node, Pattern, StrongLink};
use crate::logic::geometry::{Candidate, CandidateSet, Group, is_pair};
use crate::logic::technique::Technique;

/// A search from every start at once. Each item has the chains of one more strong link that strike
/// out something new.
pub(in crate::logic) struct AlternatingChains {
    board: Board,
    /// The candidates that have a strong link.
    linked: CandidateSet,
    searches: Vec<Search>,
    /// The candidates that no chain has struck out so far.
    left: CandidateSet,
}

/// What follows if one candidate is off.
struct Search {
    start: Candidate,
    /// For each number of strong links from 0, the candidates that it first turns off.
    offs: Vec<CandidateSet>,
    all_offs: CandidateSet,
}

impl AlternatingChains {
    pub(in crate::logic) fn new(board: &Board) -> Self {
        let pairs = Group::all().filter(|&group| is_pair(board.mask(group)));
        let linked: CandidateSet = pairs.flat_map(|group| board.members(group)).collect();
        let search = |start| {
            let only = CandidateSet::from_iter([start]);
            Search { start, offs: vec![only], all_offs: only }
        };
        let searches = linked.iter().map(search).collect();
        Self { board: board.clone(), linked, searches, left: *board.candidates() }
    }
}

impl Iterator for AlternatingChains {
    type Item = Vec<Deduction>;

    fn next(&mut self) -> Option<Self::Item> {
        let Self { board, linked, searches, left } = self;
        if searches.is_empty() {
            return None;
        }
        let mut found = Vec::new();
        searches.retain_mut(|search| {
            let mut excluded = CandidateSet::EMPTY;
            for off in search.offs[search.offs.len() - 1].iter() {
                for (group, on) in partners(board, off) {
                    excluded |= *on.rivals();
                    let struck = *on.rivals() & *search.start.rivals();
                    if on != search.start && !(struck & *left).is_empty() {
                        *left = *left - struck;
                        let links = search.links_to(board, (off, group, on));
                        found.push(deduction(&links, struck & *board.candidates()));
                    }
                }
            }
            let new = (excluded & *linked) - search.all_offs;
            search.all_offs |= new;
            search.offs.push(new);
            !new.is_empty()
        });
        Some(found)
    }
}

/// If the first candidate is off, the group leaves only the second.
type Link = (Candidate, Group, Candidate);

impl Search {
    /// The chain from the start that ends with this link.
    fn links_to(&self, board: &Board, last: Link) -> Vec<Link> {
        let mut links = vec![last];
        for offs in self.offs.iter().rev().skip(1) {
            let rivals = links[links.len() - 1].0.rivals();
            let mut earlier = offs
                .iter()
                .flat_map(|off| partners(board, off).map(move |(group, on)| (off, group, on)));
            links.extend(earlier.find(|&(.., on)| rivals.contains(on)));
        }
        links.reverse();
        links
    }
}

/// The other member of each of a candidate's groups that has just two.
fn partners(board: &Board, candidate: Candidate) -> impl Iterator<Item = (Group, Candidate)> {
    let pairs = candidate.slots().iter().filter(|&&(group, _)| is_pair(board.mask(group)));
    pairs.map(|&(group, bit)| (group, group.first(board.mask(group) & !bit)))
}

/// The chain under its players' name, with the rating that the scale gives one of its length.
fn deduction(links: &[Link], struck: CandidateSet) -> Deduction {
    let is_on_one_digit =
        links.iter().flat_map(|&(off, _, on)| [off.digit(), on.digit()]).all_equal();
    let is_in_cells = links.iter().all(|(_, group, _)| group.house().is_none());
    let (technique, rated_as, kind) = match (is_on_one_digit, is_in_cells) {
        (true, _) => (Technique::XChain, Technique::XChain, Kind::X),
        (_, true) => (Technique::XyChain, Technique::XyChain, Kind::Xy),
        _ => (Technique::Aic, Technique::XyChain, Kind::Xy),
    };
    let rank = Rank::new(rated_as.least_rating(), 2 * links.len() as u32 + 2, kind);
    let links = links.iter().map(|&(off, group, on)| StrongLink {
        house: group.house(),
        ends: [off, on].map(|end| Node::one(end.cell(), end.digit())),
    });
    let struck = struck.iter().map(Candidate::pair).collect();
    let found = Elimination { pattern: Pattern::Alternating(links.collect()), struck };
    Deduction { rating: Some(rank.rating), ..found.by(technique) }
}
