//! A rule as the methods see it.

/// A cell's state: 0 is dead, 1 is alive, and the rest are the dying states of Generations.
pub type State = u8;

/// A rule on the 3x3 block. Bit `3 * row + column` of a block is set where that cell is alive,
/// counting from the top left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    /// Whether the middle of each block is born or survives.
    pub lives: [bool; 512],
    /// The highest state: 1, or more in a Generations rule.
    pub last_state: State,
}

impl Table {
    /// The index of a block's middle cell.
    pub const MIDDLE: usize = 4;

    /// The next state of the middle of a block.
    pub fn next(&self, block: [State; 9]) -> State {
        let alive = block.iter().rev().fold(0, |bits, &state| bits << 1 | usize::from(state == 1));
        match block[Self::MIDDLE] {
            0 | 1 if self.lives[alive] => 1,
            0 => 0,
            state if state == self.last_state => 0,
            state => state + 1,
        }
    }

    /// Whether only the middle and the number of its live neighbours matter.
    pub fn is_totalistic(&self) -> bool {
        let kind = |block: usize| (block >> Self::MIDDLE & 1, block.count_ones() as usize);
        let mut seen = [[None; 10]; 2];
        self.lives.iter().enumerate().all(|(block, &lives)| {
            let (middle, count) = kind(block);
            *seen[middle][count].get_or_insert(lives) == lives
        })
    }
}
