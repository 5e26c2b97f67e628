//! Arithmetic that the standard library lacks.

/// The square root of `number`, if it is a whole one.
#[inline]
pub(crate) fn exact_sqrt(number: usize) -> Option<usize> {
    Some(number.isqrt()).filter(|root| root * root == number)
}
