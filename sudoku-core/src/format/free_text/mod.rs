//! Finds a grid in free text.
