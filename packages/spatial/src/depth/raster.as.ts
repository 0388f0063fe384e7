// The twin is raster.ts, which explains the steps, and frame.ts names the offsets. Both write the same bits.

const EYE: usize = 0
const ROW_X: usize = 12
const ROW_Y: usize = 28
const ROW_Z: usize = 44
const NEAR: usize = 60
const NEAREST: usize = 64
const LAST_COLUMN: usize = 68
const LAST_ROW: usize = 72
const DOUBT_ACROSS: usize = 76
const DOUBT_AHEAD: usize = 80
const PITCH_X: usize = 84
const PITCH_Y: usize = 88
const SPHERE: usize = 92
const REACH: usize = 104
const FRONT: usize = 108

// The scratch holds constants, which V8 would build anew at each use, then four triangles or boxes, and then the stack.
const ONE: usize = 0
const FOUR: usize = 16
const LANES: usize = 32
const FRINGE: usize = 48
const SIGN: usize = 64
const LOWEST: usize = 80
const LEFT: usize = 96
const RIGHT: usize = 112
const TOP: usize = 128
const BOTTOM: usize = 144
const CEILING: usize = 160
const PLANE: usize = 176
const EDGES: usize = 224
const STACK: usize = 480
const ENTRY: usize = 32

function at(address: usize): v128 {
  return v128.load32_splat(address)
}

function turn(row: usize, x: v128, y: v128, z: v128): v128 {
  const across = f32x4.add(f32x4.mul(v128.load32_splat(row), x), f32x4.mul(v128.load32_splat(row, 4), y))
  return f32x4.add(across, f32x4.add(f32x4.mul(v128.load32_splat(row, 8), z), v128.load32_splat(row, 12)))
}

function sizeOf(x: v128, y: v128, z: v128): v128 {
  return f32x4.add(f32x4.add(f32x4.abs(x), f32x4.abs(y)), f32x4.abs(z))
}

function least(a: v128, b: v128, c: v128): v128 {
  return f32x4.pmin(f32x4.pmin(a, b), c)
}

function most(a: v128, b: v128, c: v128): v128 {
  return f32x4.pmax(f32x4.pmax(a, b), c)
}

function cross(a: v128, b: v128, c: v128, d: v128): v128 {
  return f32x4.sub(f32x4.mul(a, b), f32x4.mul(c, d))
}

/** Stores the first and last samples from `low` to `high`, or all of them for what is cut, and says which lanes have any. */
function keepRange(to: usize, scratch: usize, low: v128, high: v128, last: v128, isCut: v128): v128 {
  const fringe = v128.load(scratch, FRINGE)
  const first = v128.andnot(f32x4.ceil(f32x4.pmax(f32x4.splat(0), f32x4.sub(low, fringe))), isCut)
  const final = v128.bitselect(last, f32x4.floor(f32x4.pmin(last, f32x4.add(high, fringe))), isCut)
  v128.store(to, first)
  v128.store(to, final, 16)
  return f32x4.le(first, final)
}

/** Whether three corners are all past one side of the screen. */
function areAside(last: v128, a: v128, b: v128, c: v128, wa: v128, wb: v128, wc: v128): v128 {
  const before = f32x4.lt(inline.always(most(a, b, c)), f32x4.splat(0))
  const pastA = f32x4.gt(a, f32x4.mul(last, wa))
  return v128.or(before, v128.and(pastA, v128.and(f32x4.gt(b, f32x4.mul(last, wb)), f32x4.gt(c, f32x4.mul(last, wc)))))
}

/** An edge bounds a row on one side. The factor for its other side is NaN, which `pmax` and `pmin` pass over. */
function keepEdge(edge: usize, scratch: usize, a: v128, b: v128, c: v128, sign: v128): void {
  const factor = f32x4.div(f32x4.neg(v128.load(scratch, ONE)), a)
  const isLeft = i32x4.shr_s(v128.xor(factor, sign), 31)
  v128.store(edge, b)
  v128.store(edge, c, 16)
  v128.store(edge, v128.or(factor, v128.not(isLeft)), 32)
  v128.store(edge, v128.or(factor, isLeft), 48)
}

