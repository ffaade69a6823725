//! The bytes of the few AVX2 instructions that a circuit needs.

use crate::engine::kernel::Block;

/// One of the vector registers.
pub(super) type Register = usize;
pub(super) const REGISTERS: usize = 16;
pub(super) const REGISTER_BYTES: usize = 32;

/// The spill slots in a function's scratch memory, each for one register.
pub(super) const SLOTS: usize = 240;

/// Counted in registers' widths, from the function's first or its second argument.
#[derive(Clone, Copy)]
pub(super) enum Operand {
    Register(Register),
    Block(usize),
    Scratch(usize),
}

/// The fields of a VEX prefix that choose an instruction, and the byte that follows it.
#[derive(Clone, Copy)]
pub(super) struct Opcode {
    map: u8,
    is_wide: bool,
    byte: u8,
}

const fn plain(byte: u8) -> Opcode {
    Opcode { map: 1, is_wide: false, byte }
}

pub(super) const LOAD: Opcode = plain(0x6f); // vmovdqa
pub(super) const STORE: Opcode = plain(0x7f); // vmovdqa
pub(super) const AND: Opcode = plain(0xdb); // vpand
pub(super) const NOT_AND: Opcode = plain(0xdf); // vpandn
pub(super) const OR: Opcode = plain(0xeb); // vpor
pub(super) const XOR: Opcode = plain(0xef); // vpxor
pub(super) const ADD: Opcode = plain(0xd4); // vpaddq
pub(super) const SHUFFLE: Opcode = Opcode { map: 3, is_wide: true, byte: 0x00 }; // vpermq
pub(super) const BLEND: Opcode = Opcode { map: 3, is_wide: false, byte: 0x02 }; // vpblendd

/// The body of a loop in a System V function of a block, scratch memory and a count.
#[derive(Default)]
pub(super) struct Code(Vec<u8>);

impl Code {
    /// `own` is the result, or what is stored. An instruction of one input takes 0 for `first`.
    /// It panics on an operand that is out of range, as running that code would be unsound.
    pub(super) fn push(&mut self, opcode: Opcode, own: Register, first: Register, last: Operand) {
        const RSI: usize = 6;
        const RDI: usize = 7;
        let in_memory = |base, index, length| {
            assert!(index < length, "an address lies within its argument");
            (0b10, base, Some((index * REGISTER_BYTES) as u32))
        };
        let (mode, base, offset) = match last {
            Operand::Register(register) => (0b11, register, None),
            Operand::Block(index) => in_memory(RDI, index, size_of::<Block>() / REGISTER_BYTES),
            Operand::Scratch(index) => in_memory(RSI, index, SLOTS),
        };
        assert!(own.max(first).max(base) < REGISTERS, "a register exists");
        // The prefix holds the high bits of two registers, and the whole of the third, all inverted.
        let (own, first, base) = (own as u8, first as u8, base as u8);
        self.0.extend([
            0xc4,
            (!own & 8) << 4 | 0x40 | (!base & 8) << 2 | opcode.map,
            u8::from(opcode.is_wide) << 7 | (!first & 15) << 3 | 0b101,
            opcode.byte,
            mode << 6 | (own & 7) << 3 | base & 7,
        ]);
        self.0.extend(offset.into_iter().flat_map(u32::to_le_bytes));
    }

    /// The immediate byte that ends a shuffle or a blend.
    pub(super) fn push_immediate(&mut self, byte: u8) {
        self.0.push(byte);
    }

    /// Moves each lane's bits down by one: vpsrlq, in which the first field is part of the opcode.
    pub(super) fn shift_down(&mut self, result: Register, input: Register) {
        self.push(plain(0x73), 2, result, Operand::Register(input));
        self.push_immediate(1);
    }

    /// The whole function. Its count must not be zero.
    pub(super) fn finish(self) -> Vec<u8> {
        let Self(mut bytes) = self;
        bytes.extend([0xff, 0xca, 0x0f, 0x85]); // dec edx; jnz
        bytes.extend((-4 - bytes.len() as i32).to_le_bytes());
        bytes.extend([0xc5, 0xf8, 0x77, 0xc3]); // vzeroupper; ret
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(operand: Operand) -> Option<Vec<u8>> {
        let encode = || {
            let mut code = Code::default();
            code.push(LOAD, 9, 0, operand);
            code.0
        };
        std::panic::catch_unwind(encode).ok()
    }

    /// The bytes are those of GNU as, for `{vex3} vmovdqa 480(%rdi), %ymm9` and for `7648(%rsi)`.
    #[test]
    fn the_last_address_of_each_argument_is_encoded_and_the_next_is_refused() {
        assert_eq!(load(Operand::Block(15)).unwrap(), b"\xc4\x61\x7d\x6f\x8f\xe0\x01\0\0");
        assert_eq!(load(Operand::Scratch(239)).unwrap(), b"\xc4\x61\x7d\x6f\x8e\xe0\x1d\0\0");
        for beyond in [Operand::Block(16), Operand::Scratch(240), Operand::Register(16)] {
            assert_eq!(load(beyond), None);
        }
    }
}
