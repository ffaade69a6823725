//! HashLife's learning curve. Its time follows a power law in the generations. The power is near 1
//! in chaos, and well below 1 in a regular pattern, long before HashLife is the faster engine.

/// The power is measured over at least so many times the generations.
const SPAN: f64 = 4.0;

/// A lower power shows that HashLife learns.
const LEARNING: f64 = 0.85;

/// It often needs this many times less than forecast, as it comes to have seen a whole period.
const FORECAST_ERROR: f64 = 3.0;

#[derive(Default)]
pub(super) struct Curve {
    seconds: f64,
    /// The generations done and the seconds taken, at the end of each step that added much.
    samples: Vec<(f64, f64)>,
}

struct Forecast {
    power: f64,
    /// In seconds.
    to_go: f64,
}

impl Curve {
    /// After some more seconds, so many generations are done in all.
    pub(super) fn note(&mut self, generations: f64, more_seconds: f64) {
        self.seconds += more_seconds;
        if generations > self.samples.last().map_or(0.0, |&(last, _)| 1.5 * last) {
            self.samples.push((generations, self.seconds));
        }
    }

    /// Whether it learns, and may do so many generations in all within so many more seconds.
    pub(super) fn may_arrive(&self, generations: f64, seconds: f64) -> bool {
        (self.forecast(generations)).is_some_and(|Forecast { power, to_go }| {
            power < LEARNING && to_go < FORECAST_ERROR * seconds
        })
    }

    fn forecast(&self, generations: f64) -> Option<Forecast> {
        let &(done, taken) = self.samples.last()?;
        let &(done_before, taken_before) =
            self.samples.iter().rfind(|sample| SPAN * sample.0 <= done)?;
        let power = (taken / taken_before).log(done / done_before);
        Some(Forecast { power, to_go: taken * (generations / done).powf(power) - self.seconds })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_power_of_the_generations_is_found_again() {
        for power in [0.5, 1.0, 2.0] {
            let (mut curve, time) = (Curve::default(), |generations: f64| generations.powf(power));
            for (before, now) in [(0.0, 16.0), (16.0, 32.0), (32.0, 96.0), (96.0, 224.0)] {
                assert_eq!(curve.forecast(1e4).is_some(), before >= SPAN * 16.0);
                curve.note(now, time(now) - time(before));
            }
            let forecast = curve.forecast(1e4).unwrap();
            assert!((forecast.power - power).abs() < 1e-9);
            assert!((forecast.to_go / (time(1e4) - time(224.0)) - 1.0).abs() < 1e-9);
        }
    }
}
