// What a straggler is attached to, and its bytes. docs/formats.md gives the layout.
import { checkNumber, FarfieldError, type Point, type Rotation } from '@farfield/base'

export interface Motion {
  readonly position: Point
  /** Default: at rest. */
  readonly velocity?: Point
  readonly orientation?: Rotation
}

export interface FreeAnchor extends Required<Motion> {
  readonly to: 'nothing'
  /** When it was at `position`. */
  readonly time: number
}

/** `holder` is the key of a collective of leaves, or of a leaf. */
export type Anchor =
  | FreeAnchor
  | { readonly to: 'group'; readonly holder: string; readonly offset: Point }
  | { readonly to: 'carrier'; readonly holder: string }

const [AT_REST, MOVING, IN_GROUP, IN_CARRIER] = [0, 1, 2, 3]
/** By mode: how many f64 follow its byte, and then how many f32. */
const COUNTS = [
  [3, 4],
  [7, 4],
  [3, 0],
  [0, 0],
]
export const STILL: Readonly<Point> = { x: 0, y: 0, z: 0 }
const UPRIGHT = { qx: 0, qy: 0, qz: 0, qw: 1 }

const partsOf = ({ x, y, z }: Point): number[] => [x, y, z]
const pointAt = (numbers: readonly number[], at: number): Point => ({
  x: numbers[at],
  y: numbers[at + 1],
  z: numbers[at + 2],
})
const isMoving = ({ x, y, z }: Point): boolean => x !== 0 || y !== 0 || z !== 0

/** Rounded as its bytes will be, so that it makes no difference whether it was read back. */
export function freeAnchor({ position, velocity = STILL, orientation = UPRIGHT }: Motion, time: number): FreeAnchor {
  const [qx, qy, qz, qw] = [orientation.qx, orientation.qy, orientation.qz, orientation.qw].map(Math.fround)
  const numbers = [...partsOf(position), ...partsOf(velocity)]
  for (const value of [...numbers, qx, qy, qz, qw])
    checkNumber("Each part of a leaf's position, velocity and orientation", value)
  const moves = isMoving(velocity)
  return {
    to: 'nothing',
    position: pointAt(numbers, 0),
    velocity: moves ? pointAt(numbers, 3) : STILL,
    orientation: { qx, qy, qz, qw },
    time: moves ? time : 0,
  }
}

export function packAnchor(anchor: Anchor, rest: Uint8Array): Uint8Array {
  const mode =
    anchor.to === 'nothing'
      ? isMoving(anchor.velocity)
        ? MOVING
        : AT_REST
      : anchor.to === 'group'
        ? IN_GROUP
        : IN_CARRIER
  const wide =
    anchor.to === 'nothing'
      ? [...partsOf(anchor.position), ...partsOf(anchor.velocity), anchor.time]
      : 'offset' in anchor
        ? partsOf(anchor.offset)
        : []
  const narrow = anchor.to === 'nothing' ? Object.values(anchor.orientation) : []
  const [wides, narrows] = COUNTS[mode]
  const bytes = new Uint8Array(1 + wides * 8 + narrows * 4 + rest.length)
  const view = new DataView(bytes.buffer)
  bytes[0] = mode
  for (let i = 0; i < wides; i++) view.setFloat64(1 + i * 8, wide[i], true)
  for (let i = 0; i < narrows; i++) view.setFloat32(1 + wides * 8 + i * 4, narrow[i], true)
  bytes.set(rest, bytes.length - rest.length)
  return bytes
}

export function unpackAnchor(
  key: string,
  bytes: Uint8Array,
  holder: string | undefined,
): { anchor: Anchor; rest: Uint8Array } {
  const mode = bytes[0]
  const [wides, narrows] = COUNTS[mode] ?? [bytes.length, 0]
  const end = 1 + wides * 8 + narrows * 4
  if (end > bytes.length || mode >= IN_GROUP !== (holder !== undefined))
    throw new FarfieldError(`The memento of ${key} is corrupt.`)
  const view = new DataView(bytes.buffer, bytes.byteOffset)
  const wide = Array.from({ length: wides }, (_, i) =>
    checkNumber(`A coordinate of ${key}`, view.getFloat64(1 + i * 8, true)),
  )
  const [qx, qy, qz, qw] = Array.from({ length: narrows }, (_, i) => view.getFloat32(1 + wides * 8 + i * 4, true))
  const rest = bytes.subarray(end)
  if (holder !== undefined) {
    return {
      anchor: mode === IN_GROUP ? { to: 'group', holder, offset: pointAt(wide, 0) } : { to: 'carrier', holder },
      rest,
    }
  }
  const motion = {
    position: pointAt(wide, 0),
    velocity: mode === MOVING ? pointAt(wide, 3) : STILL,
    orientation: { qx, qy, qz, qw },
  }
  return { anchor: freeAnchor(motion, wide[6]), rest }
}
