//! Limits on a search, and the meter that enforces them.

use std::fmt;
use std::time::{Duration, Instant};

use super::error::{Error, ErrorKind, Remedy};

/// How much effort one puzzle may take. The default is unlimited.
#[derive(Clone, Copy, Debug, Default)]
pub struct Budget {
    pub(crate) timeout: Option<Duration>,
    pub(crate) max_checks: Option<u64>,
}

impl Budget {
    /// A budget that runs out after `timeout`.
    pub fn timeout(timeout: Duration) -> Self {
        Self { timeout: Some(timeout), max_checks: None }
    }

    /// The same, with a cap on the consistency checks of a [textbook](crate::textbook) algorithm.
    #[must_use]
    pub fn with_max_checks(self, checks: u64) -> Self {
        Self { max_checks: Some(checks), ..self }
    }

    pub(crate) fn tenth(self) -> Self {
        Self { timeout: self.timeout.map(|timeout| timeout / 10), ..self }
    }

    /// Starts the clock.
    pub(crate) fn deadline(&self) -> Deadline {
        Deadline(self.timeout.and_then(|timeout| Instant::now().checked_add(timeout)))
    }
}

/// The limit at which a search gave up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The timeout.
    Time,
    /// The cap on consistency checks.
    Checks,
    /// An engine's own bound on its effort.
    Effort,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "gave up at the time limit",
            Self::Checks => "gave up at the limit on checks",
            Self::Effort => "gave up without an answer",
        })
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        let error = Self::new(ErrorKind::GaveUp, limit.to_string());
        match limit {
            Limit::Time => error.with_remedy(Remedy::Timeout),
            Limit::Checks => error.with_remedy(Remedy::MaxChecks),
            Limit::Effort => error,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Deadline(Option<Instant>);

impl Deadline {
    /// The budget of a search that must end by then.
    pub(crate) fn left(self) -> Result<Budget, Limit> {
        let left = |end: Instant| end.checked_duration_since(Instant::now()).ok_or(Limit::Time);
        Ok(Budget { timeout: self.0.map(left).transpose()?, max_checks: None })
    }

    pub(crate) fn check(self) -> Result<(), Limit> {
        match self.0 {
            Some(end) if Instant::now() >= end => Err(Limit::Time),
            _ => Ok(()),
        }
    }
}

/// Counts consistency checks as they happen, and stops the search at its budget.
#[derive(Debug)]
pub(crate) struct Meter {
    checks: u64,
    max_checks: u64,
    deadline: Deadline,
    /// The count at which the limits are next looked at: the clock is too slow to read each time.
    next_look: u64,
}

impl Meter {
    const CHECKS_BETWEEN_LOOKS: u64 = 1 << 14;

    pub(crate) fn start(budget: &Budget) -> Self {
        Self::until(budget.deadline(), budget.max_checks)
    }

    pub(crate) fn until(deadline: Deadline, max_checks: Option<u64>) -> Self {
        let max_checks = max_checks.unwrap_or(u64::MAX);
        let next_look = max_checks.min(Self::CHECKS_BETWEEN_LOOKS);
        Self { checks: 0, max_checks, deadline, next_look }
    }

    pub(crate) fn checks(&self) -> u64 {
        self.checks
    }

    /// Pays for one check, which the caller is about to make.
    #[inline]
    pub(crate) fn tick(&mut self) -> Result<(), Limit> {
        if self.checks == self.next_look {
            self.look_at_limits()?;
        }
        self.checks += 1;
        Ok(())
    }

    #[cold]
    fn look_at_limits(&mut self) -> Result<(), Limit> {
        if self.checks == self.max_checks {
            return Err(Limit::Checks);
        }
        self.deadline.check()?;
        self.next_look = self.max_checks.min(self.checks + Self::CHECKS_BETWEEN_LOOKS);
        Ok(())
    }
}
