//! What can be said about a reaction.

use std::slice;

use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use crate::analysis::census::Classifier;
use crate::analysis::json::Integer;
use crate::analysis::object::Object;
use crate::analysis::{CensusEntry, Identity, LocatedObject};
use crate::geometry::Point;

/// What some ships, the inputs, do to the rest of a pattern. Generations include the document's own.
///
/// It displays as one line, and serializes as `life react --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reaction {
    /// `None` if there are no inputs, or the pattern does not settle.
    pub kind: Option<ReactionKind>,
    /// The ships that will meet something, as they lie at the start, in reading order.
    pub inputs: Vec<Ship>,
    /// The ships that come out, as they lie at `settles_at`, in reading order.
    pub outputs: Vec<Ship>,
    /// The objects that stay, commonest first.
    pub product: Vec<CensusEntry>,
    /// The first generation from which there are only periodic objects that will never meet.
    #[serde(serialize_with = "as_integer")]
    pub settles_at: Option<BigUint>,
    /// The first generation from which the rest is back for good, with no cell touching it.
    #[serde(serialize_with = "as_integer")]
    pub recovers_at: Option<BigUint>,
    /// The least spacing from which on a second set of inputs does as the first did. Only multiples
    /// of the rest's period count.
    pub repeat_time: Option<u64>,
    /// The lower spacings that work, in rising order.
    pub also_at: Vec<u64>,
    /// Whether the inputs can be set back for ever without meeting anything. `None` if there are
    /// none, or the rest is not periodic.
    pub rewindable: Option<bool>,
    /// If they cannot: how many generations back they first meet something.
    pub conflict: Option<u64>,
    #[serde(skip)]
    pub(super) remarks: Remarks,
}

/// What only the answer in words tells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Remarks {
    pub identity: Identity,
    pub inputs: Vec<CensusEntry>,
    pub outputs: Vec<CensusEntry>,
    /// The product is what is `made`, and what is `kept` in the place and phase that it had.
    pub made: Vec<CensusEntry>,
    pub kept: Vec<CensusEntry>,
    /// Whether a cell of the rest is ever missing or touched.
    pub is_disturbed: bool,
    /// A cell of the start that is in no periodic object.
    pub changing: Option<Point>,
    /// The limit on generations that the repeat time needs, if it had a lower one.
    pub needed_limit: Option<u64>,
}

/// What becomes of all that is not an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ReactionKind {
    /// It comes back, and ships leave.
    Reflector,
    /// It comes back, and nothing leaves.
    Eater,
    /// It changes, plays no part, or there was none.
    Synthesis,
}

/// An input or an output.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Ship {
    /// What and where it is.
    #[serde(flatten)]
    pub object: LocatedObject,
    /// The generations that its move takes.
    pub period: u64,
}

impl Ship {
    /// In reading order.
    pub(super) fn list<'a>(
        classifier: &mut Classifier<'a>,
        ships: &'a [Object],
        generation: u64,
    ) -> Vec<Self> {
        let locate = |ship: &'a Object| {
            let object = classifier.list(slice::from_ref(ship), generation)?.pop()?;
            Some(Self { object, period: ship.orbit.period() as u64 })
        };
        let mut list = Vec::from_iter(ships.iter().filter_map(locate));
        list.sort_by_key(|ship| (ship.object.corner.y.clone(), ship.object.corner.x.clone()));
        list
    }
}

fn as_integer<S: Serializer>(number: &Option<BigUint>, serializer: S) -> Result<S::Ok, S::Error> {
    number.as_ref().map(Integer).serialize(serializer)
}
