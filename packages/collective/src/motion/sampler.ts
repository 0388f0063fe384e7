import { FarfieldError, finishHash, mixHash, writeBasis } from '@farfield/base'
import { nameOf, type Root } from '../address/root'
import { LEAF } from '../address/spans'
import { createPose, gapOf, type Pose } from '../definitions/pose'
import type { Problems } from '../definitions/problems'
import type { Generation } from '../membership/generation'
import type { Groups } from '../membership/groups'
import { BROKEN, type GroupNode } from '../membership/things'
import { type Bounds, exceeds } from './bounds'
import { along } from './frame'
import type { Poses } from './poses'

/** Checks one line of descent in each step in which anyone chooses, so that a wrong radius or top speed is reported even where nobody looks. */
export class Sampler {
  private readonly later = createPose()
  private readonly point = createPose()
  private readonly basis = new Float64Array(9)
  private readonly line: GroupNode[] = []

  constructor(
    private readonly groups: Groups,
    private readonly generation: Generation,
    private readonly poses: Poses,
    private readonly bounds: Bounds,
    private readonly problems: Problems,
  ) {}

  run(roots: readonly Root[], step: number, time: number): void {
    const { line, poses } = this
    let group = this.groups.topOf(roots[(finishHash(step, 0) >>> 0) % roots.length])
    let dice = step
    line.length = 0
    for (;;) {
      const pose = poses.of(group, time)
      if (group.course || Number.isNaN(pose.x)) return
      this.checkInLine(group, pose, pose.radius || 0, time)
      if (group.kind.advance && group.kind.topSpeed < Number.POSITIVE_INFINITY) {
        poses.write(group, time + 1, this.later)
        this.checkSpeed(
          group,
          group.kind,
          gapOf(pose, this.later) + (Math.abs(this.later.radius - pose.radius) || 0),
          time,
        )
      }
      line.push(group)
      dice = finishHash(mixHash(dice, line.length), 1) >>> 0
      if (group.holdsLeaves) break
      group = this.groups.peekChild(group, Math.floor((dice / 0x100000000) * group.slots))
    }
    this.checkLeaf(group, dice % group.size, time)
  }

  private checkLeaf(group: GroupNode, slot: number, time: number): void {
    const { point, basis, poses } = this
    const origin = { root: group.root, index: group.first + slot, epoch: this.groups.epochDue(group, slot), part: LEAF }
    try {
      const { roster } = group
      const known = (roster?.epochs?.[slot] ?? 0) === origin.epoch && roster?.born[slot]
      const born = known && known !== BROKEN ? known : this.generation.bornIn(group, slot, origin.epoch)
      const { x, y, z } = poses.walk(group, origin.index, born, time)
      if (group.kind.leaf.path)
        this.checkSpeed(
          origin,
          group.kind.leaf,
          gapOf({ x, y, z }, poses.walk(group, origin.index, born, time + 1)),
          time,
        )
      writeBasis(group.pose, basis)
      point.x = group.pose.x + along(basis, 0, x, y, z)
      point.y = group.pose.y + along(basis, 1, x, y, z)
      point.z = group.pose.z + along(basis, 2, x, y, z)
      this.checkInLine(null, point, 0, time)
    } catch (error) {
      this.problems.reportOnce(nameOf(origin), '', error)
    }
  }

  /** Against its nearest ancestor with declared bounds, which has been checked against those above it. */
  private checkInLine(group: GroupNode | null, centre: Pose, radius: number, time: number): void {
    const { line } = this
    for (let depth = line.length - 1; depth >= 0; depth--) {
      this.bounds.checkAround(line[depth], centre, radius, line[depth + 1] ?? group, time)
      if (!Number.isNaN(line[depth].pose.radius)) return
    }
  }

  private checkSpeed(
    mover: Parameters<typeof nameOf>[0],
    kind: { name: string; topSpeed: number },
    metres: number,
    time: number,
  ): void {
    if (!exceeds(metres, kind.topSpeed)) return
    const problem = `At ${time} s, ${nameOf(mover)} moves ${metres} m in a second, which is past the topSpeed of ${kind.name}.`
    this.problems.reportOnce(`${kind.name} speed`, '', new FarfieldError(problem))
  }
}
