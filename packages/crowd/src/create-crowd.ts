import {
  checkInteger,
  checkNumber,
  checkPositive,
  type DrawList,
  FarfieldError,
  type Hider,
  type Instances,
  type MeshChain,
  type View,
} from '@farfield/base'
import { Listed, type Population, type Reference } from '@farfield/collective'
import { seedOf, uniform } from '@farfield/memento'
import { columnsOf, createTable, dispose, Orientation, Position, type Table } from '@farfield/soa'
import { type FigureColumns, Figures } from './figures'
import { Marker, type Marks } from './marks'
import type { CrowdModel } from './model'
import { Moment } from './moment'
import type { CrowdOptions } from './options'
import { Seats } from './seats'

/** What a crowd can be drawn with. A three.js painter and a WebGL2 renderer both fit. */
export interface Backend {
  /** Draws the rows in a list. */
  draw(chain: MeshChain, instances: Instances, list: DrawList): void
  /** Draws only into shadow maps. */
  cast?(chain: MeshChain, instances: Instances, list: DrawList): void
}

/** The figures that one view sees, with a level and a pose for each. */
export interface Crowd<Column extends string = never> extends CrowdModel {
  /**
   * The leaves that were listed, with `Position`, `Orientation`, `Listed` and the `components`, for `dress` to read.
   */
  readonly table: Table
  /** The columns that a backend draws. A figure's `id` is its row. */
  readonly instances: FigureColumns<Column>
  /** The numbers that the option `columns` named. A figure's `id` is its row. */
  readonly columns: Readonly<Record<Column, Float32Array>>
  /** The leaf in each row of the instances. An extra has −1 − key. */
  readonly references: ArrayLike<Reference>
  /** One entry for each chain. The crowd's own `chain`, `list` and `casters` are those of the first. */
  readonly models: readonly CrowdModel[]
  /** The far collectives, or null without the option `marks`. */
  readonly marks: Marks | null
  /** Puts an extra in the next update: a figure that is no leaf, such as the player. `key` is a whole number that names it. */
  add(key: number, x: number, y: number, z: number): void
  /**
   * Works out what to draw, leaving out what `hider` hides from the view. What only `light` sees, hidden or not, goes in the
   * `casters`. It changes nothing that logic can see.
   */
  update(view: View, now: number, light?: View, hider?: Hider): void
  /** Draws every model's list and the marks, and the casters too if the backend can `cast`. */
  draw(backend: Backend): void
  /** Frees the crowd's table. */
  dispose(): void
}

type Source = Pick<Population, 'list' | 'locate' | 'textOf'>

const STILL = { x: 0, y: 0, z: 0 }

/** Makes a crowd that draws one kind of a population's leaves, live or not. With no population, it has only extras. */
export function createCrowd<Column extends string = never>(
  population: Source | null,
  options: CrowdOptions<Column>,
): Crowd<Column> {
  const { kind, capacity = 50_000, components = [], fade = 0.25, scale = 1, onLeave } = options
  checkInteger("A crowd's capacity", capacity, 1, 0x400000)
  checkPositive("A crowd's scale", scale)
  checkNumber("A crowd's fade", fade, 0)
  // Those of the last frame keep their seats until this one's are known.
  const seats = new Seats(2 * capacity)
  const moment = new Moment()
  const figures = new Figures(options, 2 * capacity, fade, moment)
  const { figure, models, instances } = figures
  const marks = options.marks
    ? new Marker(options.marks === true ? {} : options.marks, 2 * capacity, fade, models[0], moment)
    : null
  const table = createTable([...new Set([Position, Orientation, Listed, ...components])], { capacity })
  const position = columnsOf(table, Position)
  const orientation = columnsOf(table, Orientation)
  const listed = columnsOf(table, Listed)
  /** Four numbers each: −1 − key, and a place. */
  const extras: number[] = []
  let extraCount = 0
  let hasWarned = false

  function addLeaves(view: View, hider?: Hider): void {
    if (!population) return
    const found = population.list(moment.widen(view), moment.now, table, kind, marks?.opens, hider)
    if (found > capacity && !hasWarned) {
      hasWarned = true
      console.warn(`A crowd holds ${capacity} figures, but ${found} are in view. Raise its capacity, or give it marks.`)
    }
    for (let row = 0; row < table.count; row++) {
      const id = seats.take(listed.reference, row)
      if (id < 0) continue
      const isNew = seats.isNew || moment.isCut
      figure.id = id
      figure.row = row
      figure.reference = listed.reference[row]
      figure.key = -1
      figure.entity = listed.entity[row]
      figure.x = position.x[row]
      figure.y = position.y[row]
      figure.z = position.z[row]
      if (isNew) {
        const { reference } = figure
        const phase = uniform(seedOf(population.textOf(reference)), 0)
        figures.introduce(phase, population.locate(reference, moment.now)?.velocity ?? STILL)
      }
      figures.add(orientation, isNew)
      const mark = marks?.isAnyFading ? marks.seats.find(listed.group[row]) : -1
      if (marks && mark >= 0 && marks.fading.share[mark] < 1) figures.fadeAgainst(marks.fading, mark)
    }
  }

  function addExtras(): void {
    const count = extraCount
    extraCount = 0
    for (let at = 0; at < 4 * count; at += 4) {
      figure.x = extras[at + 1]
      figure.y = extras[at + 2]
      figure.z = extras[at + 3]
      const id = seats.take(extras, at)
      if (id < 0) continue
      const isNew = seats.isNew || moment.isCut
      figure.id = id
      figure.row = figure.reference = -1
      figure.key = -1 - extras[at]
      figure.entity = 0
      if (isNew) figures.introduce(uniform(0, figure.key), STILL)
      figures.add(orientation, isNew)
    }
  }

  return {
    chain: models[0].chain,
    list: models[0].list,
    casters: models[0].casters,
    table,
    instances,
    columns: instances.columns,
    references: seats.keys,
    models,
    marks,
    add(key, x, y, z) {
      const at = 4 * extraCount
      extras[at] = -1 - checkInteger("An extra's key", key, 0, 0x7fffffff)
      extras[at + 1] = x
      extras[at + 2] = y
      extras[at + 3] = z
      extraCount++
    },
    update(view, now, light, hider) {
      moment.start(view, checkNumber('The time to draw', now), light, hider)
      seats.startFrame()
      marks?.start()
      for (let i = 0; i < models.length; i++) {
        const { list, casters } = models[i]
        list.count = casters.count = 0
        list.now = casters.now = now
      }
      addExtras()
      addLeaves(view, hider && moment.wideHider)
      if (light) addLeaves(light)
      marks?.seats.sweep()
      seats.sweep(onLeave)
      // A corpse that `onLeave` adds must not miss a frame.
      addExtras()
      figures.skeletons.grant()
    },
    draw(backend) {
      if (Number.isNaN(moment.now)) throw new FarfieldError("Call a crowd's update before its draw.")
      for (let i = 0; i < models.length; i++) {
        const { chain, list, casters } = models[i]
        backend.draw(chain, instances, list)
        if (casters.count > 0) backend.cast?.(chain, instances, casters)
      }
      if (marks) backend.draw(marks.chain, marks.instances, marks.list)
    },
    dispose: () => dispose(table),
  }
}