function heightOver(edge: usize, rows: v128): v128 {
  return f32x4.add(f32x4.mul(v128.load32_splat(edge), rows), v128.load32_splat(edge, 16))
}

function fill(samples: usize, stride: usize, scratch: usize, lane: usize, isCut: bool): void {
  const top = i32(load<f32>(lane, TOP))
  const bands = (i32(load<f32>(lane, BOTTOM)) >> 2) - (top >> 2)
  const slope = v128.load32_splat(lane, PLANE)
  const ceiling = v128.load32_splat(lane, CEILING)
  const one = v128.load(scratch, ONE)
  let rows = f32x4.add(f32x4.splat(f32(top & ~3)), v128.load(scratch, LANES))
  let band = samples + (top >> 2) * stride
  for (const end = band + bands * stride; band <= end; band += stride) {
    const a = inline.always(heightOver(lane + EDGES, rows))
    const b = inline.always(heightOver(lane + EDGES + 64, rows))
    const c = inline.always(heightOver(lane + EDGES + 128, rows))
    let left = f32x4.pmax(v128.load32_splat(lane, LEFT), f32x4.mul(a, v128.load32_splat(lane, EDGES + 32)))
    let right = f32x4.pmin(v128.load32_splat(lane, RIGHT), f32x4.mul(a, v128.load32_splat(lane, EDGES + 48)))
    left = f32x4.pmax(left, f32x4.mul(b, v128.load32_splat(lane, EDGES + 96)))
    right = f32x4.pmin(right, f32x4.mul(b, v128.load32_splat(lane, EDGES + 112)))
    left = f32x4.pmax(left, f32x4.mul(c, v128.load32_splat(lane, EDGES + 160)))
    right = f32x4.pmin(right, f32x4.mul(c, v128.load32_splat(lane, EDGES + 176)))
    if (isCut) {
      const d = inline.always(heightOver(lane + EDGES + 192, rows))
      left = f32x4.pmax(left, f32x4.mul(d, v128.load32_splat(lane, EDGES + 224)))
      right = f32x4.pmin(right, f32x4.mul(d, v128.load32_splat(lane, EDGES + 240)))
    }
    left = f32x4.ceil(left)
    const isWithin = v128.and(
      f32x4.ge(rows, v128.load32_splat(lane, TOP)),
      f32x4.le(rows, v128.load32_splat(lane, BOTTOM)),
    )
    const isDrawn = v128.and(isWithin, f32x4.le(left, right))
    const base = inline.always(heightOver(lane + PLANE + 16, rows))
    rows = f32x4.add(rows, v128.load(scratch, FOUR))
    if (!v128.any_true(isDrawn)) continue

    // As bits, floats that aren't negative are in order, and an empty row's are the last or the first of all.
    const lefts = v128.or(f32x4.abs(left), v128.not(isDrawn))
    const rights = v128.and(f32x4.abs(right), isDrawn)
    const lows = i32x4.min_u(lefts, i64x2.shuffle(lefts, lefts, 1, 0))
    const highs = i32x4.max_u(rights, i64x2.shuffle(rights, rights, 1, 0))
    let column = i32x4.min_u(lows, i32x4.shuffle(lows, lows, 1, 0, 3, 2))
    const final = i32x4.max_u(highs, i32x4.shuffle(highs, highs, 1, 0, 3, 2))
    const last = band + (i32(f32x4.extract_lane(final, 0)) << 4)
    let sample = band + (i32(f32x4.extract_lane(column, 0)) << 4)
    do {
      const nearness = f32x4.pmin(f32x4.add(f32x4.mul(slope, column), base), ceiling)
      const isInside = v128.and(f32x4.le(lefts, column), f32x4.le(column, rights))
      // Outside, every bit is set, and that is NaN.
      v128.store(sample, f32x4.pmax(v128.load(sample), v128.or(nearness, v128.not(isInside))))
      column = f32x4.add(column, one)
      sample += 16
    } while (sample <= last)
  }
}

