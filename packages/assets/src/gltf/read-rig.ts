import type { Skin } from '@farfield/base'
import { bakeRig, boundVerticesOf, createSkeleton, MOST_MATRICES, NODE_SIZE, type RigNode } from '@farfield/base/rig'
import type { GLTF } from '@gltf-transform/core'
import type { Bones } from './bones'
import type { Flattened } from './flatten'
import { boxesOf, chooseRates, TOLERANCE, type TrackedClip } from './rates'
import { quote, refuse, type Warnings } from './refusal'
import type { Resting } from './rest-pose'
import { type Motion, sample } from './tracks'
import type { Tree } from './tree'

export interface RigSource {
  readonly json: GLTF.IGLTF
  readonly tree: Tree
  readonly pose: readonly Resting[]
  readonly bones: Bones
  readonly motions: readonly Motion[]
}

const OFFSETS = { translation: 0, rotation: 3, scale: 7 }
const STILL = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1]

/** The places in the rig of the nodes that matter: bones, joints and their ancestors. −1 stands for what never moves. */
function placesOf({ tree: { order, parents }, bones }: RigSource): Map<number, number> {
  const kept = new Set([...bones.joints, ...bones.list.map(({ node }) => node)])
  for (const node of kept) if (parents[node] >= 0) kept.add(parents[node])
  return new Map([...order, -1].filter((node) => kept.has(node)).map((node, place) => [node, place]))
}

function nodeOf(
  { json, tree: { parents }, pose }: RigSource,
  node: number,
  places: ReadonlyMap<number, number>,
): RigNode {
  if (node < 0) return { name: '' }
  const name = json.nodes?.[node].name
  const parent = parents[node] < 0 ? -1 : places.get(parents[node])
  return { name: typeof name === 'string' && name ? name : `node_${node}`, parent, ...pose[node].own }
}

function clipsOf({ motions, pose }: RigSource, places: ReadonlyMap<number, number>): TrackedClip[] {
  const given = Float32Array.from(
    [...places.keys()].flatMap((node) => {
      const { position, rotation, scale } = pose[node]?.given ?? {}
      return node < 0 ? STILL : [...position, ...rotation, ...scale]
    }),
  )
  return motions.map(({ name, seconds, tracks: all }) => {
    const tracks = all.filter(({ node }) => places.has(node))
    const offsets = tracks.map(({ node, path }) => NODE_SIZE * (places.get(node) ?? 0) + OFFSETS[path])
    return {
      name,
      seconds,
      tracks,
      pose(time, local) {
        local.set(given)
        for (let i = 0; i < tracks.length; i++) sample(tracks[i], time, local, offsets[i])
      },
    }
  })
}

const jumps = ({ tracks }: TrackedClip): boolean =>
  tracks.some(({ interpolation, values, path }) => {
    const width = path === 'rotation' ? 4 : 3
    return interpolation === 'STEP' && values.some((value, i) => value !== values[i % width])
  })

function bake(source: RigSource, { mesh, bounds }: Flattened, ties: Omit<Skin, 'rig'>, warnings: Warnings): Skin {
  const { list } = source.bones
  const places = placesOf(source)
  const width = Math.max(places.size, list.length)
  const frames = Math.floor(MOST_MATRICES / width) - 1
  if (width > 0xffff || frames < 2 * source.motions.length) {
    refuse(`${source.motions.length} clips of ${width} bones are more than a rig holds.`)
  }
  const nodes = [...places.keys()].map((node) => nodeOf(source, node, places))
  const binding = {
    bones: Uint16Array.from(list, ({ node }) => places.get(node) ?? 0),
    inverseBinds: Float32Array.from(
      list.flatMap(({ inverseBind }) =>
        [0, 1, 2].flatMap((row) => [0, 4, 8, 12].map((column) => inverseBind[column + row])),
      ),
    ),
  }
  const still = bakeRig({ nodes, binding, clips: [] })
  const clips = clipsOf(source, places)
  if (clips.length === 0) return { rig: still, ...ties }
  const boxes = boxesOf(boundVerticesOf(mesh, { rig: still, ...ties }).positions, ties, list.length)
  const size = Math.max(...bounds.max.map((most, k) => most - bounds.min[k]))
  const samplings = chooseRates(clips, createSkeleton(still), { boxes, tolerance: TOLERANCE * size, frames })
  const rated = clips.map((clip, i) => {
    const { steps, error } = samplings[i]
    const rate = steps / (clip.seconds || 1)
    // No rate follows a jump, which takes one frame. That needs no warning while a frame is too short to see.
    if (error > 4 * TOLERANCE * size && !(rate > 100 && jumps(clip))) {
      const percent = Math.ceil((100 * error) / size)
      warnings.add(
        `At ${Number(rate.toPrecision(3))} frames a second, the clip ${quote(clip.name)} strays by up to ${percent}% of the model's size.`,
      )
    }
    return { ...clip, rate }
  })
  return { rig: bakeRig({ nodes, binding, clips: rated }), ...ties }
}

/** Undefined if nothing moves. A model whose rig can't be baked is still a model, so that gets only a warning. */
export function skinOf(source: RigSource, flattened: Flattened, warnings: Warnings): Skin | undefined {
  try {
    return flattened.ties && bake(source, flattened, flattened.ties, warnings)
  } catch (error) {
    return warnings.excuse(error, 'The model is read as a still one.')
  }
}
