//! Where constraints write their clauses.

use std::ops::Range;

use crate::support::values_in;

/// A variable, counted from 1, and negative if it is negated.
pub(crate) type Literal = i64;

/// Takes clauses, and hands them on without the literals whose truth is known.
pub(crate) struct Formula<'a> {
    /// The greatest value of the board.
    pub(crate) size: u32,
    /// The number of variables so far.
    pub(crate) variables: Literal,
    /// The literal that says that a cell has a value.
    pub(crate) literal: &'a dyn Fn(usize, u32) -> Literal,
    pub(crate) sink: &'a mut dyn FnMut(&[Literal]),
}

impl Formula<'_> {
    pub(crate) const TRUE: Literal = Literal::MAX;
    pub(crate) const FALSE: Literal = -Self::TRUE;

    /// The literal that says that `cell` has `value`.
    pub(super) fn has(&self, cell: usize, value: u32) -> Literal {
        (self.literal)(cell, value)
    }

    /// The literals of each value of a mask in `cell`.
    pub(super) fn has_each(&self, cell: usize, values: u32) -> Vec<Literal> {
        values_in(values).map(|value| self.has(cell, value)).collect()
    }

    pub(super) fn new_variables(&mut self, count: Literal) -> Range<Literal> {
        self.variables += count;
        self.variables - count + 1..self.variables + 1
    }

    /// One of `literals` is true.
    pub(super) fn require(&mut self, literals: impl IntoIterator<Item = Literal>) {
        let clause: Vec<_> = literals.into_iter().filter(|&own| own != Self::FALSE).collect();
        if !clause.contains(&Self::TRUE) {
            (self.sink)(&clause);
        }
    }

    /// A literal that is true exactly if one of `literals` is.
    pub(super) fn any(&mut self, mut literals: Vec<Literal>) -> Literal {
        literals.retain(|&literal| literal != Self::FALSE);
        match literals[..] {
            [] => Self::FALSE,
            [only] => only,
            _ if literals.contains(&Self::TRUE) => Self::TRUE,
            _ => {
                let any = self.new_variables(1).start;
                literals.iter().for_each(|&literal| self.require([-literal, any]));
                self.require(literals.into_iter().chain([-any]));
                any
            }
        }
    }

    /// A literal that is true exactly if all of `literals` are.
    pub(super) fn all(&mut self, literals: impl IntoIterator<Item = Literal>) -> Literal {
        -self.any(literals.into_iter().map(|literal| -literal).collect())
    }
}
