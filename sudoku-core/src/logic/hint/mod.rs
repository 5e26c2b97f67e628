//! A short way to the next placement, in steps that players know.

mod classic;
mod general;
mod needed;
mod patterns;

pub(crate) use self::classic::classic_hint;
pub(crate) use self::general::general_hint;
#[cfg(test)]
pub(crate) use self::patterns::players_patterns;
