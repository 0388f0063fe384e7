// All that a player may ask for, and how near and how often. The server checks these before any rule hears of it.
import { atan2 } from '@farfield/base'
import { defineEffect } from '@farfield/collective'
import { argument, defineAction, defineProtocol, defineSteering, secret } from '@farfield/net'
import { SWORD_COOLDOWN, SWORD_REACH } from '../battle/champion'
import { burnGranary, WALKING_PACE } from '../deeds'
import type { Country } from '../kinds'
import { type Land, SPACING } from '../land/land'
import { VILLAGE_RADIUS } from '../land/plan'
import { stepOutside } from '../land/walls'
import { Person } from '../people'
import { Avatar } from './avatar'

/** In metres: how far a player perceives, and how near he must be to deal with someone. */
export const RANGE = 2000
export const EARSHOT = 60
export const LONGEST_NAME = 24
/** A client sees soldiers a little late, so the server allows for how far they have run since. */
const LEEWAY = 1.5

/** As cosines and sines: the ways that he tries to walk, so that he goes round a house that is in his way. */
const TURNS = [
  [1, 0],
  [0.8, 0.6],
  [0.8, -0.6],
  [0, 1],
  [0, -1],
]

export type FrontierProtocol = ReturnType<typeof defineFrontierProtocol>

const edgeOf = ({ columns }: Land): number => (columns * SPACING) / 2

function defineWalking(land: Land) {
  const within = (metres: number): number => Math.min(Math.max(metres, -edgeOf(land)), edgeOf(land))
  return defineSteering({
    input: { x: argument.number(-1, 1), z: argument.number(-1, 1) },
    move(motion, { x, z }, dt) {
      const stride = (WALKING_PACE * dt) / Math.max(Math.sqrt(x * x + z * z), 1)
      const places = TURNS.map(([cos, sin]) => ({
        x: within(motion.x + (x * cos - z * sin) * stride),
        y: 0,
        z: within(motion.z + (z * cos + x * sin) * stride),
      }))
      // He may have ridden into a house, where every step is blocked.
      const reached = places.find((place) => !stepOutside(land, place)) ?? stepOutside(land, places[0]) ?? places[0]
      motion.vx = (reached.x - motion.x) / dt
      motion.vz = (reached.z - motion.z) / dt
      motion.x = reached.x
      motion.z = reached.z
      if (x !== 0 || z !== 0) motion.yaw = atan2(-x, -z)
    },
  })
}

export function defineFrontierProtocol({ land, Village }: Country) {
  const meeting = defineAction({ target: Person, reach: EARSHOT, cooldown: 0.5 })
  const anywhere = argument.number(-edgeOf(land), edgeOf(land))
  return defineProtocol({
    name: 'frontier',
    steering: defineWalking(land),
    // The seed would otherwise tell a client who is worth robbing.
    secrets: [secret(Person, 'Purse'), secret(Avatar, 'Purse')],
    // A person is a metre wide, and soldiers never stand still.
    tolerance: 0.2,
    actions: {
      talk: meeting,
      rob: meeting,
      recruit: meeting,
      strike: defineAction({ target: Person, reach: SWORD_REACH + LEEWAY, cooldown: SWORD_COOLDOWN / 2 }),
      // The client predicts an action's effect, so the flames don't wait for the server.
      burn: defineAction({ effect: defineEffect(Village, 'burn', burnGranary), reach: VILLAGE_RADIUS, cooldown: 2 }),
      march: defineAction({ args: { village: argument.whole(0, land.cells - 1) }, cooldown: 2 }),
      ride: defineAction({ args: { x: anywhere, z: anywhere }, cooldown: 2 }),
      rideToBattle: defineAction({ cooldown: 2 }),
      rename: defineAction({ args: { name: argument.text(LONGEST_NAME) }, cooldown: 1 }),
    },
  })
}
