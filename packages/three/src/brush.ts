import { type DrawList, FROM_NOTHING, type Instances, TO_NOTHING } from '@farfield/base'
import { createPose, readPose } from '@farfield/base/rig'
import type { Vector3 } from 'three'
import type { Model } from './model'
import { readPosition, readShape } from './placement'
import { Run } from './run'
import { FADE_STEPS } from './shading/effects'
import type { PooledPuppet, Puppet } from './skeletons/puppet'
import { Source } from './source'
import { FADING, MIRRORED, ONLY_CASTING, type Wardrobe } from './wardrobe'

/** Sorts the rows of a list into a run for each mesh that draws some, and then has each mesh take its run. */
export class Brush {
  private readonly source: Source
  private readonly pose = createPose()
  private readonly alone = new Run()
  /** The puppets of this draw. The game sees them once it is over, so that it may draw from its hook. */
  private readonly posed: PooledPuppet[] = []
  private posedCount = 0

  constructor(
    eye: Vector3,
    private readonly onSkeleton?: (puppet: Puppet, row: number) => void,
  ) {
    this.source = new Source(eye)
  }

  /** With `skipped`, the rows only cast shadows, and those that it marks are left out. */
  paint(model: Model, instances: Instances, list: DrawList, skipped?: Uint8Array): void {
    const { source, posed } = this
    const wardrobe = model.wardrobeFor(instances)
    source.instances = instances
    source.list = list
    source.rig = model.rig
    source.names = wardrobe.names
    try {
      this.sort(model, wardrobe, list.now, skipped)
      wardrobe.fill(source)
    } finally {
      wardrobe.clear()
    }
    while (this.posedCount > 0) {
      const puppet = posed[--this.posedCount]
      this.onSkeleton?.(puppet, puppet.row)
    }
  }

  private sort(model: Model, wardrobe: Wardrobe, now: number | undefined, skipped?: Uint8Array): void {
    const { instances, list } = this.source
    const { count, ids, levels } = list
    const { scale } = instances
    const axes = scale && 'x' in scale ? scale : undefined
    const sizes = axes ? undefined : (scale as ArrayLike<number> | undefined)
    const fades = model.canFade && now !== undefined ? list.fades : undefined
    const hasSkeleton = model.troupe && !skipped ? list.hasSkeleton : undefined
    const meshes = model.levels.length
    for (let i = 0; i < count; i++) {
      const row = ids ? ids[i] : i
      if (skipped && skipped[row] > 0) continue
      const shown = fades ? Math.max(Math.round(fades.fadeOf(row, now as number) * FADE_STEPS), 1) : FADE_STEPS
      const previous = fades ? fades.previousOf(row) : 0
      if (previous === TO_NOTHING && shown >= FADE_STEPS) continue
      const isMirrored = axes ? axes.x[row] * axes.y[row] * axes.z[row] < 0 : sizes !== undefined && sizes[row] < 0
      const ways = (skipped ? ONLY_CASTING : 0) | (isMirrored ? MIRRORED : 0)
      const puppet = hasSkeleton && hasSkeleton[row] > 0 ? this.place(model, row, now) : undefined
      const last = puppet ? meshes - 1 : model.last
      const level = levels ? Math.min(levels[row], last) : 0
      if (shown < FADE_STEPS && Math.min(previous, last) !== level) {
        const old = previous < 0 ? level : Math.min(previous, last)
        if (previous !== FROM_NOTHING) this.add(model, wardrobe, old, ways | FADING, row, -shown, now, puppet)
        if (previous !== TO_NOTHING) this.add(model, wardrobe, level, ways | FADING, row, shown, now, puppet)
      } else if (puppet || level === meshes) this.add(model, wardrobe, level, ways, row, 0, now, puppet)
      else model.runOf(wardrobe, level, ways).push(row, 0, 0)
    }
  }

  private add(
    model: Model,
    wardrobe: Wardrobe,
    level: number,
    ways: number,
    row: number,
    fade: number,
    now?: number,
    puppet?: PooledPuppet,
  ): void {
    const { alone, source } = this
    if (level === model.levels.length) model.addImpostor(wardrobe, ways, row, fade, this.poseOf(row, now))
    else if (puppet && model.levels[level].rig) {
      alone.count = 0
      alone.push(row, fade, 0)
      puppet.show(model.levels[level], wardrobe.puppetLooks[ways & FADING ? 1 : 0], alone, source)
    } else model.runOf(wardrobe, level, ways).push(row, fade, 0)
  }

  private poseOf(row: number, now?: number) {
    const { pose } = this
    const { rig, instances } = this.source
    if (rig && instances.animation) return readPose(rig, instances.animation, row, now as number, pose)
    pose.frame = pose.lastFrame = pose.lastShare = 0
    return pose
  }

  private place({ troupe, draws }: Model, row: number, now?: number): PooledPuppet | undefined {
    const { instances, list, eye } = this.source
    const puppet = troupe?.take(draws, row)
    if (!puppet) return undefined
    const { position, quaternion, scale } = puppet.object
    readPosition(instances, list, row, position)
    readShape(instances, row, quaternion.identity(), scale.setScalar(1))
    position.sub(eye)
    puppet.pose(this.poseOf(row, now))
    this.posed[this.posedCount++] = puppet
    return puppet
  }
}
