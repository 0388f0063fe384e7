import { checkInteger, checkNumber, FarfieldError, type Point } from '@farfield/base'
import { seedOf } from '@farfield/memento'
import {
  type Component,
  type ComponentValues,
  type Fields,
  resizeTable,
  Scale,
  storageOf,
  type Table,
} from '@farfield/soa'
import { type Binder, type Bound, Draws } from './binding'
import { columnsOfField, stored } from './fields'
import type { Actor, ActorGroup } from './library'
import { type ActorPose, AT_REST, partsOfPose, poseOf, within } from './pose'
import { Spawned } from './spawned'

/** An actor, compiled to what the game's columns hold. It never changes: an update makes new rows. */
export interface ActorRow {
  /** What the files say of the actor. */
  readonly actor: Actor
  /** Where the actor is, in its layout's or its template's frame. */
  readonly pose: Readonly<ActorPose>
  /** A component's fields that are one number each, as their columns hold them. For a collective's `generate`. */
  kept<F extends Fields>(component: Component<F>, seed?: number, place?: Point): { [Name in keyof F]?: number }
  /** Its components with their values, for `spawn`, `attach` and a leaf's `transient`. */
  parts(options?: { except?: readonly Component[]; seed?: number; place?: Point }): ComponentValues[]
}

/** The row of a template's root. */
export interface TemplateRow extends ActorRow {
  /** All that a leaf is born with, to be an actor of this template. It fits `defineLeaf`'s `generate`, and needs no `this`. */
  generate(draw: { readonly seed: number }): ComponentValues[]
}

export class CompiledRow implements TemplateRow {
  readonly bound: readonly Bound[]
  readonly local: ActorPose
  readonly pose: ActorPose
  readonly root: CompiledRow
  readonly hasDraws: boolean
  /** Its children, and theirs. */
  readonly descendants: CompiledRow[] = []
  private placed: readonly ComponentValues[] | undefined

  constructor(
    readonly actor: Actor,
    readonly group: string,
    readonly parent: CompiledRow | undefined,
    binder: Binder,
    readonly edition: number,
  ) {
    this.bound = actor.components.flatMap((component) => binder.bind(component) ?? [])
    this.local = poseOf(actor)
    this.pose = parent ? within(parent.pose, this.local) : this.local
    this.root = parent?.root ?? this
    this.hasDraws = this.bound.some(({ draws }) => draws.length > 0)
    for (let above = parent; above; above = above.parent) above.descendants.push(this)
  }

  kept<F extends Fields>(component: Component<F>, seed?: number, place?: Point): { [Name in keyof F]?: number } {
    const bound = this.bound.find((one) => one.component === component)
    const kept: Record<string, number> = {}
    for (const [name, [value, second]] of bound ? this.drawsFor(seed, place).fill(bound).values : []) {
      if (typeof value === 'number' && second === undefined) kept[name] = value
    }
    return kept as { [Name in keyof F]?: number }
  }

  parts({ except = [], seed, place }: Parameters<ActorRow['parts']>[0] = {}): ComponentValues[] {
    const draws = this.drawsFor(seed, place)
    return this.bound.filter(({ component }) => !except.includes(component)).map((bound) => draws.fill(bound))
  }

  get generate(): TemplateRow['generate'] {
    return ({ seed }) => [
      Spawned.with({ source: this.group, id: this.actor.id, seed: seed >>> 0, edition: this.edition }),
      Scale.with({ value: this.pose.scale }),
      ...this.parts({ seed: seed >>> 0, place: AT_REST }),
    ]
  }

  /** Its pose and its fixed values, as parts. */
  get filled(): readonly ComponentValues[] {
    this.placed ??= [...partsOfPose(this.pose), ...this.bound]
    return this.placed
  }

  private drawsFor(seed = seedOf(this.group, this.actor.id), place: Point = this.root.pose): Draws {
    return new Draws(seed, place)
  }
}

/** A template's or a layout's rows by id, with parents first. */
export type Rows = ReadonlyMap<string, CompiledRow>

export function compile({ name, actors }: ActorGroup, binder: Binder, edition: number): Rows {
  const rows = new Map<string, CompiledRow>()
  for (const actor of actors) {
    const parent = actor.parent === null ? undefined : rows.get(actor.parent)
    rows.set(actor.id, new CompiledRow(actor, name, parent, binder, edition))
  }
  return rows
}

/**
 * Adds `count` copies of a row to a table, a column at a time, and returns the first. Components that the table lacks
 * are left out. Copy i draws with the seed `seedOf(seed, i)`.
 */
export function addRows(table: Table, row: ActorRow, count = 1, { seed }: { seed?: number } = {}): number {
  if (!(row instanceof CompiledRow)) throw new FarfieldError('addRows takes a row from a catalog.')
  const first = table.count
  const end = first + checkInteger('The number of rows', count, 0, Number.MAX_SAFE_INTEGER)
  const drawSeed = checkNumber('A seed', seed ?? first)
  const { components } = storageOf(table)
  const isHeld = ({ component }: ComponentValues) => components.includes(component)
  resizeTable(table, end, ...row.filled.filter(isHeld))
  if (!row.hasDraws) return first
  const drawn = row.bound
    .filter(isHeld)
    .flatMap(({ component, draws }) =>
      draws.map((draw) => ({ draw, columns: columnsOfField(table, component, draw.field) })),
    )
  for (let at = first; at < end; at++) {
    const draws = new Draws(seedOf(drawSeed, at - first), row.pose)
    for (const { draw, columns } of drawn) {
      const encoded = draws.of(draw)
      for (let i = 0; i < columns.length; i++) columns[i][at] = stored(table, encoded[i])
    }
  }
  return first
}
