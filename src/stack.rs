//! Room for the deepest search.

use khanjar_search::resources::STACK_SIZE;

/// Runs `work` on a thread with [`STACK_SIZE`] of stack: Windows gives the main thread a megabyte.
pub fn on_large_stack<R: Send>(work: impl FnOnce() -> R + Send) -> R {
    let (mut work, mut result) = (Some(work), None);
    run_with_stack(STACK_SIZE, &mut || result = work.take().map(|work| work()));
    result.expect("the work has run once")
}

/// If the system refuses the thread, the present one has to do: most work needs little stack.
fn run_with_stack(size: usize, work: &mut (dyn FnMut() + Send)) {
    let ending = std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(size).spawn_scoped(scope, &mut *work).map(|thread| thread.join())
    });
    match ending {
        Ok(Ok(())) => {}
        Ok(Err(panic)) => std::panic::resume_unwind(panic),
        Err(_) => work(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_runs_once_whether_or_not_its_stack_can_be_had() {
        for size in [STACK_SIZE, usize::MAX / 4] {
            let mut runs = 0;
            run_with_stack(size, &mut || runs += 1);
            assert_eq!(runs, 1);
        }
    }
}
