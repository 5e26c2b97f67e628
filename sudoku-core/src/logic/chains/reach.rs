//! What simple chains can reach, from every candidate at once.
//!
//! Only a candidate with a strong link can be turned on by a chain. Those are the *nodes*, and a
//! set of them is a word or two, so that one operation advances a chain from each.

use crate::logic::classic::board::Board;
use crate::logic::geometry::{CANDIDATES, Candidate, CandidateSet, GROUPS, Group, Slot, is_pair};
use crate::support::Set;

/// Which links a search for simple chains follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    /// None within a cell.
    X,
    /// Strong links only within a cell.
    Y,
    Xy,
}

impl Pass {
    /// The groups in which a candidate that is off can turn another on.
    pub(super) fn strong_slots(self, candidate: Candidate) -> &'static [Slot] {
        match self {
            Self::X => &candidate.slots()[1..],
            Self::Y => &candidate.slots()[..1],
            Self::Xy => candidate.slots(),
        }
    }
}

/// The nodes of a board, numbered from 1, and their strong links.
pub(super) struct Network {
    pub(super) pass: Pass,
    /// The first stands for every candidate that is no node.
    pub(super) nodes: Vec<Candidate>,
    numbers: Vec<u16>,
    /// The group of each link.
    pairs: Vec<Group>,
    pub(super) links: Vec<[u16; 2]>,
}

impl Network {
    /// All the strong links of a board.
    pub(super) fn new(board: &Board) -> Self {
        Self::of_pairs(board, Pass::Xy, Group::all(), |group| is_pair(board.mask(group)))
    }

    /// Those of its links that a pass follows. The X pass gets only those of the `digits`.
    pub(super) fn for_pass(&self, board: &Board, pass: Pass, digits: u16) -> Self {
        Self::of_pairs(board, pass, self.pairs.iter().copied(), |group| match group.house() {
            Some(_) => pass == Pass::X && digits >> group.at(0).digit() & 1 == 1,
            None => pass == Pass::Y,
        })
    }

    /// Neither of its loops has a branch that depends on the board.
    #[inline(always)]
    fn of_pairs(
        board: &Board,
        pass: Pass,
        groups: impl Iterator<Item = Group>,
        is_link: impl Fn(Group) -> bool,
    ) -> Self {
        let (mut pairs, mut pair_count) = (vec![Group::of_cell(0); GROUPS + 1], 0);
        for group in groups {
            pairs[pair_count] = group;
            pair_count += usize::from(is_link(group));
        }
        pairs.truncate(pair_count);
        let mut nodes = vec![Candidate::default(); 2 * pair_count + 2];
        let (mut numbers, mut next) = (vec![0; CANDIDATES], 1);
        let mut number = |candidate: Candidate| {
            let own = &mut numbers[candidate.index()];
            let is_new = *own == 0;
            nodes[usize::from(next)] = candidate;
            *own |= next * u16::from(is_new);
            next += u16::from(is_new);
            *own
        };
        let link = |&group: &Group| {
            let mask = board.mask(group);
            [number(group.first(mask)), number(group.first(mask & (mask - 1)))]
        };
        let links = pairs.iter().map(link).collect();
        nodes.truncate(next.into());
        Self { pass, nodes, numbers, pairs, links }
    }

    /// The number of a node, or 0.
    #[inline]
    pub(super) fn number(&self, candidate: Candidate) -> usize {
        self.numbers[candidate.index()].into()
    }
}

/// Evaluates `$body` with `$reach` as the narrowest [`Reach`] that holds the network's nodes.
macro_rules! with_reach {
    ($network:expr, $reach:ident => $body:expr) => {
        match $network.nodes.len() {
            ..=64 => with_reach!(1, $network, $reach => $body),
            65..=128 => with_reach!(2, $network, $reach => $body),
            129..=256 => with_reach!(4, $network, $reach => $body),
            _ => with_reach!(12, $network, $reach => $body),
        }
    };
    ($words:literal, $network:expr, $reach:ident => $body:expr) => {{
        let groups = &mut [Default::default(); _];
        let $reach = &mut Reach::<$words>::new($network, groups);
        $body
    }};
}
pub(super) use with_reach;

/// The nodes that chains of some length turn on.
pub(super) struct Reach<'a, const WORDS: usize> {
    pub(super) network: &'a Network,
    pub(super) nodes: Vec<Node<WORDS>>,
    groups: &'a mut [GroupReach<WORDS>; GROUPS],
}

#[derive(Clone, Copy)]
pub(super) struct Node<const WORDS: usize> {
    pub(super) itself: Set<WORDS>,
    /// The nodes that turn on if it is off.
    pub(super) if_off: Set<WORDS>,
    /// The same if it is on.
    pub(super) if_on: Set<WORDS>,
    /// What the last `advance` has added to `if_off`.
    pub(super) latest: Set<WORDS>,
}

#[derive(Clone, Copy)]
pub(super) struct GroupReach<const WORDS: usize> {
    members: Set<WORDS>,
    /// The nodes in the `if_off` of at least one member, and of at least two. With both, what
    /// the other members reach can be told for each member.
    once: Set<WORDS>,
    twice: Set<WORDS>,
}

