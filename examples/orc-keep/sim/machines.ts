// Gates, levers, and parts that turn.
import { setRotation, sin } from '@farfield/base'
import type { Time } from '@farfield/scheduler'
import { columnsOf, entityOf, has, LocalTransform, Parent, queryOf, type World } from '@farfield/soa'
import { Hinge, Legs, Lever, Spin, Swing, Weapon } from './components'
import type { Ground } from './ground'

const RADIANS = Math.PI / 180
const LEVER_REACH = 1.6
const STROKE_SECONDS = 0.25

export function createMachines(world: World, ground: Ground) {
  const [hinge, lever, swing] = [columnsOf(world, Hinge), columnsOf(world, Lever), columnsOf(world, Swing)]
  const [weapon, legs, spin] = [columnsOf(world, Weapon), columnsOf(world, Legs), columnsOf(world, Spin)]
  const { orientation } = columnsOf(world, LocalTransform)
  const [hinges, levers] = [queryOf(world, [Hinge]), queryOf(world, [Lever])]
  const joints = queryOf(world, [Swing, Parent, LocalTransform])
  const spinners = queryOf(world, [Spin, LocalTransform])
  const rotation = { qx: 0, qy: 0, qz: 0, qw: 1 }

  function turn(id: number, yaw: number, pitch: number, roll: number): void {
    setRotation(rotation, yaw * RADIANS, pitch * RADIANS, roll * RADIANS)
    orientation.x[id] = rotation.qx
    orientation.y[id] = rotation.qy
    orientation.z[id] = rotation.qz
    orientation.w[id] = rotation.qw
  }

  /** By the options of `Swing.with`: the component that drives a joint, and how far it has. */
  const drives = [
    { component: Hinge, of: (id: number) => hinge.open[id] },
    { component: Lever, of: (id: number) => lever.isPulled[id] },
    {
      component: Weapon,
      of: (id: number) => weapon.rest[id] && Math.max(0, 1 - (weapon.seconds[id] - weapon.rest[id]) / STROKE_SECONDS),
    },
    { component: Legs, of: (id: number) => sin(2.5 * legs.stride[id]) },
  ]

  return {
    work({ dt }: Time): void {
      const hero = ground.hero()
      for (const id of levers.ids()) {
        if (lever.isPulled[id] || ground.distance(hero, id) > LEVER_REACH) continue
        const gate = entityOf(world, lever.gate[id])
        lever.isPulled[id] = 1
        if (hinges.has(gate)) hinge.barred[gate] = 0
      }
      for (const id of hinges.ids()) {
        const way = !hinge.barred[id] && ground.distance(hero, id) < hinge.reach[id] ? 1 : -1
        hinge.open[id] = Math.min(1, Math.max(0, hinge.open[id] + way * hinge.speed[id] * dt))
      }
    },

    animate({ now }: Time): void {
      for (const id of spinners.ids()) turn(id, (now * spin.speed[id]) % 360, 0, 0)
      for (const id of joints.ids()) {
        const owner = entityOf(world, columnsOf(world, Parent).entity[id])
        const { component, of } = drives[swing.with[id]]
        const share = has(world, owner, component) ? of(owner) : 0
        turn(id, swing.turn.x[id] * share, swing.turn.y[id] * share, swing.turn.z[id] * share)
      }
    },
  }
}
