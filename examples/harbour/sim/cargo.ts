import { ActiveEvents, ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-deterministic-compat'
import type { Point } from '@farfield/base'
import { defineCollective, defineLeaf } from '@farfield/collective'
import { defineBody } from '@farfield/rapier'

export const Crate = defineLeaf({ name: 'crate', radius: 0.87 })
export const Ball = defineLeaf({ name: 'ball', radius: 0.55 })
export const BALL_MASS = 220

export const crateBody = defineBody(Crate, { colliders: [ColliderDesc.cuboid(0.5, 0.5, 0.5).setMass(14)] })
/** A kinematic docker would stop a ball dead, so their solver groups keep them apart. Their contacts are still told. */
export const ballBody = defineBody(Ball, {
  body: RigidBodyDesc.dynamic().setAngularDamping(1.5),
  colliders: [
    ColliderDesc.ball(Ball.radius)
      .setMass(BALL_MASS)
      .setActiveEvents(ActiveEvents.COLLISION_EVENTS)
      .setSolverGroups(0x0002_0001),
  ],
})

/** Layers of so many crates across and deep, from the ground up, centred on a spot. */
function stack(x: number, z: number, ...layers: [across: number, deep: number][]): Point[] {
  return layers.flatMap(([across, deep], layer) =>
    Array.from({ length: across * deep }, (_, i) => ({
      x: x + 1.15 * ((i % across) - (across - 1) / 2),
      y: layer + 0.5,
      z: z + 1.15 * (Math.floor(i / across) - (deep - 1) / 2),
    })),
  )
}

const wall = (x: number, z: number, width: number): Point[] =>
  stack(x, z, ...Array.from({ length: width }, (_, layer): [number, number] => [width - layer, 1]))
const block = (x: number, z: number, across: number, deep: number, height: number): Point[] =>
  stack(x, z, ...Array.from({ length: height }, (): [number, number] => [across, deep]))

const PILES = [
  [...wall(0, 2.5, 6), ...wall(-1, -2.5, 5), ...block(3.4, -2.5, 1, 1, 4)],
  [...stack(0, -1.3, [4, 4], [3, 3], [2, 2], [1, 1]), ...wall(0.5, 3.3, 4)],
  [...block(-2, -1.5, 3, 3, 3), ...block(2.6, -2, 2, 1, 5), ...wall(1.5, 3, 2)],
  [...block(0, -2.6, 6, 2, 2), ...block(-2.4, 2.2, 2, 2, 3), ...block(2.4, 2.4, 1, 1, 4)],
]

export const Pile = defineCollective({
  name: 'pile',
  member: Crate,
  count: 40,
  traits: (draw) => ({ places: draw('shape').pick(PILES), side: draw('side').pick([-1, 1]) }),
  generate(draw, slot, { places, side }) {
    const [{ x, y, z }, askew] = [places[slot], draw('askew').inDisc(0.06)]
    return { offset: { x: side * x + askew.x, y, z: z + askew.z } }
  },
})
