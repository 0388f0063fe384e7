// The twins are in sorter.ts.

export function listAll(ids: usize, count: u32): void {
  const offsets = i32x4(0, 1, 2, 3)
  for (let id: u32 = 0; id < count; id += 4) v128.store(ids + (id << 2), i32x4.add(i32x4.splat(id), offsets))
}

export function bound(spheres: usize, ids: usize, count: u32, out: usize): void {
  let lowXY = f64x2.splat(f64.POSITIVE_INFINITY)
  let lowZR = lowXY
  let highXY = f64x2.splat(f64.NEGATIVE_INFINITY)
  let highZR = highXY
  for (let at = ids; at < ids + (count << 2); at += 4) {
    const sphere = spheres + (load<u32>(at) << 5)
    const xy = v128.load(sphere)
    const zr = v128.load(sphere, 16)
    lowXY = f64x2.pmin(lowXY, xy)
    lowZR = f64x2.pmin(lowZR, zr)
    highXY = f64x2.pmax(highXY, xy)
    highZR = f64x2.pmax(highZR, zr)
  }
  v128.store(out, lowXY)
  v128.store(out, lowZR, 16)
  v128.store(out, highXY, 32)
  v128.store(out, highZR, 48)
}

/** Adding this leaves a small whole number in the low 32 bits, wrapped as `| 0` would wrap it. */
const TO_INTEGER: f64 = 6755399441055744

function cellsOf(values: v128, lattice: usize): v128 {
  const cells = f64x2.floor(f64x2.div(f64x2.sub(values, v128.load(lattice)), v128.load(lattice, 32)))
  return f64x2.add(cells, f64x2.splat(TO_INTEGER))
}

export function key(
  spheres: usize,
  ids: usize,
  count: u32,
  lattice: usize,
  codes: usize,
  maskX: u32,
  maskY: u32,
  maskZ: u32,
  keys: usize,
  starts: usize,
): void {
  const codesY = codes + ((maskX + 1) << 2)
  const codesZ = codesY + ((maskY + 1) << 2)
  for (let at: u32 = 0; at < count << 2; at += 4) {
    const sphere = spheres + (load<u32>(ids + at) << 5)
    const xy = inline.always(cellsOf(v128.load(sphere), lattice))
    const z = inline.always(cellsOf(v128.load(sphere, 16), lattice + 16))
    store<u32>(
      keys + at,
      load<u32>(codes + ((i32x4.extract_lane(xy, 0) & maskX) << 2)) |
        load<u32>(codesY + ((i32x4.extract_lane(xy, 2) & maskY) << 2)) |
        load<u32>(codesZ + ((i32x4.extract_lane(z, 0) & maskZ) << 2)),
    )
  }
  for (let at = keys; at < keys + (count << 2); at += 4) {
    const counter = starts + (load<u32>(at) << 2)
    store<u32>(counter, load<u32>(counter) + 1)
  }
}

export function scatter(
  spheres: usize,
  ids: usize,
  count: u32,
  keys: usize,
  starts: usize,
  buckets: u32,
  sortedIds: usize,
  rows: usize,
): void {
  let total: u32 = 0
  for (let at = starts; at <= starts + (buckets << 2); at += 4) {
    total += load<u32>(at)
    store<u32>(at, total)
  }
  // Three short loops keep more cache misses in flight than one long one.
  for (let at = keys + (count << 2); at > keys; ) {
    at -= 4
    const counter = starts + (load<u32>(at) << 2)
    const row = load<u32>(counter) - 1
    store<u32>(counter, row)
    store<u32>(at, row)
  }
  for (let at: u32 = 0; at < count << 2; at += 4)
    store<u32>(sortedIds + (load<u32>(keys + at) << 2), load<u32>(ids + at))
  for (let at: u32 = 0; at < count << 2; at += 4) {
    const sphere = spheres + (load<u32>(sortedIds + at) << 5)
    v128.store(rows + (at << 3), v128.load(sphere))
    v128.store(rows + (at << 3), v128.load(sphere, 16), 16)
  }
}
