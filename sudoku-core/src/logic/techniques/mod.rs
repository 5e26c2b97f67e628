//! The finders of the grades' techniques, for boards of any size and variant.

pub(super) mod areas;
pub(super) mod cages;
pub(super) mod locked;
pub(super) mod singles;
pub(super) mod subsets;
pub(super) mod wings;
