//! A program that cannot outlive ours, however ours ends.
//!
//! No handler sees SIGKILL, and a library may not take over its host's signals. So the program's life
//! hangs on a handle of ours, which the system closes when we end.

use std::io::{self, Read};
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// A running program. It ends when this is dropped, and so does any program that it has started.
pub(super) struct Process {
    child: Child,
    group: Option<Group>,
    output: Receiver<Vec<u8>>,
}

impl Process {
    /// `limit` bounds its processor time on Linux, for we cannot while we are suspended.
    pub(super) fn start(mut command: Command, limit: Duration) -> io::Result<Self> {
        let (mut reader, writer) = io::pipe()?;
        command.stdout(writer.try_clone()?).stderr(writer);
        let (sender, output) = mpsc::sync_channel(1);
        thread::Builder::new().spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer)
                && sender.send(buffer[..length].to_vec()).is_ok()
            {}
        })?;
        let group = Group::new()?;
        let child = group.spawn(&mut command)?;
        limit_processor_time(&child, limit);
        Ok(Self { child, group: Some(group), output })
    }

    /// Waits at most so long for more of its stdout and stderr. Its status comes after the last of them.
    pub(super) fn read(
        &mut self,
        printed: &mut Vec<u8>,
        patience: Duration,
    ) -> io::Result<Option<ExitStatus>> {
        let status = self.child.try_wait()?;
        if status.is_some() {
            // What it has left running would keep the pipe open.
            self.group = None;
        }
        match self.output.recv_timeout(patience) {
            Ok(more) => printed.extend(more),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) if status.is_some() => return Ok(status),
            Err(RecvTimeoutError::Disconnected) => thread::sleep(patience),
        }
        Ok(None)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.group = None;
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

#[cfg(target_os = "linux")]
fn limit_processor_time(child: &Child, limit: Duration) {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};
    let seconds = Some(limit.as_secs().saturating_add(2).min(u32::MAX.into()));
    let limit = Rlimit { current: seconds, maximum: seconds };
    prlimit(Some(Pid::from_child(child)), Resource::Cpu, limit).ok();
}

#[cfg(not(target_os = "linux"))]
fn limit_processor_time(_: &Child, _: Duration) {}

/// A process group. Its leader is a shell that waits for a pipe from us to close, and then kills the group.
#[cfg(unix)]
struct Group(Child);

#[cfg(unix)]
impl Group {
    fn new() -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "trap '' HUP INT QUIT TERM; read line; kill -s KILL 0"]).env_clear();
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // The kind is changed, so that nobody takes a missing shell for a missing program.
        let leader = shell.process_group(0).spawn();
        leader.map(Self).map_err(|error| io::Error::other(format!("/bin/sh: {error}")))
    }

    fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        std::os::unix::process::CommandExt::process_group(command, self.0.id() as i32).spawn()
    }
}

#[cfg(unix)]
impl Drop for Group {
    fn drop(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        kill_process_group(Pid::from_child(&self.0), Signal::KILL).ok();
        self.0.wait().ok();
    }
}

/// A job, whose programs Windows ends when its handle is closed.
#[cfg(windows)]
struct Group(win32job::Job);

#[cfg(windows)]
impl Group {
    fn new() -> io::Result<Self> {
        let mut limits = win32job::ExtendedLimitInfo::new();
        Ok(Self(win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?))
    }

    fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        use std::os::windows::io::AsRawHandle;
        let mut child = command.spawn()?;
        if let Err(error) = self.0.assign_process(child.as_raw_handle() as isize) {
            child.kill().ok();
            return Err(error.into());
        }
        Ok(child)
    }
}

/// Other systems cannot start a program.
#[cfg(not(any(unix, windows)))]
struct Group;

#[cfg(not(any(unix, windows)))]
impl Group {
    fn new() -> io::Result<Self> {
        Ok(Self)
    }

    fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        command.spawn()
    }
}
