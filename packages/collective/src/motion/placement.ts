// Where live leaves are. Each follows its motion, plus its deviation, until the game writes its position.

import { FarfieldError } from '@farfield/base'
import { ScratchSphere } from '@farfield/base/internal'
import {
  type ColumnsOf,
  columnsOf,
  defineComponent,
  field,
  Orientation,
  Position,
  storageOf,
  Velocity,
  type World,
} from '@farfield/soa'
import { type Moves, movesOf } from '@farfield/soa/internal'
import { nameOf } from '../address/root'
import { lengthOf, type Motion } from '../definitions/pose'
import type { Problems } from '../definitions/problems'
import type { Members } from '../membership/members'
import { type GroupNode, type Member, NEVER } from '../membership/things'
import { NOBODY } from '../record/record'
import { createLocated, DRIVEN, FREE, isFree, isLoose, type Located, lineFrom, motionFrom, PLACE } from './course'
import { along, CENTRE, isFrameOf, RATES, SPEED } from './frame'
import type { Places } from './places'
import type { Poses } from './poses'

/** How far a live leaf is from its place, and how fast that changes, along the world's axes. It is never stored. */
export const Deviation = defineComponent('Deviation', {
  x: field.f64(),
  y: field.f64(),
  z: field.f64(),
  vx: field.f64(),
  vy: field.f64(),
  vz: field.f64(),
})

// What is noted of each entity: the velocity that it was last known to have and the time of that, and then its seat, which
// is an offset and its stray squared. They fill one cache line. A write shows as a difference from what is noted.
const VELOCITY = 0
const TIME = 3
const SEAT = 4
const STRAY = 7
const NOTED = 8

/** For a leaf that the game moves: its last stride, and the pace of the one before. */
const LAST_PACE = 3
const STRIDE = 4

/** A save holds a position, a velocity, a time, a stride and a pace for each. */
export const NOTES = 11

export class Placement {
  readonly position: ColumnsOf<typeof Position>
  readonly velocity: ColumnsOf<typeof Velocity>
  readonly orientation: ColumnsOf<typeof Orientation>
  readonly deviation: ColumnsOf<typeof Deviation>
  private readonly moves: Moves
  private readonly known: Moves['known']
  private readonly notes: Float64Array
  private readonly strides: Float64Array
  /** By entity: the sphere under which a loose leaf is indexed. */
  private readonly filed: Float64Array
  /** By entity, for a leaf that is simply at a place in a collective: that collective and its frame. */
  readonly hosts: (GroupNode | null)[]
  private readonly frames: (Float64Array | null)[]
  private readonly located = createLocated()
  private readonly sphere = new ScratchSphere()

  constructor(
    world: World,
    private readonly clock: { readonly now: number; readonly time: { readonly now: number } },
    private readonly members: Members,
    private readonly poses: Poses,
    private readonly places: Places,
    private readonly problems: Problems,
    private readonly rule: { readonly ease: number },
  ) {
    this.position = columnsOf(world, Position)
    this.velocity = columnsOf(world, Velocity)
    this.orientation = columnsOf(world, Orientation)
    this.deviation = columnsOf(world, Deviation)
    const { rows } = storageOf(world)
    this.moves = movesOf(world)
    this.known = this.moves.known
    this.notes = new Float64Array(NOTED * rows)
    this.strides = new Float64Array(STRIDE * rows)
    this.hosts = new Array(rows).fill(null)
    this.frames = new Array(rows).fill(null)
    this.filed = new Float64Array(4 * rows)
  }

  saveNotes(entity: number, out: Float64Array, at: number): void {
    out[at] = this.known.x[entity]
    out[at + 1] = this.known.y[entity]
    out[at + 2] = this.known.z[entity]
    for (let i = 0; i < 4; i++) {
      out[at + 3 + i] = this.notes[NOTED * entity + i]
      out[at + 7 + i] = this.strides[STRIDE * entity + i]
    }
  }

