import { type DrawList, FROM_NOTHING, type Instances, TO_NOTHING } from '@farfield/base'
import { readPose } from '@farfield/base/rig'
import { Color, Quaternion, Vector3 } from 'three'
import { Copy } from './copy'
import type { Model } from './model'
import { readPosition, readShape } from './placement'
import { FADE_STEPS } from './shading/effects'
import type { PooledPuppet, Puppet } from './skeletons/puppet'
import { FADING, MIRRORED, ONLY_CASTING, type Wardrobe } from './wardrobe'

/** Reads the rows of a list, and hands each to the meshes that draw it. This is the painter's inner loop. */
export class Brush {
  private readonly copy = new Copy()
  private readonly position = new Vector3()
  private readonly rotation = new Quaternion()
  private readonly scale = new Vector3()
  private readonly linear = Float64Array.from({ length: 256 }, (_, byte) => new Color(byte * 0x010101).b)
  /** The puppets of this draw. The game sees them once it is over, so that it may draw from its hook. */
  private readonly posed: PooledPuppet[] = []

  constructor(
    private readonly eye: Vector3,
    private readonly onSkeleton?: (puppet: Puppet, row: number) => void,
  ) {}

  /** With `skipped`, the rows only cast shadows, and those that it marks are left out. */
  paint(model: Model, instances: Instances, list: DrawList, skipped?: Uint8Array): void {
    const { copy, position, rotation, scale, linear, eye } = this
    const { count, ids, levels, now } = list
    const { color, animation } = instances
    const { rig, last, troupe } = model
    const { matrix, tint, pose } = copy
    const wardrobe = model.wardrobeFor(instances)
    const fades = model.canFade && now !== undefined ? list.fades : undefined
    const hasSkeleton = skipped ? undefined : list.hasSkeleton
    this.reset(instances, wardrobe)
    for (let i = 0; i < count; i++) {
      const row = ids ? ids[i] : i
      if (skipped && skipped[row] > 0) continue
      const shown = fades ? Math.max(Math.round(fades.fadeOf(row, now as number) * FADE_STEPS), 1) : FADE_STEPS
      const previous = fades ? fades.previousOf(row) : 0
      if (previous === TO_NOTHING && shown >= FADE_STEPS) continue
      copy.row = row
      readPosition(instances, list, row, position)
      readShape(instances, row, rotation, scale)
      position.sub(eye)
      if (rig && animation) readPose(rig, animation, row, now as number, pose)
      if (color) {
        tint.r = linear[(color[row] >> 16) & 255]
        tint.g = linear[(color[row] >> 8) & 255]
        tint.b = linear[color[row] & 255]
      }
      let ways = skipped ? ONLY_CASTING : 0
      const puppet =
        troupe && hasSkeleton && hasSkeleton[row] > 0 ? this.place(troupe.take(model.draws, row)) : undefined
      matrix.compose(position, rotation, scale)
      if (scale.x * scale.y * scale.z < 0) {
        for (let at = 0; at < 16; at += 4) matrix.elements[at] = -matrix.elements[at]
        ways |= MIRRORED
      }
      const coarsest = puppet ? model.levels.length - 1 : last
      const level = levels ? Math.min(levels[row], coarsest) : 0
      if (shown < FADE_STEPS && Math.min(previous, coarsest) !== level) {
        ways |= FADING
        copy.fade = -shown
        if (previous !== FROM_NOTHING)
          this.add(model, wardrobe, previous < 0 ? level : Math.min(previous, coarsest), ways, puppet)
        if (previous === TO_NOTHING) continue
        copy.fade = shown
      }
      this.add(model, wardrobe, level, ways, puppet)
    }
    for (let puppet = this.posed.pop(); puppet; puppet = this.posed.pop()) this.onSkeleton?.(puppet, puppet.row)
  }

  private reset({ columns }: Instances, { names }: Wardrobe): void {
    const { copy } = this
    this.rotation.identity()
    this.scale.setScalar(1)
    copy.tint.setScalar(1)
    copy.pose.frame = copy.pose.lastFrame = copy.pose.lastShare = 0
    if (columns) for (let i = 0; i < names.length; i++) copy.columns[i] = columns[names[i]]
  }

  private place(puppet: PooledPuppet): PooledPuppet {
    puppet.object.position.copy(this.position)
    puppet.object.quaternion.copy(this.rotation)
    puppet.object.scale.copy(this.scale)
    puppet.pose(this.copy.pose)
    if (this.onSkeleton) this.posed.push(puppet)
    return puppet
  }

  private add(model: Model, wardrobe: Wardrobe, level: number, ways: number, puppet?: PooledPuppet): void {
    if (puppet && model.levels[level].rig)
      puppet.show(model.levels[level], wardrobe.puppetLooks[ways & FADING ? 1 : 0], this.copy)
    else model.add(wardrobe, level, ways, this.copy)
  }
}
