//! Choosing the compiled form of the kernel that suits the CPU and the rules.

use fearless_simd::Level;

/// The instruction sets that this CPU can run the kernel on, best first, with their names.
///
/// Each adds about a fifth to the time of a build, so older ones are left to the scalar engine.
pub(crate) fn levels() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    let levels: &[Option<(_, Level)>] = &[
        #[cfg(target_arch = "x86_64")]
        best.as_avx512().map(|simd| ("AVX-512", Level::Avx512(simd))),
        #[cfg(target_arch = "x86_64")]
        best.as_avx2().map(|simd| ("AVX2", Level::Avx2(simd))),
        #[cfg(target_arch = "aarch64")]
        best.as_neon().map(|simd| ("NEON", Level::Neon(simd))),
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        best.as_wasm_simd128().map(|simd| ("SIMD128", Level::WasmSimd128(simd))),
    ];
    levels.iter().flatten().copied().collect()
}

/// The same for a test, which says that it is skipped if there are none.
#[cfg(test)]
pub(crate) fn levels_to_test() -> Vec<(&'static str, Level)> {
    use std::io::Write;
    thread_local!(static IS_SAID: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });
    if levels().is_empty() && !IS_SAID.replace(true) {
        let test = std::thread::current();
        // Unlike `eprintln!`, this gets past the test harness.
        let _ = writeln!(
            std::io::stderr(),
            "skipped {}: this CPU has no vector level",
            test.name().unwrap_or("a test")
        );
    }
    levels()
}

/// Runs `$body` compiled for one of the [`levels`], with the `WORDS` and the `ENDS` that `$rules` need.
macro_rules! dispatch {
    ($level:expr, $rules:expr, |$simd:ident, $words:ident, $ends:ident| $body:expr) => {
        if $rules.ends_are_distinct() {
            const $ends: usize = 4;
            dispatch!($level, $rules, |$simd, $words| $body)
        } else {
            const $ends: usize = 2;
            dispatch!($level, $rules, |$simd, $words| $body)
        }
    };
    ($level:expr, $rules:expr, |$simd:ident, $words:ident| $body:expr) => {
        if $crate::simd::tile::bits::words_for(&$rules) == 2 {
            const $words: usize = 2;
            dispatch!($level, |$simd| $body)
        } else {
            const $words: usize = 1;
            dispatch!($level, |$simd| $body)
        }
    };
    ($level:expr, |$simd:ident| $body:expr) => {
        match $level {
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Avx512($simd) => $simd.vectorize(
                #[inline(always)]
                || $body,
            ),
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Avx2($simd) => $simd.vectorize(
                #[inline(always)]
                || $body,
            ),
            #[cfg(target_arch = "aarch64")]
            fearless_simd::Level::Neon($simd) => $simd.vectorize(
                #[inline(always)]
                || $body,
            ),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            fearless_simd::Level::WasmSimd128($simd) => $body,
            _ => unreachable!("the kernel runs only on its own levels"),
        }
    };
}
pub(crate) use dispatch;

/// Compiles a few vector instructions as a function of their own, which is then small enough to be inlined.
///
/// With `inline(always)` alone, the optimiser would go through all their unoptimised code at every use.
macro_rules! simplified {
    ($simd:expr, $body:expr) => {
        $simd.vectorize(
            #[inline(always)]
            move || $body,
        )
    };
}
pub(crate) use simplified;

/// Has the compiler align the stack frame. Vectors spilled across cache lines make a turn up to twice as slow.
#[inline(always)]
pub(crate) fn align_stack() {
    #[repr(align(64))]
    struct Aligned(#[expect(dead_code, reason = "it only takes up room")] u8);
    std::hint::black_box(&Aligned(std::hint::black_box(0)));
}