  loadNotes(entity: number, saved: Float64Array): void {
    this.known.x[entity] = saved[0]
    this.known.y[entity] = saved[1]
    this.known.z[entity] = saved[2]
    this.notes.set(saved.subarray(3, 7), NOTED * entity)
    this.strides.set(saved.subarray(7), STRIDE * entity)
  }

  /** The time that a live leaf's columns describe. */
  timeOf(entity: number): number {
    return this.notes[NOTED * entity + TIME]
  }

  /** Where any leaf that is not inside another is. A live one is taken to keep its velocity. */
  locate(member: Member, time: number, out: Located): void {
    const { entity } = member
    if (entity === 0) {
      this.poses.locate(member, time, member.kind.coast ?? 0, out)
      return
    }
    const { position, velocity, orientation } = this
    const elapsed = time - this.notes[NOTED * entity + TIME]
    out[3] = velocity.x[entity]
    out[4] = velocity.y[entity]
    out[5] = velocity.z[entity]
    out[0] = position.x[entity] + (elapsed === 0 ? 0 : out[3] * elapsed)
    out[1] = position.y[entity] + (elapsed === 0 ? 0 : out[4] * elapsed)
    out[2] = position.z[entity] + (elapsed === 0 ? 0 : out[5] * elapsed)
    out[6] = orientation.x[entity]
    out[7] = orientation.y[entity]
    out[8] = orientation.z[entity]
    out[9] = orientation.w[entity]
  }

  /** A live leaf's is what its columns say. */
  motionOf(member: Member, now: number): Required<Motion> {
    this.locate(member, member.entity === 0 ? now : this.timeOf(member.entity), this.located)
    return motionFrom(this.located)
  }

  /** What a live leaf would go on with if it folded. One that the game moves without a `Velocity` keeps its stride. */
  partingMotionOf(member: Member, now: number): Required<Motion> {
    const motion = this.motionOf(member, now)
    const [x, y, z, lastPace] = this.strides.subarray(STRIDE * member.entity)
    // One stride alone may be a jump.
    const isStriding =
      member.course?.[0] === DRIVEN && !this.isSteered(member.entity) && lengthOf(x, y, z) <= 2 * lastPace
    return isStriding ? { ...motion, velocity: { x, y, z } } : motion
  }

  /** How much of a leaf's deviation shows, which falls to 0 as it eases out. A free one folds where it is. */
  shownOf({ foldsAt, course }: Member, now: number): number {
    return foldsAt === NEVER || isFree(course) ? 1 : foldsAt > now ? (foldsAt - now) / this.rule.ease : 0
  }

  /** Puts a live leaf exactly where its motion says. */
  settle(member: Member, now: number): void {
    const { entity } = member
    const { deviation } = this
    deviation.x[entity] = deviation.y[entity] = deviation.z[entity] = 0
    deviation.vx[entity] = deviation.vy[entity] = deviation.vz[entity] = 0
    this.strides.fill(0, STRIDE * entity, STRIDE * (entity + 1))
    this.filed[4 * entity + 3] = -1
    this.place(member, now, true, true)
  }

  /** Takes a live leaf's columns as they are. */
  accept(member: Member, time: number): void {
    this.forget(member.entity)
    this.noteAt(member.entity, time)
    this.filed[4 * member.entity + 3] = -1
    this.file(member)
  }

  /** Keeps a leaf that was about to fold where it is. */
  cancelEasing(member: Member, now: number): void {
    const shown = this.shownOf(member, now)
    for (const column of shown < 1 ? Object.values(this.deviation) : []) column[member.entity] *= shown
    member.foldsAt = NEVER
  }

