import { checkInteger, checkNumber, FarfieldError, FROM_NOTHING, TO_NOTHING } from '@farfield/base'
import type { AnimationColumns } from '@farfield/base/rig'
import { Clips } from './clips'
import { createPoints, type Vectors } from './columns'
import { Cursor } from './cursor'
import { Fading } from './fading'
import { Strides } from './gaits'
import { chainsOf, Listing, Model } from './model'
import type { Moment } from './moment'
import { Motion, type Rotations } from './motion'
import type { CrowdOptions } from './options'
import { Skeletons } from './skeletons'

export interface FigureColumns<Column extends string> {
  readonly position: Vectors<Float64Array>
  readonly orientation: Rotations<Float32Array>
  readonly scale: Float32Array
  readonly color: Uint32Array
  readonly animation: AnimationColumns
  readonly columns: Readonly<Record<Column, Float32Array>>
}

/** Takes each figure from where it is to what is drawn: its look, its pose and its level. */
export class Figures<Column extends string> {
  readonly instances: FigureColumns<Column>
  readonly models: readonly Model[]
  readonly figure: Cursor
  readonly skeletons: Skeletons
  readonly fading: Fading
  private readonly motion: Motion
  private readonly clips: Clips
  private readonly strides: Strides
  private readonly phases: Float32Array
  private readonly lastModels: Uint8Array
  private readonly sizes: Float32Array
  private readonly levels: Uint8Array
  private readonly scale: number

  constructor(
    private readonly options: CrowdOptions<Column>,
    seats: number,
    fade: number,
    private readonly moment: Moment,
  ) {
    const { columns = [], turn = 0, crossFade = 0.2, skeletons = 4 } = options
    const chains = chainsOf(options)
    this.scale = options.scale ?? 1
    this.phases = new Float32Array(seats)
    this.sizes = new Float32Array(seats)
    this.lastModels = new Uint8Array(seats)
    this.levels = new Uint8Array(seats)
    this.strides = new Strides(seats)
    this.fading = new Fading(seats, fade, moment)
    this.motion = new Motion(seats, checkNumber("A crowd's turn", turn), moment)
    this.clips = new Clips(seats, checkNumber("A crowd's crossFade", crossFade, 0), moment)
    this.skeletons = new Skeletons(seats, checkInteger("A crowd's skeletons", skeletons, 0, 256), this.sizes)
    this.figure = new Cursor(this.motion, moment)
    const listing = (has?: Uint8Array): Listing => new Listing(this.levels, this.fading, has)
    this.models = chains.map((each) => new Model(each, options, listing(this.skeletons.has), listing()))
    moment.margin = Math.max(...this.models.map(({ reach }) => reach))
    this.instances = {
      position: createPoints(seats),
      orientation: this.motion.orientation,
      scale: new Float32Array(seats),
      color: new Uint32Array(seats),
      animation: this.clips.animation,
      columns: Object.fromEntries(columns.map((name) => [name, new Float32Array(seats)])) as Record<
        Column,
        Float32Array
      >,
    }
  }

  /** For a figure that wasn't in the last frame. */
  introduce(phase: number, velocity: Vectors<number>): void {
    const { id } = this.figure
    this.phases[id] = phase
    this.skeletons.has[id] = 0
    this.motion.start(this.figure, velocity)
    for (const column of Object.values<Float32Array>(this.instances.columns)) column[id] = 0
  }

  /** The figure's id, row, names and place must have been set. */
  add(orientations: Rotations<ArrayLike<number>>, isNew: boolean): void {
    const { figure, instances, moment } = this
    const { id } = figure
    if (!isNew) this.motion.follow(figure)
    this.dress()
    const model = this.models[figure.model]
    if (!model)
      throw new FarfieldError(`A figure was given model ${figure.model}, but the crowd has ${this.models.length}.`)
    const isAfresh = isNew || this.lastModels[id] !== figure.model
    this.lastModels[id] = figure.model
    instances.position.x[id] = figure.x
    instances.position.y[id] = figure.y
    instances.position.z[id] = figure.z
    instances.scale[id] = this.scale * figure.scale
    instances.color[id] = figure.color
    this.motion.orient(figure, orientations, isNew, model.rig !== undefined)
    this.animate(model, isAfresh)
    this.chooseLevel(model, isAfresh)
    moment.radius = model.reach * Math.abs(figure.scale)
    if (moment.radius > moment.margin && figure.row >= 0) moment.margin = moment.radius
    const { isInView } = moment
    if (figure.scale === 0 || (!isInView && !moment.isLit)) return
    const list = isInView ? model.list : model.casters
    list.ids[list.count++] = id
    if (isInView && model.rig && (figure.needsSkeleton || this.levels[id] < model.chain.levels.length)) {
      this.skeletons.offer(id, figure.needsSkeleton, this.clips.isCrossFading(id))
    }
  }

  /** Has the last figure fade in as a mark fades out, or the other way round. */
  fadeAgainst(marks: Fading, mark: number): void {
    this.fading.previous[this.figure.id] = marks.previous[mark] === FROM_NOTHING ? TO_NOTHING : FROM_NOTHING
    this.fading.share[this.figure.id] = marks.share[mark]
  }

  private dress(): void {
    const { figure } = this
    const { id } = figure
    const { x, y, z } = this.motion.velocity
    figure.phase = this.phases[id]
    figure.pace = Math.sqrt(x[id] * x[id] + y[id] * y[id] + z[id] * z[id])
    figure.reset()
    this.options.dress?.(figure)
  }

  private animate(model: Model, isNew: boolean): void {
    const { figure, strides } = this
    const { rig, gaits } = model
    if (!rig) return
    const { id, clip, act } = figure
    strides.choose(id, gaits, figure, isNew)
    let place = act === null ? -1 : model.placeOf(rig, act)
    if (place >= 0 && (this.moment.now - figure.actAt) * figure.speed < rig.clips[place].seconds)
      figure.startedAt = figure.actAt
    else if (clip !== null) place = model.placeOf(rig, clip)
    else {
      place = gaits[strides.gait[id]].clip
      figure.speed *= strides.speed[id]
    }
    this.clips.follow(rig, place, figure, isNew)
  }

  private chooseLevel({ thresholds, radius }: Model, isNew: boolean): void {
    const { figure, moment, fading, levels } = this
    const { id } = figure
    moment.x = figure.x
    moment.y = figure.y
    moment.z = figure.z
    moment.radius = 0
    const size = 2 * radius * Math.abs(figure.scale) * moment.measure()
    this.sizes[id] = size
    if (isNew || fading.previous[id] < 0) {
      fading.previous[id] = 0
      fading.share[id] = 1
    } else if (fading.share[id] < 1) {
      fading.advance(id)
      return
    }
    const last = isNew ? thresholds.length : levels[id]
    let level = last
    while (level > 0 && size > thresholds[level - 1].enter) level--
    while (level < thresholds.length && size <= thresholds[level].exit) level++
    levels[id] = level
    if (level !== last && !isNew) fading.start(id, last)
  }
}
