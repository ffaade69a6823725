//! The bytes of the few AVX2 instructions that a circuit needs.

/// One of the vector registers.
pub(super) type Register = usize;
pub(super) const REGISTERS: usize = 16;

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
    pub(super) fn push(&mut self, opcode: Opcode, own: Register, first: Register, last: Operand) {
        const RSI: usize = 6;
        const RDI: usize = 7;
        let (mode, base, offset) = match last {
            Operand::Register(register) => (0b11, register, None),
            Operand::Block(index) => (0b10, RDI, Some(index)),
            Operand::Scratch(index) => (0b10, RSI, Some(index)),
        };
        // The prefix holds the high bits of two registers, and the whole of the third, all inverted.
        let (own, first, base) = (own as u8, first as u8, base as u8);
        self.0.extend([
            0xc4,
            (!own & 8) << 4 | 0x40 | (!base & 8) << 2 | opcode.map,
            u8::from(opcode.is_wide) << 7 | (!first & 15) << 3 | 0b101,
            opcode.byte,
            mode << 6 | (own & 7) << 3 | base & 7,
        ]);
        self.0.extend(offset.into_iter().flat_map(|index| (32 * index as u32).to_le_bytes()));
    }

    /// The constant that ends a shuffle or a blend.
    pub(super) fn push_constant(&mut self, byte: u8) {
        self.0.push(byte);
    }

    /// Moves each lane's bits down by one: vpsrlq, in which the first field is part of the opcode.
    pub(super) fn shift_down(&mut self, result: Register, input: Register) {
        self.push(plain(0x73), 2, result, Operand::Register(input));
        self.push_constant(1);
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
