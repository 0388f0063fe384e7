// The twin is `findScalar` in moves.ts.

function differ(a: usize, b: usize, at: usize): v128 {
  return f64x2.ne(v128.load(a + at), v128.load(b + at))
}

export function find(
  xs: usize,
  ys: usize,
  zs: usize,
  knownXs: usize,
  knownYs: usize,
  knownZs: usize,
  mask: usize,
  from: u32,
  rows: u32,
): u32 {
  for (let first = from & ~31; first < rows; first += 32) {
    let wanted = load<u32>(mask + (first >> 3))
    if (first < from) wanted &= 0xffffffff << (from - first)
    if (!wanted) continue
    for (let row = first + (ctz(wanted) & ~1), end = first + 32 - clz(wanted); row < end; row += 2) {
      const at = row << 3
      const x = inline.always(differ(xs, knownXs, at))
      const y = inline.always(differ(ys, knownYs, at))
      const z = inline.always(differ(zs, knownZs, at))
      const moved = i64x2.bitmask(v128.or(v128.or(x, y), z)) & (wanted >> (row - first))
      if (moved) return row + ctz(moved)
    }
  }
  return 0
}
