// Finds the live leaves that differ from their records, which no listener hears of, by comparing columns with copies.

import type { Core } from '../core'
import type { Reference } from '../definitions/reference'
import { addUnder, removeUnder } from '../membership/sets'
import { type Member, valuesOf } from '../membership/things'
import { isFree } from '../motion/course'
import { isSame } from '../record/cell'

const [WRITTEN, DEVIATING] = [1, 2]

/** Columns that aren't numbers, and a component that is swapped for another, are noticed within this many polls. */
const POLLS_A_ROUND = 64

type Numbers = ArrayLike<number>

export class Stirring {
  /** By the collective that they were born in. */
  readonly byHome = new Map<Reference, Set<Reference>>()
  /** These three are by entity. */
  private readonly states: Uint8Array
  private readonly isDue: Uint8Array
  private readonly termCounts: Uint32Array
  private readonly copies = new Map<Numbers, Float64Array>()
  private cellCount = 0
  private polls = 0

  constructor(
    private readonly core: Core,
    private readonly tolerance: number,
    private readonly changed: (leaf: Reference) => void,
  ) {
    const rows = core.byEntity.length
    this.states = new Uint8Array(rows)
    this.isDue = new Uint8Array(rows)
    this.termCounts = new Uint32Array(rows)
    core.leaves.bound.add(({ entity, course, reference }) => {
      this.isDue[entity] = 1
      if (isFree(course)) changed(reference)
    })
    core.events.exit.add((entity) => this.set(core.byEntity[entity] as Member, entity, 0))
  }

  isAdrift({ entity, course }: Member): boolean {
    return entity !== 0 && (isFree(course) || (this.states[entity] & DEVIATING) !== 0)
  }

  poll(isThorough: boolean): void {
    const { core, isDue, states, termCounts } = this
    const { live, entities } = core.leaves
    const { x, y, z } = core.placement.deviation
    const turn = this.polls++ % POLLS_A_ROUND
    this.compareColumns(entities, live.length)
    for (let row = 0; row < live.length; row++) {
      const entity = entities[row]
      const terms = core.terms.on(entity).size
      const off = Math.abs(x[entity]) + Math.abs(y[entity]) + Math.abs(z[entity])
      const deviating = off > (states[entity] & DEVIATING ? this.tolerance / 2 : this.tolerance) ? DEVIATING : 0
      const isNoticed = isDue[entity] !== 0 || terms !== termCounts[entity]
      let written = states[entity] & WRITTEN
      if (isNoticed || (isThorough ? this.hasOddColumns(live[row]) : false) || row % POLLS_A_ROUND === turn) {
        const had = written
        written = this.isWritten(live[row]) ? WRITTEN : 0
        if (had || written) this.changed(live[row].reference)
        isDue[entity] = 0
        termCounts[entity] = terms
      }
      if (states[entity] !== (written | deviating)) this.set(live[row], entity, written | deviating)
    }
  }

  private hasOddColumns({ layout }: Member): boolean {
    return layout.cells.some(({ type }) => type === 'loose' || type === 'bigint' || type === 'relation')
  }

  private isWritten(member: Member): boolean {
    const [values, stored] = [this.core.columns.read(member), valuesOf(member)]
    return values.some((value, i) => !isSame(value, stored[i]))
  }

  private compareColumns(entities: Uint32Array, count: number): void {
    const { copies, isDue, core } = this
    const cellCount = core.layouts.reduce((sum, { cells }) => sum + cells.length, 0)
    for (const { column, type } of cellCount === this.cellCount ? [] : core.layouts.flatMap(({ cells }) => cells))
      if (ArrayBuffer.isView(column) && type !== 'bigint' && !copies.has(column as unknown as Numbers))
        copies.set(column as unknown as Numbers, new Float64Array(isDue.length))
    this.cellCount = cellCount
    for (const [column, copy] of copies) {
      for (let row = 0; row < count; row++) {
        const entity = entities[row]
        const value = column[entity]
        if (value === copy[entity] || (Number.isNaN(value) && Number.isNaN(copy[entity]))) continue
        copy[entity] = value
        isDue[entity] = 1
      }
    }
  }

  private set({ reference, home }: Member, entity: number, state: number): void {
    const { byHome, states } = this
    if (states[entity] === state) return
    states[entity] = state
    this.changed(reference)
    if (!home) return
    if (state !== 0) addUnder(byHome, home.reference, reference)
    else removeUnder(byHome, home.reference, reference)
  }
}
