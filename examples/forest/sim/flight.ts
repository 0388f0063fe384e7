import { cos, createView, setRotation, sin } from '@farfield/base'
import type { Land } from './land'

export interface Input {
  /** Each from −1 to 1. */
  ahead: number
  right: number
  up: number
  /** Radians to turn by in this step. */
  yaw: number
  pitch: number
}

const CEILING = 6000

/** A free camera, which is faster the higher it is, and stays above the ground. */
export function createFlight(land: Land) {
  const z = Math.min(land.side / 3, 200)
  const groundAt = (x: number, z: number): number => Math.max(0, land.heightAt(x, z))
  const view = createView({ y: groundAt(0, z) + 45, z, near: 1, far: 60_000 })
  let yaw = 0
  let pitch = -0.2

  function fly(dt: number, input: Input): void {
    yaw += input.yaw
    pitch = Math.min(1.5, Math.max(-1.5, pitch + input.pitch))
    const metres = dt * (20 + view.y - groundAt(view.x, view.z))
    const ahead = input.ahead * cos(pitch)
    view.x += metres * (input.right * cos(yaw) - ahead * sin(yaw))
    view.z -= metres * (input.right * sin(yaw) + ahead * cos(yaw))
    const ground = groundAt(view.x, view.z)
    view.y = Math.min(CEILING, Math.max(ground + 2, view.y + metres * (input.up + input.ahead * sin(pitch))))
    // Depth is then fine enough for far shores.
    view.near = Math.max(0.5, (view.y - ground - 20) / 8)
    setRotation(view, yaw, pitch)
  }

  setRotation(view, yaw, pitch)
  return { view, fly }
}
