// Where every sheep grazes, at any time, if it is left alone.
export const FLOCK_SIZE = 20
export const FLOCK_RADIUS = 13
export const FLOCK_SPACING = 32
const ROAMING = 8
/** No flock roams faster than this, in metres a second. */
export const FLOCK_SPEED = 1.7
export const SHEEP_RADIUS = 1.6

export interface Spot {
  x: number
  z: number
}

/** From 0 up to 1. */
function scramble(seed: number, index: number, salt: number): number {
  let bits = Math.imul(seed ^ Math.imul(index * 4 + salt + 1, 0x9e3779b1), 0x85ebca6b)
  bits = Math.imul(bits ^ (bits >>> 15), 0xc2b2ae35)
  return ((bits ^ (bits >>> 16)) >>> 0) / 0x100000000
}

function everyOtherBit(bits: number): number {
  let packed = 0
  for (let place = 0; bits > 0; place++, bits >>= 2) packed |= (bits & 1) << place
  return packed
}

/** Swings smoothly between −1 and 1, once for each 1 of `phase`. */
function sway(phase: number): number {
  const ramp = Math.abs(2 * (phase - Math.floor(phase)) - 1)
  return 2 * ramp * ramp * (3 - 2 * ramp) - 1
}

/** Flocks are laid out in Z-order, so any number of them make a compact patch. */
function pastureOf(flock: number, out: Spot): Spot {
  out.x = everyOtherBit(flock) * FLOCK_SPACING
  out.z = everyOtherBit(flock >> 1) * FLOCK_SPACING
  return out
}

export function locateFlock(seed: number, flock: number, time: number, out: Spot): Spot {
  const phase = time / 40 + scramble(seed, flock, 0)
  pastureOf(flock, out)
  out.x += ROAMING * sway(phase)
  out.z += ROAMING * sway(phase + 0.25)
  return out
}

/** A sheep's place in its flock, and which way it faces, as a byte. */
export const describeSheep = (seed: number, sheep: number) => ({
  x: Math.round((scramble(seed, sheep, 1) - 0.5) * 64) / 4,
  z: Math.round((scramble(seed, sheep, 2) - 0.5) * 64) / 4,
  facing: Math.floor(scramble(seed, sheep, 3) * 256),
})

/** Writes a facing as a turn about the vertical. */
export function face(orientation: { y: Float32Array; w: Float32Array }, row: number, facing: number): void {
  const y = facing / 128 - 1
  const w = 1 - Math.abs(y)
  const length = Math.sqrt(y * y + w * w)
  orientation.y[row] = y / length
  orientation.w[row] = w / length
}
