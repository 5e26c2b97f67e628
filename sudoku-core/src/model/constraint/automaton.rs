//! A line of cells whose values an automaton must accept.
//!
//! The automaton is unrolled into a layer of edges for each cell, as in Pesant's `regular`
//! constraint. Each path from the first node to the last is one way to fill the cells.

use std::sync::Arc;

use itertools::Itertools;

use super::formula::Formula;
use crate::model::shape::Shape;

/// A step from one node to another, which the cell can take with any of `values`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) from: u16,
    pub(crate) to: u16,
    pub(crate) values: u16,
}

#[derive(Debug)]
pub(crate) struct Transitions {
    /// Every path starts at the last node, and ends at node 0.
    pub(crate) node_count: usize,
    /// For each cell, its edges. Those from one node stand together.
    pub(crate) layers: Vec<Vec<Edge>>,
}

impl Transitions {
    /// Unrolls an automaton over `length` cells. It may begin in any of `starts`, and `step` gives
    /// the state after a value at a position, unless that is forbidden.
    pub(crate) fn new<S: Copy + PartialEq>(
        (size, length): (u32, usize),
        starts: impl IntoIterator<Item = S>,
        step: impl Fn(S, usize, u32) -> Option<S>,
        accepts: impl Fn(S) -> bool,
    ) -> Self {
        let (mut states, mut layers) = (starts.into_iter().collect_vec(), Vec::new());
        for position in 0..length {
            let (mut next, mut edges) = (Vec::new(), Vec::<Edge>::new());
            for (from, &state) in states.iter().enumerate() {
                // The starts become one node.
                let from = if position == 0 { 0 } else { from as u16 };
                for value in 1..=size {
                    let Some(after) = step(state, position, value) else { continue };
                    let to = next.iter().rposition(|&known| known == after).unwrap_or_else(|| {
                        next.push(after);
                        next.len() - 1
                    });
                    add_edge(&mut edges, Edge { from, to: to as u16, values: 1 << (value - 1) });
                }
            }
            layers.push(edges);
            states = next;
        }
        Self::reduced(layers, states.into_iter().map(|state| accepts(state).then_some(0)).collect())
    }

    /// Works from the last layer back. It drops the states that lead nowhere, and gives one node
    /// to those that have the same edges. `nodes` has the node of each state after the layer.
    fn reduced(mut layers: Vec<Vec<Edge>>, mut nodes: Vec<Option<u16>>) -> Self {
        let mut node_count = 1;
        for layer in layers.iter_mut().rev() {
            let (mut kept, mut own) = (Vec::<Edge>::with_capacity(layer.len()), Vec::new());
            let mut earlier_nodes =
                vec![None; layer.last().map_or(0, |edge| usize::from(edge.from) + 1)];
            for edges in layer.chunk_by(|a, b| a.from == b.from) {
                own.clear();
                for edge in edges {
                    if let Some(&Some(to)) = nodes.get(usize::from(edge.to)) {
                        add_edge(&mut own, Edge { from: node_count, to, ..*edge });
                    }
                }
                if own.is_empty() {
                    continue;
                }
                own.sort_unstable_by_key(|edge| edge.to);
                let targets = |edge: &Edge| (edge.to, edge.values);
                let is_same =
                    |other: &&[Edge]| other.iter().map(targets).eq(own.iter().map(targets));
                let twin = kept.chunk_by(|a, b| a.from == b.from).find(is_same);
                earlier_nodes[usize::from(edges[0].from)] = Some(twin.unwrap_or(&own)[0].from);
                if twin.is_none() {
                    kept.extend(&own);
                    node_count += 1;
                }
            }
            (*layer, nodes) = (kept, earlier_nodes);
        }
        // Without any path, the start is a node that has no edge.
        Self { node_count: usize::from(node_count).max(2), layers }
    }
}

/// Adds an edge, or adds its values to one of the last that joins the same nodes.
fn add_edge(edges: &mut Vec<Edge>, edge: Edge) {
    let mut siblings = edges.iter_mut().rev().take_while(|other| other.from == edge.from);
    match siblings.find(|other| other.to == edge.to) {
        Some(other) => other.values |= edge.values,
        None => edges.push(edge),
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Automaton {
    pub(crate) cells: Vec<usize>,
    pub(crate) transitions: Arc<Transitions>,
}

impl Automaton {
    /// Keeps the values of the edges that lie on a whole path.
    pub(super) fn narrow(&self, candidates: &mut [u32]) {
        let Transitions { node_count, layers } = &*self.transitions;
        let (mut is_reached, mut leads_on) = (vec![false; *node_count], vec![false; *node_count]);
        (is_reached[node_count - 1], leads_on[0]) = (true, true);
        let is_open = |edge: &&Edge, mask: u32| u32::from(edge.values) & mask != 0;
        for (&cell, layer) in self.cells.iter().zip(layers).rev() {
            for edge in layer.iter().filter(|edge| is_open(edge, candidates[cell])) {
                leads_on[usize::from(edge.from)] |= leads_on[usize::from(edge.to)];
            }
        }
        for (&cell, layer) in self.cells.iter().zip(layers) {
            let mut supported = 0;
            for edge in layer.iter().filter(|edge| is_open(edge, candidates[cell])) {
                if is_reached[usize::from(edge.from)] && leads_on[usize::from(edge.to)] {
                    is_reached[usize::from(edge.to)] = true;
                    supported |= u32::from(edge.values);
                }
            }
            candidates[cell] &= supported;
        }
    }

    pub(super) fn reason(&self, shape: Shape) -> String {
        format!("{} must fit it together", shape.cell_names(self.cells.iter().copied()))
    }

    /// A literal for each node says that the values so far lead to it.
    pub(super) fn encode(&self, formula: &mut Formula<'_>) {
        let Transitions { node_count, layers } = &*self.transitions;
        let mut is_reached = vec![Formula::FALSE; *node_count];
        is_reached[node_count - 1] = Formula::TRUE;
        for (&cell, layer) in self.cells.iter().zip(layers) {
            let is_taken = |edge: &Edge| {
                let has_value = formula.any(formula.has_each(cell, edge.values.into()));
                (edge.to, formula.all([is_reached[usize::from(edge.from)], has_value]))
            };
            let edges = layer.iter().map(is_taken).sorted().collect_vec();
            // Saying that each layer is crossed lets a solver see a dead end at once.
            formula.require(edges.iter().map(|&(_, literal)| literal));
            for arrivals in edges.chunk_by(|a, b| a.0 == b.0) {
                let literals = arrivals.iter().map(|&(_, literal)| literal).collect();
                is_reached[usize::from(arrivals[0].0)] = formula.any(literals);
            }
        }
    }
}
