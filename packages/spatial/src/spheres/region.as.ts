// The twins are in region.ts, which describes the query block. node.ts describes a node.

const SPHERE = 0
const BOX = 1
/** For `scanAs` alone: a frustum of which only the plane at `lone` needs testing. */
const ONE_PLANE = -4
// Any other shape is a frustum: 4 times a bit for each plane that still needs testing, plus 2.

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

function scanAs(
  shape: i32,
  query: usize,
  rows: usize,
  ids: usize,
  start: u32,
  end: u32,
  out: usize,
  lone: usize = 0,
): usize {
  const normalX = v128.load64_splat(lone)
  const normalY = v128.load64_splat(lone, 8)
  const normalZ = v128.load64_splat(lone, 16)
  const qx = v128.load64_splat(query)
  const qy = v128.load64_splat(query, 8)
  const qz = v128.load64_splat(query, 16)
  const reach = v128.load64_splat(query, 24)
  let next = out
  let first = start
  let bits: u64 = 0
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
    } else if (shape === ONE_PLANE) {
      const px = f64x2.mul(normalX, f64x2.sub(x, qx))
      const py = f64x2.mul(normalY, f64x2.sub(y, qy))
      const pz = f64x2.mul(normalZ, f64x2.sub(z, qz))
      hits = f64x2.ge(f64x2.add(inline.always(height(lone, px, py, pz)), radius), f64x2.splat(0))
    } else {
      for (let planes = shape >> 2; planes; planes &= planes - 1) {
        const plane = query + 64 + (ctz(planes) << 5)
        const px = f64x2.mul(v128.load64_splat(plane), f64x2.sub(x, qx))
        const py = f64x2.mul(v128.load64_splat(plane, 8), f64x2.sub(y, qy))
        const pz = f64x2.mul(v128.load64_splat(plane, 16), f64x2.sub(z, qz))
        hits = v128.and(hits, f64x2.ge(f64x2.add(inline.always(height(plane, px, py, pz)), radius), f64x2.splat(0)))
      }
    }
    if (shape === SPHERE) {
      // A sphere's runs are short, and a loop over their matches would end with a mispredicted branch.
      const two = i64x2.bitmask(hits)
      store<u32>(next, load<u32>(ids + (row << 2)))
      next += (two & 1) << 2
      store<u32>(next, load<u32>(ids + (row << 2), 4))
      next += ((two >> 1) & i32(row + 1 < end)) << 2
      continue
    }
    bits |= u64(i64x2.bitmask(hits)) << (row - first)
    // Writing once per 64 rows keeps stores, whose addresses depend on the tests, out of the way of the loads.
    if (row - first < 62 && row + 2 < end) continue
    bits &= ~(u64(row + 1 === end) << (row + 1 - first))
    for (; bits; bits &= bits - 1, next += 4) store<u32>(next, load<u32>(ids + ((first + u32(ctz(bits))) << 2)))
    first = row + 2
  }
  return next
}

