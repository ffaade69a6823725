//! `--report`: which objects a search announces when they first come.

use std::str::FromStr;

/// The start of the apgcodes of one kind of object: `xq`, or with a number, `xp4_`.
#[derive(Clone)]
pub(super) struct Kind(String);

impl Kind {
    pub(super) fn has(&self, apgcode: &str) -> bool {
        apgcode.starts_with(&self.0)
    }
}

impl FromStr for Kind {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits = text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len());
        let (letters, number) = text.split_at(digits);
        match (letters, number.parse::<u64>()) {
            ("xs" | "xp" | "xq" | "yl", _) if number.is_empty() => Ok(Self(letters.to_owned())),
            ("xs" | "xp" | "xq" | "yl", Ok(number @ 1..)) => {
                Ok(Self(format!("{letters}{number}_")))
            }
            ("p", Ok(1)) => Ok(Self("xs".to_owned())),
            ("p", Ok(period @ 2..)) => Ok(Self(format!("xp{period}_"))),
            _ => Err(
                "expected xs, xp, xq or yl, perhaps with a number as in xs30, or a period such as p4",
            ),
        }
    }
}
