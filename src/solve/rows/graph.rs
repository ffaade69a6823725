//! The fronts of ships in one strip: which of them count as the same, and what cells they have.

use super::rule::RowRule;
use super::sequence::Sequence;
use super::set::Row;
use crate::geometry::Orientation;
use crate::solve::method::Shard;
use crate::solve::pool::scatter;
use crate::solve::strip::{Mirror, Strip};

pub struct Graph<'a, const N: usize> {
    strip: &'a Strip,
    shard: Shard,
    pub rule: RowRule<N>,
    pub sequence: Sequence,
    /// Whether the mirror image of a front is another front, which need not be searched too.
    has_twins: bool,
}

impl<'a, const N: usize> Graph<'a, N> {
    pub fn new(strip: &'a Strip, width: usize, shard: Shard) -> Self {
        let has_twins = matches!(strip.mirror, Mirror::None | Mirror::Glide)
            && strip.table == strip.table.seen_through(Orientation::MIRROR);
        let (rule, sequence) = (RowRule::new(strip, width), Sequence::new(strip));
        Self { strip, shard, rule, sequence, has_twins }
    }

    /// The length at which a front is given to one of the shards.
    fn shard_length(&self) -> usize {
        self.sequence.start() + 2 * self.sequence.period
    }

    /// Whether the rows so far are a front that another one stands for.
    pub fn is_left_to_another(&self, rows: &[Row]) -> bool {
        let shard = self.shard;
        if rows.len() == self.shard_length() {
            return scatter(rows.iter().map(|&row| row.into())) % shard.count != shard.index;
        }
        let last = rows[rows.len() - 1];
        rows.len() == self.sequence.start() + 1 && self.rule.flip(last, self.has_twins) < last
    }

    /// All that decides what can follow some rows.
    pub fn key(&self, rows: &[Row]) -> Vec<Row> {
        let repeats = self.sequence.repeats(rows, &self.rule).into_iter().map(Row::from);
        let phase = (rows.len() % self.sequence.cycle) as Row;
        self.sequence.state(rows).iter().copied().chain(repeats).chain([phase]).collect()
    }

    /// What follows a front that is not yet given to a shard also depends on the shard.
    pub fn can_recur(&self, rows: &[Row]) -> bool {
        rows.len() >= self.shard_length()
    }

    /// The live cells of the generation that has the first row.
    pub fn cells(&self, rows: &[Row]) -> Vec<[i32; 2]> {
        let [breadth, width] = [self.strip.breadth, self.rule.width].map(|n| n as i32);
        let (left, is_half) = match self.strip.mirror {
            Mirror::None | Mirror::Glide => ((breadth - width) / 2, false),
            Mirror::Plain => (breadth / 2, true),
            Mirror::Gutter => (breadth / 2 + 1, true),
        };
        let generation = rows[self.sequence.start()..].iter().step_by(self.sequence.period);
        let mut cells = Vec::new();
        for (y, row) in (0..).zip(generation) {
            for x in (left..left + width).filter(|x| row >> (x - left) & 1 == 1) {
                cells.push([x, y]);
                if is_half && 2 * x >= breadth {
                    cells.push([breadth - 1 - x, y]);
                }
            }
        }
        cells
    }
}
