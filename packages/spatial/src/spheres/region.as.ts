// The twins are in region.ts, which describes the query block. tree.ts describes a node.

const SPHERE = 0
const BOX = 1

function squared(x: v128, y: v128, z: v128): v128 {
  return f64x2.add(f64x2.add(f64x2.mul(x, x), f64x2.mul(y, y)), f64x2.mul(z, z))
}

function within(x: v128, y: v128, z: v128, reach: v128): v128 {
  return f64x2.le(inline.always(squared(x, y, z)), f64x2.mul(reach, reach))
}

/** On one axis, how far the query's box is above `below` or under `above`. */
function outside(axis: usize, below: v128, above: v128): v128 {
  return f64x2.pmax(
    f64x2.pmax(f64x2.sub(v128.load64_splat(axis), below), f64x2.sub(above, v128.load64_splat(axis, 32))),
    f64x2.splat(0),
  )
}

function height(plane: usize, x: v128, y: v128, z: v128): v128 {
  return f64x2.add(f64x2.add(f64x2.add(x, y), z), v128.load64_splat(plane, 24))
}

function scanAs(shape: i32, query: usize, rows: usize, ids: usize, start: u32, end: u32, out: usize): usize {
  const qx = v128.load64_splat(query)
  const qy = v128.load64_splat(query, 8)
  const qz = v128.load64_splat(query, 16)
  const reach = v128.load64_splat(query, 24)
  let next = out
  for (let row = start; row < end; row += 2) {
    const at = rows + (row << 5)
    const x = i64x2.shuffle(v128.load(at), v128.load(at, 32), 0, 2)
    const y = i64x2.shuffle(v128.load(at), v128.load(at, 32), 1, 3)
    const z = i64x2.shuffle(v128.load(at, 16), v128.load(at, 48), 0, 2)
    const radius = i64x2.shuffle(v128.load(at, 16), v128.load(at, 48), 1, 3)
    let hits = i64x2.splat(-1)
    if (shape === SPHERE) {
      hits = inline.always(within(f64x2.sub(x, qx), f64x2.sub(y, qy), f64x2.sub(z, qz), f64x2.add(radius, reach)))
    } else if (shape === BOX) {
      const dx = inline.always(outside(query, x, x))
      const dy = inline.always(outside(query + 8, y, y))
      hits = inline.always(within(dx, dy, inline.always(outside(query + 16, z, z)), radius))
    } else {
      for (let plane = query + 64; plane < query + 256; plane += 32) {
        const px = f64x2.mul(v128.load64_splat(plane), f64x2.sub(x, qx))
        const py = f64x2.mul(v128.load64_splat(plane, 8), f64x2.sub(y, qy))
        const pz = f64x2.mul(v128.load64_splat(plane, 16), f64x2.sub(z, qz))
        hits = v128.and(hits, f64x2.ge(f64x2.add(inline.always(height(plane, px, py, pz)), radius), f64x2.splat(0)))
      }
    }
    // Always writing and only sometimes moving on avoids a branch that nothing can predict.
    const bits = i64x2.bitmask(hits)
    store<u32>(next, load<u32>(ids + (row << 2)))
    next += (bits & 1) << 2
    store<u32>(next, load<u32>(ids + (row << 2), 4))
    next += ((bits >> 1) & i32(row + 1 < end)) << 2
  }
  return next
}

export function scan(shape: i32, query: usize, rows: usize, ids: usize, start: u32, end: u32, out: usize): usize {
  if (shape === SPHERE) return inline.always(scanAs(SPHERE, query, rows, ids, start, end, out))
  if (shape === BOX) return inline.always(scanAs(BOX, query, rows, ids, start, end, out))
  return inline.always(scanAs(2, query, rows, ids, start, end, out))
}

/** Bits 0 and 1 say which of two children may touch the query, and bits 8 and 9 which lie wholly in it. */
function classifyByBox(query: usize, at: usize): i32 {
  const reach = v128.load64_splat(query, 24)
  const nearX = inline.always(outside(query, v128.load(at, 192), v128.load(at)))
  const nearY = inline.always(outside(query + 8, v128.load(at, 256), v128.load(at, 64)))
  const nearZ = inline.always(outside(query + 16, v128.load(at, 320), v128.load(at, 128)))
  const touching = i64x2.bitmask(inline.always(within(nearX, nearY, nearZ, f64x2.add(v128.load(at, 384), reach))))
  if (!touching) return 0
  const farX = inline.always(outside(query, v128.load(at), v128.load(at, 192)))
  const farY = inline.always(outside(query + 8, v128.load(at, 64), v128.load(at, 256)))
  const farZ = inline.always(outside(query + 16, v128.load(at, 128), v128.load(at, 320)))
  return touching | (i64x2.bitmask(inline.always(within(farX, farY, farZ, reach))) << 8)
}

