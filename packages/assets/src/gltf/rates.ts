// Backends blend the bones' matrices straight between two frames, which cuts the corners of a fast turn.
import type { Skin } from '@farfield/base'
import { MATRIX_SIZE, type RigClip, type Skeleton } from '@farfield/base/rig'
import type { Track } from './tracks'

/** How far a blend may put a vertex from its true place, as a share of the model's longest side. */
export const TOLERANCE = 0.005
const MOST_RATE = 240
/** Of the keys at which a clip is measured, besides the middles between frames. */
const MOST_KEYS = 2048

export interface TrackedClip extends RigClip {
  readonly tracks: readonly Track[]
}

export interface Sampling {
  steps: number
  /** In the mesh's units. */
  error: number
}

/** For each bone, the middle and the half sides of the box round the bound vertices that it moves. */
export function boxesOf(bound: Float32Array, { joints, weights }: Omit<Skin, 'rig'>, bones: number): Float64Array {
  const min = new Float64Array(3 * bones).fill(Number.POSITIVE_INFINITY)
  const max = new Float64Array(3 * bones).fill(Number.NEGATIVE_INFINITY)
  for (let i = 0; i < joints.length; i++) {
    for (let k = 0, at = 3 * joints[i]; k < 3 && weights[i] > 0; k++, at++) {
      min[at] = Math.min(min[at], bound[3 * (i >> 2) + k])
      max[at] = Math.max(max[at], bound[3 * (i >> 2) + k])
    }
  }
  return new Float64Array(6 * bones).map((_, i) => {
    const at = 3 * Math.floor(i / 6) + (i % 3)
    return (i % 6 < 3 ? max[at] + min[at] : max[at] - min[at]) / 2 || 0
  })
}

/** No vertex is farther than this from its true place, since each is an average over its bones. */
function strayOf(
  boxes: Float64Array,
  from: Float32Array,
  to: Float32Array,
  share: number,
  truth: Float32Array,
): number {
  let most = 0
  for (let box = 0, at = 0; box < boxes.length; box += 6) {
    let square = 0
    for (const end = at + MATRIX_SIZE; at < end; at += 4) {
      let middle = 0
      let spread = 0
      for (let k = 0; k < 4; k++) {
        const difference = from[at + k] + share * (to[at + k] - from[at + k]) - truth[at + k]
        middle += k < 3 ? difference * boxes[box + k] : difference
        if (k < 3) spread += Math.abs(difference) * boxes[box + 3 + k]
      }
      square += (Math.abs(middle) + spread) * (Math.abs(middle) + spread)
    }
    most = Math.max(most, square)
  }
  return Math.sqrt(most)
}

function keysOf({ tracks }: TrackedClip): Float32Array {
  const keys = new Set<number>()
  for (const times of new Set(tracks.map((track) => track.times))) {
    const stride = Math.ceil(times.length / MOST_KEYS)
    for (let i = 0; i < times.length && keys.size < 2 * MOST_KEYS; i += stride) if (times[i] > 0) keys.add(times[i])
  }
  return Float32Array.from(keys).sort()
}

/** Frames that fall on a clip's own keys lose none of its corners. */
function firstStepsOf(seconds: number, keys: Float32Array): number {
  const gap = keys.reduce((least, key, i) => Math.min(least, key - (keys[i - 1] ?? 0)), seconds)
  return Math.max(1, Math.round(seconds / (gap > 1 / 61 ? gap : 1 / 30)))
}

/**
 * Doubles the rate of whichever clip strays most, until all are within `tolerance` or `frames` are spent. There must be two
 * frames for each clip.
 */
export function chooseRates(
  clips: readonly TrackedClip[],
  skeleton: Skeleton,
  { boxes, tolerance, frames }: { boxes: Float64Array; tolerance: number; frames: number },
): Sampling[] {
  const keys = clips.map(keysOf)

  function measure(index: number, steps: number): number {
    const { seconds, pose } = clips[index]
    const matricesAt = (time: number): Float32Array => {
      pose(time, skeleton.local)
      skeleton.update()
      return skeleton.matrices
    }
    let most = 0
    let to = matricesAt(0).slice()
    for (let step = 0, key = 0; step < steps; step++) {
      const from = to
      to = matricesAt((seconds * (step + 1)) / steps).slice()
      const shares = [0.5]
      for (; key < keys[index].length && keys[index][key] * steps < seconds * (step + 1); key++) {
        const share = (keys[index][key] * steps) / seconds - step
        if (share > 0.001 && share < 0.999 && shares.length < 16) shares.push(share)
      }
      // A curve that eases in and out passes through the very middle of its chord.
      if (clips[index].tracks.some(({ interpolation }) => interpolation === 'CUBICSPLINE')) shares.push(0.2, 0.8)
      for (const share of shares) {
        most = Math.max(most, strayOf(boxes, from, to, share, matricesAt((seconds * (step + share)) / steps)))
      }
    }
    return most
  }

  let counts = clips.map(({ seconds }, i) => firstStepsOf(seconds, keys[i]))
  const spare = (): number => counts.reduce((left, steps) => left - steps - 1, frames)
  while (spare() < 0) {
    const half = Math.ceil(counts.reduce((most, steps) => Math.max(most, steps)) / 2)
    counts = counts.map((steps) => Math.min(steps, half))
  }
  let left = spare()
  const samplings = counts.map((steps, i) => ({ steps, error: measure(i, steps) }))
  for (let open = [...clips.keys()]; open.length > 0; ) {
    open.sort((a, b) => samplings[b].error - samplings[a].error)
    open = open.filter((i) => {
      const { steps, error } = samplings[i]
      if (!(error > tolerance) || steps > left || 2 * steps > 1.01 * MOST_RATE * clips[i].seconds) return false
      left -= steps
      samplings[i] = { steps: 2 * steps, error: measure(i, 2 * steps) }
      return true
    })
  }
  return samplings
}
