//! Programs written against version 0.1.0: each documented item of its Rust API, and each command
//! and flag. They stand for other people's code, so a change that needs them edited is a break.

mod arena;
mod command;
mod rules;

/// Compiles only if each type has its traits.
macro_rules! has_traits {
    ($($name:ty: [$($bounds:tt)+];)+) => {
        $(const _: fn() = || {
            fn check<T: $($bounds)+>() {}
            check::<$name>();
        };)+
    };
}
use has_traits;