function along(normal: usize, eye: usize, at: usize): v128 {
  return f64x2.mul(v128.load64_splat(normal), f64x2.sub(v128.load(at), v128.load64_splat(eye)))
}

function classifyByPlanes(query: usize, at: usize): i32 {
  let touching = i64x2.splat(-1)
  let inside = touching
  for (let plane = query + 64; plane < query + 256; plane += 32) {
    const x0 = inline.always(along(plane, query, at))
    const y0 = inline.always(along(plane + 8, query + 8, at + 64))
    const z0 = inline.always(along(plane + 16, query + 16, at + 128))
    const x1 = inline.always(along(plane, query, at + 192))
    const y1 = inline.always(along(plane + 8, query + 8, at + 256))
    const z1 = inline.always(along(plane + 16, query + 16, at + 320))
    const highest = inline.always(height(plane, f64x2.pmax(x0, x1), f64x2.pmax(y0, y1), f64x2.pmax(z0, z1)))
    const lowest = inline.always(height(plane, f64x2.pmin(x0, x1), f64x2.pmin(y0, y1), f64x2.pmin(z0, z1)))
    touching = v128.and(touching, f64x2.ge(f64x2.add(highest, v128.load(at, 384)), f64x2.splat(0)))
    inside = v128.and(inside, f64x2.ge(lowest, f64x2.splat(0)))
  }
  return i64x2.bitmask(touching) | (i64x2.bitmask(inside) << 8)
}

export function descend(
  shape: i32,
  query: usize,
  rows: usize,
  ids: usize,
  nodes: usize,
  index: u32,
  out: usize,
): usize {
  const node = nodes + index * 576
  let verdicts = 0
  for (let child = 0; child < 8; child += 2) {
    const at = node + (child << 3)
    verdicts |=
      (shape > BOX ? inline.always(classifyByPlanes(query, at)) : inline.always(classifyByBox(query, at))) << child
  }
  let next = out
  for (let touching = verdicts & 255; touching; touching &= touching - 1) {
    const child = ctz(touching)
    const below = load<u32>(node + (child << 2), 448)
    const start = load<u32>(node + (child << 2), 480)
    const end = load<u32>(node + (child << 2), 512)
    if (verdicts & (256 << child)) {
      for (let at: u32 = 0; at < (end - start) << 2; at += 16) v128.store(next + at, v128.load(ids + (start << 2) + at))
      next += (end - start) << 2
    } else if (below) next = descend(shape, query, rows, ids, nodes, below, next)
    else next = scan(shape, query, rows, ids, start, end, next)
  }
  return next
}

/** `block` is the first cell and the number of cells on each axis, then the bits of each. Returns 0 past `most` rows. */
export function searchCells(
  shape: i32,
  query: usize,
  rows: usize,
  ids: usize,
  starts: usize,
  block: usize,
  most: u32,
  out: usize,
): usize {
  const bitsX = load<u32>(block, 24)
  const bitsY = load<u32>(block, 28)
  const maskY = (1 << bitsY) - 1
  const maskZ = (1 << load<u32>(block, 32)) - 1
  const side: u32 = 1 << bitsX
  const x = load<u32>(block)
  const endX = x + load<u32>(block, 12)
  const endY = load<u32>(block, 4) + load<u32>(block, 16)
  const endZ = load<u32>(block, 8) + load<u32>(block, 20)
  let next = out
  let read: u32 = 0
  for (let z = load<u32>(block, 8); z < endZ; z++) {
    for (let y = load<u32>(block, 4); y < endY; y++) {
      const line = starts + (((((z & maskZ) << bitsY) | (y & maskY)) << bitsX) << 2)
      const start = load<u32>(line + (x << 2))
      const end = load<u32>(line + (min(endX, side) << 2))
      const wrapped = endX > side ? load<u32>(line + ((endX - side) << 2)) - load<u32>(line) : 0
      read += end - start + wrapped
      if (read > most) return 0
      if (shape === SPHERE) next = inline.always(scanAs(SPHERE, query, rows, ids, start, end, next))
      else next = scan(shape, query, rows, ids, start, end, next)
      if (wrapped) next = scan(shape, query, rows, ids, load<u32>(line), load<u32>(line) + wrapped, next)
    }
  }
  return next
}