  /** As `follow`, from flat arrays alone. It returns false, having done nothing, unless the leaf is simply in its place. */
  followInPlace(entity: number, isAsked: boolean): boolean {
    const { now } = this.clock.time
    const frame = this.frames[entity]
    if (!frame || this.isWritten(entity)) return false
    const { notes, position, velocity, orientation, deviation, known } = this
    const at = NOTED * entity
    if (!isAsked && notes[at + TIME] === now) return true
    const dx = deviation.x[entity]
    const dy = deviation.y[entity]
    const dz = deviation.z[entity]
    if (!(dx * dx + dy * dy + dz * dz <= notes[at + STRAY])) return false
    if (!isFrameOf(frame, now)) this.poses.differentiate(this.hosts[entity] as GroupNode, this.clock.now)
    // This is `placeInFrame`, `write` and `noteAt` in one, which reads half as much.
    const x = notes[at + SEAT]
    const y = notes[at + SEAT + 1]
    const z = notes[at + SEAT + 2]
    const px = frame[CENTRE] + along(frame, 0, x, y, z) + dx
    const py = frame[CENTRE + 1] + along(frame, 1, x, y, z) + dy
    const pz = frame[CENTRE + 2] + along(frame, 2, x, y, z) + dz
    const vx = frame[SPEED] + along(frame, RATES, x, y, z) + deviation.vx[entity]
    const vy = frame[SPEED + 1] + along(frame, RATES + 1, x, y, z) + deviation.vy[entity]
    const vz = frame[SPEED + 2] + along(frame, RATES + 2, x, y, z) + deviation.vz[entity]
    if (!Number.isFinite(px + vx + vy + vz)) return false
    position.x[entity] = known.x[entity] = px
    position.y[entity] = known.y[entity] = py
    position.z[entity] = known.z[entity] = pz
    velocity.x[entity] = notes[at + VELOCITY] = vx
    velocity.y[entity] = notes[at + VELOCITY + 1] = vy
    velocity.z[entity] = notes[at + VELOCITY + 2] = vz
    orientation.x[entity] = frame[CENTRE + 3]
    orientation.y[entity] = frame[CENTRE + 4]
    orientation.z[entity] = frame[CENTRE + 5]
    orientation.w[entity] = frame[CENTRE + 6]
    notes[at + TIME] = now
    return true
  }

  /** It is no longer simply in its place. */
  forget(entity: number): void {
    this.hosts[entity] = this.frames[entity] = null
  }

  /** Brings a live leaf up to `now`, unless the game has. With `isAsked`, it does so again, as `place` promises. */
  follow(member: Member, now: number, isAsked: boolean): void {
    const { entity, kind } = member
    if (this.noticeWrite(member, now)) return
    if (!isAsked && this.notes[NOTED * entity + TIME] === now) return
    if (member.course?.[0] === DRIVEN) {
      this.noteStride(entity, now)
      return
    }
    if (member.course?.[0] === FREE && this.isSteered(entity)) this.setLine(member, member.parent, this.timeOf(entity))
    const splits = kind.pastStray === 'split' && member.foldsAt === NEVER && this.hasStrayed(member)
    this.place(member, now, !splits, isAsked || !isFree(member.course))
    if (splits) this.setLine(member, NOBODY, now)
  }

  isWritten(entity: number): boolean {
    const { position, known } = this
    return (
      position.x[entity] !== known.x[entity] ||
      position.y[entity] !== known.y[entity] ||
      position.z[entity] !== known.z[entity]
    )
  }

  /** The next live leaf of any population that `isWritten`, or 0. */
  nextWritten(after: number): number {
    return this.moves.next(Deviation, after)
  }

  /** If the game has written a live leaf's position, the game moves it from then on. Returns whether it had. */
  noticeWrite(member: Member, now: number): boolean {
    const { entity } = member
    const { position, known } = this
    if (!this.isWritten(entity)) return false
    if (!Number.isFinite(position.x[entity] + position.y[entity] + position.z[entity])) {
      this.report(member, 'Position', position)
      position.x[entity] = known.x[entity]
      position.y[entity] = known.y[entity]
      position.z[entity] = known.z[entity]
      return false
    }
    this.drive(member, now)
    return true
  }

