// The twins are in nearest.ts and ranking.ts. node.ts describes a node.
// `query` is x, y and z, then as i32: k, the heap's size, the state that a row's id must have, and the rows passed over.

function precedes(distance: f64, id: i32, entry: usize): bool {
  const other = load<f64>(entry)
  return distance < other || (distance === other && f64(id) < load<f64>(entry, 8))
}

function isWanted(query: usize, heap: usize, distance: f64, id: i32): bool {
  return load<u32>(query, 28) < load<u32>(query, 24) || inline.always(precedes(distance, id, heap))
}

function offer(query: usize, heap: usize, distance: f64, id: i32): void {
  const size = load<u32>(query, 28)
  let place: u32 = 0
  if (size < load<u32>(query, 24)) {
    store<u32>(query, size + 1, 28)
    for (
      place = size;
      place > 0 && !precedes(distance, id, heap + (((place - 1) >> 1) << 4));
      place = (place - 1) >> 1
    ) {
      v128.store(heap + (place << 4), v128.load(heap + (((place - 1) >> 1) << 4)))
    }
  } else {
    for (let child: u32 = 1; child < size; child = place * 2 + 1) {
      const entry = heap + (child << 4)
      if (child + 1 < size && precedes(load<f64>(entry), i32(load<f64>(entry, 8)), entry + 16)) child++
      if (!precedes(distance, id, heap + (child << 4))) break
      v128.store(heap + (place << 4), v128.load(heap + (child << 4)))
      place = child
    }
  }
  store<f64>(heap + (place << 4), distance)
  store<f64>(heap + (place << 4), f64(id), 8)
}

export function scan(query: usize, heap: usize, states: usize, rows: usize, ids: usize, start: u32, end: u32): void {
  const xy = v128.load(query)
  const z = load<f64>(query, 16)
  let worst = load<u32>(query, 28) < load<u32>(query, 24) ? f64.POSITIVE_INFINITY : load<f64>(heap)
  for (let row = start; row < end; row++) {
    const across = f64x2.sub(v128.load(rows + (row << 5)), xy)
    const squares = f64x2.mul(across, across)
    const along = load<f64>(rows + (row << 5), 16) - z
    const distance = f64x2.extract_lane(squares, 0) + f64x2.extract_lane(squares, 1) + along * along
    if (distance > worst) continue
    const id = load<i32>(ids + (row << 2))
    if (!inline.always(isWanted(query, heap, distance, id))) continue
    const state = load<u32>(query, 32)
    if (state && u32(load<u8>(states + id)) !== state) store<u32>(query, load<u32>(query, 36) + 1, 36)
    else {
      offer(query, heap, distance, id)
      if (load<u32>(query, 28) === load<u32>(query, 24)) worst = load<f64>(heap)
    }
  }
}

function gapSquared(point: usize, at: usize): v128 {
  const value = v128.load64_splat(point)
  const gap = f64x2.pmax(
    f64x2.pmax(f64x2.sub(value, v128.load(at, 192)), f64x2.sub(v128.load(at), value)),
    f64x2.splat(0),
  )
  return f64x2.mul(gap, gap)
}

function distances(query: usize, at: usize): v128 {
  const across = f64x2.add(inline.always(gapSquared(query, at)), inline.always(gapSquared(query + 8, at + 64)))
  return f64x2.add(across, inline.always(gapSquared(query + 16, at + 128)))
}

/** One bit for each child whose distance is `nearest`. */
function lanesAt(nearest: v128, a: v128, b: v128, c: v128, d: v128): i32 {
  const low = i64x2.bitmask(f64x2.eq(a, nearest)) | (i64x2.bitmask(f64x2.eq(b, nearest)) << 2)
  return low | (i64x2.bitmask(f64x2.eq(c, nearest)) << 4) | (i64x2.bitmask(f64x2.eq(d, nearest)) << 6)
}

function without(values: v128, nearest: v128): v128 {
  return v128.bitselect(f64x2.splat(f64.POSITIVE_INFINITY), values, f64x2.eq(values, nearest))
}

export function descend(
  query: usize,
  heap: usize,
  states: usize,
  rows: usize,
  ids: usize,
  nodes: usize,
  index: u32,
): void {
  const node = nodes + index * 576
  let a = inline.always(distances(query, node))
  let b = inline.always(distances(query, node + 16))
  let c = inline.always(distances(query, node + 32))
  let d = inline.always(distances(query, node + 48))
  while (true) {
    const pair = f64x2.pmin(f64x2.pmin(a, b), f64x2.pmin(c, d))
    const nearest = f64x2.pmin(pair, i64x2.shuffle(pair, pair, 1, 0))
    const distance = f64x2.extract_lane(nearest, 0)
    if (distance === f64.POSITIVE_INFINITY || !inline.always(isWanted(query, heap, distance, -1))) return
    for (let lanes = inline.always(lanesAt(nearest, a, b, c, d)); lanes; lanes &= lanes - 1) {
      const word = node + (ctz(lanes) << 2)
      if (!inline.always(isWanted(query, heap, distance, load<i32>(word, 544)))) continue
      if (load<u32>(word, 448)) descend(query, heap, states, rows, ids, nodes, load<u32>(word, 448))
      else scan(query, heap, states, rows, ids, load<u32>(word, 480), load<u32>(word, 512))
    }
    a = inline.always(without(a, nearest))
    b = inline.always(without(b, nearest))
    c = inline.always(without(c, nearest))
    d = inline.always(without(d, nearest))
  }
}
