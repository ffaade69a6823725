//! The board that may follow a rule after a colon: `T30,20`, `T30+7,20`, `P30,20`, `K40*,20`,
//! `C40,20` or `S30`.

use super::error::Cause;
use crate::rule::{Edges, MAX_SIDE, Seam, Topology};

const EXPECTED: &str = "expected a board such as :T30,20, :P30,20, :K30*,20, :C30,20 or :S30, with sides up to 2,000,000,000";

/// A side's length, and how the two edges of that length are joined.
fn side(text: &str) -> Option<(u32, Seam)> {
    let (text, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
    let length =
        text.strip_suffix('*').unwrap_or(text).parse().ok().filter(|&length| length <= MAX_SIDE)?;
    let shift = if shift.is_empty() { 0 } else { shift.parse().ok()? };
    Some((length, Seam { is_twisted: text.ends_with('*'), shift }))
}

pub(super) fn parse(text: &str) -> Result<Topology, Cause> {
    let bad = |words| Err(Cause::malformed(words));
    let sides = || {
        let (kind, size) = text.split_at_checked(1)?;
        let (width, height) = size.split_once(',').unwrap_or((size, ""));
        let width = side(width)?;
        let height = if height.is_empty() { (width.0, Seam::PLAIN) } else { side(height)? };
        Some((kind.to_ascii_uppercase(), width, height))
    };
    let Some((kind, (width, top), (height, left))) = sides() else { return bad(EXPECTED) };
    let (is_twisted, is_shifted) =
        (top.is_twisted || left.is_twisted, top.shift != 0 || left.shift != 0);
    let edges = match kind.as_str() {
        "T" | "P" | "C" | "S" if is_twisted => return bad("only a Klein bottle, :K, takes a `*`"),
        "P" | "C" | "S" if is_shifted => {
            return bad("only a torus or a Klein bottle can be shifted");
        }
        "T" | "K" if top.shift != 0 && left.shift != 0 => {
            return bad("only one pair of edges can be shifted");
        }
        "K" if top.is_twisted && left.is_twisted => {
            return bad("with both pairs of edges twisted it is a cross-surface, :C");
        }
        "K" if [top, left].iter().any(|seam| seam.shift != 0 && !seam.is_twisted) => {
            return bad("a Klein bottle's shift goes after its `*`");
        }
        "S" if width != height => return bad("a sphere has equal sides, as in :S30"),
        "P" => Edges::Hard,
        "T" => Edges::Joined { top, left },
        "K" => Edges::Joined { top, left: Seam { is_twisted: !top.is_twisted, ..left } },
        "C" => Edges::Cross,
        "S" => Edges::Sphere,
        _ => return bad(EXPECTED),
    };
    if width.min(height) == 0 && !edges.is_plain() {
        return bad("only a plain torus or hard edges can have an endless side");
    }
    Ok(Topology::centred(width, height, edges))
}
