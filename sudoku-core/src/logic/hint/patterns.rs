//! The patterns that players know and the scale lacks.

use crate::logic::deduction::Deduction;
use crate::logic::techniques::empty_rectangle::empty_rectangles;
use crate::logic::techniques::strong_links::conjugate_pairs;
use crate::logic::techniques::turbot::turbot_fish;
use crate::logic::techniques::w_wing::w_wings;
use crate::model::Candidates;

/// Every one that strikes something out, the best known first.
pub(crate) fn players_patterns(board: &Candidates<1>) -> Vec<Deduction> {
    let mut found = Vec::new();
    for (digit, pairs) in conjugate_pairs(board).iter().enumerate() {
        for find in [turbot_fish, empty_rectangles, w_wings] {
            found.extend(find(board, digit, pairs));
        }
    }
    found.sort_by_key(|deduction| deduction.technique);
    found
}
