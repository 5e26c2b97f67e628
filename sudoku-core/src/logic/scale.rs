//! The profile of Sudoku Explainer's scale: its stages, in the order in which they are tried.

use super::chains::Forcing;
use super::classic::board::Board;
use super::classic::changes::Changes;
use super::classic::formations::{Formation, fish, hidden, locked, naked};
use super::classic::{aligned, singles, uniqueness, wings};
use super::deduction::Deduction;
use super::rating::Rating;

#[derive(Clone, Copy)]
pub(super) enum Finder {
    /// It need only look at what has changed since it last found nothing.
    Pattern(fn(&Board, Changes) -> Option<Deduction>),
    SimpleChains,
    Forcing(Forcing),
}

pub(super) struct Stage {
    /// No step of it rates lower.
    pub(super) least: Rating,
    pub(super) finder: Finder,
    /// Whether it is left out on a puzzle with several solutions, where it would be unsound or
    /// would search for very long in vain.
    pub(super) needs_one_solution: bool,
    /// Stages up to this rating reach the same board without it, if in more steps.
    pub(super) shortcut_for: Rating,
}

const fn stage(least: Rating, finder: Finder) -> Stage {
    Stage { least, finder, needs_one_solution: false, shortcut_for: Rating::MAX }
}

const fn pattern(least: u8, find: fn(&Board, Changes) -> Option<Deduction>) -> Stage {
    stage(Rating(least), Finder::Pattern(find))
}

const fn forcing(forcing: Forcing) -> Stage {
    stage(forcing.base(), Finder::Forcing(forcing))
}

const fn shortcut_for(tenths: u8, stage: Stage) -> Stage {
    Stage { shortcut_for: Rating(tenths), ..stage }
}

const fn if_unique(stage: Stage) -> Stage {
    Stage { needs_one_solution: true, ..stage }
}

/// Takes the first formation that it is offered.
fn first(board: &Board) -> impl FnMut(Formation) -> Option<Deduction> {
    |formation| Some(formation.deduction(formation.removals(board)).rated(0))
}

pub(super) const SCALE: [Stage; 31] = [
    pattern(10, singles::last_blank),
    pattern(12, singles::hidden),
    shortcut_for(28, pattern(17, singles::direct_locked)),
    shortcut_for(34, pattern(20, singles::direct_hidden::<2>)),
    pattern(23, singles::naked),
    shortcut_for(40, pattern(25, singles::direct_hidden::<3>)),
    pattern(26, |board, changes| locked(board, changes, &mut first(board))),
    pattern(30, |board, changes| naked::<2, _>(board, changes, &mut first(board))),
    pattern(32, |board, changes| fish::<2, _>(board, changes, &mut first(board))),
    pattern(34, |board, changes| hidden::<2, _>(board, changes, &mut first(board))),
    pattern(36, |board, changes| naked::<3, _>(board, changes, &mut first(board))),
    pattern(38, |board, changes| fish::<3, _>(board, changes, &mut first(board))),
    pattern(40, |board, changes| hidden::<3, _>(board, changes, &mut first(board))),
    pattern(42, wings::wing::<2>),
    pattern(44, wings::wing::<3>),
    if_unique(pattern(45, uniqueness::unique_loop)),
    pattern(50, |board, changes| naked::<4, _>(board, changes, &mut first(board))),
    pattern(52, |board, changes| fish::<4, _>(board, changes, &mut first(board))),
    pattern(54, |board, changes| hidden::<4, _>(board, changes, &mut first(board))),
    if_unique(pattern(56, uniqueness::bug)),
    pattern(62, aligned::pair),
    stage(Rating(65), Finder::SimpleChains),
    pattern(75, aligned::triple),
    forcing(Forcing::Nishio),
    forcing(Forcing::Multiple),
    forcing(Forcing::Dynamic(0)),
    if_unique(forcing(Forcing::Dynamic(1))),
    if_unique(forcing(Forcing::Dynamic(2))),
    if_unique(forcing(Forcing::Dynamic(3))),
    if_unique(forcing(Forcing::Dynamic(4))),
    if_unique(forcing(Forcing::Dynamic(5))),
];
