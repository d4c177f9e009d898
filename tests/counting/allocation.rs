use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use khanjar::{Game, Limit, Searcher};

struct Counting;

static ALLOCATIONS: AtomicU64 = AtomicU64::new(0);

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call is handed to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Relaxed);
        // SAFETY: the caller's promises are those that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `System`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[test]
fn a_search_allocates_only_to_start_and_to_report() {
    for variant in ["chess", "janus", "jchess", "sissastyle", "jetan", "maetakai", "capablanca", "antichess"] {
        let (game, mut searcher) = (Game::new(variant).unwrap(), Searcher::new());
        let allocations = |_| {
            let before = ALLOCATIONS.load(Relaxed);
            let analysis = searcher.search(&game, Limit::Nodes(20_000));
            assert_eq!(analysis.nodes, 20_000);
            // Spelling the line takes a few for each move.
            (ALLOCATIONS.load(Relaxed) - before).saturating_sub(5 * analysis.line.len() as u64)
        };
        // The other tests allocate too, but not all the time.
        let mut counts = (0..200).map(allocations);
        assert!(counts.any(|count| count < 60), "{variant}");
    }
}
