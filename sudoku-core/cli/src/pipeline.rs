//! Runs batches, on one thread or many, and writes their results in order.
//!
//! Each worker takes its next batch itself, so it parses, works and formats in its own cache.
//! With the batch it gets a channel for the results, whose other end joins a queue; the sink
//! drains the channels in that order. Both kinds of channel are bounded, and so is memory.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;

use sudoku_core::Alphabet;
use sudoku_core::stream::BatchSize;

use crate::args::Jobs;
use crate::input::{Input, Inputs};
use crate::output::{Output, Results};
use crate::progress::Progress;
use crate::sink::Sink;

/// How far the workers may run ahead of a slow batch.
const BATCHES_AHEAD_PER_WORKER: usize = 8;
const RESULTS_AHEAD_PER_BATCH: usize = 8;

/// What a worker takes at a time.
trait Work: Default {
    /// The input that it comes from, if any.
    fn file(&self) -> &str;
}

impl Work for Input {
    fn file(&self) -> &str {
        &self.name
    }
}

impl Work for Range<u64> {
    fn file(&self) -> &str {
        ""
    }
}

impl Sink {
    /// Works through the inputs on this thread.
    pub fn each_batch(
        &mut self,
        mut inputs: Inputs,
        size: BatchSize,
        work: impl FnMut(&Input, &mut Output<'_>),
    ) {
        self.set_symbols(inputs.symbols.clone());
        self.serial(|input| inputs.read(input, size), work);
    }

    /// Works through the inputs on `jobs` threads.
    pub fn each_batch_parallel(
        &mut self,
        jobs: Jobs,
        mut inputs: Inputs,
        size: BatchSize,
        work: impl Fn(&Input, &mut Output<'_>) + Sync,
    ) {
        self.set_symbols(inputs.symbols.clone());
        self.parallel(jobs, |input| inputs.read(input, size), work);
    }

    /// Works through `indices` on `jobs` threads, at most `step` at a time.
    pub fn each_range_parallel(
        &mut self,
        jobs: Jobs,
        mut indices: Range<u64>,
        step: u64,
        work: impl Fn(&Range<u64>, &mut Output<'_>) + Sync,
    ) {
        let total = indices.end - indices.start;
        let step = step.min(total.div_ceil(jobs.count() as u64));
        self.progress.set_total(total);
        let next = |batch: &mut Range<u64>| {
            *batch = indices.start..indices.end.min(indices.start.saturating_add(step));
            indices.start = batch.end;
            !batch.is_empty()
        };
        self.parallel(jobs, next, work);
    }

    fn serial<B: Work>(
        &mut self,
        mut next: impl FnMut(&mut B) -> bool,
        mut work: impl FnMut(&B, &mut Output<'_>),
    ) {
        let (symbols, progress) = (self.style.symbols.clone(), self.progress.clone());
        let (symbols, mut batch) = (symbols.as_ref(), B::default());
        let (results, deliver) = (&mut Results::new(symbols), &mut |own: &mut _| self.take(own));
        while next(&mut batch) {
            progress.while_working(|| {
                Output::collect(results, deliver, symbols, batch.file(), |out| work(&batch, out));
            });
        }
    }

    fn parallel<B: Work>(
        &mut self,
        jobs: Jobs,
        mut next: impl FnMut(&mut B) -> bool + Send,
        work: impl Fn(&B, &mut Output<'_>) + Sync,
    ) {
        if jobs.count() > 1 {
            let (source, work, progress) = (&Mutex::new(&mut next), &work, &self.progress.clone());
            let symbols = &self.style.symbols.clone();
            let (queue, batches) = sync_channel(BATCHES_AHEAD_PER_WORKER * jobs.count());
            thread::scope(|scope| {
                for queue in std::iter::repeat_n(queue, jobs.count()) {
                    let worker =
                        move || work_until_done(source, &queue, progress, symbols.as_ref(), work);
                    // The threads that did start share the work; if none did, it is done below.
                    let _ = thread::Builder::new().spawn_scoped(scope, worker);
                }
                batches.into_iter().flatten().for_each(|mut results| self.take(&mut results));
            });
        }
        self.serial(next, work);
    }
}

fn work_until_done<B: Work>(
    source: &Mutex<impl FnMut(&mut B) -> bool>,
    queue: &SyncSender<Receiver<Results>>,
    progress: &Progress,
    symbols: Option<&Alphabet>,
    work: impl Fn(&B, &mut Output<'_>),
) {
    let (mut batch, results) = (B::default(), &mut Results::new(symbols));
    while let Ok(mut next) = source.lock() {
        let (sender, receiver) = sync_channel(RESULTS_AHEAD_PER_BATCH);
        // Joining the queue under the lock is what keeps the order.
        if !next(&mut batch) || queue.send(receiver).is_err() {
            return;
        }
        drop(next);
        // The sink outlives the workers, unless it ends the process.
        let deliver = &mut |own: &mut Results| drop(sender.send(own.take()));
        progress.while_working(|| {
            Output::collect(results, deliver, symbols, batch.file(), |out| work(&batch, out));
        });
    }
}
