//! Choosing at run time the instructions of the kernels: move generation and ordering, evaluation, SEE and perft's last ply.
//!
//! A path's features reach only the code that is inlined into a [`multiversion`](crate::multiversion). The search round
//! the kernels is compiled once, as it would gain too little for a third of the build's time.

use std::sync::LazyLock;

use thiserror::Error;

/// The environment variable that forces a path.
const SWITCH: &str = "KHANJAR_CPU";

/// Other targets have one path, and so does `cargo native`, which then compiles sooner.
pub const HAS_PATHS: bool = cfg!(all(target_arch = "x86_64", not(native_cpu)));

/// A set of instructions. Each holds those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// What every processor of the target has.
    Portable,
    /// Processors since about 2013. Nothing uses `pext`, so those on which it is slow belong here too.
    Avx2,
    /// Processors since Ice Lake and Zen 4, for their three-way logic, population count and 32 registers.
    Avx512,
}

/// A path, and the proof that the processor has its instructions.
#[derive(Clone, Copy, Debug)]
pub struct Cpu(Level);

/// Calls a closure as a function of its own, compiled with the instructions of a [`Cpu`].
///
/// That is AVX2 at most, unless a constant condition asks for more: `multiversion!(cpu, avx512: true, || ...)`.
/// The functions are defined on the spot, so that a profile names them after their caller, as in `evaluate::avx2`.
#[macro_export]
macro_rules! multiversion {
    ($cpu:expr, avx512: $has_avx512:expr, $($closure:tt)+) => {{
        #[inline(never)]
        fn portable<R>(work: impl FnOnce() -> R) -> R {
            work()
        }

        #[inline(never)]
        #[cfg_attr(target_arch = "x86_64", target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2"))]
        unsafe fn avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }

        #[inline(never)]
        #[cfg_attr(target_arch = "x86_64", target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2,avx512f,avx512vl"))]
        #[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx512bw,avx512dq,avx512vbmi2,avx512vpopcntdq"))]
        unsafe fn avx512<R>(work: impl FnOnce() -> R) -> R {
            work()
        }

        // Were the closure taken for an `Fn`, it would be called through a shim that is never inlined.
        #[inline(always)]
        fn once<R>(work: impl FnOnce() -> R) -> impl FnOnce() -> R {
            work
        }

        let (level, work) = ($crate::cpu::Cpu::level($cpu), once(#[inline(always)] $($closure)+));
        if const { $crate::cpu::HAS_PATHS && $has_avx512 } && level == $crate::cpu::Level::Avx512 {
            // SAFETY: a `Cpu` is proof of the features of its level.
            unsafe { avx512(work) }
        } else if const { $crate::cpu::HAS_PATHS } && level >= $crate::cpu::Level::Avx2 {
            // SAFETY: as above.
            unsafe { avx2(work) }
        } else {
            portable(work)
        }
    }};
    ($cpu:expr, $($closure:tt)+) => {
        $crate::multiversion!($cpu, avx512: false, $($closure)+)
    };
}

/// The switch names a path that cannot be taken.
#[derive(Clone, Debug, Error)]
#[error("{SWITCH} is '{wanted}', but this build on this processor offers only: {offered}")]
pub struct UnknownPath {
    wanted: String,
    offered: String,
}

impl Cpu {
    #[inline(always)]
    pub fn level(self) -> Level {
        self.0
    }

    /// The paths that this build can take on this processor, fastest first.
    fn offered() -> Vec<Self> {
        #[cfg(target_arch = "x86_64")]
        let best = {
            macro_rules! has {
                ($($feature:tt)*) => { $(is_x86_feature_detected!($feature))&&* };
            }
            let avx512 = has!("avx512f" "avx512vl" "avx512bw" "avx512dq" "avx512vbmi2" "avx512vpopcntdq");
            match (HAS_PATHS && has!("popcnt" "lzcnt" "bmi1" "bmi2" "avx2"), avx512) {
                (true, true) => Level::Avx512,
                (true, false) => Level::Avx2,
                (false, _) => Level::Portable,
            }
        };
        #[cfg(not(target_arch = "x86_64"))]
        let best = Level::Portable;
        [Level::Avx512, Level::Avx2, Level::Portable].into_iter().filter(|&level| level <= best).map(Self).collect()
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Level::Portable if cfg!(native_cpu) => "native",
            Level::Portable => "portable",
            Level::Avx2 => "avx2",
            Level::Avx512 => "avx512",
        }
    }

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
        static CURRENT: LazyLock<Cpu> = LazyLock::new(|| Cpu::requested().unwrap_or(Cpu(Level::Portable)));
        *CURRENT
    }
}
