//! Choosing at run time the instructions that perft and search use.
//!
//! Both are compiled once for each [`Cpu`]. Features reach only the code that is inlined into [`Cpu::run`], so each
//! recursive function and each parallel job starts with a call to it.

use std::sync::LazyLock;

use thiserror::Error;

/// The environment variable that forces a path.
const SWITCH: &str = "KHANJAR_CPU";

/// Proof that the processor has a set of instructions.
pub trait Cpu: Copy + Send + Sync {
    fn detect() -> Option<Self>;

    /// Runs `work`, which should be an `#[inline(always)]` closure, as a function compiled with those instructions.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
}

/// What every processor of the target has.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Cpu for Portable {
    fn detect() -> Option<Self> {
        Some(Self)
    }

    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// Declares a [`Cpu`] for each list of x86-64 features, fastest first, and the [`Path`] that chooses among them.
macro_rules! paths {
    ($($(#[$doc:meta])* $level:ident $name:literal: [$($feature:tt)*])*) => {
        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug)]
            pub struct $level(());

            impl Cpu for $level {
                fn detect() -> Option<Self> {
                    ($(is_x86_feature_detected!($feature))&&*).then_some(Self(()))
                }

                #[inline(always)]
                fn run<R>(self, work: impl FnOnce() -> R) -> R {
                    #[inline(never)]
                    $(#[target_feature(enable = $feature)])*
                    fn with_features<R>(work: impl FnOnce() -> R) -> R {
                        work()
                    }
                    // SAFETY: only `detect` makes a value of this type, and only when the processor has every feature.
                    unsafe { with_features(work) }
                }
            }
        )*

        /// The path that this process takes.
        #[derive(Clone, Copy, Debug)]
        pub enum Path {
            Portable(Portable),
            $($level($level),)*
        }

        impl Path {
            /// The paths that this processor can take, fastest first.
            fn offered() -> Vec<Self> {
                let detected = [$($level::detect().map(Self::$level),)* Portable::detect().map(Self::Portable)];
                detected.into_iter().flatten().collect()
            }

            pub fn name(self) -> &'static str {
                match self {
                    Self::Portable(_) => "portable",
                    $(Self::$level(_) => $name,)*
                }
            }
        }
    };
}

#[cfg(all(target_arch = "x86_64", not(debug_assertions)))]
paths! {
    /// Processors since Ice Lake and Zen 4, for their three-way logic, population count and 32 registers.
    Avx512 "avx512": ["popcnt" "lzcnt" "bmi1" "bmi2" "avx2"
        "avx512f" "avx512vl" "avx512bw" "avx512dq" "avx512vbmi2" "avx512vpopcntdq"]
    /// Processors since about 2013. Nothing uses `pext`, so those on which it is slow belong here too.
    Avx2 "avx2": ["popcnt" "lzcnt" "bmi1" "bmi2" "avx2"]
}

// Other targets have the portable path alone, and so do debug builds, which then compile in a third of the time.
#[cfg(not(all(target_arch = "x86_64", not(debug_assertions))))]
paths! {}

/// The switch names a path that cannot be taken.
#[derive(Clone, Debug, Error)]
#[error("{SWITCH} is '{wanted}', but this build on this processor offers only: {offered}")]
pub struct UnknownPath {
    wanted: String,
    offered: String,
}

impl Path {
    /// The path that the switch names or, without it, the fastest.
    pub fn requested() -> Result<Self, UnknownPath> {
        let offered = Self::offered();
        let Some(wanted) = std::env::var_os(SWITCH).filter(|wanted| !wanted.is_empty()) else { return Ok(offered[0]) };
        offered.iter().copied().find(|path| wanted.eq_ignore_ascii_case(path.name())).ok_or_else(|| UnknownPath {
            wanted: wanted.to_string_lossy().into_owned(),
            offered: offered.iter().map(|path| path.name()).collect::<Vec<_>>().join(", "),
        })
    }

    /// The [`requested`](Self::requested) path, or the portable one if that cannot be taken.
    pub fn current() -> Self {
        static CURRENT: LazyLock<Path> = LazyLock::new(|| Path::requested().unwrap_or(Path::Portable(Portable)));
        *CURRENT
    }
}

/// Evaluates `$work` with `$cpu` bound to the [`Cpu`] of the current path.
macro_rules! with_cpu {
    (|$cpu:ident| $work:expr) => {
        match $crate::cpu::Path::current() {
            $crate::cpu::Path::Portable($cpu) => $work,
            #[cfg(all(target_arch = "x86_64", not(debug_assertions)))]
            $crate::cpu::Path::Avx2($cpu) => $work,
            #[cfg(all(target_arch = "x86_64", not(debug_assertions)))]
            $crate::cpu::Path::Avx512($cpu) => $work,
        }
    };
}
pub(crate) use with_cpu;
