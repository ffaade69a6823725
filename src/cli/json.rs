//! Results as JSON.

use serde_json::{Value, json};

use crate::analysis::{CensusEntry, Identity, Periodic};

/// A JSON integer of any length.
pub(super) fn number(integer: impl ToString) -> Value {
    integer.to_string().parse().unwrap_or_default()
}

pub(super) fn identity(identity: &Identity) -> Value {
    match identity {
        Identity::Periodic(periodic) => self::periodic(periodic),
        Identity::Dies { settles_at } => json!({"kind": "dies", "settles_at": number(settles_at)}),
        Identity::Settles { settles_at, population, census } => {
            let entry = |CensusEntry { apgcode, name, count }: &CensusEntry| json!({"apgcode": apgcode, "name": name, "count": count});
            json!({
                "kind": "settles",
                "settles_at": number(settles_at),
                "population": number(population),
                "census": Vec::from_iter(census.iter().map(entry)),
            })
        }
        Identity::Cycles { settles_at, period, population } => json!({
            "kind": "cycles",
            "settles_at": number(settles_at),
            "period": period,
            "population": number(population),
        }),
        Identity::Grows { period, growth, observed_until } => json!({
            "kind": "grows",
            "period": period,
            "growth": growth,
            "observed_until": number(observed_until),
        }),
        Identity::Undetermined { observed_until, population } => json!({
            "kind": "undetermined",
            "observed_until": number(observed_until),
            "population": number(population),
        }),
    }
}

fn periodic(periodic: &Periodic) -> Value {
    let Periodic { period, dx, dy, apgcode, name } = periodic;
    let kind = if *period == 1 { "still-life" } else { "oscillator" };
    let mut fields = json!({"kind": kind, "period": period, "dx": dx, "dy": dy, "apgcode": apgcode, "name": name});
    if let Some(speed) = periodic.speed() {
        fields["kind"] = "spaceship".into();
        fields["speed"] = speed.into();
    }
    fields
}
