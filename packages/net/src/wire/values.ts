// What a client sends as input and as the arguments of an action, and the motion that it is corrected to.
import type { ByteReader, ByteWriter } from '@farfield/collective/sharing'
import { type Arguments, checkValue, type Values } from '../definitions/arguments'
import type { Steered } from '../definitions/protocol'

const PARTS = ['x', 'y', 'z', 'vx', 'vy', 'vz', 'yaw'] as const

export const atRest = (): Steered => ({ x: 0, y: 0, z: 0, vx: 0, vy: 0, vz: 0, yaw: 0 })

export const isSameMotion = (a: Steered, b: Steered): boolean => PARTS.every((part) => a[part] === b[part])

export const isFiniteMotion = (motion: Steered): boolean => PARTS.every((part) => Number.isFinite(motion[part]))

export function writeMotion(writer: ByteWriter, motion: Steered): void {
  for (const part of PARTS) writer.value(0, motion[part])
}

export function readMotion(reader: ByteReader): Steered {
  const motion = atRest()
  for (const part of PARTS) motion[part] = reader.nextNumber()
  return motion
}

export function writeValues(writer: ByteWriter, shape: Arguments, values: Values): void {
  for (const name in shape) writer.value(0, values[name])
}

export function readValues(reader: ByteReader, shape: Arguments): Values {
  const values: Record<string, number | string> = {}
  for (const name in shape) {
    reader.key()
    values[name] = checkValue(name, shape[name], reader.value())
  }
  return values
}

/** Each is as near to nothing as its range allows. */
export const idleValues = (shape: Arguments): Values =>
  Object.fromEntries(
    Object.entries(shape).map(([name, { type, min, max }]) => [
      name,
      type === 'text' ? '' : Math.min(Math.max(0, min), max),
    ]),
  )