function drawPacket(
  packet: usize,
  frame: usize,
  samples: usize,
  stride: usize,
  scratch: usize,
  isPerspective: bool,
): void {
  const eyeX = at(frame + EYE)
  const eyeY = at(frame + EYE + 4)
  const eyeZ = at(frame + EYE + 8)
  let x = f32x4.sub(v128.load(packet), eyeX)
  let y = f32x4.sub(v128.load(packet, 16), eyeY)
  let z = f32x4.sub(v128.load(packet, 32), eyeZ)
  let size = inline.always(sizeOf(x, y, z))
  const ax = inline.always(turn(frame + ROW_X, x, y, z))
  const ay = inline.always(turn(frame + ROW_Y, x, y, z))
  const az = inline.always(turn(frame + ROW_Z, x, y, z))
  x = f32x4.sub(v128.load(packet, 48), eyeX)
  y = f32x4.sub(v128.load(packet, 64), eyeY)
  z = f32x4.sub(v128.load(packet, 80), eyeZ)
  size = f32x4.pmax(size, inline.always(sizeOf(x, y, z)))
  const bx = inline.always(turn(frame + ROW_X, x, y, z))
  const by = inline.always(turn(frame + ROW_Y, x, y, z))
  const bz = inline.always(turn(frame + ROW_Z, x, y, z))
  x = f32x4.sub(v128.load(packet, 96), eyeX)
  y = f32x4.sub(v128.load(packet, 112), eyeY)
  z = f32x4.sub(v128.load(packet, 128), eyeZ)
  size = f32x4.pmax(size, inline.always(sizeOf(x, y, z)))
  const cx = inline.always(turn(frame + ROW_X, x, y, z))
  const cy = inline.always(turn(frame + ROW_Y, x, y, z))
  const cz = inline.always(turn(frame + ROW_Z, x, y, z))

  const one = v128.load(scratch, ONE)
  const aw = isPerspective ? az : one
  const bw = isPerspective ? bz : one
  const cw = isPerspective ? cz : one
  const near = at(frame + NEAR)
  const front = inline.always(least(az, bz, cz))
  const isCut = f32x4.lt(front, near)
  const ar = f32x4.div(one, aw)
  const br = f32x4.div(one, bw)
  const cr = f32x4.div(one, cw)
  x = f32x4.mul(ax, ar)
  y = f32x4.mul(bx, br)
  z = f32x4.mul(cx, cr)
  let low = inline.always(least(x, y, z))
  let high = inline.always(most(x, y, z))
  let isDrawn = inline.always(keepRange(scratch + LEFT, scratch, low, high, at(frame + LAST_COLUMN), isCut))
  x = f32x4.mul(ay, ar)
  y = f32x4.mul(by, br)
  z = f32x4.mul(cy, cr)
  low = inline.always(least(x, y, z))
  high = inline.always(most(x, y, z))
  isDrawn = v128.and(isDrawn, inline.always(keepRange(scratch + TOP, scratch, low, high, at(frame + LAST_ROW), isCut)))
  const cutLanes = i32x4.bitmask(isCut)
  if (cutLanes) {
    const isAside = v128.or(
      inline.always(areAside(at(frame + LAST_COLUMN), ax, bx, cx, aw, bw, cw)),
      inline.always(areAside(at(frame + LAST_ROW), ay, by, cy, aw, bw, cw)),
    )
    isDrawn = v128.andnot(isDrawn, v128.and(isCut, v128.or(isAside, f32x4.lt(inline.always(most(az, bz, cz)), near))))
  }
  if (!v128.any_true(isDrawn)) return

  const ux = f32x4.sub(bx, ax)
  const uy = f32x4.sub(by, ay)
  const uz = f32x4.sub(bz, az)
  const vx = f32x4.sub(cx, ax)
  const vy = f32x4.sub(cy, ay)
  const vz = f32x4.sub(cz, az)
  const nx = inline.always(cross(uy, vz, uz, vy))
  const ny = inline.always(cross(uz, vx, ux, vz))
  const nz = inline.always(cross(ux, vy, uy, vx))
  const offset = f32x4.add(f32x4.add(f32x4.mul(nx, ax), f32x4.mul(ny, ay)), f32x4.mul(nz, az))
  const across = f32x4.mul(f32x4.add(f32x4.abs(nx), f32x4.abs(ny)), at(frame + DOUBT_ACROSS))
  const doubt = f32x4.mul(f32x4.add(across, f32x4.mul(f32x4.abs(nz), at(frame + DOUBT_AHEAD))), size)
  const facing = isPerspective ? offset : nz
  const sign = v128.and(facing, v128.load(scratch, SIGN))
  const zero = f32x4.splat(0)
  isDrawn = v128.and(isDrawn, f32x4.gt(f32x4.abs(facing), isPerspective ? doubt : zero))
  const share = f32x4.div(one, isPerspective ? f32x4.add(offset, v128.xor(doubt, sign)) : nz)
  const slope = f32x4.mul(nx, share)
  const rise = f32x4.mul(ny, share)
  const base = f32x4.mul(isPerspective ? nz : f32x4.neg(f32x4.add(offset, v128.xor(doubt, sign))), share)
  const nearest = at(frame + NEAREST)
  v128.store(scratch, slope, PLANE)
  v128.store(scratch, rise, PLANE + 16)
  v128.store(scratch, base, PLANE + 32)
  v128.store(scratch, v128.bitselect(nearest, isPerspective ? f32x4.div(one, front) : f32x4.neg(front), isCut), CEILING)

  const edges = scratch + EDGES
  x = inline.always(cross(ay, bw, aw, by))
  y = inline.always(cross(aw, bx, ax, bw))
  inline.always(keepEdge(edges, scratch, x, y, inline.always(cross(ax, by, ay, bx)), sign))
  x = inline.always(cross(by, cw, bw, cy))
  y = inline.always(cross(bw, cx, bx, cw))
  inline.always(keepEdge(edges + 64, scratch, x, y, inline.always(cross(bx, cy, by, cx)), sign))
  x = inline.always(cross(cy, aw, cw, ay))
  y = inline.always(cross(cw, ax, cx, aw))
  inline.always(keepEdge(edges + 128, scratch, x, y, inline.always(cross(cx, ay, cy, ax)), sign))
  if (cutLanes) keepEdge(edges + 192, scratch, slope, rise, f32x4.sub(base, nearest), v128.load(scratch, SIGN))

  for (let lanes = i32x4.bitmask(isDrawn); lanes; lanes &= lanes - 1) {
    const lane = ctz(lanes)
    inline.always(fill(samples, stride, scratch, scratch + (lane << 2), bool((cutLanes >> lane) & 1)))
  }
}

