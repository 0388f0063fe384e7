import { atan2, checkNumber, cos, type Point, setRotation, sin, type View } from '@farfield/base'
import fc from 'fast-check'
import { between } from './between'
import { short } from './text'

/** Where the camera of a story is in one frame. */
export interface Camera extends Point {
  /** Its turn in radians, as in `setRotation`. */
  readonly yaw: number
  /** Its tilt in radians, as in `setRotation`. */
  readonly pitch: number
  /** A zoom of 2 makes things twice as large. */
  readonly zoom: number
}

export type CameraMove =
  | { readonly kind: 'wait' }
  /** Each ends up facing the centre. */
  | { readonly kind: 'walk' | 'teleport'; readonly to: Omit<Camera, 'zoom'> }
  | { readonly kind: 'spin'; readonly turns: number }
  | { readonly kind: 'zoom'; readonly to: number }
  /** Stands `metres` in front of `to` and behind it on alternate frames. */
  | { readonly kind: 'jitter'; readonly to: Omit<Camera, 'zoom'>; readonly metres: number }

/** Where a story's camera may go. It walks, teleports, spins, zooms and jitters. */
export interface CameraOptions {
  /** The point that the camera moves around. The default is the origin. */
  centre?: Point
  /** The most metres that it goes from the centre, on the level. The default is 1,000. */
  reach?: number
  /**
   * The distances from the centre at which levels change, for it to jitter on. By default it jitters at any distance.
   */
  thresholds?: readonly number[]
  /** The most that it zooms in. The default is 4. */
  maxZoom?: number
}

export const DEFAULT_REACH = 1000

const ORIGIN = { x: 0, y: 0, z: 0 }
/** As a share of the distance: well inside any useful band. */
const JITTER = 0.002

export const startOf = ({ centre = ORIGIN }: CameraOptions): Camera => ({ ...centre, yaw: 0, pitch: 0, zoom: 1 })

/** Walks, teleports, spins, zooms, waits, and jitter on a threshold. */
export function cameraMoves(options: CameraOptions = {}): fc.Arbitrary<CameraMove> {
  const { centre = ORIGIN, reach = DEFAULT_REACH, thresholds = [], maxZoom = 4 } = options
  checkNumber("A camera's reach", reach, 0)
  checkNumber("A camera's maxZoom", maxZoom, 1)
  const bearings = between(-Math.PI, Math.PI, 0)
  const standing = (distance: number, yaw: number) => ({
    x: centre.x + distance * sin(yaw),
    y: centre.y,
    z: centre.z + distance * cos(yaw),
    yaw,
    pitch: 0,
  })
  const places = fc.tuple(between(0, reach), bearings).map(([distance, yaw]) => standing(distance, yaw))
  const edges = thresholds.length > 0 ? fc.constantFrom(...thresholds) : between(0, reach)
  return fc.oneof(
    { withCrossShrink: true },
    fc.constant({ kind: 'wait' as const }),
    { weight: 2, arbitrary: places.map((to) => ({ kind: 'teleport' as const, to })) },
    { weight: 2, arbitrary: places.map((to) => ({ kind: 'walk' as const, to })) },
    between(-1.5, 1.5, 0).map((turns) => ({ kind: 'spin' as const, turns })),
    between(1, maxZoom).map((to) => ({ kind: 'zoom' as const, to })),
    fc.tuple(edges, bearings).map(([distance, yaw]) => ({
      kind: 'jitter' as const,
      to: standing(distance, yaw),
      metres: distance * JITTER,
    })),
  )
}

/** The camera on one of a move's `frames`, counted from 0. */
export function cameraOn(move: CameraMove, from: Camera, frame: number, frames: number): Camera {
  const blend = (a: number, b: number): number => a + ((b - a) * (frame + 1)) / frames
  switch (move.kind) {
    case 'wait':
      return from
    case 'teleport':
      return { ...from, ...move.to }
    case 'spin':
      return { ...from, yaw: blend(from.yaw, from.yaw + 2 * Math.PI * move.turns) }
    case 'zoom':
      return { ...from, zoom: blend(from.zoom, move.to) }
    case 'walk': {
      const [x, y, z, yaw, pitch] = (['x', 'y', 'z', 'yaw', 'pitch'] as const).map((key) =>
        blend(from[key], move.to[key]),
      )
      return { x, y, z, yaw, pitch, zoom: from.zoom }
    }
    case 'jitter': {
      const { x, z, yaw } = move.to
      const back = frame % 2 === 0 ? -move.metres : move.metres
      return { ...from, ...move.to, x: x + back * sin(yaw), z: z + back * cos(yaw) }
    }
  }
}

export function tellMove(move: CameraMove): string {
  if (move.kind === 'wait') return 'wait'
  if (move.kind === 'spin') return `spin ${short(move.turns)} turns`
  if (move.kind === 'zoom') return `zoom to ${short(move.to)}×`
  const place = `(${[move.to.x, move.to.y, move.to.z].map((each) => short(each)).join(', ')})`
  return move.kind === 'jitter' ? `jitter ${short(move.metres)} m around ${place}` : `${move.kind} to ${place}`
}

/** A fast-check arbitrary of camera paths, with one camera for each frame, for properties of your own. */
export const cameraPaths = (options: CameraOptions = {}): fc.Arbitrary<Camera[]> =>
  fc
    .array(fc.tuple(cameraMoves(options), fc.integer({ min: 1, max: 30 })), { minLength: 1, maxLength: 10 })
    .map((moves) => {
      const path = [startOf(options)]
      for (const [move, frames] of moves) {
        const from = path[path.length - 1]
        for (let frame = 0; frame < frames; frame++) path.push(cameraOn(move, from, frame, frames))
      }
      return path
    })

/** Puts a view where a camera is. At a zoom of 1 it sees 60 degrees, or 100 m if it is orthographic. */
export function pointView(view: View, { x, y, z, yaw, pitch, zoom }: Camera): void {
  Object.assign(view, { x, y, z, fieldOfView: 2 * atan2(1, Math.sqrt(3) * zoom), extent: 100 / zoom })
  setRotation(view, yaw, pitch)
}
