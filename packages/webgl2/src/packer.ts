import { type DrawList, FarfieldError, FROM_NOTHING, type Instances, type Point, TO_NOTHING } from '@farfield/base'
import type { Pose } from '@farfield/base/rig'
import { isMirrored, MOST_ROWS, missingColumn, ROW_MASK, rowsOf, writeScale } from './instances'
import { POSE_WORDS, type Poser } from './poser'
import { Statics } from './statics'

/** A tag, an offset from the eye, an orientation, a scale and a colour. A static instance is only its tag. */
export const INSTANCE_WORDS = 12

/** A tag is a row, under a byte: 0, or how many of 64 pixels show the new level, plus 128 on the old level's copy. */
const FADE_STEPS = 64
const FADING_OUT = 128
const CACHE_LINE = 64
const UNPICTURED = -2

/** Has the pictures of a draw's billboards. The rest pose is clip −1. */
export interface Pictures {
  /** How many steps a clip's pictures are over, or −1 if it has none now. */
  stepsOf(clip: number): number
}

/** Packs the listed instances into runs, each of one level and one handedness, and so one draw for each part. */
export class Packer {
  words = new Uint32Array(0)
  floats = new Float32Array(0)
  /** Of each instance. */
  stride = 1
  count = 0
  hasFades = false
  /** Where each run ends, in instances. Run 2l is level l, and run 2l + 1 is its mirrored instances. */
  ends = new Int32Array(2 * 257)
  /** The billboards of each clip count as one more level, after those of the rest pose. */
  runCount = 0
  private tags = new Int32Array(0)
  private runs = new Uint32Array(0)
  /** Which of its clip's pictures each billboard shows. */
  private tiles = new Uint16Array(0)

  /** Levels are made `coarser`, and those past the last are drawn as the last. */
  pack(
    instances: Instances | Statics,
    list: DrawList,
    lastLevel: number,
    coarser: number,
    eye: Point,
    columns: readonly string[],
    poser: Poser | null = null,
    pictures: Pictures | null = null,
  ): void {
    this.stride = instances instanceof Statics ? 1 : INSTANCE_WORDS + Math.ceil(columns.length / 4) * 4
    if (poser) this.stride += POSE_WORDS
    this.listRuns(instances, list, lastLevel, coarser, poser?.rows ?? MOST_ROWS)
    this.runCount = 2 * (lastLevel + 1)
    if (poser && pictures) this.choosePictures(poser, pictures, lastLevel)
    if (this.ends.length <= this.runCount) this.ends = new Int32Array(this.runCount + 1)
    const { count, stride, tags, runs, ends, runCount } = this
    if (this.words.length < count * stride) {
      this.words = new Uint32Array(count * stride * 2)
      this.floats = new Float32Array(this.words.buffer)
    }
    const { words } = this
    ends.fill(0, 0, runCount + 1)
    for (let i = 0; i < count; i++) ends[runs[i] + 1]++
    for (let run = 1; run < runCount; run++) ends[run] += ends[run - 1]
    if (poser && pictures) {
      const { floats, tiles } = this
      for (let i = 0; i < count; i++) {
        const at = ends[runs[i]]++ * stride
        words[at] = tags[i]
        floats[at + stride - POSE_WORDS] = tiles[i]
      }
    } else for (let i = 0; i < count; i++) words[ends[runs[i]]++ * stride] = tags[i]
    poser?.write(words, this.floats, pictures ? ends[2 * lastLevel - 1] : count, stride)
    if (instances instanceof Statics) return
    this.writePlaces(instances, list, eye)
    for (let i = 0; i < columns.length; i++) this.writeColumn(instances, columns[i], INSTANCE_WORDS + i)
  }

  private listRuns(
    instances: Instances | Statics,
    list: DrawList,
    lastLevel: number,
    coarser: number,
    posed: number,
  ): void {
    const { count, ids, levels } = list
    const rows = Math.min(
      instances instanceof Statics ? instances.count : rowsOf(instances),
      levels?.length ?? MOST_ROWS,
      posed,
    )
    const scale = instances instanceof Statics ? instances.signs : instances.scale
    if (this.tags.length < 2 * count) {
      this.tags = new Int32Array(3 * count)
      this.runs = new Uint32Array(3 * count)
    }
    const { tags, runs } = this
    for (let i = 0; i < count; i++) {
      const row = ids ? ids[i] : i
      if (row >>> 0 !== row || row >= rows) {
        throw new FarfieldError(`Entry ${i} of a draw list is row ${row}, but a column has only ${rows} values.`)
      }
      tags[i] = row
    }
    if (levels) this.gatherLevels(levels, count)
    else runs.fill(0, 0, count)
    for (let i = 0; i < count; i++) runs[i] = 2 * Math.min(runs[i] + coarser, lastLevel)
    if (scale) for (let i = 0; i < count; i++) if (isMirrored(scale, tags[i])) runs[i]++
    this.count = count
    this.hasFades = false
    if (list.fades) this.addFades(list, lastLevel, coarser)
  }

  /** These reads are scattered, and overlap only in a loop that does nothing else. */
  private gatherLevels(levels: ArrayLike<number>, count: number): void {
    const { tags, runs } = this
    if (count * CACHE_LINE > levels.length) {
      // Most lines will be needed, and they come far sooner in order.
      let touched = 0
      for (let row = 0; row < levels.length; row += CACHE_LINE) touched |= levels[row]
      // Overwritten below. A result that went nowhere would let V8 drop the reads.
      runs[0] = touched
    }
    for (let i = 0; i < count; i++) runs[i] = levels[tags[i]]
  }