function reachOf(row: usize, x: v128, y: v128, z: v128): v128 {
  return inline.always(sizeOf(f32x4.mul(at(row), x), f32x4.mul(at(row + 4), y), f32x4.mul(at(row + 8), z)))
}

/** Whether boxes are wholly past one side of the screen. `w` is 1 in a perspective view, and 0 otherwise. */
function isAside(
  frame: usize,
  row: usize,
  last: v128,
  w: v128,
  centre: v128,
  cw: v128,
  x: v128,
  y: v128,
  z: v128,
): v128 {
  const tilt = f32x4.mul(last, w)
  const reach = inline.always(
    sizeOf(
      f32x4.mul(f32x4.sub(at(row), f32x4.mul(tilt, at(frame + ROW_Z))), x),
      f32x4.mul(f32x4.sub(at(row + 4), f32x4.mul(tilt, at(frame + ROW_Z + 4))), y),
      f32x4.mul(f32x4.sub(at(row + 8), f32x4.mul(tilt, at(frame + ROW_Z + 8))), z),
    ),
  )
  const isBefore = f32x4.lt(centre, f32x4.neg(inline.always(reachOf(row, x, y, z))))
  return v128.or(isBefore, f32x4.gt(f32x4.sub(centre, f32x4.mul(last, cw)), reach))
}