impl<const WORDS: usize> Default for GroupReach<WORDS> {
    fn default() -> Self {
        Self { members: Set::EMPTY, once: Set::EMPTY, twice: Set::EMPTY }
    }
}

impl<'a, const WORDS: usize> Reach<'a, WORDS> {
    /// The reach of chains without links. The groups are too large to move, so they are lent.
    pub(super) fn new(network: &'a Network, groups: &'a mut [GroupReach<WORDS>; GROUPS]) -> Self {
        let none = Set::EMPTY;
        let node = Node { itself: none, if_off: none, if_on: none, latest: none };
        let mut reach = Self { network, nodes: vec![node; network.nodes.len()], groups };
        for (number, &candidate) in network.nodes.iter().enumerate().skip(1) {
            let itself = Set::only(number);
            reach.nodes[number].itself = itself;
            reach.update_groups(candidate, |group| group.members |= itself);
        }
        reach
    }

    #[inline(always)]
    fn update_groups(&mut self, candidate: Candidate, update: impl Fn(&mut GroupReach<WORDS>)) {
        let [cell, houses @ ..] = candidate.slots();
        if self.network.pass != Pass::X {
            update(&mut self.groups[cell.0.index()]);
        }
        houses.iter().for_each(|(group, _)| update(&mut self.groups[group.index()]));
    }

    /// Lets the chains have one more strong link, and says whether they reach further.
    pub(super) fn advance(&mut self) -> bool {
        if !self.follow_links() {
            return false;
        }
        for (number, &candidate) in self.network.nodes.iter().enumerate().skip(1) {
            self.nodes[number].if_on = self.if_node_on(number, candidate);
        }
        true
    }

    /// Gives each node's `if_off` what its partners turn on, and says whether that was new.
    fn follow_links(&mut self) -> bool {
        for link in &self.network.links {
            let [a, b] = link.map(usize::from);
            let [from_a, from_b] = [a, b].map(|end| self.nodes[end].itself | self.nodes[end].if_on);
            self.nodes[a].latest |= from_b;
            self.nodes[b].latest |= from_a;
        }
        let mut growth = Set::EMPTY;
        for (number, &candidate) in self.network.nodes.iter().enumerate().skip(1) {
            let new = self.nodes[number].latest - self.nodes[number].if_off;
            self.nodes[number].if_off |= new;
            self.update_groups(candidate, |group| {
                group.twice |= group.once & new;
                group.once |= new;
            });
            self.nodes[number].latest = new;
            growth |= new;
        }
        !growth.is_empty()
    }

    /// Lets the chains, which have no link yet, have any length.
    pub(super) fn complete(&mut self) {
        self.advance();
        // A transitive closure. The lowest nodes are followed first, since they are complete.
        for number in 1..self.nodes.len() {
            let Node { itself, if_on: mut reached, .. } = self.nodes[number];
            let mut waiting = reached - itself;
            while let Some(next) = waiting.first() {
                let further = &self.nodes[next];
                waiting = waiting - further.itself;
                waiting = match next < number {
                    true => waiting - further.if_on,
                    false => waiting | (further.if_on - reached),
                };
                reached |= further.if_on;
            }
            self.nodes[number].if_on = reached;
        }
        self.follow_links();
    }

    /// The candidates that lead to their own opposite.
    pub(super) fn refuted(&self, board: &Board) -> CandidateSet {
        board
            .candidates()
            .iter()
            .filter(|&candidate| !self.refuters(candidate).is_empty())
            .collect()
    }

    /// The nodes that turn on if a candidate is on.
    #[inline(always)]
    pub(super) fn if_on(&self, candidate: Candidate) -> Set<WORDS> {
        self.if_node_on(self.network.number(candidate), candidate)
    }

    #[inline(always)]
    fn if_node_on(&self, number: usize, candidate: Candidate) -> Set<WORDS> {
        let groups = candidate.slots().iter().map(|(group, _)| &self.groups[group.index()]);
        let (once, twice) = groups.fold((Set::EMPTY, Set::EMPTY), |(once, twice), group| {
            (once | group.once, twice | group.twice)
        });
        twice | (once - self.nodes[number].if_off)
    }

    /// The nodes that cannot be true with a candidate.
    #[inline(always)]
    pub(super) fn rivals(&self, candidate: Candidate) -> Set<WORDS> {
        let members = candidate.slots().iter().map(|(group, _)| self.groups[group.index()].members);
        members.fold(Set::EMPTY, |all, members| all | members)
            - self.nodes[self.network.number(candidate)].itself
    }

    /// The rivals that a candidate would turn on. If there are any, it is false.
    #[inline(always)]
    pub(super) fn refuters(&self, candidate: Candidate) -> Set<WORDS> {
        self.if_on(candidate) & self.rivals(candidate)
    }

    /// Those refuters that turn off again the rival through which they were reached. A cycle that
    /// strikes the candidate has one.
    pub(super) fn refuters_in_cycles(&self, candidate: Candidate) -> Set<WORDS> {
        let (rivals, mut found) = (self.rivals(candidate), Set::EMPTY);
        for off in rivals.iter() {
            for on in (self.nodes[off].if_off & rivals).iter().map(|on| &self.nodes[on]) {
                if !((on.itself | on.if_on) & self.rivals(self.network.nodes[off])).is_empty() {
                    found |= on.itself;
                }
            }
        }
        found
    }
}
