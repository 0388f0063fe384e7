import { cos, createView, type Point, setRotation, sin } from '@farfield/base'
import {
  createFindNearestPolyResult,
  DEFAULT_QUERY_FILTER,
  findNearestPoly,
  moveAlongSurface,
  raycast,
  type Vec3,
} from 'navcat'
import { type Input, TURN_RATE } from '../walker'
import type { Floors } from './floors'

const EYE_HEIGHT = 1.7
const [WALKING, FLYING] = [3, 6]
/** The metres a second at which the eye follows the feet up a step. */
const CLIMB = 5
/** How far from a floor a flyer who is coming down can land on it. */
const LANDING: Vec3 = [0.4, 0.2, 0.4]

/** Walks on the floors, or flies through anything once he has gone up. `mayStep` can stop him on foot. */
export function createVisitor({ navMesh, start }: Floors, mayStep: (from: Vec3, to: Vec3) => boolean) {
  const eye = createView({ near: 0.1, far: 1000, fieldOfView: 1.15 })
  /** `patch` is −1 in the air. */
  const state = { x: 0, y: 0, z: 0, yaw: 0, patch: -1 }
  const feet = (): Vec3 => [state.x, state.y, state.z]
  const ahead = (yaw: number, forward: number, right = 0): Vec3 => [
    state.x + right * cos(yaw) - forward * sin(yaw),
    state.y,
    state.z - right * sin(yaw) - forward * cos(yaw),
  ]

  function put([x, y, z]: Vec3, patch: number): void {
    Object.assign(state, { x, y, z, patch })
  }

  function land(near: Vec3, reach: Vec3): boolean {
    const found = findNearestPoly(createFindNearestPolyResult(), navMesh, near, reach, DEFAULT_QUERY_FILTER)
    if (found.success) put(found.position, found.nodeRef)
    return found.success
  }

  function placeEye(mostRise: number): void {
    eye.x = state.x
    eye.y += Math.min(Math.max(state.y + EYE_HEIGHT - eye.y, -mostRise), mostRise)
    eye.z = state.z
    setRotation(eye, state.yaw, -0.08)
  }

  /** Stands him on the floor near a point, facing down the longest clear way. Far from any, he flies there. */
  function jumpTo({ x, y, z }: Point): void {
    put([x, y, z], -1)
    if (land(feet(), [1, 1, 1])) {
      const yaws = Array.from({ length: 16 }, (_, i) => (i * Math.PI) / 8)
      const clear = yaws.map((yaw) => raycast(navMesh, state.patch, feet(), ahead(yaw, 100), DEFAULT_QUERY_FILTER).t)
      state.yaw = yaws[clear.indexOf(Math.max(...clear))]
    }
    placeEye(Number.POSITIVE_INFINITY)
  }

  jumpTo({ x: start.middle[0], y: start.middle[1], z: start.middle[2] })
  return {
    eye,
    state,
    feet,
    jumpTo,
    move({ forward = 0, right = 0, turn = 0, up = 0 }: Input, dt: number): void {
      state.yaw += turn * TURN_RATE * dt
      if (up > 0 || state.patch < 0) {
        const to = ahead(state.yaw, forward * FLYING * dt, right * FLYING * dt)
        to[1] += up * WALKING * dt
        put(to, -1)
        if (up < 0) land(to, LANDING)
      } else if (forward !== 0 || right !== 0) {
        const to = ahead(state.yaw, forward * WALKING * dt, right * WALKING * dt)
        const moved = moveAlongSurface(navMesh, state.patch, feet(), to, DEFAULT_QUERY_FILTER)
        if (moved.success && mayStep(feet(), moved.position)) put(moved.position, moved.nodeRef)
      }
      placeEye(CLIMB * dt)
    },
  }
}