/** Puts a node's children that are in view on the stack, with the nearest on top. Returns the new top. */
function open(node: usize, top: usize, frame: usize, scratch: usize, isPerspective: bool): usize {
  const x = f32x4.sub(v128.load(node), at(frame + EYE))
  const y = f32x4.sub(v128.load(node, 16), at(frame + EYE + 4))
  const z = f32x4.sub(v128.load(node, 32), at(frame + EYE + 8))
  const size = f32x4.add(
    inline.always(sizeOf(x, y, z)),
    inline.always(sizeOf(v128.load(node, 48), v128.load(node, 64), v128.load(node, 80))),
  )
  const slack = f32x4.mul(size, f32x4.splat(4e-6))
  const hx = f32x4.add(v128.load(node, 48), slack)
  const hy = f32x4.add(v128.load(node, 64), slack)
  const hz = f32x4.add(v128.load(node, 80), slack)
  const cx = inline.always(turn(frame + ROW_X, x, y, z))
  const cy = inline.always(turn(frame + ROW_Y, x, y, z))
  const cz = inline.always(turn(frame + ROW_Z, x, y, z))
  const depth = inline.always(reachOf(frame + ROW_Z, hx, hy, hz))
  const front = f32x4.sub(cz, depth)
  const near = at(frame + NEAR)
  const isCut = f32x4.lt(front, near)
  const one = v128.load(scratch, ONE)

  let left = f32x4.neg(v128.load(scratch, LOWEST))
  let upper = left
  let right = v128.load(scratch, LOWEST)
  let lower = right
  const dx = f32x4.mul(at(frame + ROW_X + 8), hz)
  const dy = f32x4.mul(at(frame + ROW_Y + 8), hz)
  const dz = f32x4.mul(at(frame + ROW_Z + 8), hz)
  let sx = hx
  let sy = hy
  for (let corner = 0; corner < 4; corner++) {
    const px = f32x4.add(cx, f32x4.add(f32x4.mul(at(frame + ROW_X), sx), f32x4.mul(at(frame + ROW_X + 4), sy)))
    const py = f32x4.add(cy, f32x4.add(f32x4.mul(at(frame + ROW_Y), sx), f32x4.mul(at(frame + ROW_Y + 4), sy)))
    const pz = f32x4.add(cz, f32x4.add(f32x4.mul(at(frame + ROW_Z), sx), f32x4.mul(at(frame + ROW_Z + 4), sy)))
    const ar = isPerspective ? f32x4.div(one, f32x4.add(pz, dz)) : one
    const br = isPerspective ? f32x4.div(one, f32x4.sub(pz, dz)) : one
    const ax = f32x4.mul(f32x4.add(px, dx), ar)
    const bx = f32x4.mul(f32x4.sub(px, dx), br)
    const ay = f32x4.mul(f32x4.add(py, dy), ar)
    const by = f32x4.mul(f32x4.sub(py, dy), br)
    left = inline.always(least(left, ax, bx))
    right = inline.always(most(right, ax, bx))
    upper = inline.always(least(upper, ay, by))
    lower = inline.always(most(lower, ay, by))
    if (corner & 1) sx = f32x4.neg(sx)
    else sy = f32x4.neg(sy)
  }
  let isSeen = v128.and(
    inline.always(keepRange(scratch + LEFT, scratch, left, right, at(frame + LAST_COLUMN), isCut)),
    inline.always(keepRange(scratch + TOP, scratch, upper, lower, at(frame + LAST_ROW), isCut)),
  )
  if (v128.any_true(isCut)) {
    const w = isPerspective ? one : f32x4.splat(0)
    const cw = isPerspective ? cz : one
    const isPast = v128.or(
      isAside(
        frame,
        frame + ROW_X,
        f32x4.add(at(frame + LAST_COLUMN), v128.load(scratch, FRINGE)),
        w,
        cx,
        cw,
        hx,
        hy,
        hz,
      ),
      isAside(frame, frame + ROW_Y, f32x4.add(at(frame + LAST_ROW), v128.load(scratch, FRINGE)), w, cy, cw, hx, hy, hz),
    )
    isSeen = v128.andnot(isSeen, v128.and(isCut, v128.or(isPast, f32x4.lt(f32x4.add(cz, depth), near))))
  }
  const nearness = isPerspective ? f32x4.div(one, front) : f32x4.neg(front)
  v128.store(scratch, v128.bitselect(at(frame + NEAREST), nearness, isCut), CEILING)
  // By the gap from the eye, a box that is beside it comes after one that is around it.
  const zero = f32x4.splat(0)
  const gap = inline.always(
    sizeOf(
      f32x4.pmax(zero, f32x4.sub(f32x4.abs(x), hx)),
      f32x4.pmax(zero, f32x4.sub(f32x4.abs(y), hy)),
      f32x4.pmax(zero, f32x4.sub(f32x4.abs(z), hz)),
    ),
  )
  v128.store(scratch, isPerspective ? gap : front, PLANE)

  const floor = top
  for (let lanes = i32x4.bitmask(v128.andnot(isSeen, i32x4.eq(v128.load(node, 96), zero))); lanes; lanes &= lanes - 1) {
    const lane = scratch + (ctz(lanes) << 2)
    const distance = load<f32>(lane, PLANE)
    let entry = top
    for (; entry > floor && load<f32>(entry - ENTRY, 24) < distance; entry -= ENTRY) {
      v128.store(entry, v128.load(entry - ENTRY))
      v128.store(entry, v128.load(entry - ENTRY, 16), 16)
    }
    store<f32>(entry, load<f32>(lane, LEFT))
    store<f32>(entry, load<f32>(lane, RIGHT), 4)
    store<f32>(entry, load<f32>(lane, TOP), 8)
    store<f32>(entry, load<f32>(lane, BOTTOM), 12)
    store<f32>(entry, load<f32>(lane, CEILING), 16)
    store<i32>(entry, load<i32>(node + (ctz(lanes) << 2), 96), 20)
    store<f32>(entry, distance, 24)
    top += ENTRY
  }
  return top
}