export function scan(shape: i32, query: usize, rows: usize, ids: usize, start: u32, end: u32, out: usize): usize {
  if (shape === SPHERE) return inline.always(scanAs(SPHERE, query, rows, ids, start, end, out))
  if (shape === BOX) return inline.always(scanAs(BOX, query, rows, ids, start, end, out))
  // Most leaves that a frustum cuts lie across just one of its planes.
  if (popcnt(shape >> 2) === 1)
    return inline.always(scanAs(ONE_PLANE, query, rows, ids, start, end, out, query + 64 + (ctz(shape >> 2) << 5)))
  return inline.always(scanAs(shape | 2, query, rows, ids, start, end, out))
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

/** One bit for each child whose corner, pushed out by its radius if `radii` is not 0, is inside a plane. */
function cornersInside(query: usize, plane: usize, x: usize, y: usize, z: usize, radii: usize): i32 {
  let bits = 0
  for (let at = 0; at < 64; at += 16) {
    const px = f64x2.mul(v128.load64_splat(plane), f64x2.sub(v128.load(x + at), v128.load64_splat(query)))
    const py = f64x2.mul(v128.load64_splat(plane, 8), f64x2.sub(v128.load(y + at), v128.load64_splat(query, 8)))
    const pz = f64x2.mul(v128.load64_splat(plane, 16), f64x2.sub(v128.load(z + at), v128.load64_splat(query, 16)))
    const level = inline.always(height(plane, px, py, pz))
    bits |=
      i64x2.bitmask(f64x2.ge(radii ? f64x2.add(level, v128.load(radii + at)) : level, f64x2.splat(0))) << (at >> 3)
  }
  return bits
}

/** WebAssembly has no prefetch. These loads start a run's cache misses early, if their result is stored somewhere. */
function touchRun(rows: usize, ids: usize, start: u32): u32 {
  const at = rows + (start << 5)
  return load<u32>(ids + (start << 2)) ^ load<u32>(at) ^ load<u32>(at, 128) ^ load<u32>(at, 256)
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
  // Byte p has a bit for each child that lies across plane p.
  let crossings: u64 = 0
  if (shape <= BOX) {
    for (let child = 0; child < 8; child += 2)
      verdicts |= inline.always(classifyByBox(query, node + (child << 3))) << child
  } else {
    verdicts = 0xffff
    for (let planes = shape >> 2; planes; planes &= planes - 1) {
      const plane = query + 64 + (ctz(planes) << 5)
      const x = load<f64>(plane) > 0 ? 192 : 0
      const y = load<f64>(plane, 8) > 0 ? 192 : 0
      const z = load<f64>(plane, 16) > 0 ? 192 : 0
      const touching = inline.always(cornersInside(query, plane, node + x, node + 64 + y, node + 128 + z, node + 384))
      const inside = inline.always(cornersInside(query, plane, node + 192 - x, node + 256 - y, node + 320 - z, 0))
      verdicts &= touching | (inside << 8)
      crossings |= u64(inside ^ 255) << (ctz(planes) << 3)
    }
  }
  let next = out
  for (let touching = verdicts & 255; touching; touching &= touching - 1) {
    const child = ctz(touching)
    const below = load<u32>(node + (child << 2), 448)
    const start = load<u32>(node + (child << 2), 480)
    const end = load<u32>(node + (child << 2), 512)
    const rest =
      shape <= BOX ? shape : (i8x16.bitmask(i64x2.replace_lane(i64x2.splat(0), 0, crossings << (7 - child))) << 2) | 2
    if (verdicts & (256 << child)) {
      for (let at: u32 = 0; at < (end - start) << 2; at += 16) v128.store(next + at, v128.load(ids + (start << 2) + at))
      next += (end - start) << 2
    } else if (below) next = descend(rest, query, rows, ids, nodes, below, next)
    else next = scan(rest, query, rows, ids, start, end, next)
  }
  return next
}

const MOST_LINES = 36
const MOST_ROWS: u32 = 1024
const FARTHEST_CELL = 1e15

/** The first cell in the low half, and how many in the high half, which is 0 if they are too far out. */
function spanOf(axis: usize, reach: f64, cellSize: f64, side: u32): u64 {
  const first = floor((load<f64>(axis) - reach) / cellSize)
  const last = floor((load<f64>(axis, 32) + reach) / cellSize)
  if (!(first > -FARTHEST_CELL && last < FARTHEST_CELL)) return 0
  return (u64(min(i64(last - first) + 1, i64(side))) << 32) | u64(u32(i64(first)) & (side - 1))
}

/** cells.ts describes the summary. Returns how many it found, or -1 if a tree would be quicker. */
export function searchCells(shape: i32, query: usize, summary: usize, out: usize): i32 {
  const cellSize = load<f64>(summary)
  const reach = (load<f64>(query, 24) + load<f64>(summary, 8)) * (1 + 1e-12) + 1e-150
  const rows = usize(i64(load<f64>(summary, 16)))
  const ids = usize(i64(load<f64>(summary, 24)))
  const starts = usize(i64(load<f64>(summary, 32)))
  const sideX: u32 = 1 << i32(load<f64>(summary, 40))
  const sideY: u32 = 1 << i32(load<f64>(summary, 48))
  const sideZ: u32 = 1 << i32(load<f64>(summary, 56))
  const spanX = inline.always(spanOf(query, reach, load<f64>(summary, 64), sideX))
  const spanY = inline.always(spanOf(query + 8, reach, cellSize, sideY))
  const spanZ = inline.always(spanOf(query + 16, reach, cellSize, sideZ))
  if (!spanX || !spanY || !spanZ || (spanY >> 32) * (spanZ >> 32) > u64(MOST_LINES)) return -1

  const x = u32(spanX)
  const endX = x + u32(spanX >> 32)
  let touched: u32 = 0
  for (let z = u32(spanZ); z < u32(spanZ) + u32(spanZ >> 32); z++) {
    for (let y = u32(spanY); y < u32(spanY) + u32(spanY >> 32); y++) {
      const start = load<u32>(starts + ((((z & (sideZ - 1)) * sideY + (y & (sideY - 1))) * sideX + x) << 2))
      touched ^= inline.always(touchRun(rows, ids, start))
    }
  }
  store<u32>(out, touched)
  let next = out
  let read: u32 = 0
  for (let z = u32(spanZ); z < u32(spanZ) + u32(spanZ >> 32); z++) {
    for (let y = u32(spanY); y < u32(spanY) + u32(spanY >> 32); y++) {
      const line = starts + ((((z & (sideZ - 1)) * sideY + (y & (sideY - 1))) * sideX) << 2)
      const start = load<u32>(line + (x << 2))
      const end = load<u32>(line + (min(endX, sideX) << 2))
      const wrapped = endX > sideX ? load<u32>(line + ((endX - sideX) << 2)) - load<u32>(line) : 0
      read += end - start + wrapped
      if (read > MOST_ROWS) return -1
      if (shape === SPHERE) next = inline.always(scanAs(SPHERE, query, rows, ids, start, end, next))
      else next = scan(shape, query, rows, ids, start, end, next)
      if (wrapped) next = scan(shape, query, rows, ids, load<u32>(line), load<u32>(line) + wrapped, next)
    }
  }
  return i32((next - out) >> 2)
}
