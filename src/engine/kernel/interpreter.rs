//! Runs a circuit on any machine. Each gate goes over a whole block, in scratch memory that fits
//! the L1 cache, so that decoding a gate costs little beside running it.

use std::cell::Cell;

use super::circuit::{CELLS, Circuit, Gate, Op};
use super::logic::Logic;
use super::{Rows, Vector};

/// A vector in scratch memory. A wire takes eight.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Line([u64; 8]);

/// The lines start with each cell's western neighbour, itself and its eastern one, each of them
/// with a row more above and below.
const COLUMN: usize = 10;

pub(super) struct Interpreter {
    instructions: Vec<Instruction>,
    output: Offset,
    lines: usize,
}

/// The first line of a wire.
type Offset = usize;

struct Instruction {
    op: Op,
    inputs: [Offset; 2],
    /// A second gate and its last input. What only that gate needs stays in a register.
    then: Option<(Op, Offset)>,
    result: Offset,
}

impl Interpreter {
    /// Lets each result take the lines of a wire that is no longer needed.
    pub(super) fn new(circuit: &Circuit) -> Self {
        let mut uses = vec![0; CELLS + circuit.gates.len()];
        circuit.gates.iter().flat_map(|gate| gate.inputs).for_each(|input| uses[input] += 1);
        let mut offsets = Vec::from_iter((0..CELLS).map(|cell| cell % 3 * COLUMN + cell / 3));
        let (mut instructions, mut free, mut lines) = (Vec::new(), Vec::new(), 3 * COLUMN);
        for &Gate { op, inputs: [a, b] } in &circuit.gates {
            let previous = offsets.len() - 1;
            let [a, b] = if b == previous && op != Op::Without { [b, a] } else { [a, b] };
            for input in [a, b] {
                uses[input] -= 1;
                free.extend((input >= CELLS && uses[input] == 0).then_some(offsets[input]));
            }
            let result = free.pop().unwrap_or(lines);
            match instructions.last_mut() {
                Some(last @ Instruction { then: None, .. })
                    if a == previous && a != b && uses[a] == 0 =>
                {
                    (last.then, last.result) = (Some((op, offsets[b])), result);
                }
                _ => instructions.push(Instruction {
                    op,
                    inputs: [offsets[a], offsets[b]],
                    then: None,
                    result,
                }),
            }
            lines = lines.max(result + 8);
            offsets.push(result);
        }
        Self { instructions, output: offsets[circuit.output], lines }
    }

    pub(super) fn with_logic(&self, work: impl FnOnce(&mut Running)) {
        thread_local!(static SCRATCH: Cell<Vec<Line>> = const { Cell::new(Vec::new()) });
        let mut scratch = SCRATCH.take();
        scratch.resize(self.lines.max(scratch.len()), Line::default());
        work(&mut Running {
            interpreter: self,
            scratch: Cell::from_mut(&mut scratch[..]).as_slice_of_cells(),
        });
        SCRATCH.set(scratch);
    }
}

pub(super) struct Running<'a> {
    interpreter: &'a Interpreter,
    scratch: &'a [Cell<Line>],
}

/// Compiles the work once for each operation, which keeps the choice out of its loop.
macro_rules! for_each_op {
    ($op:ident => $work:expr) => {
        for_each_op!($op => $work, And, Or, Xor, Without)
    };
    ($op:ident => $work:expr, $($each:ident),*) => {
        match $op {
            $(Op::$each => {
                let $op = Op::$each;
                $work
            })*
        }
    };
}

impl Logic for Running<'_> {
    #[inline(always)]
    fn step<V: Vector>(&mut self, rows: &mut Rows<V>) {
        let (scratch, [a, b, c, d, e, f, g, h]) = (self.scratch, *rows);
        for (y, row) in [h.lanes_down(), a, b, c, d, e, f, g, h, a.lanes_up()].iter().enumerate() {
            store(&scratch[y], row.shift_up(1));
            store(&scratch[COLUMN + y], *row);
            store(&scratch[2 * COLUMN + y], row.shift_down(1));
        }
        for &Instruction { op, inputs: [a, b], then, result } in &self.interpreter.instructions {
            let [a, b, result] =
                [&scratch[a..a + 8], &scratch[b..b + 8], &scratch[result..result + 8]];
            for_each_op!(op => match then {
                None => {
                    for y in 0..8 {
                        store(&result[y], op.apply(load::<V>(&a[y]), load(&b[y])));
                    }
                }
                Some((next, c)) => {
                    let c = &scratch[c..c + 8];
                    for_each_op!(next => for y in 0..8 {
                        store(&result[y], next.apply(op.apply(load::<V>(&a[y]), load(&b[y])), load(&c[y])));
                    });
                }
            });
        }
        for (row, line) in rows.iter_mut().zip(&scratch[self.interpreter.output..][..8]) {
            *row = load(line);
        }
    }
}

#[inline(always)]
fn load<V: Vector>(line: &Cell<Line>) -> V {
    V::load(&line.get().0)
}

#[inline(always)]
fn store<V: Vector>(line: &Cell<Line>, vector: V) {
    line.set(Line(vector.lanes()));
}
