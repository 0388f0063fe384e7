// The strongest peer for things that all move is a user's own loop over typed arrays, with no branch to mispredict.
import { ok } from 'node:assert'
import { createView, type Points, type View } from '@farfield/base'
import { Quaternion, Vector3 } from 'three'
import { defineJob } from '../job'
import { type Scene, viewsOf } from '../scenes'
import { compareLevels, createDrift, DISTANCES, ourMovingLevels, THINGS } from './lod'
import { createScene, culling, drift, ourMovingCull } from './spatial-cull'

/** It has no hysteresis, keeps no buckets and lists no changes, all of which ours does. */
function chooseLevels({ x, y, z }: Points, eye: View, level: Uint8Array): void {
  const { x: eyeX, y: eyeY, z: eyeZ } = eye
  const near = DISTANCES[0] * DISTANCES[0]
  const middle = DISTANCES[1] * DISTANCES[1]
  const far = DISTANCES[2] * DISTANCES[2]
  for (let i = 0; i < level.length; i++) {
    const dx = x[i] - eyeX
    const dy = y[i] - eyeY
    const dz = z[i] - eyeZ
    const squared = dx * dx + dy * dy + dz * dz
    level[i] = +(squared >= near) + +(squared >= middle) + +(squared >= far)
  }
}

const levels = defineJob<Uint8Array>({
  name: 'loop.levels',
  peer: 'a branch-free loop over typed arrays',
  target: 3,
  runsPerRound: 16,
  ours: ourMovingLevels,
  theirs() {
    const things = createDrift(() => new Float64Array(THINGS))
    const [eye, level] = [createView(), new Uint8Array(THINGS)]
    return { prepare: things.move, run: () => chooseLevels(things, eye, level), answer: () => level }
  },
  compare: compareLevels,
})

/** How near ours is to the speed of memory. It has no target, since nothing that chooses levels can reach 1. */
const read = defineJob<unknown>({
  name: 'loop.read',
  peer: 'only reading as many bytes as the positions have',
  target: 0,
  runsPerRound: 16,
  ours: ourMovingLevels,
  theirs() {
    const bytes = Buffer.alloc(3 * Float64Array.BYTES_PER_ELEMENT * THINGS, 1)
    let found = 0
    return {
      // Moving the things writes two of their three columns.
      prepare: () => void bytes.fill(1, bytes.length / 3),
      run() {
        found = bytes.indexOf(0)
      },
      answer: () => found,
    }
  },
  compare(_, found) {
    ok(found === -1, 'The search stopped before the end.')
    return undefined
  },
})

function cameraOf(view: View) {
  const turn = new Quaternion(view.qx, view.qy, view.qz, view.qw)
  const axes = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, -1)]
  const [right, up, forward] = axes.map((axis) => axis.applyQuaternion(turn))
  const high = view.fieldOfView / 2
  return { view, right, up, forward, high, wide: Math.atan((Math.tan(high) * view.width) / view.height) }
}

function cullInViewSpace({ count, x, y, z, radius }: Scene, camera: ReturnType<typeof cameraOf>, out: Uint32Array) {
  const { x: eyeX, y: eyeY, z: eyeZ, near, far } = camera.view
  const { x: rx, y: ry, z: rz } = camera.right
  const { x: ux, y: uy, z: uz } = camera.up
  const { x: fx, y: fy, z: fz } = camera.forward
  const sinWide = Math.sin(camera.wide)
  const cosWide = Math.cos(camera.wide)
  const sinHigh = Math.sin(camera.high)
  const cosHigh = Math.cos(camera.high)
  let found = 0
  for (let i = 0; i < count; i++) {
    const dx = x[i] - eyeX
    const dy = y[i] - eyeY
    const dz = z[i] - eyeZ
    const r = radius[i]
    const depth = dx * fx + dy * fy + dz * fz
    const side = Math.abs(dx * rx + dy * ry + dz * rz) * cosWide - depth * sinWide
    const end = Math.abs(dx * ux + dy * uy + dz * uz) * cosHigh - depth * sinHigh
    out[found] = i
    found += +(side <= r) & +(end <= r) & +(near - depth <= r) & +(depth - far <= r)
  }
  return found
}

const cull = defineJob({
  name: 'loop.cull',
  peer: 'a branch-free loop in view space',
  target: 3,
  runsPerRound: 16,
  ours: ourMovingCull,
  theirs() {
    const scene = createScene()
    const cameras = viewsOf(scene).map(cameraOf)
    return culling((view, out) => cullInViewSpace(scene, cameras[view], out), drift(scene))
  },
})

export const loopJobs = [levels, read, cull]
