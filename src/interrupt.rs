//! Defers Ctrl-C, for work that must not be cut off at an arbitrary moment.
//!
//! Normally SIGINT (Ctrl-C) and SIGTERM (`kill`) end the process at once. While an [`Interrupt`]
//! lives, such a signal is *held*: it is only noted, and the work decides when to stop.

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, mpsc};
use std::time::{Duration, Instant};

/// The flags that the signal handlers share with the rest of the process.
struct Signals {
    /// Whether a signal ends the process at once.
    ends_process: Arc<AtomicBool>,
    /// The number of the signal that is being held, or 0.
    held: Arc<AtomicUsize>,
}

/// The first use installs the handlers, which then stay for the life of the process.
static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals { ends_process: Arc::new(true.into()), held: Arc::default() };
    // If a handler cannot be set, its signal just ends the process as usual.
    for signal in [SIGINT, SIGTERM] {
        let _ = flag::register_conditional_default(signal, signals.ends_process.clone());
        let _ = flag::register_usize(signal, signals.held.clone(), signal as usize);
    }
    signals
});

/// A guard that holds Ctrl-C and `kill` while it lives.
///
/// When the guard is dropped, a held signal ends the process after all, unless the caller has
/// learned of that signal through [`has_arrived`](Self::has_arrived).
pub struct Interrupt {
    /// Guards can be nested, and only the outermost one lets signals through again.
    is_outermost: bool,
    /// Whether this guard has taken over a held signal.
    has_arrived: Cell<bool>,
}

impl Interrupt {
    /// Holds all signals until the guard is dropped.
    pub fn hold() -> Self {
        let is_outermost = SIGNALS.ends_process.swap(false, Ordering::SeqCst);
        Self { is_outermost, has_arrived: Cell::new(false) }
    }

    /// Holds only the first signal, for work that may take long to stop. A second signal ends the
    /// process at once. That stays so for the rest of the process, under later guards too.
    pub fn hold_only_the_first() -> Self {
        let interrupt = Self::hold();
        // Handlers run in the order of their registration. So the first signal is held, and only
        // then sets the flag that lets the next one end the process.
        for signal in [SIGINT, SIGTERM] {
            let _ = flag::register(signal, SIGNALS.ends_process.clone());
        }
        interrupt
    }

    /// Whether a signal has arrived. If so, the caller must stop its work: dropping the guard no
    /// longer ends the process for that signal.
    pub fn has_arrived(&self) -> bool {
        if SIGNALS.held.swap(0, Ordering::SeqCst) != 0 {
            self.has_arrived.set(true);
        }
        self.has_arrived.get()
    }

    /// Runs `work` on another thread, and waits until it is done or a signal arrives. During the
    /// wait, `meanwhile` is called every 20 ms with the time so far.
    ///
    /// After a signal the result is `Ok`, and the thread runs on until the process ends.
    pub fn wait_for(
        &self,
        work: impl FnOnce() -> Result<()> + Send + 'static,
        mut meanwhile: impl FnMut(Duration),
    ) -> Result<()> {
        let start = Instant::now();
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || sender.send(work()));
        while !self.has_arrived() {
            match receiver.recv_timeout(Duration::from_millis(20)) {
                Err(mpsc::RecvTimeoutError::Timeout) => meanwhile(start.elapsed()),
                Ok(result) => return result,
                // The work has panicked.
                Err(disconnected) => return Err(disconnected.into()),
            }
        }
        Ok(())
    }
}

impl Drop for Interrupt {
    fn drop(&mut self) {
        if self.is_outermost {
            SIGNALS.ends_process.store(true, Ordering::SeqCst);
            let signal = SIGNALS.held.load(Ordering::SeqCst);
            if signal != 0 {
                let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
            }
        }
    }
}
