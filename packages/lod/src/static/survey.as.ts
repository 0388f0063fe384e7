// The twins are in survey.ts and value-range.ts.

/** Returns the distances to a box's nearest and farthest points, in lanes 0 and 1. */
function reach(box: usize, eye: usize): v128 {
  const zero = f32x4.splat(0)
  const eyeXY = v128.load(eye)
  const eyeZ = v128.load(eye, 16)
  const before = inline.always(narrow(f64x2.sub(v128.load(box), eyeXY), f64x2.sub(v128.load(box, 16), eyeZ)))
  const past = inline.always(narrow(f64x2.sub(eyeXY, v128.load(box, 32)), f64x2.sub(eyeZ, v128.load(box, 48))))
  const near = f32x4.pmax(f32x4.pmax(before, past), zero)
  const far = f32x4.pmin(before, past)
  const nearSquares = f32x4.mul(near, near)
  const farSquares = f32x4.mul(far, far)
  const xy = f32x4.shuffle(nearSquares, farSquares, 0, 4, 1, 5)
  const z = f32x4.shuffle(nearSquares, farSquares, 2, 6, 2, 6)
  return f32x4.sqrt(f32x4.add(f32x4.add(xy, i64x2.shuffle(xy, xy, 1, 1)), z))
}

function narrow(low: v128, high: v128): v128 {
  return i64x2.shuffle(f32x4.demote_f64x2_zero(low), f32x4.demote_f64x2_zero(high), 0, 2)
}

/** Returns the least and the greatest value, in lanes 0 and 1. */
function bound(box: usize, eyes: usize, eyesEnd: usize, isDistance: bool, nearest: f32): v128 {
  let ends = f32x4.splat(isDistance ? f32.POSITIVE_INFINITY : 0)
  for (let eye = eyes; eye < eyesEnd; eye += 40) {
    const distances = inline.always(reach(box, eye))
    if (isDistance) {
      ends = f32x4.pmin(ends, distances)
      continue
    }
    const radii = f32x4.replace_lane(f32x4.splat(f32(load<f64>(box, 24))), 1, f32(load<f64>(box, 56)))
    let sizes = f32x4.mul(radii, f32x4.splat(f32(load<f64>(eye, 24))))
    if (load<f64>(eye, 32) === 1) {
      sizes = f32x4.div(sizes, f32x4.pmax(f32x4.shuffle(distances, distances, 1, 0, 1, 0), f32x4.splat(nearest)))
    }
    ends = f32x4.max(ends, sizes)
  }
  return ends
}

export function survey(
  boxes: usize,
  masks: usize,
  firstLeaf: u32,
  leafRows: u32,
  eyes: usize,
  eyesLength: u32,
  isDistance: bool,
  nearest: f32,
  sign: f32,
  enters: usize,
  exits: usize,
  thresholds: u32,
  edges: usize,
): u32 {
  let count: u32 = 0
  let runEnd: u32 = u32.MAX_VALUE
  let node: u32 = 1
  do {
    const mask = load<u32>(masks + (node << 2))
    let isSettled = true
    if (mask) {
      const finest = ctz(mask)
      const coarsest = 31 - clz(mask)
      const ends = inline.always(bound(boxes + (node << 6), eyes, eyes + (eyesLength << 3), isDistance, nearest))
      const low = sign > 0 ? f32x4.extract_lane(ends, 0) : -f32x4.extract_lane(ends, 1)
      const high = sign > 0 ? f32x4.extract_lane(ends, 1) : -f32x4.extract_lane(ends, 0)
      isSettled =
        (finest === thresholds || high < load<f32>(exits + (finest << 2))) &&
        (coarsest === 0 || low >= load<f32>(enters + ((coarsest - 1) << 2)))
    }
    if (!isSettled && node < firstLeaf) {
      node <<= 1
      continue
    }
    if (!isSettled) {
      const first = (node - firstLeaf) * leafRows
      if (first !== runEnd) store<u32>(edges + (count++ << 3), first)
      runEnd = first + leafRows
      store<u32>(edges + (count << 3) - 4, runEnd)
    }
    // On to the nearest right sibling of this node or of one above it. After the last, that is the root.
    node = (node + 1) >> ctz(node + 1)
  } while (node > 1)
  return count
}

export function gather(from: usize, edges: usize, count: u32, to: usize): u32 {
  let size: u32 = 0
  for (let run = edges; run < edges + (count << 3); run += 8) {
    for (let row = load<u32>(run); row < load<u32>(run, 4); row += 16, size += 16)
      v128.store(to + size, v128.load(from + row))
  }
  return size
}
