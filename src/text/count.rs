//! Counts as people write them: `1000000`, `1,000,000`, `1e6`, `10^6`.

use num_bigint::BigUint;
use thiserror::Error;

/// The most digits in a count or a coordinate.
pub(crate) const MAX_DIGITS: usize = 1000;

#[derive(Debug, Error, PartialEq, Eq)]
pub(crate) enum CountError {
    #[error("expected a whole number from 0 up, such as 1000, 1,000,000, 1e6 or 2^64")]
    Malformed,
    #[error("the limit is 1,000 digits")]
    TooLong,
}

pub(crate) fn parse_count(text: &str) -> Result<BigUint, CountError> {
    let text = text.trim();
    let count = if let Some((base, exponent)) = text.split_once('^') {
        power(parse_digits(base)?, exponent)?
    } else if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        scientific(mantissa, exponent.strip_prefix('+').unwrap_or(exponent))?
    } else {
        parse_digits(text)?
    };
    if count.to_string().len() > MAX_DIGITS { Err(CountError::TooLong) } else { Ok(count) }
}

fn scientific(mantissa: &str, exponent: &str) -> Result<BigUint, CountError> {
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let scaled = parse_digits(&format!("{whole}{fraction}"))? * power(10u8.into(), exponent)?;
    let divisor = BigUint::from(10u8).pow(fraction.len() as u32);
    if &scaled % &divisor == BigUint::ZERO {
        Ok(scaled / divisor)
    } else {
        Err(CountError::Malformed)
    }
}

fn power(base: BigUint, exponent: &str) -> Result<BigUint, CountError> {
    let exponent = u32::try_from(parse_digits(exponent)?).map_err(|_| CountError::TooLong)?;
    // A digit is under four bits, so this refuses nothing within the limit.
    if base.bits().saturating_sub(1) * u64::from(exponent) > 4 * MAX_DIGITS as u64 {
        return Err(CountError::TooLong);
    }
    Ok(base.pow(exponent))
}

fn parse_digits(text: &str) -> Result<BigUint, CountError> {
    let groups: Vec<&str> = text.split([',', '_']).collect();
    let in_threes =
        (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3);
    let digits = groups.concat();
    if (groups.len() > 1 && !in_threes) || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(CountError::Malformed);
    }
    if digits.len() > MAX_DIGITS {
        return Err(CountError::TooLong);
    }
    digits.parse().map_err(|_| CountError::Malformed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_million() {
        for text in
            ["1000000", "1,000,000", "1_000_000", "1e6", "1E+6", "10^6", "0.1e7", " 1000^2 "]
        {
            assert_eq!(parse_count(text), Ok(1_000_000u32.into()), "{text}");
        }
        assert_eq!(parse_count("2^64"), Ok((1u128 << 64).into()));
    }

    #[test]
    fn what_is_not_a_whole_count_is_refused() {
        for text in ["", "-1", "1.5", "1,5", "1.25e1", "e6", "2^", "1e-3", "ten", ",100"] {
            assert_eq!(parse_count(text), Err(CountError::Malformed), "{text}");
        }
    }

    #[test]
    fn the_limit_is_a_thousand_digits() {
        assert!(parse_count("1e999").is_ok());
        for text in ["1e1000", "2^4000", "9^999999999", "2^99999999999999"] {
            assert_eq!(parse_count(text), Err(CountError::TooLong), "{text}");
        }
    }
}
