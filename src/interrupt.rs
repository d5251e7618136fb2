//! Holds Ctrl-C back, for work that must not be cut off at any moment.

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, mpsc};
use std::time::{Duration, Instant};

struct Signals {
    /// Whether a signal ends the process at once.
    may_end: Arc<AtomicBool>,
    /// The signal that has been held back, or 0.
    held: Arc<AtomicUsize>,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals { may_end: Arc::new(true.into()), held: Arc::default() };
    // If a handler cannot be set, its signal just ends the process as usual.
    for signal in [SIGINT, SIGTERM] {
        let _ = flag::register_conditional_default(signal, signals.may_end.clone());
        let _ = flag::register_usize(signal, signals.held.clone(), signal as usize);
    }
    signals
});

/// While it lives, Ctrl-C and `kill` are held back. A signal that nobody has asked about by the time
/// it is dropped then ends the process.
pub struct Interrupt {
    could_end_before: bool,
    has_come: Cell<bool>,
}

impl Interrupt {
    pub fn hold() -> Self {
        let could_end_before = SIGNALS.may_end.swap(false, Ordering::SeqCst);
        Self { could_end_before, has_come: Cell::new(false) }
    }

    /// For work that may take long to wind up. From now on, a second signal ends the process at once.
    pub fn hold_only_the_first() -> Self {
        let interrupt = Self::hold();
        for signal in [SIGINT, SIGTERM] {
            let _ = flag::register(signal, SIGNALS.may_end.clone());
        }
        interrupt
    }

    /// Whether a signal has come. If so, it is the caller's task to end.
    pub fn has_come(&self) -> bool {
        if SIGNALS.held.swap(0, Ordering::SeqCst) != 0 {
            self.has_come.set(true);
        }
        self.has_come.get()
    }

    /// Runs `work` in the background until it is done or a signal comes, and calls `meanwhile` often
    /// with the time so far. Work that is left behind ends with the process.
    pub fn wait_for(
        &self,
        work: impl FnOnce() -> Result<()> + Send + 'static,
        mut meanwhile: impl FnMut(Duration),
    ) -> Result<()> {
        let start = Instant::now();
        let (sender, outcome) = mpsc::channel();
        std::thread::spawn(move || sender.send(work()));
        while !self.has_come() {
            match outcome.recv_timeout(Duration::from_millis(20)) {
                Err(mpsc::RecvTimeoutError::Timeout) => meanwhile(start.elapsed()),
                outcome => return outcome?,
            }
        }
        Ok(())
    }
}

impl Drop for Interrupt {
    fn drop(&mut self) {
        if self.could_end_before {
            SIGNALS.may_end.store(true, Ordering::SeqCst);
            if let signal @ 1.. = SIGNALS.held.load(Ordering::SeqCst) {
                let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
            }
        }
    }
}
