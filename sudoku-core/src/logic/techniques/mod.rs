//! The finders that work on boards of any size and variant.

pub(super) mod areas;
pub(super) mod cages;
pub(super) mod clues;
pub(super) mod empty_rectangle;
pub(super) mod locked;
pub(super) mod singles;
pub(super) mod strong_links;
pub(super) mod subsets;
pub(super) mod turbot;
pub(super) mod w_wing;
pub(super) mod wings;
