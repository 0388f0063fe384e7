// What both sides of crowd.cpu draw. The field, the flight and the distances follow the peer's own skinning example.
import { buildChain } from '@farfield/assets/simplify'
import type { Mesh } from '@farfield/base'
import { reachOf } from '@farfield/base/rig'
import { DirectionalLight, HemisphereLight, PerspectiveCamera, Scene } from 'three'
import { CLIPS, createBody, HUMANOID, skinned } from '../../../examples/shared/humanoid'
import { createRandom, randomColumn } from '../job'

export const COUNT = 5000
export const HEIGHT = 360
export const WIDTH = 640
export const STEP = 1 / 60
/** Where each level gives way to the next. */
export const DISTANCES = [10, 30, 50, 70]

const random = createRandom(19)
const headings = randomColumn(random, COUNT, 0, Math.PI)
const zeros = new Float64Array(COUNT)

/** They run on the spot, each in its own time and colour. */
export const people = {
  position: { x: randomColumn(random, COUNT, -50, 50), y: zeros, z: randomColumn(random, COUNT, -100, 100) },
  orientation: { x: zeros, y: headings.map(Math.sin), z: zeros, w: headings.map(Math.cos) },
  color: Uint32Array.from(zeros, () => 0x808080 | (random() * 0xffffff)),
  animation: {
    clip: new Int16Array(COUNT).fill(CLIPS.run),
    phase: randomColumn(random, COUNT, 0, 1),
    speed: randomColumn(random, COUNT, 1, 1.5),
  },
}

export const RIG = HUMANOID
export const CLIP = RIG.clips[CLIPS.run]

export interface Stage {
  readonly scene: Scene
  readonly camera: PerspectiveCamera
  readonly levels: readonly Mesh[]
  /** Of a sphere around a person's feet that holds every pose. */
  readonly radius: number
}

export async function createStage(): Promise<Stage> {
  const { parts, ...person } = skinned(createBody())
  const { levels } = await buildChain(person, { levels: DISTANCES.length + 1 })
  const sun = new DirectionalLight(0xffffff, 2)
  sun.position.set(2, 5, 3)
  const scene = new Scene().add(sun, new HemisphereLight(0xbbddff, 0x667744, 1.5))
  return { scene, camera: new PerspectiveCamera(50, WIDTH / HEIGHT, 0.1, 100), levels, radius: reachOf(person) }
}

/** The camera circles the middle of the field, a little above their heads. */
export function fly(camera: PerspectiveCamera, now: number): void {
  const angle = 3 + now / 5
  camera.position.set(15 * Math.sin(angle), 3 + Math.cos(2 * angle), 15 * Math.cos(angle))
  camera.lookAt(0, 0, 0)
}

/** Gets the scene ready for three.js to render at a time. */
export type Side = (now: number) => void
