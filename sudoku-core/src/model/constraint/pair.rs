//! Two cells with a table of the values that go together.

use super::formula::Formula;
use crate::model::shape::Shape;
use crate::support::values_in;

/// For each value of one cell, from 1, the values that the other may then have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Table(pub(crate) [u16; u16::BITS as usize]);

impl Table {
    pub(crate) fn new(size: usize, allows: impl Fn(u32, u32) -> bool) -> Self {
        let mut table = Self::default();
        for (row, own) in table.0[..size].iter_mut().zip(1..) {
            *row = (0..size as u32).map(|digit| u16::from(allows(own, digit + 1)) << digit).sum();
        }
        table
    }

    /// The values of the other cell that go with one of `values`.
    pub(crate) fn support(&self, values: u32) -> u32 {
        values_in(values).fold(0, |all, value| all | u32::from(self.0[value as usize - 1]))
    }

    /// The same table, as the other cell sees it.
    pub(crate) fn transposed(&self) -> Self {
        let mut transposed = Self::default();
        for (digit, &row) in self.0.iter().enumerate() {
            values_in(row.into()).for_each(|other| transposed.0[other as usize - 1] |= 1 << digit);
        }
        transposed
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Pair {
    /// Two different cells.
    pub(crate) cells: [usize; 2],
    /// As the first cell sees it.
    pub(crate) table: Table,
    /// What goes between the names of the cells, such as "must differ by {K} from"; and K.
    pub(crate) relation: (&'static str, u32),
}

impl Pair {
    pub(super) fn narrow(&self, candidates: &mut [u32]) {
        let [first, second] = self.cells;
        candidates[second] &= self.table.support(candidates[first]);
        for digit in values_in(candidates[first]).map(|value| value as usize - 1) {
            if u32::from(self.table.0[digit]) & candidates[second] == 0 {
                candidates[first] ^= 1 << digit;
            }
        }
    }

    pub(super) fn reason(&self, shape: Shape) -> String {
        let [first, second] = self.cells.map(|cell| shape.cell_name(cell));
        let (relation, number) = self.relation;
        format!("{first} {} {second}", relation.replace("{K}", &number.to_string()))
    }

    /// The support encoding: a value in one cell implies one of its partners in the other.
    pub(super) fn encode(&self, formula: &mut Formula<'_>) {
        let [first, second] = self.cells;
        let ways = [(first, second, self.table), (second, first, self.table.transposed())];
        for (cell, other, table) in ways {
            for (value, row) in (1..=formula.size).zip(table.0) {
                let partners = formula.has_each(other, row.into());
                formula.require(partners.into_iter().chain([-formula.has(cell, value)]));
            }
        }
    }
}
