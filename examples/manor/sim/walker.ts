import { atan2, cos, createView, setRotation, sin } from '@farfield/base'
import type { CellTracker } from '@farfield/spatial'
import type { Doors } from './doors'
import { alongOf, clamp, type Exit, type House } from './house'

/** Each number is from −1 to 1. */
export interface Input {
  forward?: number
  right?: number
  /** To the left. */
  turn?: number
  /** Only in flight. */
  up?: number
  /** Takes the glass from a servant within reach, or else opens or shuts the room's nearest door. */
  use?: boolean
  /** Jumps to a room. */
  room?: number
}

/** The walker's id in the tracker. */
export const WALKER = 0
export const TURN_RATE = 2
const SPEED = 3
const PITCH = -0.08
/** How near the eye gets to the middle of a wall, to a door post, and to the middle of a table. */
const WALL = 0.45
const POST = 0.25
const TABLE = 0.95
const AXES = ['x', 'z'] as const

export type Walker = ReturnType<typeof createWalker>

export function createWalker({ rooms }: House, tracker: CellTracker, doors: Doors) {
  const eye = createView({ y: 1.55, near: 0.05, far: 500, fieldOfView: 1.15 })
  /** From the middle of the room. */
  const [was, next] = [0, 1].map(() => ({ x: 0, z: 0 }))

  function stopAtWall(through: 'x' | 'z'): void {
    const { half, exits } = rooms[walker.room]
    const along = alongOf(through)
    const limit = half[through] - WALL
    if (Math.abs(next[through]) <= limit) return
    for (const { portal, offset, width, sign, through: axis } of exits) {
      if (axis !== through || sign !== Math.sign(next[through])) continue
      const slack = width / 2 - POST
      const isInDoorway = Math.abs(was[through]) > limit + 1e-9
      if (!isInDoorway && Math.abs(next[along] - offset) > slack) break
      if (!doors.wanted[portal]) doors.want(portal, true)
      if (!isInDoorway && doors.shares[portal] < 1) break
      next[along] = clamp(next[along], offset - slack, offset + slack)
      return
    }
    next[through] = clamp(next[through], -limit, limit)
  }

  const walker = {
    eye,
    yaw: 0,
    warps: 0,
    glasses: 0,
    get room(): number {
      return tracker.cell[WALKER]
    },
    jumpTo(room: number): void {
      eye.x = rooms[room].centre.x + 1.2
      eye.z = rooms[room].centre.z + 2.3
      walker.yaw = 0.2
      setRotation(eye, walker.yaw, PITCH)
      tracker.place(WALKER, eye.x, eye.y, eye.z, 0)
    },
    walk(forward: number, right: number, turn: number, dt: number): void {
      const { centre } = rooms[walker.room]
      walker.yaw += turn * TURN_RATE * dt
      was.x = eye.x - centre.x
      was.z = eye.z - centre.z
      next.x = was.x + (right * cos(walker.yaw) - forward * sin(walker.yaw)) * SPEED * dt
      next.z = was.z - (right * sin(walker.yaw) + forward * cos(walker.yaw)) * SPEED * dt
      const push = Math.max(1, TABLE / Math.sqrt(next.x * next.x + next.z * next.z))
      next.x *= push
      next.z *= push
      for (const axis of AXES) stopAtWall(axis)
      eye.x = centre.x + next.x
      eye.z = centre.z + next.z
      setRotation(eye, walker.yaw, PITCH)
      if (!tracker.carry(WALKER, eye, eye)) return
      walker.yaw = 2 * atan2(eye.qy, eye.qw)
      walker.warps++
    },
    /** A door stays open while the walker stands in it. */
    useNearestDoor(): void {
      const { centre, half, exits } = rooms[walker.room]
      const gapTo = ({ through, sign }: Exit): number => half[through] - sign * (eye[through] - centre[through])
      const distanceTo = (exit: Exit): number =>
        gapTo(exit) + Math.abs(eye[alongOf(exit.through)] - centre[alongOf(exit.through)] - exit.offset)
      const [door] = exits.filter(({ isWarp }) => !isWarp).sort((a, b) => distanceTo(a) - distanceTo(b))
      if (gapTo(door) >= WALL - 1e-9) doors.want(door.portal, !doors.wanted[door.portal])
    },
  }
  return walker
}
