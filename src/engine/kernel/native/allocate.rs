//! Register allocation for straight-line code. When registers run out, it spills the value with the
//! furthest next use (Belady's algorithm).

use super::encode::{self, Code, Operand, REGISTERS, Register, SLOTS};
use super::unroll::{Half, Instruction, Value};
use crate::engine::kernel::circuit::Op;

/// A function that repeats these instructions, unless they need more scratch memory than there is.
pub(super) fn assemble(instructions: &[Instruction]) -> Option<Vec<u8>> {
    let mut allocator = Allocator {
        code: Code::default(),
        values: vec![Location::default(); instructions.len()],
        registers: [None; REGISTERS],
        free_slots: (0..SLOTS).rev().collect(),
    };
    // Going backward leaves each value with its first use, and each use with the one after it.
    let mut later_uses = vec![[None; 2]; instructions.len()];
    for (now, instruction) in instructions.iter().enumerate().rev() {
        for (&input, later) in instruction.inputs().iter().zip(&mut later_uses[now]).rev() {
            *later = allocator.values[input].next_use.replace(now);
        }
    }
    for (now, (&instruction, later_uses)) in instructions.iter().zip(later_uses).enumerate() {
        allocator.emit(now, instruction, later_uses)?;
    }
    Some(allocator.code.finish())
}

#[derive(Clone, Copy, Default)]
struct Location {
    register: Option<Register>,
    slot: Option<usize>,
    next_use: Option<usize>,
}

struct Allocator {
    code: Code,
    values: Vec<Location>,
    registers: [Option<Value>; REGISTERS],
    free_slots: Vec<usize>,
}

impl Allocator {
    fn emit(
        &mut self,
        now: Value,
        instruction: Instruction,
        later_uses: [Option<usize>; 2],
    ) -> Option<()> {
        // Only an instruction's last input can come straight from memory.
        let (first, last) = match instruction {
            Instruction::Load(half) => (0, in_block(half)),
            Instruction::Store(half, input) => (self.fetch(input)?, in_block(half)),
            Instruction::West(input) | Instruction::East(input) => {
                (self.fetch(input)?, self.operand(input)?)
            }
            Instruction::Shuffle(_, input) => (0, self.operand(input)?),
            Instruction::Gate(op, [a, b])
                if op == Op::Without || self.values[a].register.is_none() =>
            {
                (self.fetch(b)?, self.operand(a)?)
            }
            Instruction::Gate(_, [a, b]) | Instruction::Blend(_, [a, b]) => {
                (self.fetch(a)?, self.operand(b)?)
            }
        };
        // A slot that is given back now could be overwritten before the instruction reads it.
        let spent_slots = self.move_past(instruction, later_uses);
        let result = if let Instruction::Store(..) = instruction {
            first
        } else {
            self.assign_register(now)?
        };
        self.free_slots.extend(spent_slots.into_iter().flatten());
        let code = &mut self.code;
        match instruction {
            Instruction::Load(_) => code.push(encode::LOAD, result, 0, last),
            Instruction::Store(..) => code.push(encode::STORE, first, 0, last),
            // More of a processor's units can add than can shift.
            Instruction::West(_) => code.push(encode::ADD, result, first, last),
            Instruction::East(_) => code.shift_down(result, first),
            Instruction::Shuffle(..) => code.push(encode::SHUFFLE, result, 0, last),
            Instruction::Blend(..) => code.push(encode::BLEND, result, first, last),
            Instruction::Gate(Op::And, _) => code.push(encode::AND, result, first, last),
            Instruction::Gate(Op::Or, _) => code.push(encode::OR, result, first, last),
            Instruction::Gate(Op::Xor, _) => code.push(encode::XOR, result, first, last),
            Instruction::Gate(Op::Without, _) => code.push(encode::NOT_AND, result, first, last),
        }
        if let Instruction::Shuffle(constant, _) | Instruction::Blend(constant, _) = instruction {
            code.push_immediate(constant);
        }
        Some(())
    }

    /// Notes when the instruction's inputs are needed next, and gives the slots of those that are not.
    fn move_past(
        &mut self,
        instruction: Instruction,
        later_uses: [Option<usize>; 2],
    ) -> [Option<usize>; 2] {
        let mut spent_slots = [None; 2];
        for (index, &input) in instruction.inputs().iter().enumerate() {
            let value = &mut self.values[input];
            value.next_use = later_uses[index];
            spent_slots[index] = value.slot.take_if(|_| value.next_use.is_none());
        }
        spent_slots
    }

    fn operand(&self, value: Value) -> Option<Operand> {
        let Location { register, slot, .. } = self.values[value];
        register.map(Operand::Register).or(slot.map(Operand::Scratch))
    }

    /// Brings a value into a register, if it is not in one.
    fn fetch(&mut self, value: Value) -> Option<Register> {
        match self.operand(value)? {
            Operand::Register(register) => Some(register),
            in_memory => {
                let register = self.assign_register(value)?;
                self.code.push(encode::LOAD, register, 0, in_memory);
                Some(register)
            }
        }
    }

    /// Gives a value a free register, or else spills the value with the furthest next use.
    fn assign_register(&mut self, value: Value) -> Option<Register> {
        let next_use = |register: &Register| {
            self.registers[*register]
                .and_then(|held| self.values[held].next_use)
                .unwrap_or(usize::MAX)
        };
        let register = (0..REGISTERS).max_by_key(next_use)?;
        if let Some(evicted) = self.registers[register].replace(value) {
            let evicted = &mut self.values[evicted];
            evicted.register = None;
            if evicted.next_use.is_some() && evicted.slot.is_none() {
                let slot = *evicted.slot.insert(self.free_slots.pop()?);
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
