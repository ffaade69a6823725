//! The neighbourhoods of Larger than Life, as a weight for each place in range.

use std::fmt;

use crate::geometry::Cell;
use crate::rule::State;
use crate::rule::error::Cause;

/// The letters of the neighbourhoods that need no more than a range.
const NAMED: &str = "MNC2BD+X*#HA3LG";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    /// As it stands after the `N`, in capitals.
    spelling: String,
    pub range: i32,
    /// Row by row, for a custom or a weighted neighbourhood.
    listed: Vec<i8>,
    /// Empty unless the rule lists them.
    pub state_weights: Vec<u8>,
}

impl Shape {
    pub(super) fn parse(spelling: &str, range: i32, last_state: State) -> Result<Self, Cause> {
        let mut shape =
            Self { spelling: spelling.to_owned(), range, listed: vec![], state_weights: vec![] };
        let places = (2 * range as usize + 1).pow(2);
        let (letter, rest) = spelling.split_at_checked(1).unwrap_or_default();
        let digits = rest.strip_suffix(['H', 'L']).unwrap_or(rest);
        match letter {
            "G" if range > 50 => return Err(Cause::malformed("a Gaussian range is 50 at most")),
            "L" if range > 250 => {
                return Err(Cause::malformed("a triangular range is 250 at most"));
            }
            "@" => {
                let digits = hexadecimal(digits, &[places / 4], "the neighbourhood")?;
                let bits = |digit: u8| [3, 2, 1, 0].map(|bit| (digit >> bit & 1) as i8);
                shape.listed = digits.into_iter().flat_map(bits).collect();
                shape.listed.insert(places / 2, 0);
            }
            "W" => {
                let (by_place, by_state) = digits.split_once(',').unzip();
                let digits =
                    hexadecimal(by_place.unwrap_or(digits), &[places, 2 * places], "the weights")?;
                shape.listed = digits.chunks(digits.len() / places).map(signed).collect();
                if let Some(digits) = by_state {
                    let states = usize::from(last_state) + 1;
                    shape.state_weights = hexadecimal(digits, &[states], "the states' weights")?;
                }
            }
            _ if !letter.is_empty() && rest.is_empty() && NAMED.contains(letter) => {}
            _ => return Err(Cause::malformed(format!("expected one of {NAMED}@W after N"))),
        }
        Ok(shape)
    }

    pub(super) fn letter(&self) -> u8 {
        self.spelling.as_bytes()[0]
    }

    pub(super) fn is_hexagonal(&self) -> bool {
        self.spelling.ends_with('H') || b"A3".contains(&self.letter())
    }

    pub(super) fn is_triangular(&self) -> bool {
        self.spelling.ends_with('L')
    }

    /// The columns that it reaches to either side, which are never fewer than the rows.
    pub(super) fn reach(&self) -> i32 {
        if self.letter() == b'L' { 2 * self.range } else { self.range }
    }

    /// The weight of a place within reach. Most shapes leave the centre out.
    pub(super) fn weight(&self, (x, y): Cell) -> i32 {
        let (range, across, down) = (self.range, x.abs(), y.abs());
        let is_inside = match self.letter() {
            b'@' | b'W' => {
                return self.listed[((y + range) * (2 * range + 1) + x + range) as usize].into();
            }
            b'G' => return (range + 1 - across) * (range + 1 - down),
            b'N' => across + down <= range,
            b'C' => x * x + y * y <= range * range + range,
            b'2' => x * x + y * y <= range * range,
            b'B' => (x + y) % 2 != 0,
            b'D' => (x + y) % 2 == 0,
            b'+' => x == 0 || y == 0,
            b'X' => across == down,
            b'*' => x == 0 || y == 0 || across == down,
            b'#' => across == 1 || down == 1,
            b'H' => (x - y).abs() <= range,
            b'A' => x == 0 || y == 0 || x == y,
            b'3' => (x.max(y) == 0) || (x == y && x > 0),
            b'L' => down <= range && across + down <= 2 * range + i32::from(y < 0),
            _ => true,
        };
        (is_inside && (x, y) != (0, 0)).into()
    }
}

fn hexadecimal(text: &str, lengths: &[usize], purpose: &str) -> Result<Vec<u8>, Cause> {
    let digits: Option<Vec<u8>> = text.chars().map(|c| Some(c.to_digit(16)? as u8)).collect();
    digits.filter(|digits| lengths.contains(&digits.len())).ok_or_else(|| {
        let lengths = Vec::from_iter(lengths.iter().map(usize::to_string)).join(" or ");
        Cause::malformed(format!("expected {lengths} hexadecimal digits for {purpose}"))
    })
}

/// One or two digits, whose highest bit is the sign.
fn signed(digits: &[u8]) -> i8 {
    let magnitude = digits[1..].iter().fold(digits[0] & 7, |sum, digit| 16 * sum + digit) as i8;
    if digits[0] < 8 { magnitude } else { -magnitude }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelling)
    }
}
