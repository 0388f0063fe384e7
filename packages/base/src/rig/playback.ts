import { FarfieldError } from '../errors'
import type { Animation, Rig } from './rig'

/** Two places among a rig's frames, each of which may lie between two frames, and the share that the second has. */
export interface Pose {
  frame: number
  lastFrame: number
  lastShare: number
}

/** All the columns of an `Animation`, for `play` to write. */
export type AnimationColumns = { readonly [Name in keyof Animation]-?: ArrayLike<number> & Record<number, number> }

export interface PlayOptions {
  /** The share of the clip at which it starts. Default 0. */
  phase?: number
  speed?: number
  isOnce?: boolean
  /** The seconds of the cross-fade. Default 0.2. */
  fade?: number
}

/** A literal would share its shape with any that a caller writes, and V8 might then box each number that it is given. */
class OwnPose implements Pose {
  frame = 0
  lastFrame = 0
  lastShare = 0
}

export const createPose = (): Pose => new OwnPose()

export function createAnimation(capacity: number): AnimationColumns {
  const floats = (): Float32Array => new Float32Array(capacity)
  return {
    clip: new Int16Array(capacity).fill(-1),
    phase: floats(),
    speed: floats().fill(1),
    isOnce: new Uint8Array(capacity),
    since: new Float64Array(capacity),
    fade: floats(),
    lastClip: new Int16Array(capacity).fill(-1),
    lastPhase: floats(),
    lastSpeed: floats(),
    wasOnce: new Uint8Array(capacity),
  }
}

/** The place of a clip among the rig's. */
export function clipOf({ clips }: Rig, name: string): number {
  const clip = clips.findIndex((each) => each.name === name)
  if (clip >= 0) return clip
  const names = clips.map((each) => each.name).join(', ')
  throw new FarfieldError(`This rig has no clip named "${name}". It has: ${names || 'none'}.`)
}

const isClip = (rig: Rig, clip: number): boolean => clip >>> 0 === clip && clip < rig.clips.length

/** The share of a clip that has been played, some seconds of it after `phase`. */
function phaseAfter(rig: Rig, clip: number, phase: number, played: number, isOnce: boolean): number {
  const seconds = isClip(rig, clip) ? rig.clips[clip].seconds : 0
  const cycles = seconds > 0 ? phase + played / seconds : 0
  return (isOnce ? Math.min(1, Math.max(0, cycles)) : cycles - Math.floor(cycles)) || 0
}

const frameAt = (rig: Rig, clip: number, phase: number): number =>
  isClip(rig, clip) ? rig.clips[clip].first + rig.clips[clip].steps * phase : 0

export function readPose(rig: Rig, animation: Animation, row: number, now: number, out: Pose): Pose {
  const { clip, phase, speed, isOnce, since, fade, lastClip } = animation
  const elapsed = since ? now - since[row] : now
  const played = speed ? speed[row] * elapsed : elapsed
  const share = phaseAfter(rig, clip[row], phase ? phase[row] : 0, played, isOnce ? isOnce[row] > 0 : false)
  out.frame = out.lastFrame = frameAt(rig, clip[row], share)
  out.lastShare = 0
  if (!(fade && lastClip && fade[row] > 0 && elapsed < fade[row])) return out
  const { lastPhase, lastSpeed, wasOnce } = animation
  const before = lastSpeed ? lastSpeed[row] * elapsed : elapsed
  const last = phaseAfter(
    rig,
    lastClip[row],
    lastPhase ? lastPhase[row] : 0,
    before,
    wasOnce ? wasOnce[row] > 0 : false,
  )
  out.lastFrame = frameAt(rig, lastClip[row], last)
  out.lastShare = Math.min(1, 1 - elapsed / fade[row])
  return out
}

const DEFAULTS: PlayOptions = {}

/** Starts a clip, and fades out what was playing. If that was a cross-fade, it is the stronger clip that fades out. */
export function play(
  rig: Rig,
  animation: AnimationColumns,
  row: number,
  clip: number,
  now: number,
  { phase = 0, speed = 1, isOnce = false, fade = 0.2 }: PlayOptions = DEFAULTS,
): void {
  const { lastClip, lastPhase, lastSpeed, wasOnce } = animation
  const elapsed = now - animation.since[row]
  if (elapsed >= animation.fade[row] / 2 || !(animation.fade[row] > 0)) {
    lastClip[row] = animation.clip[row]
    lastPhase[row] = animation.phase[row]
    lastSpeed[row] = animation.speed[row]
    wasOnce[row] = animation.isOnce[row]
  }
  lastPhase[row] = phaseAfter(rig, lastClip[row], lastPhase[row], lastSpeed[row] * elapsed, wasOnce[row] > 0)
  animation.clip[row] = clip
  animation.phase[row] = phase
  animation.speed[row] = speed
  animation.isOnce[row] = isOnce ? 1 : 0
  animation.since[row] = now
  animation.fade[row] = fade
}
