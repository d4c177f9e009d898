//! Ctrl-C for a running command, as each system delivers it.

use std::process::{Child, Command};

use crate::outcome::report;

pub struct Keyboard {
    #[cfg(windows)]
    test: &'static str,
}

#[cfg(unix)]
impl Keyboard {
    pub fn for_test(_: &'static str) -> Self {
        Self {}
    }

    pub fn spawn(&self, command: &mut Command) -> Child {
        command.spawn().unwrap()
    }

    pub fn press_ctrl_c(&self, child: &Child) {
        report(Command::new("sh").args(["-c", &format!("kill -s INT {}", child.id())]));
    }
}

/// Ctrl-C goes to a whole console, and only from a process on it. So the command gets a console of its own, and a
/// second process of the test joins that one.
#[cfg(windows)]
impl Keyboard {
    const TARGET: &str = "KHANJAR_TEST_CTRL_C";

    /// Must be the first thing that the test of this full name does. In the second process it does not return.
    pub fn for_test(test: &'static str) -> Self {
        #[link(name = "kernel32")]
        unsafe extern "system" {
            safe fn FreeConsole() -> i32;
            safe fn AttachConsole(process: u32) -> i32;
            safe fn SetConsoleCtrlHandler(handler: Option<extern "system" fn(u32) -> i32>, add: i32) -> i32;
            safe fn GenerateConsoleCtrlEvent(event: u32, group: u32) -> i32;
        }
        let Ok(target) = std::env::var(Self::TARGET) else {
            // Whatever started the tests may ignore Ctrl-C, and the command would inherit that.
            SetConsoleCtrlHandler(None, 0);
            return Self { test };
        };
        let check = |result| assert_ne!(result, 0, "{}", std::io::Error::last_os_error());
        FreeConsole();
        check(AttachConsole(target.parse().unwrap()));
        check(SetConsoleCtrlHandler(None, 1));
        check(GenerateConsoleCtrlEvent(0, 0));
        std::process::exit(0);
    }

    pub fn spawn(&self, command: &mut Command) -> Child {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NO_WINDOW).spawn().unwrap()
    }

    pub fn press_ctrl_c(&self, child: &Child) {
        let mut second = Command::new(std::env::current_exe().unwrap());
        second.args(["--exact", self.test, "--nocapture"]).env(Self::TARGET, child.id().to_string());
        assert!(!report(&mut second).contains("test result"), "{} is not the name of this test", self.test);
    }
}
