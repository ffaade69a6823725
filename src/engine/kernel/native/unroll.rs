//! One generation of a whole block as straight-line code. Value numbering computes nothing twice.

use rustc_hash::FxHashMap;

use crate::engine::kernel::circuit::{CELLS, Circuit, Gate, Op, Wire};

/// The result of an instruction, by its index in the list.
pub(super) type Value = usize;

/// Four lanes of one of the block's vectors.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Half {
    pub vector: usize,
    pub is_high: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Instruction {
    Load(Half),
    Store(Half, Value),
    /// The western neighbours of some cells.
    West(Value),
    East(Value),
    /// Picks each lane by two bits of this order.
    Shuffle(u8, Value),
    /// Takes each half of a lane from the second value where this mask has a bit.
    Blend(u8, [Value; 2]),
    Gate(Op, [Value; 2]),
}

impl Instruction {
    pub(super) fn inputs(&self) -> &[Value] {
        match self {
            Self::Load(_) => &[],
            Self::Store(_, input)
            | Self::West(input)
            | Self::East(input)
            | Self::Shuffle(_, input) => std::slice::from_ref(input),
            Self::Blend(_, inputs) | Self::Gate(_, inputs) => inputs,
        }
    }
}

/// Every other row gets the circuit upside down, if the rule allows. Two rows then share the gates
/// that treat both alike.
pub(super) fn unroll(circuit: &Circuit) -> Vec<Instruction> {
    let mut list = List::default();
    // Up one side and down the other, so that the next generation can start before this one ends.
    let low = (0..8).rev().map(|vector| Half { vector, is_high: false });
    for half in low.chain((0..8).map(|vector| Half { vector, is_high: true })) {
        let mut rows = [-1, 0, 1].map(|down| list.beside(half, down));
        if circuit.is_flippable && half.vector % 2 == 1 {
            rows.reverse();
        }
        let mut wires = vec![None; CELLS + circuit.gates.len()];
        let result = list.wire(circuit, circuit.output, rows, &mut wires);
        list.add(Instruction::Store(half, result));
    }
    list.instructions
}

#[derive(Default)]
struct List {
    instructions: Vec<Instruction>,
    known: FxHashMap<Instruction, Value>,
}

impl List {
    fn add(&mut self, instruction: Instruction) -> Value {
        *self.known.entry(instruction).or_insert_with(|| {
            self.instructions.push(instruction);
            self.instructions.len() - 1
        })
    }

    /// The cells so many rows down. A half is loaded only once, and so before it is overwritten.
    fn beside(&mut self, half: Half, down: isize) -> Value {
        let (vector, order, mask) = match half.vector.checked_add_signed(down) {
            Some(vector @ 0..8) => return self.add(Instruction::Load(Half { vector, ..half })),
            Some(_) => (0, 0x39, 0xc0),
            None => (7, 0x93, 0x03),
        };
        let turned = [half.is_high, !half.is_high].map(|is_high| {
            let cells = self.add(Instruction::Load(Half { vector, is_high }));
            self.add(Instruction::Shuffle(order, cells))
        });
        self.add(Instruction::Blend(mask, turned))
    }

    /// Computes a wire when it is first needed, which keeps few values waiting in registers.
    fn wire(
        &mut self,
        circuit: &Circuit,
        wire: Wire,
        rows: [Value; 3],
        wires: &mut [Option<Value>],
    ) -> Value {
        if let Some(value) = wires[wire] {
            return value;
        }
        let instruction = match wire.checked_sub(CELLS) {
            None => match (wire % 3, rows[wire / 3]) {
                (0, row) => Instruction::West(row),
                (1, row) => return row,
                (_, row) => Instruction::East(row),
            },
            Some(gate) => {
                let Gate { op, inputs } = circuit.gates[gate];
                let [a, b] = inputs.map(|input| self.wire(circuit, input, rows, wires));
                Instruction::Gate(op, if op == Op::Without { [a, b] } else { [a.min(b), a.max(b)] })
            }
        };
        *wires[wire].insert(self.add(instruction))
    }
}
