//! Wires that many rules find useful. A search starts with some on offer, and pays for those it uses.

use super::network::{Cost, GATE, Network};
use crate::engine::kernel::circuit::{Op, Wire};

/// The cost of a gate within a row, whose result serves the rows above and below as well.
const IN_ROW: Cost = 1;
/// That of a gate that treats a row and the next alike: the next has the same, in a mirrored circuit.
const IN_PAIR: Cost = GATE / 2;

const NORTH: Wire = 1;
const WEST: Wire = 3;
const CENTRE: Wire = 4;
const EAST: Wire = 5;
const SOUTH: Wire = 7;
const CORNERS: [Wire; 4] = [0, 2, 6, 8];

pub(super) struct Start {
    pub network: Network,
    /// The wires by which the rule is first split.
    pub guides: Vec<Wire>,
}

/// Two bits of a sum.
#[derive(Clone, Copy)]
struct Sum {
    ones: Wire,
    twos: Wire,
}

#[derive(Clone, Copy)]
struct Row {
    /// Of the western and the eastern cell.
    sides: Sum,
    all: Sum,
    /// The middle cell and just one of those.
    carry: Wire,
}

pub(super) fn starts() -> [Start; 3] {
    let mut network = Network::new();
    let rows = [NORTH, CENTRE, SOUTH].map(|middle| {
        let sides = add_two(&mut network, [middle - 1, middle + 1], IN_ROW);
        let Sum { ones, twos: carry } = add_two(&mut network, [sides.ones, middle], IN_ROW);
        let twos = network.add(Op::Or, [sides.twos, carry], IN_ROW);
        Row { sides, all: Sum { ones, twos }, carry }
    });
    network.fixed = network.nodes.len();
    [count_block, count_neighbours, classify].map(|start| start(network.clone(), rows))
}

/// The total of all nine cells, half of whose adders two rows can share.
fn count_block(mut network: Network, [above, own, below]: [Row; 3]) -> Start {
    let ones = add_two(&mut network, [own.all.ones, below.all.ones], IN_PAIR);
    let twos = add_two(&mut network, [own.all.twos, below.all.twos], IN_PAIR);
    let pair = add_one(&mut network, twos, ones.twos, IN_PAIR);
    for inputs in
        [[own.all.ones, below.all.ones], [own.all.twos, below.all.twos], [twos.ones, ones.twos]]
    {
        network.add(Op::Or, inputs, IN_PAIR);
    }
    network.fixed = network.nodes.len();
    let ones = add_two(&mut network, [ones.ones, above.all.ones], GATE);
    let twos = add_two(&mut network, [pair.ones, above.all.twos], GATE);
    let twos = add_one(&mut network, twos, ones.twos, GATE);
    add_two(&mut network, [pair.twos, twos.twos], GATE);
    add_two(&mut network, [ones.ones, CENTRE], GATE);
    network.add(Op::Or, [ones.ones, CENTRE], GATE);
    Start { network, guides: Vec::new() }
}

/// The total of the eight neighbours.
fn count_neighbours(mut network: Network, [above, own, below]: [Row; 3]) -> Start {
    let ones = add_two(&mut network, [above.all.ones, below.all.ones], GATE);
    let ones = add_one(&mut network, ones, own.sides.ones, GATE);
    let twos = add_two(&mut network, [above.all.twos, below.all.twos], GATE);
    let twos = add_one(&mut network, twos, own.sides.twos, GATE);
    let carry = add_two(&mut network, [twos.ones, ones.twos], GATE);
    add_two(&mut network, [twos.twos, carry.twos], GATE);
    network.add(Op::Or, [ones.ones, CENTRE], GATE);
    Start { network, guides: Vec::new() }
}

/// What no turn or mirror image changes, and so tells the classes of an isotropic rule apart.
fn classify(mut network: Network, [above, own, below]: [Row; 3]) -> Start {
    let [north_west, north_east, south_west, south_east] = CORNERS;
    let [upright, falling, rising] =
        [[NORTH, SOUTH], [north_west, south_east], [north_east, south_west]]
            .map(|opposite| add_two(&mut network, opposite, GATE));
    let mut guides = vec![CENTRE];
    let [edges, corners] = [[upright, own.sides], [falling, rising]].map(|[a, b]| {
        let ones = add_two(&mut network, [a.ones, b.ones], GATE);
        let twos = add_two(&mut network, [a.twos, b.twos], GATE);
        let two_or_three = network.add(Op::Or, [twos.ones, ones.twos], GATE);
        guides.extend([ones.ones, ones.twos, twos.ones, twos.twos, two_or_three]);
        [ones.ones, two_or_three, twos.twos]
    });
    let first_of_total = network.nodes.len();
    let ones = add_two(&mut network, [edges[0], corners[0]], GATE);
    let twos = add_two(&mut network, [edges[1], corners[1]], GATE);
    let twos = add_one(&mut network, twos, ones.twos, GATE);
    let fours = network.add(Op::Xor, [edges[2], corners[2]], GATE);
    guides.extend(first_of_total..=network.add(Op::Xor, [fours, twos.twos], GATE));

    // Whether the pairs of an edge and a corner beside it are odd in number.
    let mut gate = |op, a, b| network.add(op, [a, b], GATE);
    let (west, east) =
        (gate(Op::Xor, north_west, south_west), gate(Op::Xor, north_east, south_east));
    let (west, east) = (gate(Op::And, west, WEST), gate(Op::And, east, EAST));
    let sides = gate(Op::Xor, west, east);
    let ends = gate(Op::Xor, above.carry, below.carry);
    guides.push(gate(Op::Xor, sides, ends));
    // These stay the same only within the classes that are still to be told apart.
    let slant = gate(Op::Xor, NORTH, WEST);
    for (edges, corners) in [
        (slant, falling.ones),
        (slant, falling.twos),
        (upright.ones, above.sides.ones),
        (upright.twos, above.sides.ones),
    ] {
        gate(Op::Xor, edges, corners);
    }
    Start { network, guides }
}

fn add_two(network: &mut Network, bits: [Wire; 2], cost: Cost) -> Sum {
    Sum { ones: network.add(Op::Xor, bits, cost), twos: network.add(Op::And, bits, cost) }
}

/// Adds a third bit to the sum of two.
fn add_one(network: &mut Network, sum: Sum, bit: Wire, cost: Cost) -> Sum {
    let Sum { ones, twos: carry } = add_two(network, [sum.ones, bit], cost);
    Sum { ones, twos: network.add(Op::Or, [sum.twos, carry], cost) }
}
