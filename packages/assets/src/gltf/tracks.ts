import { acos, sin } from '@farfield/base'
import type { Accessor, GLTF } from '@gltf-transform/core'
import { checkObjects, follow } from './check'
import { MAX_SECONDS } from './limits'
import { quote, refuse, type Warnings } from './refusal'
import { unitQuaternion } from './transforms'
import { floatsOf } from './values'

/** The keys of one node's translation, rotation or scale. */
export interface Track {
  readonly node: number
  readonly path: 'translation' | 'rotation' | 'scale'
  readonly interpolation: string
  readonly times: Float32Array
  /** A cubic spline has three for each key: the tangent in, the value, and the tangent out. */
  readonly values: Float32Array
}

export interface Motion {
  readonly name: string
  readonly seconds: number
  readonly tracks: readonly Track[]
}

/** Reads the file's animations. A damaged one is left out, since the model can still be drawn. */
export function motionsOf(json: GLTF.IGLTF, accessors: readonly Accessor[], warnings: Warnings): Motion[] {
  const decoded = new Map<Accessor, Float32Array>()
  const rising = new Set<Float32Array>()

  function numbersAt(path: string, index: number): Float32Array {
    const accessor = follow(path, index, accessors)
    const known = decoded.get(accessor)
    if (known) return known
    const numbers = floatsOf(accessor)
    if (numbers.length === 0 || !numbers.every(Number.isFinite)) refuse(`${path} must have finite numbers.`)
    decoded.set(accessor, numbers)
    return numbers
  }

  function timesAt(path: string, index: number): Float32Array {
    const times = numbersAt(path, index)
    if (!rising.has(times) && times.some((time, i) => time < times[i - 1])) refuse(`${path} goes back in time.`)
    const last = times[times.length - 1]
    if (last > MAX_SECONDS) refuse(`${path} ends at ${last} seconds, and the limit is ${MAX_SECONDS}.`)
    rising.add(times)
    return times
  }

  function read(place: string, { channels = [], samplers }: GLTF.IAnimation): Omit<Motion, 'name'> {
    checkObjects(`${place}.channels`, channels)
    checkObjects(`${place}.samplers`, samplers)
    const tracks = new Map<string, Track>()
    let seconds = 0
    for (const [i, { sampler, target }] of channels.entries()) {
      const { input, output, interpolation = 'LINEAR' } = follow(`${place}.channels[${i}].sampler`, sampler, samplers)
      const times = timesAt(`${place}.samplers[${sampler}].input`, input)
      seconds = Math.max(seconds, times[times.length - 1])
      const { pointer }: { pointer?: string } = target?.extensions?.KHR_animation_pointer ?? {}
      const pointed = typeof pointer === 'string' ? /^\/nodes\/(\d+)\/(\w+)$/.exec(pointer) : null
      const [node, path] = pointed ? [Number(pointed[1]), pointed[2]] : [target?.node, target?.path]
      if (path === 'weights') warnings.add("Animated morph weights aren't played. Each mesh keeps its default weights.")
      if (path === 'pointer') warnings.add("Only nodes' translations, rotations and scales are animated.")
      if (node === undefined || (path !== 'translation' && path !== 'rotation' && path !== 'scale')) continue
      follow(`${place}.channels[${i}].target.node`, node, json.nodes)
      const values = numbersAt(`${place}.samplers[${sampler}].output`, output)
      const needed = times.length * (path === 'rotation' ? 4 : 3) * (interpolation === 'CUBICSPLINE' ? 3 : 1)
      if (values.length < needed)
        refuse(`${place}.samplers[${sampler}].output has ${values.length} of its ${needed} numbers.`)
      tracks.set(`${node} ${path}`, { node, path, interpolation, times, values })
    }
    return { seconds, tracks: [...tracks.values()] }
  }

  return (json.animations ?? []).flatMap((animation, i) => {
    const name = typeof animation.name === 'string' && animation.name ? animation.name : `animation_${i}`
    try {
      return { name, ...read(`animations[${i}]`, animation) }
    } catch (error) {
      return warnings.excuse(error, `The clip ${quote(name)} is left out.`) ?? []
    }
  })
}

/** The last key that is no later than a time, or else the first. */
function keyAt(times: Float32Array, time: number): number {
  let low = 0
  for (let high = times.length - 1; low < high; ) {
    const middle = (low + high + 1) >> 1
    if (times[middle] <= time) low = middle
    else high = middle - 1
  }
  return low
}

const value = [0, 0, 0, 0]

function slerp(values: Float32Array, at: number, share: number): void {
  const from = unitQuaternion(values.subarray(at, at + 4))
  const to = unitQuaternion(values.subarray(at + 4, at + 8))
  const dot = from[0] * to[0] + from[1] * to[1] + from[2] * to[2] + from[3] * to[3]
  const angle = Math.abs(dot) < 0.9999 ? acos(Math.abs(dot)) : 0
  const first = angle > 0 ? sin((1 - share) * angle) : 1 - share
  const second = (angle > 0 ? sin(share * angle) : share) * (dot < 0 ? -1 : 1)
  for (let k = 0; k < 4; k++) value[k] = first * from[k] + second * to[k]
}

/** Writes a track's value at a time, interpolated as glTF defines it. */
export function sample(
  { path, interpolation, times, values }: Track,
  time: number,
  out: Float32Array,
  at: number,
): void {
  const width = path === 'rotation' ? 4 : 3
  // Key times are rounded to single precision, and a frame on a step must not fall before it.
  const key = keyAt(times, interpolation === 'STEP' ? time * (1 + 1e-6) : time)
  const gap = key + 1 < times.length ? times[key + 1] - times[key] : 0
  const t = gap > 0 && interpolation !== 'STEP' ? Math.max(0, time - times[key]) / gap : 0
  const isCubic = interpolation === 'CUBICSPLINE'
  const from = isCubic ? (3 * key + 1) * width : key * width
  if (t === 0) for (let k = 0; k < width; k++) value[k] = values[from + k]
  else if (isCubic) {
    const eased = t * t * (3 - 2 * t)
    for (let k = 0, i = from; k < width; k++, i++) {
      const bend = gap * t * (1 - t) * ((1 - t) * values[i + width] - t * values[i + 2 * width])
      value[k] = (1 - eased) * values[i] + eased * values[i + 3 * width] + bend
    }
  } else if (width === 4) slerp(values, from, t)
  else for (let k = 0; k < 3; k++) value[k] = values[from + k] + t * (values[from + 3 + k] - values[from + k])
  const result = width === 4 ? unitQuaternion(value) : value
  for (let k = 0; k < width; k++) out[at + k] = result[k]
}