  /** As a write to its position, even if it has only turned. Its `Velocity` is the game's word from then on. */
  takeOver(member: Member, now: number): void {
    this.notes.fill(0, NOTED * member.entity + VELOCITY, NOTED * member.entity + TIME)
    this.drive(member, now)
  }

  private drive(member: Member, now: number): void {
    const { entity } = member
    this.forget(entity)
    this.noteStride(entity, now)
    if (member.course?.[0] !== DRIVEN) {
      const { position } = this.motionOf(member, now)
      this.members.move(member, member.parent, lineFrom({ position }, now, { mode: DRIVEN }))
      this.filed[4 * entity + 3] = -1
    }
    this.file(member)
  }

  /** Starts a straight line from what a live leaf's columns say. */
  private setLine(member: Member, parent: number, time: number): void {
    try {
      this.members.move(member, parent, lineFrom(this.motionOf(member, time), time))
    } catch {
      this.report(member, 'Velocity', this.velocity)
    }
    this.settle(member, time)
  }

  private isSteered(entity: number): boolean {
    const { velocity, notes } = this
    const at = NOTED * entity + VELOCITY
    return (
      velocity.x[entity] !== notes[at] || velocity.y[entity] !== notes[at + 1] || velocity.z[entity] !== notes[at + 2]
    )
  }

  private hasStrayed({ entity, kind, course }: Member): boolean {
    const { x, y, z } = this.deviation
    return (
      x[entity] * x[entity] + y[entity] * y[entity] + z[entity] * z[entity] > kind.stray * kind.stray && !isFree(course)
    )
  }

  private place(member: Member, now: number, isLeashed: boolean, turns: boolean): void {
    const { deviation, located } = this
    const { entity } = member
    this.poses.locate(member, now, NEVER, located)
    this.seat(member)
    if (
      !Number.isFinite(
        deviation.x[entity] +
          deviation.y[entity] +
          deviation.z[entity] +
          deviation.vx[entity] +
          deviation.vy[entity] +
          deviation.vz[entity],
      )
    ) {
      this.report(member, 'Deviation', deviation)
      for (const column of Object.values(deviation)) column[entity] = 0
    }
    if (isLeashed && this.hasStrayed(member)) {
      const leash = member.kind.stray / lengthOf(deviation.x[entity], deviation.y[entity], deviation.z[entity])
      deviation.x[entity] *= leash
      deviation.y[entity] *= leash
      deviation.z[entity] *= leash
    }
    // Its collective or its path has failed, and been reported, so it stays where it is.
    if (Number.isNaN(located[0] + located[3])) {
      this.noteAt(entity, now)
      return
    }
    const shown = member.foldsAt === NEVER ? 1 : this.shownOf(member, now)
    const fading = member.foldsAt !== NEVER && shown > 0 && !isFree(member.course) ? 1 / this.rule.ease : 0
    this.write(entity, shown, fading, turns)
    this.noteAt(entity, now)
    if (member.course) this.file(member)
  }

  private seat({ entity, course, kind, group, born, foldsAt }: Member): void {
    const isInPlace =
      foldsAt === NEVER && (course ? course[0] === PLACE : !kind.path) && !this.poses.legal?.covers(kind)
    this.hosts[entity] = isInPlace ? group : null
    this.frames[entity] = this.hosts[entity]?.frame ?? null
    if (!isInPlace) return
    const { notes } = this
    const at = NOTED * entity
    notes[at + SEAT] = course ? course[1] : born.offset.x
    notes[at + SEAT + 1] = course ? course[2] : born.offset.y
    notes[at + SEAT + 2] = course ? course[3] : born.offset.z
    notes[at + STRAY] = kind.stray * kind.stray
  }

