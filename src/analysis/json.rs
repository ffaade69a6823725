//! Answers as JSON, where a derive cannot say it: some fields are worked out from others, and
//! integers have any length.

use std::fmt::Display;

use num_traits::ToPrimitive;
use serde::ser::{Error, Serialize, SerializeMap, Serializer};

use super::answer::{Identity, Mechanism, MechanismKind, Periodic};
use crate::geometry::{Bounds, Orientation, Point};

/// One line of JSON, without its newline.
pub(crate) fn line(answer: &impl Serialize) -> String {
    serde_json::to_string(answer).expect("an answer has only text and integers as keys")
}

/// Written as a number, however many digits it has.
pub(crate) struct Integer<T>(pub T);

impl<T: ToPrimitive + Display> Serialize for Integer<&T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Some(small) = self.0.to_i64() {
            return serializer.serialize_i64(small);
        }
        let digits: serde_json::Number = self.0.to_string().parse().map_err(S::Error::custom)?;
        digits.serialize(serializer)
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("x", Integer(&self.x)), ("y", Integer(&self.y))])
    }
}

impl Serialize for Bounds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { x, y, width, height } = self;
        let fields = [("x", x), ("y", y), ("width", width), ("height", height)];
        serializer.collect_map(fields.map(|(name, value)| (name, Integer(value))))
    }
}

impl Serialize for Orientation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The fields of `life identify --json`.
impl Serialize for Identity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("kind", self.kind())?;
        match self {
            Self::Periodic(periodic) => add_periodic(&mut map, periodic)?,
            Self::Dies { settles_at } => map.serialize_entry("settles_at", &Integer(settles_at))?,
            Self::Settles { settles_at, population, census, period } => {
                map.serialize_entry("settles_at", &Integer(settles_at))?;
                map.serialize_entry("population", &Integer(population))?;
                map.serialize_entry("census", census)?;
                if let Some(period) = period {
                    map.serialize_entry("period", period)?;
                }
            }
            Self::Cycles { settles_at, period, population, dx, dy, census } => {
                map.serialize_entry("settles_at", &Integer(settles_at))?;
                map.serialize_entry("period", period)?;
                map.serialize_entry("population", &Integer(population))?;
                add_shift(&mut map, *dx, *dy)?;
                if !census.is_empty() {
                    map.serialize_entry("census", census)?;
                }
            }
            Self::Grows { period, growth, observed_until, mechanism } => {
                let mechanism = mechanism.as_ref();
                map.serialize_entry("period", period)?;
                map.serialize_entry("growth", growth)?;
                map.serialize_entry("observed_until", &Integer(observed_until))?;
                map.serialize_entry("engine", &mechanism.map(|found| found.kind.to_string()))?;
                map.serialize_entry("engine_period", &mechanism.map(|found| found.period))?;
                if let Some(Mechanism { emits, dx, dy, .. }) = mechanism {
                    map.serialize_entry("emits", emits)?;
                    add_shift(&mut map, *dx, *dy)?;
                }
                if let Some(gun) = mechanism.filter(|found| found.kind == MechanismKind::Gun) {
                    map.serialize_entry("heat", &gun.heat())?;
                    map.serialize_entry("envelope", &gun.envelope)?;
                }
            }
            Self::Undetermined { observed_until, population, exponent } => {
                map.serialize_entry("observed_until", &Integer(observed_until))?;
                map.serialize_entry("population", &Integer(population))?;
                map.serialize_entry("exponent", &exponent.map(|exponent| exponent.value()))?;
            }
        }
        if let Some(speed) = self.speed() {
            map.serialize_entry("speed", &speed)?;
        }
        map.end()
    }
}

fn add_shift<M: SerializeMap>(map: &mut M, dx: i64, dy: i64) -> Result<(), M::Error> {
    if (dx, dy) != (0, 0) {
        map.serialize_entry("dx", &dx)?;
        map.serialize_entry("dy", &dy)?;
    }
    Ok(())
}

fn add_periodic<M: SerializeMap>(map: &mut M, periodic: &Periodic) -> Result<(), M::Error> {
    let Periodic { period, dx, dy, apgcode, name, census, details } = periodic;
    let details = details.as_deref();
    map.serialize_entry("period", period)?;
    map.serialize_entry("dx", dx)?;
    map.serialize_entry("dy", dy)?;
    map.serialize_entry("apgcode", apgcode)?;
    map.serialize_entry("name", name)?;
    map.serialize_entry("heat", &periodic.heat())?;
    map.serialize_entry("population_min", &details.map(|details| details.population_min))?;
    map.serialize_entry("population_max", &details.map(|details| details.population_max))?;
    map.serialize_entry("mod", &details.and_then(|details| details.modulus))?;
    map.serialize_entry("symmetry", &details.and_then(|details| details.symmetry))?;
    for ([min, max], rules) in [
        (["min_rule", "max_rule"], details.and_then(|details| details.rules)),
        (
            ["min_isotropic_rule", "max_isotropic_rule"],
            details.and_then(|details| details.isotropic_rules),
        ),
    ] {
        map.serialize_entry(min, &rules.map(|(least, _)| least.to_string()))?;
        map.serialize_entry(max, &rules.map(|(_, greatest)| greatest.to_string()))?;
    }
    if let Some(oscillation) = details.and_then(|details| details.oscillation.as_ref()) {
        map.serialize_entry("rotor", &oscillation.rotor)?;
        map.serialize_entry("stator", &oscillation.stator)?;
        map.serialize_entry("volatility", &oscillation.volatility())?;
        map.serialize_entry("strict_volatility", &periodic.strict_volatility())?;
        map.serialize_entry("temperature", &periodic.temperature())?;
        map.serialize_entry("cells_by_period", &oscillation.cells_by_period)?;
        map.serialize_entry("envelope", &oscillation.envelope)?;
    }
    if census.is_empty() { Ok(()) } else { map.serialize_entry("census", census) }
}
