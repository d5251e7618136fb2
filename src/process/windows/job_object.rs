//! Wraps a Windows job object, which is a set of processes. A child of any member joins it too.

use crate::process::Usage;
use crate::win32::{check, own};
use std::collections::hash_map::{Entry, HashMap};
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, OwnedHandle};
use std::process::Child;
use std::ptr::{null, null_mut};
use std::time::Duration;
use windows_sys::Win32::Foundation::WAIT_TIMEOUT;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION, PROCESS_SYNCHRONIZE, WaitForSingleObject,
};

/// How many processes of a job object are listed. Any further ones still count for time and are
/// killed, but their memory is not read.
const MAX_LISTED: usize = 256;

/// The system's `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for the list.
#[repr(C)]
struct IdList {
    _assigned: u32,
    listed: u32,
    ids: [usize; MAX_LISTED],
}

/// The system kills a job object's processes when its handle is closed. That happens when this
/// value is dropped, and also when the launcher itself is killed.
pub struct JobObject {
    handle: OwnedHandle,
    /// The processes that had not ended at the last refresh, by id. An open handle keeps a
    /// process's figures readable after its end.
    members: HashMap<u32, OwnedHandle>,
    /// The largest peak *working set*, or resident memory, among the processes. The job object
    /// itself counts only committed memory, which would include the untouched part of a large
    /// array.
    peak_bytes: usize,
}

impl JobObject {
    pub fn new() -> io::Result<Self> {
        // SAFETY: both arguments may be null, and the result is a new handle or null.
        let handle = unsafe { own(CreateJobObjectW(null(), null())) }?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        // SAFETY: `limits` has the type that this information class asks for.
        check(unsafe {
            SetInformationJobObject(
                handle.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                (&raw const limits).cast(),
                size_of_val(&limits) as u32,
            )
        })?;
        Ok(Self { handle, members: HashMap::new(), peak_bytes: 0 })
    }

    pub fn add(&mut self, process: &Child) -> io::Result<()> {
        // SAFETY: both handles are open.
        check(unsafe {
            AssignProcessToJobObject(self.handle.as_raw_handle(), process.as_raw_handle())
        })?;
        self.members.insert(process.id(), process.as_handle().try_clone_to_owned()?);
        Ok(())
    }

    /// The ids of the processes that have not ended.
    pub fn ids(&self) -> Vec<u32> {
        let mut list = IdList { _assigned: 0, listed: 0, ids: [0; MAX_LISTED] };
        // SAFETY: `list` has the layout that this information class asks for.
        unsafe { self.query(JobObjectBasicProcessIdList, &mut list) };
        list.ids.iter().take(list.listed as usize).map(|&id| id as u32).collect()
    }

    /// Finds new processes, reads the memory of all, and forgets those that have ended.
    pub fn refresh(&mut self) {
        for id in self.ids() {
            let Entry::Vacant(unknown) = self.members.entry(id) else { continue };
            let access = PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_SYNCHRONIZE;
            // SAFETY: the result is a new handle, or null if the process has gone by now.
            if let Ok(process) = unsafe { own(OpenProcess(access, 0, id)) } {
                unknown.insert(process);
            }
        }
        self.members.retain(|_, process| {
            // The end is checked before the memory is read, so that the last reading of a process
            // is taken after its end and misses no peak.
            let is_running = !ends_within(process, Duration::ZERO);
            self.peak_bytes = self.peak_bytes.max(peak_working_set(process));
            is_running
        });
    }

    /// The CPU time of all processes, ended ones too, and the peak memory as of the last refresh.
    pub fn usage(&self) -> Usage {
        let mut accounts = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: `accounts` has the type that this information class asks for.
        unsafe { self.query(JobObjectBasicAccountingInformation, &mut accounts) };
        // Windows counts time in ticks of 100 ns.
        let ticks = (accounts.TotalUserTime + accounts.TotalKernelTime) as u64;
        Usage { cpu: Duration::from_nanos(100 * ticks), memory_kib: self.peak_bytes as u64 >> 10 }
    }

    pub fn terminate(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.handle.as_raw_handle(), 1) };
    }

    /// Kills all processes, and waits until they are gone. A process keeps its files open for a
    /// moment after it is killed, which would stop the next run from replacing them.
    pub fn terminate_and_wait(&mut self) {
        self.refresh();
        self.terminate();
        while let Some(process) = self.members.values().next() {
            ends_within(process, Duration::from_millis(100));
            self.refresh();
        }
    }

    /// Fills `record` with the kind of information that `class` names. If the call fails, `record`
    /// stays as it was.
    ///
    /// # Safety
    /// `T` must be the struct that Windows documents for `class`.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS, record: &mut T) {
        let handle = self.handle.as_raw_handle();
        let size = size_of::<T>() as u32;
        // SAFETY: the call writes no more than `size` bytes.
        unsafe {
            QueryInformationJobObject(handle, class, (&raw mut *record).cast(), size, null_mut())
        };
    }
}

fn ends_within(process: &OwnedHandle, time: Duration) -> bool {
    // SAFETY: the handle is open.
    unsafe { WaitForSingleObject(process.as_raw_handle(), time.as_millis() as u32) != WAIT_TIMEOUT }
}

fn peak_working_set(process: &OwnedHandle) -> usize {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the call writes no more than `size` bytes.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters.PeakWorkingSetSize
}
