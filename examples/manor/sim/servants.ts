// Servants are leaves. Each carries a glass round one room's table, and is an entity only while that room could be seen.
import { cos, type Point, setRotation, sin } from '@farfield/base'
import { defineCollective, defineEffect, defineLeaf, type Population } from '@farfield/collective'
import { defineComponent, field } from '@farfield/soa'
import { SIZES } from './furniture'
import type { House } from './house'

/** From the middle of the room, which keeps a servant's sphere clear of the walls. */
const ROUND = 1.7
const TOP_SPEED = 0.8
const ARM_LENGTH = 1.3

const Tray = defineComponent('Tray', { glasses: field.u8(1) })

export const Servant = defineLeaf({
  name: 'servant',
  radius: 1.02,
  kept: Tray,
  conserve: ['glasses'],
  topSpeed: TOP_SPEED,
  traits: ({ draw }) => ({
    start: draw('start').between(0, 2 * Math.PI),
    pace: draw('pace').between(0.45, TOP_SPEED),
  }),
  path({ start, pace }, time, pose) {
    const angle = start + (pace * time) / ROUND
    pose.x += ROUND * cos(angle)
    pose.z -= ROUND * sin(angle)
    setRotation(pose, angle + 0.05 * sin(time * 6 + start), 0)
  },
})

export const takeGlass = defineEffect(Servant, 'takeGlass', (tray) => {
  tray.glasses = 0
})

/** A room's `servant` is a slot of this, and so a reference too. */
export function defineStaff({ rooms }: House) {
  const posts = rooms.filter(({ servant }) => servant >= 0)
  return defineCollective({
    name: 'staff',
    member: Servant,
    count: posts.length,
    generate: (_, slot) => ({ offset: { ...posts[slot].centre, y: SIZES.servant[1] / 2 } }),
  })
}

export function offersGlass(staff: Population, reference: number, { x, z }: Point): boolean {
  const servant = reference < 0 ? null : staff.inspect(reference, Servant)
  if (!servant?.kept.glasses) return false
  return (
    (servant.position.x - x) * (servant.position.x - x) + (servant.position.z - z) * (servant.position.z - z) <
    ARM_LENGTH * ARM_LENGTH
  )
}
