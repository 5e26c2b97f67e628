//! One depth-first search on several threads, each with subtrees of its own.
//!
//! The threads meet after each share of effort, and one that has run out then takes half of
//! another's. So the engines need no locks, and a search that ends soon starts no thread.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use crate::search::outcome::{Collector, Progress};
use crate::support::Limit;

/// A part of the search of one puzzle.
pub(super) trait Subtrees: Send + Sized {
    /// Goes on for about as long as `share` guesses take the 9×9 engine.
    fn search(&mut self, share: u64, solutions: &mut Collector<'_>) -> Result<Progress, Limit>;

    /// Gives away about half, unless too little is left.
    fn split(&mut self) -> Option<Self>;
}

/// The number of these searches in the process. They divide the threads among them, so that a
/// stream of hard puzzles does not start that many for each.
static SEARCHES: AtomicUsize = AtomicUsize::new(0);

pub(super) struct SharedSearch<S>(Vec<S>);

impl<S: Subtrees> SharedSearch<S> {
    pub(super) fn new(whole: S) -> Self {
        SEARCHES.fetch_add(1, Relaxed);
        Self(vec![whole])
    }

    /// Gives each thread one share.
    pub(super) fn search(
        &mut self,
        share: u64,
        solutions: &mut Collector<'_>,
    ) -> Result<Progress, Limit> {
        let threads = solutions.threads.div_ceil(SEARCHES.load(Relaxed));
        self.split_for(threads);
        let [own, others @ ..] = &mut self.0[..] else { return Ok(Progress::Finished) };
        let wanted = solutions.still_wanted();
        let endings = thread::scope(|scope| {
            let helpers: Vec<_> = (others.iter_mut().take(threads - 1))
                .map(|part| {
                    thread::Builder::new().spawn_scoped(scope, move || count(part, share, wanted))
                })
                .collect();
            let mut endings = vec![own.search(share, solutions)];
            for helper in helpers {
                // A part whose thread did not start waits for a later share.
                let Ok(helper) = helper else {
                    endings.push(Ok(Progress::Paused));
                    continue;
                };
                let (ending, first, found) =
                    helper.join().unwrap_or_else(|panic| resume_unwind(panic));
                first.iter().for_each(|cells| solutions.accept(cells));
                solutions.add(found.saturating_sub(1));
                endings.push(ending);
            }
            endings
        });
        if solutions.is_satisfied() {
            return Ok(Progress::Finished);
        }
        let mut endings = endings.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter();
        self.0.retain(|_| endings.next() != Some(Progress::Finished));
        Ok(if self.0.is_empty() { Progress::Finished } else { Progress::Paused })
    }

    fn split_for(&mut self, threads: usize) {
        while self.0.len() < threads {
            let spare = threads - self.0.len();
            let halves: Vec<S> = self.0.iter_mut().filter_map(S::split).take(spare).collect();
            if halves.is_empty() {
                return;
            }
            self.0.extend(halves);
        }
    }
}

impl<S> Drop for SharedSearch<S> {
    fn drop(&mut self) {
        SEARCHES.fetch_sub(1, Relaxed);
    }
}

/// Searches for one share. Returns how it ended, the first solution, and their number.
fn count(
    part: &mut impl Subtrees,
    share: u64,
    wanted: u64,
) -> (Result<Progress, Limit>, Option<Vec<u16>>, u64) {
    let mut first = None;
    let keep = &mut |cells: &[u16]| first = Some(cells.to_vec());
    let mut solutions = Collector::counting(wanted, 1, keep);
    let (ending, found) = (part.search(share, &mut solutions), solutions.found());
    (ending, first, found)
}