  /** From `located`. */
  private write(entity: number, shown: number, fading: number, turns: boolean): void {
    const { deviation, position, velocity, orientation, located } = this
    position.x[entity] = located[0] + deviation.x[entity] * shown
    position.y[entity] = located[1] + deviation.y[entity] * shown
    position.z[entity] = located[2] + deviation.z[entity] * shown
    velocity.x[entity] = located[3] + deviation.vx[entity] * shown - deviation.x[entity] * fading
    velocity.y[entity] = located[4] + deviation.vy[entity] * shown - deviation.y[entity] * fading
    velocity.z[entity] = located[5] + deviation.vz[entity] * shown - deviation.z[entity] * fading
    if (turns) {
      orientation.x[entity] = located[6]
      orientation.y[entity] = located[7]
      orientation.z[entity] = located[8]
      orientation.w[entity] = located[9]
    }
  }

  private notePosition(entity: number): void {
    const { position, known } = this
    known.x[entity] = position.x[entity]
    known.y[entity] = position.y[entity]
    known.z[entity] = position.z[entity]
  }

  private noteVelocity(entity: number): void {
    const { velocity, notes } = this
    const at = NOTED * entity + VELOCITY
    notes[at] = velocity.x[entity]
    notes[at + 1] = velocity.y[entity]
    notes[at + 2] = velocity.z[entity]
  }

  private noteAt(entity: number, time: number): void {
    this.notePosition(entity)
    this.noteVelocity(entity)
    this.notes[NOTED * entity + TIME] = time
  }

  private noteStride(entity: number, now: number): void {
    const { position, velocity, known, strides } = this
    const at = STRIDE * entity
    const elapsed = now - this.timeOf(entity)
    if (elapsed > 0) {
      strides[at + LAST_PACE] = lengthOf(strides[at], strides[at + 1], strides[at + 2])
      strides[at] = (position.x[entity] - known.x[entity]) / elapsed
      strides[at + 1] = (position.y[entity] - known.y[entity]) / elapsed
      strides[at + 2] = (position.z[entity] - known.z[entity]) / elapsed
      // It stands still, so a velocity that is left over from its old motion would only mislead.
      if (strides[at] === 0 && strides[at + 1] === 0 && strides[at + 2] === 0 && !this.isSteered(entity)) {
        velocity.x[entity] = velocity.y[entity] = velocity.z[entity] = 0
        this.noteVelocity(entity)
      }
    }
    this.notePosition(entity)
    this.notes[NOTED * entity + TIME] = now
  }

  /** Keeps a loose leaf indexed under a sphere that holds it for the next second, with room to spare. */
  private file({ entity, course, kind, reference }: Member): void {
    if (!isLoose(course)) return
    const { position, velocity, strides, filed, sphere } = this
    const at = 4 * entity
    const stride = STRIDE * entity
    const pace = Math.min(
      lengthOf(strides[stride], strides[stride + 1], strides[stride + 2]),
      strides[stride + LAST_PACE],
    )
    const speed = Math.max(lengthOf(velocity.x[entity], velocity.y[entity], velocity.z[entity]) || 0, pace)
    const gap = lengthOf(
      position.x[entity] - filed[at],
      position.y[entity] - filed[at + 1],
      position.z[entity] - filed[at + 2],
    )
    if (gap + speed <= filed[at + 3]) return
    filed[at] = sphere.x = position.x[entity]
    filed[at + 1] = sphere.y = position.y[entity]
    filed[at + 2] = sphere.z = position.z[entity]
    filed[at + 3] = sphere.radius = Math.min(2 * speed + kind.radius, 1e100)
    this.places.looseOf(kind).set(reference, sphere)
  }

  private report(member: Member, component: string, columns: Readonly<Record<string, Float64Array>>): void {
    const values = Object.values(columns).map((column) => column[member.entity])
    this.problems.report(
      '',
      new FarfieldError(`The ${component} of ${nameOf(member)} became (${values.join(', ')}), so it was put back.`),
    )
  }
}
