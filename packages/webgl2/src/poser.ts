import { type DrawList, FarfieldError } from '@farfield/base'
import {
  type Animation,
  createPose,
  createSkeleton,
  type Pose,
  type Rig,
  readPose,
  type Skeleton,
} from '@farfield/base/rig'
import type { SkeletonBones } from './bones'
import { MOST_ROWS, ROW_MASK } from './instances'
import type { DrawMaterial } from './renderer'

/** A frame, the frame that is fading out, and its share. A frame of −1 − n is a skeleton whose matrices start at n. */
export const POSE_WORDS = 3

const lengthOf = (column: ArrayLike<number> | undefined): number => column?.length ?? MOST_ROWS

function rowsOf({ clip, phase, speed, isOnce, since, fade, lastClip, lastPhase, lastSpeed, wasOnce }: Animation) {
  return Math.min(
    Math.min(clip.length, lengthOf(phase), lengthOf(speed), lengthOf(isOnce), lengthOf(since), lengthOf(fade)),
    Math.min(lengthOf(lastClip), lengthOf(lastPhase), lengthOf(lastSpeed), lengthOf(wasOnce)),
  )
}

/** Works out the poses of one draw's instances. */
export class Poser {
  /** How many rows every column that it reads has. */
  rows = 0
  /** Whether a game's `onSkeleton` is running. */
  isCalling = false
  rig!: Rig
  private hasSkeleton: DrawList['hasSkeleton']
  /** Since it may be undefined, V8 keeps it boxed, and doesn't box it anew for each call of `readPose`. */
  private now: number | undefined
  private bones!: SkeletonBones
  animation: Animation | undefined
  private onSkeleton: DrawMaterial['onSkeleton']
  private readonly pose = createPose()
  private readonly skeletons = new WeakMap<Rig, Skeleton>()
  /** The rows with skeletons that are between two levels, each followed by its frame, so that they are posed once. */
  private readonly fading: number[] = []
  private fadingLength = 0

  /** Returns null if they all stand in the rest pose. */
  start(
    rig: Rig,
    animation: Animation | undefined,
    list: DrawList,
    { onSkeleton }: DrawMaterial,
    bones: SkeletonBones,
  ): Poser | null {
    if (!animation && !list.hasSkeleton) return null
    if (animation && list.now === undefined) {
      throw new FarfieldError('A draw list of animated instances needs the time, as now.')
    }
    this.rig = rig
    this.animation = animation
    this.hasSkeleton = list.hasSkeleton
    this.now = list.now
    this.onSkeleton = onSkeleton
    this.bones = bones
    this.rows = Math.min(animation ? rowsOf(animation) : MOST_ROWS, lengthOf(list.hasSkeleton))
    this.fadingLength = this.pose.frame = this.pose.lastFrame = this.pose.lastShare = 0
    return this
  }

  /** A row's pose, in an object that the next call reuses. Null for a row with a skeleton. */
  poseOf(row: number): Pose | null {
    const { hasSkeleton, now } = this
    if (hasSkeleton && hasSkeleton[row] > 0) return null
    return this.animation ? readPose(this.rig, this.animation, row, now as number, this.pose) : this.pose
  }

  /** Fills the last words of the first packed instances, whose first words are their tags. */
  write(words: Uint32Array, floats: Float32Array, count: number, stride: number): void {
    const { rig, animation, pose, now, hasSkeleton } = this
    for (let at = 0, to = stride - POSE_WORDS; at < count * stride; at += stride, to += stride) {
      const row = words[at] & ROW_MASK
      if (animation) readPose(rig, animation, row, now as number, pose)
      floats[to] = pose.frame
      floats[to + 1] = pose.lastFrame
      floats[to + 2] = pose.lastShare
      if (hasSkeleton && hasSkeleton[row] > 0) floats[to] = this.skeletonFrameOf(row, words[at] > ROW_MASK)
    }
  }

  private skeletonFrameOf(row: number, isFading: boolean): number {
    const { rig, fading, onSkeleton } = this
    for (let i = 0; isFading && i < this.fadingLength; i += 2) if (fading[i] === row) return fading[i + 1]
    if (!this.skeletons.has(rig)) this.skeletons.set(rig, createSkeleton(rig))
    const skeleton = this.skeletons.get(rig) as Skeleton
    skeleton.pose(this.pose)
    skeleton.update()
    if (onSkeleton) {
      this.isCalling = true
      try {
        onSkeleton(skeleton, row)
      } finally {
        this.isCalling = false
      }
      skeleton.update()
    }
    const frame = -1 - this.bones.add(skeleton.matrices)
    if (isFading) {
      fading[this.fadingLength++] = row
      fading[this.fadingLength++] = frame
    }
    return frame
  }
}
