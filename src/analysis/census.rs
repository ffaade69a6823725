//! Names objects, counts them, and lists where they lie.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::answer::{CensusEntry, LocatedObject, speed};
use super::object::{Object, Orbit, bounds};
use super::subject::Subject;
use crate::format::library;
use crate::geometry::Point;

/// Works out the apgcode of each orbit once.
pub(super) struct Classifier<'a> {
    subject: &'a Subject<'a>,
    apgcodes: FxHashMap<*const Orbit, Rc<str>>,
}

impl<'a> Classifier<'a> {
    pub(super) fn new(subject: &'a Subject) -> Self {
        Self { subject, apgcodes: FxHashMap::default() }
    }

    pub(super) fn apgcode(&mut self, object: &'a Object) -> Rc<str> {
        let known = self.apgcodes.entry(Rc::as_ptr(&object.orbit));
        known.or_insert_with(|| object.apgcode(self.subject).into()).clone()
    }

    pub(super) fn name(&self, apgcode: &str) -> Option<&'static str> {
        library::name_of(apgcode, &self.subject.start().rule)
    }

    pub(super) fn census(&mut self, objects: &'a [Object]) -> Vec<CensusEntry> {
        self.balance(objects.iter().map(|object| (object, 1)))
    }

    /// Adds up a weight for each object, and keeps the kinds whose sum is positive.
    pub(super) fn balance(
        &mut self,
        objects: impl Iterator<Item = (&'a Object, i64)>,
    ) -> Vec<CensusEntry> {
        let mut sums: BTreeMap<Rc<str>, (&Orbit, i64)> = BTreeMap::new();
        for (object, weight) in objects {
            sums.entry(self.apgcode(object)).or_insert((&object.orbit, 0)).1 += weight;
        }
        let mut census: Vec<CensusEntry> = (sums.into_iter().filter(|(_, (_, sum))| *sum > 0))
            .map(|(apgcode, (orbit, sum))| CensusEntry {
                name: self.name(&apgcode),
                apgcode: apgcode.to_string(),
                count: sum as u64,
                period: orbit.period() as u64,
                speed: speed(orbit.shift, orbit.period() as u64),
            })
            .collect();
        census.sort_by_key(|entry| Reverse(entry.count));
        census
    }

    /// The objects at `generation` in reading order, if the question asks for them.
    pub(super) fn list(
        &mut self,
        objects: &'a [Object],
        generation: u64,
    ) -> Option<Vec<LocatedObject>> {
        let subject = self.subject;
        let on_board = |(x, y)| subject.start().topology.locate(x, y).unwrap_or((x, y));
        let locate = |object: &'a Object| {
            let cells = object.cells_at(generation as i64);
            let (left, top) = on_board(bounds(cells.clone())?.corner());
            let apgcode = self.apgcode(object);
            Some(LocatedObject {
                name: self.name(&apgcode),
                apgcode: apgcode.to_string(),
                corner: subject.origin() + &Point::new(left, top),
                dx: object.orbit.shift.0,
                dy: object.orbit.shift.1,
                cells: cells.map(on_board).map(|(x, y)| (x - left, y - top)).collect(),
            })
        };
        let objects = subject.question.lists_objects.then_some(objects)?;
        let mut list = Vec::from_iter(objects.iter().filter_map(locate));
        list.sort_by(|a, b| (&a.corner.y, &a.corner.x).cmp(&(&b.corner.y, &b.corner.x)));
        Some(list)
    }
}
