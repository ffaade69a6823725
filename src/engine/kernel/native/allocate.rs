//! Gives each step its registers. When they run out, the value that is needed last goes to memory.

use super::encode::{self, Code, Operand, REGISTERS, Register};
use super::unroll::{Half, Step, Value};
use crate::engine::kernel::circuit::Op;

/// The registers' worth of scratch memory that a function gets.
pub(super) const SLOTS: usize = 240;

/// A function that repeats these steps, unless they need more scratch memory than there is.
pub(super) fn assemble(steps: &[Step]) -> Option<Vec<u8>> {
    let mut allocator = Allocator {
        code: Code::default(),
        values: vec![Whereabouts::default(); steps.len()],
        registers: [None; REGISTERS],
        free_slots: (0..SLOTS).rev().collect(),
    };
    // Going backward leaves each value with its first use, and each use with the one after it.
    let mut later_uses = vec![[None; 2]; steps.len()];
    for (now, step) in steps.iter().enumerate().rev() {
        for (&input, later) in step.inputs().iter().zip(&mut later_uses[now]).rev() {
            *later = allocator.values[input].next_use.replace(now);
        }
    }
    for (now, (&step, later_uses)) in steps.iter().zip(later_uses).enumerate() {
        allocator.emit(now, step, later_uses)?;
    }
    Some(allocator.code.finish())
}

#[derive(Clone, Copy, Default)]
struct Whereabouts {
    register: Option<Register>,
    slot: Option<usize>,
    next_use: Option<usize>,
}

struct Allocator {
    code: Code,
    values: Vec<Whereabouts>,
    registers: [Option<Value>; REGISTERS],
    free_slots: Vec<usize>,
}

impl Allocator {
    fn emit(&mut self, now: Value, step: Step, later_uses: [Option<usize>; 2]) -> Option<()> {
        // Only an instruction's last input can come straight from memory.
        let (first, last) = match step {
            Step::Load(half) => (0, in_block(half)),
            Step::Store(half, input) => (self.fetch(input)?, in_block(half)),
            Step::West(input) | Step::East(input) => (self.fetch(input)?, self.operand(input)?),
            Step::Shuffle(_, input) => (0, self.operand(input)?),
            Step::Gate(op, [a, b]) if op == Op::Without || self.values[a].register.is_none() => {
                (self.fetch(b)?, self.operand(a)?)
            }
            Step::Gate(_, [a, b]) | Step::Blend(_, [a, b]) => (self.fetch(a)?, self.operand(b)?),
        };
        // A slot that is given back now could be overwritten before the instruction reads it.
        let spent_slots = self.move_past(step, later_uses);
        let result = if let Step::Store(..) = step { first } else { self.place(now)? };
        self.free_slots.extend(spent_slots.into_iter().flatten());
        let code = &mut self.code;
        match step {
            Step::Load(_) => code.push(encode::LOAD, result, 0, last),
            Step::Store(..) => code.push(encode::STORE, first, 0, last),
            // More of a processor's units can add than can shift.
            Step::West(_) => code.push(encode::ADD, result, first, last),
            Step::East(_) => code.shift_down(result, first),
            Step::Shuffle(..) => code.push(encode::SHUFFLE, result, 0, last),
            Step::Blend(..) => code.push(encode::BLEND, result, first, last),
            Step::Gate(Op::And, _) => code.push(encode::AND, result, first, last),
            Step::Gate(Op::Or, _) => code.push(encode::OR, result, first, last),
            Step::Gate(Op::Xor, _) => code.push(encode::XOR, result, first, last),
            Step::Gate(Op::Without, _) => code.push(encode::NOT_AND, result, first, last),
        }
        if let Step::Shuffle(constant, _) | Step::Blend(constant, _) = step {
            code.push_constant(constant);
        }
        Some(())
    }

    /// Notes when the step's inputs are needed next, and gives the slots of those that are not.
    fn move_past(&mut self, step: Step, later_uses: [Option<usize>; 2]) -> [Option<usize>; 2] {
        let mut spent_slots = [None; 2];
        for (index, &input) in step.inputs().iter().enumerate() {
            let value = &mut self.values[input];
            value.next_use = later_uses[index];
            spent_slots[index] = value.slot.take_if(|_| value.next_use.is_none());
        }
        spent_slots
    }

    fn operand(&self, value: Value) -> Option<Operand> {
        let Whereabouts { register, slot, .. } = self.values[value];
        register.map(Operand::Register).or(slot.map(Operand::Scratch))
    }

    /// Brings a value into a register, if it is not in one.
    fn fetch(&mut self, value: Value) -> Option<Register> {
        match self.operand(value)? {
            Operand::Register(register) => Some(register),
            in_memory => {
                let register = self.place(value)?;
                self.code.push(encode::LOAD, register, 0, in_memory);
                Some(register)
            }
        }
    }

    /// Gives a value the register whose own is needed last, or never.
    fn place(&mut self, value: Value) -> Option<Register> {
        let next_use = |register: &Register| {
            self.registers[*register]
                .and_then(|held| self.values[held].next_use)
                .unwrap_or(usize::MAX)
        };
        let register = (0..REGISTERS).max_by_key(next_use)?;
        if let Some(ousted) = self.registers[register].replace(value) {
            let ousted = &mut self.values[ousted];
            ousted.register = None;
            if ousted.next_use.is_some() && ousted.slot.is_none() {
                let slot = *ousted.slot.insert(self.free_slots.pop()?);
                self.code.push(encode::STORE, register, 0, Operand::Scratch(slot));
            }
        }
        self.values[value].register = Some(register);
        Some(register)
    }
}

fn in_block(half: Half) -> Operand {
    Operand::Block(2 * half.vector + usize::from(half.is_high))
}
