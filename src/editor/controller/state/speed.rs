//! How fast a pattern plays: more frames a second, and then longer steps.

use std::fmt;
use std::time::Duration;

use num_bigint::BigUint;

const FRAMES_A_SECOND: [u32; 6] = [1, 2, 5, 10, 20, 30];
const FASTEST_RATE: usize = FRAMES_A_SECOND.len() - 1;
const MAX_EXPONENT: usize = 1024;

#[derive(Clone, Copy)]
pub(crate) struct Speed(usize);

impl Speed {
    pub(crate) const START: Self = Self(3);

    pub(crate) fn changed_by(self, notches: isize) -> Self {
        Self(self.0.saturating_add_signed(notches).min(FASTEST_RATE + MAX_EXPONENT))
    }

    fn rate(self) -> u32 {
        FRAMES_A_SECOND[self.0.min(FASTEST_RATE)]
    }

    fn exponent(self) -> usize {
        self.0.saturating_sub(FASTEST_RATE)
    }

    pub(crate) fn interval(self) -> Duration {
        Duration::from_secs(1) / self.rate()
    }

    pub(crate) fn step(self) -> BigUint {
        BigUint::ONE << self.exponent()
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exponent() {
            0 => write!(f, "{}/s", self.rate()),
            exponent => write!(f, "step 2^{exponent}"),
        }
    }
}
