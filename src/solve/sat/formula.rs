//! Clauses, as DIMACS has them.

use std::io::{self, Write};

/// A variable from 1 up, or its negation, or one of the two constants.
pub(super) type Literal = i32;

pub(super) const TRUE: Literal = Literal::MAX;
pub(super) const FALSE: Literal = -TRUE;

/// What a solver needs for each variable, with its lists of watches.
const BYTES_PER_VARIABLE: usize = 160;

/// What a solver needs for a clause and its two watches, in arrays that grow by doubling.
pub(super) fn bytes_of_clause(length: usize) -> usize {
    2 * (4 * length + 24)
}

pub(super) struct Formula {
    variables: Literal,
    /// Each clause ends with a 0.
    literals: Vec<Literal>,
    bytes: usize,
    /// Past so many bytes, clauses are only counted.
    room: usize,
}

impl Formula {
    pub(super) fn within(room: usize) -> Self {
        Self { variables: 0, literals: Vec::new(), bytes: 0, room }
    }

    /// No clauses yet, and new variables follow those of this one.
    pub(super) fn sequel(&self) -> Self {
        Self { variables: self.variables, ..Self::within(self.room) }
    }

    pub(super) fn variable(&mut self) -> Literal {
        self.bytes += BYTES_PER_VARIABLE;
        self.variables += 1;
        self.variables
    }

    pub(super) fn new_variables(&mut self, count: usize) -> Vec<Literal> {
        Vec::from_iter((0..count).map(|_| self.variable()))
    }

    /// Adds a clause without its constants, unless one of them satisfies it.
    pub(super) fn clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        let start = self.literals.len();
        for literal in literals {
            match literal {
                TRUE => return self.literals.truncate(start),
                FALSE => {}
                _ => self.literals.push(literal),
            }
        }
        self.bytes += bytes_of_clause(self.literals.len() - start);
        if self.is_whole() { self.literals.push(0) } else { self.literals.truncate(start) }
    }

    /// Whether it has had room for every clause.
    pub(super) fn is_whole(&self) -> bool {
        self.bytes() <= self.room
    }

    pub(super) fn variables(&self) -> usize {
        self.variables as usize
    }

    pub(super) fn clauses(&self) -> impl Iterator<Item = &[Literal]> {
        let ended = self.literals.split_inclusive(|&literal| literal == 0);
        ended.map(|clause| &clause[..clause.len() - 1])
    }

    /// The memory that it takes here and in one solver.
    pub(super) fn bytes(&self) -> usize {
        self.bytes + size_of::<Literal>() * self.literals.capacity()
    }

    pub(super) fn write_dimacs(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "p cnf {} {}", self.variables, self.clauses().count())?;
        for clause in self.clauses() {
            clause.iter().try_for_each(|literal| write!(out, "{literal} "))?;
            writeln!(out, "0")?;
        }
        Ok(())
    }
}
