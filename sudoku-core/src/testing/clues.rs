//! Random clues of every rule, made from their words.

use itertools::Itertools;

use crate::model::{Boxes, Clue, ClueView, Layout, Prefix, Rule, Shape};
use crate::rules::VariantWords;
use crate::support::Random;

/// A well-formed clue of this rule, unless the board can have none. Its cells mostly follow each
/// other, and now and then jump.
pub(crate) fn random_clue(
    rule: &'static Rule,
    (shape, boxes): (Shape, &Boxes),
    random: &mut Random,
) -> Option<Clue> {
    let size = shape.size();
    (0..200).find_map(|_| {
        let word = random_word(rule, shape, random);
        let (_, mut variant) = word.parse::<VariantWords>().ok()?.fit(size, || Ok(shape)).ok()?;
        let clue = variant.clues.pop()?;
        assert_eq!(ClueView { clue: &clue, shape, boxes, all: &[] }.word(), word);
        (rule.check)(ClueView { clue: &clue, shape, boxes, all: &[] }).ok().map(|()| clue)
    })
}

/// The same, but one that `grid` obeys, if that is soon found.
pub(crate) fn random_true_clue(
    rule: &'static Rule,
    (shape, boxes): (Shape, &Boxes),
    grid: &[u16],
    random: &mut Random,
) -> Option<Clue> {
    let holds = |clue: &Clue| ClueView { clue, shape, boxes, all: &[] }.holds(grid);
    let tries = if rule.layout == Layout::Board { 1 } else { 200 };
    (0..tries).map_while(|_| random_clue(rule, (shape, boxes), random)).find(holds)
}

fn random_word(rule: &Rule, shape: Shape, random: &mut Random) -> String {
    let size = shape.size();
    let length = match rule.layout {
        Layout::Board => return rule.word.into(),
        Layout::Square => 1,
        Layout::Pair | Layout::RowOrColumn => 2,
        Layout::Diagonal => 1 + random.below(8).min(1),
        Layout::Each => 1 + random.below(3),
        _ => 1 + random.below(size.min(7)),
    };
    let mut cells = walk(shape, length, random);
    if rule.layout == Layout::LineOrLoop && random.below(3) == 0 {
        cells.push(cells[random.below(2) * random.below(cells.len())]);
    }
    let names = |cells: &[usize]| cells.iter().map(|&cell| shape.cell_name(cell)).join(",");
    let greatest = [size, 3 * size, size * (size + 1) / 2][random.below(3)];
    let prefix = match rule.prefix {
        Prefix::None => String::new(),
        Prefix::NumberOr(_) if random.below(2) == 0 => String::new(),
        Prefix::NumberOr(_) => format!("{}:", random.below(size)),
        Prefix::Number | Prefix::NumberOrNothing => format!("{}:", random.below(greatest + 2)),
        Prefix::Values => {
            format!("{}:", (0..=random.below(4)).map(|_| 1 + random.below(size)).join(","))
        }
        Prefix::Cells => format!("{}:", names(&walk(shape, 1 + random.below(3), random))),
    };
    format!("{}={prefix}{}", rule.word, names(&cells))
}

/// Up to `length` different cells.
fn walk(shape: Shape, length: usize, random: &mut Random) -> Vec<usize> {
    let mut cell = random.below(shape.cell_count());
    let mut next = || {
        let step = (random.below(3) as isize - 1, random.below(3) as isize - 1);
        let near = shape.step(cell, step).filter(|_| random.below(10) > 0);
        cell = near.unwrap_or_else(|| random.below(shape.cell_count()));
        cell
    };
    (0..4 * length).map(|_| next()).unique().take(length).collect()
}
