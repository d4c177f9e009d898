//! The extension module `khanjar._native`. Its types are in `khanjar/_native.pyi`.

mod background;
mod command;
mod error;
mod game;
mod pgn;
mod pyffish;
mod search;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::command::run_command_line;
    #[pymodule_export]
    use crate::error::Error;
    #[pymodule_export]
    use crate::game::{Board, Ending, Game, variants};
    #[pymodule_export]
    use crate::pgn::{PgnGame, read_pgn};
    #[pymodule_export]
    use crate::pyffish::{Line, Variant, load_variant_files, load_variants, loaded_variants};
    #[pymodule_export]
    use crate::search::{Analysis, Searcher};

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "it is Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
