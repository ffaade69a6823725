//! Results as JSON.

use serde_json::{Value, json};

use crate::analysis::{CensusEntry, Identity, LocatedObject, Mechanism, Periodic};
use crate::geometry::Bounds;

/// A JSON integer of any length.
pub(super) fn number(integer: impl ToString) -> Value {
    integer.to_string().parse().unwrap_or_default()
}

pub(super) fn identity(identity: &Identity) -> Value {
    let mut fields = match identity {
        Identity::Periodic(periodic) => self::periodic(periodic),
        Identity::Dies { settles_at } => json!({"kind": "dies", "settles_at": number(settles_at)}),
        Identity::Settles { settles_at, population, census, period } => {
            let mut fields = json!({
                "kind": "settles",
                "settles_at": number(settles_at),
                "population": number(population),
                "census": entries(census),
            });
            add(&mut fields, period.map(|period| json!({"period": period})));
            fields
        }
        Identity::Cycles { settles_at, period, population, dx, dy, census } => {
            let mut fields = json!({
                "kind": "cycles",
                "settles_at": number(settles_at),
                "period": period,
                "population": number(population),
            });
            add(&mut fields, movement(*dx, *dy));
            add(&mut fields, any_census(census));
            fields
        }
        Identity::Grows { period, growth, observed_until, mechanism } => {
            let mut fields = json!({
                "kind": "grows",
                "period": period,
                "growth": growth,
                "observed_until": number(observed_until),
                "engine": null,
                "engine_period": null,
            });
            add(&mut fields, mechanism.as_ref().map(engine));
            fields
        }
        Identity::Undetermined { observed_until, population, exponent } => json!({
            "kind": "undetermined",
            "observed_until": number(observed_until),
            "population": number(population),
            "exponent": exponent.map(|exponent| exponent.value()),
        }),
    };
    add(&mut fields, identity.speed().map(|speed| json!({"speed": speed})));
    fields
}

pub(super) fn located(LocatedObject { apgcode, name, corner, shift }: &LocatedObject) -> Value {
    let (x, y) = (number(&corner.x), number(&corner.y));
    json!({"apgcode": apgcode, "name": name, "x": x, "y": y, "dx": shift.0, "dy": shift.1})
}

/// Adds the fields of `more`, if there are any.
fn add(fields: &mut Value, more: Option<Value>) {
    if let (Value::Object(fields), Some(Value::Object(more))) = (fields, more) {
        fields.extend(more);
    }
}

fn movement(dx: i64, dy: i64) -> Option<Value> {
    ((dx, dy) != (0, 0)).then(|| json!({"dx": dx, "dy": dy}))
}

fn entries(census: &[CensusEntry]) -> Value {
    let entry = |CensusEntry { apgcode, name, count, period, speed }: &CensusEntry| {
        let mut fields =
            json!({"apgcode": apgcode, "name": name, "count": count, "period": period});
        add(&mut fields, speed.as_ref().map(|speed| json!({"speed": speed})));
        fields
    };
    census.iter().map(entry).collect()
}

fn any_census(census: &[CensusEntry]) -> Option<Value> {
    (!census.is_empty()).then(|| json!({"census": entries(census)}))
}

fn engine(Mechanism { kind, period, dx, dy, emits }: &Mechanism) -> Value {
    let mut fields =
        json!({"engine": kind.to_string(), "engine_period": period, "emits": entries(emits)});
    add(&mut fields, movement(*dx, *dy));
    fields
}

fn periodic(periodic: &Periodic) -> Value {
    let Periodic { period, dx, dy, apgcode, name, census, details } = periodic;
    let kind = match (period, dx, dy) {
        (1, 0, 0) => "still-life",
        (_, 0, 0) => "oscillator",
        _ => "spaceship",
    };
    let (details, rules) = (details.as_deref(), details.as_ref().and_then(|details| details.rules));
    let mut fields = json!({
        "kind": kind, "period": period, "dx": dx, "dy": dy, "apgcode": apgcode, "name": name,
        "heat": periodic.heat(),
        "population_min": details.map(|details| details.population_min),
        "population_max": details.map(|details| details.population_max),
        "mod": details.and_then(|details| details.modulus),
        "symmetry": details.and_then(|details| details.symmetry),
        "min_rule": rules.map(|(least, _)| least.to_string()),
        "max_rule": rules.map(|(_, greatest)| greatest.to_string()),
    });
    let oscillation = details.and_then(|details| details.oscillation.as_ref()).map(|cells| {
        let Bounds { x, y, width, height } = &cells.envelope;
        json!({
            "rotor": cells.rotor,
            "stator": cells.stator,
            "volatility": cells.volatility(),
            "envelope": {"x": number(x), "y": number(y), "width": number(width), "height": number(height)},
        })
    });
    add(&mut fields, oscillation);
    add(&mut fields, any_census(census));
    fields
}
