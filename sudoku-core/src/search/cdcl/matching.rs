//! Finds out by counting that a board has no solution, as when seven values fit only six cells of
//! a house. Clause learning would have to try every order of them.

use itertools::Itertools;

use crate::model::{Cover, Group};

/// Whether the main groups of each kind can be paired off with those of each other kind, by
/// variables that they share. A solution would pair them.
pub(super) fn is_matchable(cover: &Cover) -> bool {
    let blanks = cover.blanks() as Group;
    (0..4).tuple_combinations().all(|(own, other)| {
        let groups = cover.main_group_count();
        let mut matching =
            Matching { cover, other, partners: vec![None; groups], visitors: vec![None; groups] };
        let first = own as Group * blanks;
        (first..first + blanks).all(|group| matching.augment(group, group))
    })
}

struct Matching<'a> {
    cover: &'a Cover,
    /// The kind of the groups that are sought, as an index into a placement's groups.
    other: usize,
    partners: Vec<Option<Group>>,
    /// For each group, the root of the last search that has tried it.
    visitors: Vec<Option<Group>>,
}

impl Matching<'_> {
    /// Gives `group` a partner, if need be by finding another for the group that has it now.
    fn augment(&mut self, group: Group, root: Group) -> bool {
        let (cover, other) = (self.cover, self.other);
        let mut choices =
            cover.members(group).iter().map(|&var| cover.placement(var).groups[other] as usize);
        let free = choices.clone().find(|&choice| self.partners[choice].is_none());
        let chosen = free.or_else(|| {
            choices.find(|&choice| {
                self.visitors[choice].replace(root) != Some(root)
                    && self.partners[choice].is_some_and(|partner| self.augment(partner, root))
            })
        });
        chosen.inspect(|&choice| self.partners[choice] = Some(group)).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Candidates, PuzzleView};
    use crate::{Budget, Grid, Outcome, Shape};

    /// A board whose first box has these values in its top row or nowhere.
    fn crowded(side: usize, values: usize) -> Grid {
        let size = side * side;
        let mut grid = Grid::empty(Shape::square(size).unwrap());
        for (row, digit) in (1..side).cartesian_product(0..values) {
            let column = side + ((row - 1) * side + digit) % (size - side);
            grid.cells[row * size + column] = digit as u16 + 1;
        }
        grid
    }

    #[test]
    fn more_values_than_places_are_refuted() {
        for (side, values) in [(4, 4), (4, 5), (7, 7), (7, 8)] {
            let grid = crowded(side, values);
            let cover = Cover::new(&Candidates::<1>::new(PuzzleView::of(&grid)));
            assert_eq!(is_matchable(&cover), values == side);
            let outcome = crate::solve(&grid, Budget::default()).unwrap();
            assert_eq!(outcome == Outcome::Unsolvable, values > side);
        }
    }
}