  private addFades({ count, fades, now }: DrawList, lastLevel: number, coarser: number): void {
    const { tags, runs } = this
    if (!fades || now === undefined) throw new FarfieldError('A draw list with fades needs the time, as now.')
    let kept = 0
    for (let i = 0; i < count; i++) {
      const row = tags[i]
      const run = runs[i]
      const previous = fades.previousOf(row)
      const shown = Math.max(Math.round(fades.fadeOf(row, now) * FADE_STEPS), 1)
      const lastRun = previous < 0 ? -1 : 2 * Math.min(previous + coarser, lastLevel) + (run & 1)
      const isFading = shown < FADE_STEPS && lastRun !== run
      if (previous !== TO_NOTHING) {
        tags[kept] = isFading ? row | (shown << 24) : row
        runs[kept++] = run
      }
      if (!isFading) continue
      this.hasFades = true
      if (previous === FROM_NOTHING) continue
      tags[this.count] = row | ((shown + FADING_OUT) << 24)
      runs[this.count++] = previous === TO_NOTHING ? run : lastRun
    }
    if (kept === count) return
    tags.copyWithin(kept, count, this.count)
    runs.copyWithin(kept, count, this.count)
    this.count -= count - kept
  }

  /**
   * Moves each billboard to the run of its clip, and dissolves between two pictures in a cross-fade. Whatever pictures
   * can't show is drawn as the coarsest mesh: a skeleton, a clip that has none, or a cross-fade within a change of level.
   */
  private choosePictures(poser: Poser, pictures: Pictures, level: number): void {
    const { count, tags, runs } = this
    const { clips } = poser.rig
    if (this.tiles.length < tags.length) this.tiles = new Uint16Array(tags.length)
    this.runCount += 2 * clips.length
    for (let i = 0; i < count; i++) {
      const run = runs[i]
      if (run >> 1 !== level) continue
      const row = tags[i] & ROW_MASK
      const pose = poser.poseOf(row)
      runs[i] = run - 2
      if (!pose) continue
      const shown = Math.max(Math.round((1 - pose.lastShare) * FADE_STEPS), 1)
      const isCrossing = shown < FADE_STEPS
      if (isCrossing && tags[i] !== row) continue
      const clip = this.chooseTile(poser, pictures, pose, row, false, i)
      const lastClip = isCrossing ? this.chooseTile(poser, pictures, pose, row, true, this.count) : clip
      if (clip === UNPICTURED || lastClip === UNPICTURED) continue
      runs[i] = run + 2 * (clip + 1)
      if (!isCrossing) continue
      tags[i] = row | (shown << 24)
      tags[this.count] = row | ((shown + FADING_OUT) << 24)
      runs[this.count++] = run + 2 * (lastClip + 1)
    }
  }

  /** Gives an entry the picture that is nearest to a row's clip or its last one, and returns that clip. */
  private chooseTile(
    { rig, animation }: Poser,
    pictures: Pictures,
    pose: Pose,
    row: number,
    isLast: boolean,
    entry: number,
  ): number {
    const frame = isLast ? pose.lastFrame : pose.frame
    const column = isLast ? animation?.lastClip : animation?.clip
    const clip = column && frame > 0 ? column[row] : -1
    const steps = pictures.stepsOf(clip)
    if (steps < 0) return UNPICTURED
    this.tiles[entry] = clip < 0 ? 0 : Math.round(((frame - rig.clips[clip].first) / rig.clips[clip].steps) * steps)
    return clip
  }

  /** Subtracts the eye while positions are still f64. */
  private writePlaces(instances: Instances, { blend = 1, now }: DrawList, eye: Point): void {
    const { words, floats, stride } = this
    const { position, orientation, scale, color, previous, velocity, clock } = instances
    for (let at = 0; at < this.count * stride; at += stride) {
      const row = words[at] & ROW_MASK
      let x = position.x[row]
      let y = position.y[row]
      let z = position.z[row]
      if (previous && !Number.isNaN(previous.x[row])) {
        const back = 1 - (typeof blend === 'number' ? blend : blend[row])
        x += (previous.x[row] - x) * back
        y += (previous.y[row] - y) * back
        z += (previous.z[row] - z) * back
      } else if (velocity && clock && now !== undefined) {
        x += velocity.x[row] * (now - clock[row])
        y += velocity.y[row] * (now - clock[row])
        z += velocity.z[row] * (now - clock[row])
      }
      floats[at + 1] = x - eye.x
      floats[at + 2] = y - eye.y
      floats[at + 3] = z - eye.z
      floats[at + 4] = orientation ? orientation.x[row] : 0
      floats[at + 5] = orientation ? orientation.y[row] : 0
      floats[at + 6] = orientation ? orientation.z[row] : 0
      floats[at + 7] = orientation ? orientation.w[row] : 1
      writeScale(scale, row, floats, at + 8)
      words[at + 11] = color ? color[row] : 0xffffff
    }
  }

  private writeColumn({ columns = {} }: Instances, name: string, word: number): void {
    const { words, floats, stride } = this
    if (!Object.hasOwn(columns, name)) throw missingColumn(name, Object.keys(columns))
    const column = columns[name]
    for (let at = 0; at < this.count * stride; at += stride) floats[at + word] = column[words[at] & ROW_MASK]
  }
}
