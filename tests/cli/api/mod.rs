//! The Rust API, used as another crate would.

/// Compiles only if each type has all the traits.
macro_rules! implement {
    ($($type:ty),+: $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            $(check::<$type>();)+
        };
    };
}

mod first_release;
mod loading;
mod second_release;
