import { atan2, cos, sin } from '@farfield/base'
import type { Game } from './game'
import { alongOf, clamp } from './house'
import type { Input } from './walker'

/** A scripted player. It leaves each room by the exit that it has used least, and so starts with the portal. */
export function createPlayer({ house, walker }: Game): () => Input {
  const uses = new Uint32Array(house.layout.portals.length)
  const input = { forward: 0, right: 0, turn: 0 }
  const goal = { x: 0, z: 0 }
  let room = -1
  let exit = house.rooms[0].exits[0]

  return () => {
    const { centre, half, exits } = house.rooms[walker.room]
    const { eye } = walker
    if (room !== walker.room) {
      room = walker.room
      exit = exits.reduce((best, other) => (uses[other.portal] < uses[best.portal] ? other : best))
      uses[exit.portal]++
    }
    const { through, sign, offset } = exit
    const along = alongOf(through)
    goal[along] = centre[along] + offset
    const isLinedUp = Math.abs(eye[along] - goal[along]) < 0.3
    goal[through] = centre[through] + sign * (half[through] + (isLinedUp ? 0.5 : -1))
    const bearing = atan2(eye.x - goal.x, eye.z - goal.z) - walker.yaw
    input.turn = clamp(3 * atan2(sin(bearing), cos(bearing)), -1, 1)
    input.forward = Math.max(0, cos(bearing) * 3 - 2)
    input.right = Math.abs(eye.x - centre.x) + Math.abs(eye.z - centre.z) < 1.4 ? 0.5 : 0
    return input
  }
}
