import { atan2, checkNumber, checkPositive, type Point, setRotation, type View } from '@farfield/base'
import type { Pose } from '@farfield/collective'
import { flySortie, type Sortie } from './sortie'
import { type Aim, SHELL_SPEED, TURRET } from './turret'

/** Everything that the player gives a step, the viewport included. */
export interface Input extends Aim {
  readonly zoom?: number
  readonly width?: number
  readonly height?: number
  /** Moves the turret, for as long as it is given. */
  readonly position?: Point
}

export function pointView(
  view: View,
  { yaw, pitch, zoom = 1, width = 1280, height = 720, position = TURRET }: Input,
): void {
  checkNumber("The sum of an input's angles and coordinates", yaw + pitch + position.x + position.y + position.z)
  checkPositive("The least of an input's zoom, width and height", Math.min(zoom, width, height))
  setRotation(view, yaw, pitch)
  view.x = position.x
  view.y = position.y
  view.z = position.z
  view.fieldOfView = 2 * atan2(0.55, zoom)
  view.width = width
  view.height = height
}

export function aimAt({ x, y, z }: Point, from: Point = TURRET): { yaw: number; pitch: number } {
  const east = x - from.x
  const south = z - from.z
  return { yaw: atan2(-east, -south), pitch: atan2(y - from.y, Math.sqrt(east * east + south * south)) }
}

/** Writes where a squadron will be when a shell fired now reaches it, and returns how long that takes. */
export function lead(sortie: Sortie, now: number, out: Pose): number {
  let flight = 0
  for (let guess = 0; guess < 3; guess++) {
    flySortie(sortie, now + flight, out)
    flight = Math.sqrt(out.x * out.x + (out.y - TURRET.y) * (out.y - TURRET.y) + out.z * out.z) / SHELL_SPEED
  }
  return flight
}
