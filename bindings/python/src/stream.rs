//! Hands over the positions of a search while it runs, on a thread that waits until they are wanted.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex, Weak};
use std::{process, thread};

use marbles_lab::{Budget, Progress, Refusal};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::search::{Limits, SIGNAL_INTERVAL, budget, exception};

/// The most numbers in a batch. The first batches are smaller, so that the first row comes at once.
const BATCH: usize = 1 << 14;

/// Rows one after another, and where each ends.
#[derive(Default)]
struct Batch {
    numbers: Vec<u64>,
    ends: Vec<usize>,
}

/// None comes after the last batch.
type Inbox = Mutex<Receiver<Option<Result<Batch, Refusal>>>>;

thread_local! {
    static READER: Cell<Weak<Inbox>> = const { Cell::new(Weak::new()) };
}

fn stop_if_unread(_: Progress) -> ControlFlow<()> {
    let reader = READER.take();
    let is_read = reader.strong_count() > 0;
    READER.set(reader);
    if is_read { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

/// An iterator of tuples. Dropping it ends the search.
#[pyclass(module = "marbles_lab._native")]
pub struct Stream {
    /// None once all has been read.
    inbox: Option<Arc<Inbox>>,
    batch: Batch,
    /// The rows of the batch that have been read.
    read: usize,
    /// The search's thread does not come along into a forked process.
    process: u32,
}

impl Stream {
    /// It waits for the first row, so that a refusal comes from the call that caused it.
    pub fn of(
        py: Python,
        limits: Limits,
        search: impl FnOnce(Budget, &mut dyn FnMut(&[u64])) -> Result<(), Refusal> + Send + 'static,
    ) -> PyResult<Self> {
        let (sender, receiver) = sync_channel(1);
        let inbox = Arc::new(Mutex::new(receiver));
        let reader = Arc::downgrade(&inbox);
        thread::Builder::new().spawn(move || {
            READER.set(reader);
            let mut batch = Batch::default();
            let mut size = 1;
            // A send fails only when the reader is gone, and then the watcher stops the search.
            let result = search(budget(limits).with_watcher(&stop_if_unread), &mut |row| {
                batch.numbers.extend(row);
                batch.ends.push(batch.numbers.len());
                if batch.numbers.len() >= size {
                    size = BATCH.min(4 * size);
                    sender.send(Some(Ok(std::mem::take(&mut batch)))).ok();
                }
            });
            let rest = (!batch.ends.is_empty()).then_some(Ok(batch));
            for message in rest.into_iter().chain(result.err().map(Err)).map(Some).chain([None]) {
                sender.send(message).ok();
            }
        })?;
        let mut stream =
            Self { inbox: Some(inbox), batch: Batch::default(), read: 0, process: process::id() };
        stream.refill(py)?;
        Ok(stream)
    }

    fn refill(&mut self, py: Python) -> PyResult<()> {
        while self.read == self.batch.ends.len()
            && let Some(inbox) = &self.inbox
        {
            if self.process != process::id() {
                return Err(PyRuntimeError::new_err("this iterator belongs to another process"));
            }
            py.check_signals()?;
            match py.detach(|| inbox.lock().ok().map(|inbox| inbox.recv_timeout(SIGNAL_INTERVAL))) {
                Some(Ok(Some(batch))) => (self.batch, self.read) = (batch.map_err(exception)?, 0),
                Some(Ok(None)) => self.inbox = None,
                Some(Err(RecvTimeoutError::Timeout)) => {}
                _ => return Err(PyRuntimeError::new_err("the search ended before its list did")),
            }
        }
        Ok(())
    }
}

#[pymethods]
impl Stream {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        self.refill(py)?;
        let Batch { numbers, ends } = &self.batch;
        let Some(&end) = ends.get(self.read) else { return Ok(None) };
        let start = ends[..self.read].last().copied().unwrap_or(0);
        self.read += 1;
        PyTuple::new(py, &numbers[start..end]).map(Some)
    }
}
