//! Why a search cannot start, censuses do not add up, or a file is no census.

use std::io;

use thiserror::Error;

use crate::rule::Rule;

/// Why a search cannot start.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum SearchError {
    /// The rule has more than two states.
    #[error("a search takes two-state rules, and {0:#} has {states} states", states = .0.states())]
    TooManyStates(Rule),
    /// No kind of soup has this name. The text lists those that exist.
    #[error("{0}")]
    UnknownSymmetry(String),
    /// The rule does not keep the symmetry of the soups.
    #[error("{0} lacks the symmetry {1}, so its soups would not keep it")]
    BrokenSymmetry(Rule, &'static str),
    /// The seed is empty or too long, or has other characters.
    #[error("a seed has up to 200 letters, digits and `_-.+`")]
    Seed,
    /// The range of soups ends too late.
    #[error("soups are numbered below 10^18")]
    TooManySoups,
}

/// Why censuses cannot be added up, or one cannot be read or saved.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum CensusError {
    /// Two censuses differ in rule, symmetry or generations.
    #[error("one census is of {found}, but the first of {expected}")]
    #[non_exhaustive]
    Mismatch {
        /// Which census differs from the first, counting from 0.
        part: usize,
        /// Its search, in words.
        found: String,
        /// The search of the first.
        expected: String,
    },
    /// A soup would be counted twice.
    #[error("the soup {soup} is in two of the censuses")]
    #[non_exhaustive]
    SharedSoup {
        /// Its id.
        soup: String,
        /// Which censuses hold it, counting from 0.
        parts: [usize; 2],
    },
    /// The file cannot be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is too large.
    #[error("the file is over the limit of 1 GiB")]
    TooLarge,
    /// The file is not JSON. The text says where.
    #[error("not a census, or a damaged one: {0}")]
    NotJson(String),
    /// The file is JSON without the number of a format.
    #[error("not a census: {0}")]
    NotACensus(String),
    /// The file has a format that this release does not know.
    #[error("a census of format {0}, which needs a newer release")]
    NewerFormat(u64),
    /// The text names a field, and says what is wrong with it.
    #[error("the census is damaged: {0}")]
    Damaged(String),
    /// Saving would lose what the text names.
    #[error("the file is from another search, and is left as it is: it holds {0}")]
    OtherSearch(String),
}
