//! The patterns that players know and the scale lacks.

use crate::logic::deduction::Deduction;
use crate::logic::techniques::empty_rectangle::empty_rectangles;
use crate::logic::techniques::strong_links::conjugate_pairs;
use crate::logic::techniques::turbot::turbot_fish;
use crate::logic::techniques::w_wing::w_wings;
use crate::model::Candidates;

/// Every one that strikes something out, the best known first. Patterns on one digit are not sought
/// for the digits that are `settled`.
pub(crate) fn players_patterns(board: &Candidates<1>, settled: u64) -> Vec<Deduction> {
    let mut found = Vec::new();
    for (digit, pairs) in conjugate_pairs(board).iter().enumerate() {
        if settled >> digit & 1 == 0 {
            found.extend(turbot_fish(board, digit, pairs));
            found.extend(empty_rectangles(board, digit, pairs));
        }
        found.extend(w_wings(board, digit, pairs));
    }
    found.sort_by_key(|deduction| deduction.technique);
    found
}