/** Whether a box on the stack is in front of any of its samples. */
function isUncovered(entry: usize, samples: usize, stride: usize, scratch: usize): bool {
  const top = i32(load<f32>(entry, 8))
  const left = i32(load<f32>(entry)) << 4
  const width = (i32(load<f32>(entry, 4)) << 4) - left
  const nearness = at(entry + 16)
  let rows = f32x4.add(f32x4.splat(f32(top & ~3)), v128.load(scratch, LANES))
  const end = samples + (i32(load<f32>(entry, 12)) >> 2) * stride + left
  for (let band = samples + (top >> 2) * stride + left; band <= end; band += stride) {
    const last = band + width
    let farthest = v128.load(last)
    let sample = band
    for (; sample + 48 < last; sample += 64) {
      const pair = f32x4.pmin(v128.load(sample), v128.load(sample, 16))
      farthest = f32x4.pmin(farthest, f32x4.pmin(pair, f32x4.pmin(v128.load(sample, 32), v128.load(sample, 48))))
    }
    for (; sample < last; sample += 16) farthest = f32x4.pmin(farthest, v128.load(sample))
    const isWithin = v128.and(f32x4.ge(rows, at(entry + 8)), f32x4.le(rows, at(entry + 12)))
    if (v128.any_true(v128.and(isWithin, f32x4.lt(farthest, nearness)))) return true
    rows = f32x4.add(rows, v128.load(scratch, FOUR))
  }
  return false
}

