//! A puzzle as groups of candidates, of which exactly one is true.
