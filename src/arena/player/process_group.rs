//! Keeping an engine, and all that it starts, from outliving the match, even one that is killed.
//!
//! The engine is also put out of reach of Ctrl-C, which would otherwise look like its crash.

use std::io;
use std::process::{Child, Command};

/// A shell that leads the engine's process group, and kills the group when its input ends. The system closes that
/// pipe however this process dies.
#[cfg(unix)]
pub struct ProcessGroup(Child);

#[cfg(unix)]
impl ProcessGroup {
    pub fn spawn(engine: &mut Command) -> io::Result<(Child, Self)> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"]).process_group(0);
        let group = Self(shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?);
        Ok((engine.process_group(group.0.id().cast_signed()).spawn()?, group))
    }
}

#[cfg(unix)]
impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        let _ = self.0.wait();
    }
}

/// A job whose processes end when its handle is closed, as it is however this process dies.
#[cfg(windows)]
pub struct ProcessGroup {
    _job: win32job::Job,
}

#[cfg(windows)]
impl ProcessGroup {
    pub fn spawn(engine: &mut Command) -> io::Result<(Child, Self)> {
        use std::os::windows::io::AsRawHandle;
        use std::os::windows::process::CommandExt;

        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        let job = win32job::Job::create_with_limit_info(win32job::ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let mut child = engine.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        job.assign_process(child.as_raw_handle() as isize).inspect_err(|_| drop(child.kill()))?;
        Ok((child, Self { _job: job }))
    }
}