export function draw(
  tree: usize,
  frame: usize,
  samples: usize,
  columns: u32,
  scratch: usize,
  isPerspective: bool,
): void {
  v128.store(scratch, f32x4.splat(1), ONE)
  v128.store(scratch, f32x4.splat(4), FOUR)
  v128.store(scratch, f32x4(0, 1, 2, 3), LANES)
  v128.store(scratch, f32x4.splat(0.015625), FRINGE)
  v128.store(scratch, i32x4.splat(1 << 31), SIGN)
  v128.store(scratch, f32x4.splat(-Infinity), LOWEST)
  const stride = columns << 4
  for (let top = open(tree, scratch + STACK, frame, scratch, isPerspective); top > scratch + STACK; ) {
    top -= ENTRY
    if (!inline.always(isUncovered(top, samples, stride, scratch))) continue
    const link = load<i32>(top, 20)
    if (link > 0) top = open(tree + (link << 2), top, frame, scratch, isPerspective)
    else {
      const first = tree + ((-link & ~3) << 2)
      for (let i = 0; i <= (-link & 3); i++) drawPacket(first + 144 * i, frame, samples, stride, scratch, isPerspective)
    }
  }
}

export function shows(
  frame: usize,
  samples: usize,
  columns: u32,
  isPerspective: bool,
  left: u32,
  right: u32,
  top: u32,
  bottom: u32,
): bool {
  const front = at(frame + FRONT)
  const one = f32x4.splat(1)
  for (let band = top >> 2; band <= bottom >> 2; band++) {
    const rows = f32x4.add(f32x4.splat(f32(band << 2)), f32x4(0, 1, 2, 3))
    const isWithin = v128.and(f32x4.ge(rows, f32x4.splat(f32(top))), f32x4.le(rows, f32x4.splat(f32(bottom))))
    for (let column = left; column <= right; column++) {
      const nearness = v128.load(samples + ((band * columns + column) << 4))
      const isBehind = v128.and(isWithin, f32x4.le(nearness, front))
      if (!v128.any_true(isBehind)) continue
      const x = at(frame + SPHERE)
      const y = at(frame + SPHERE + 4)
      const z = at(frame + SPHERE + 8)
      const dx = f32x4.splat((f32(column) - load<f32>(frame + LAST_COLUMN) / 2) * load<f32>(frame + PITCH_X))
      const dy = f32x4.mul(f32x4.sub(rows, f32x4.splat(load<f32>(frame + LAST_ROW) / 2)), at(frame + PITCH_Y))
      let ahead = f32x4.pmin(z, f32x4.neg(nearness))
      if (isPerspective) {
        const along = f32x4.add(f32x4.add(f32x4.mul(dx, x), f32x4.mul(dy, y)), z)
        const squared = f32x4.add(f32x4.add(f32x4.mul(dx, dx), f32x4.mul(dy, dy)), one)
        ahead = f32x4.pmax(f32x4.splat(0), f32x4.pmin(f32x4.div(along, squared), f32x4.div(one, nearness)))
      }
      const spread = isPerspective ? ahead : one
      const ex = f32x4.sub(f32x4.mul(dx, spread), x)
      const ey = f32x4.sub(f32x4.mul(dy, spread), y)
      const ez = f32x4.sub(ahead, z)
      const miss = f32x4.add(f32x4.add(f32x4.mul(ex, ex), f32x4.mul(ey, ey)), f32x4.mul(ez, ez))
      if (v128.any_true(v128.andnot(isBehind, f32x4.gt(miss, at(frame + REACH))))) return true
    }
  }
  return false
}
