import { type Column, FarfieldError } from '@farfield/base'
import type { MementoValues } from '@farfield/memento'
import { type Component, columnsOf, type World } from '@farfield/soa'
import { parseAddress } from './address'
import type { Kept, Leaf } from './leaf'
import { partsOf } from './leaves'
import type { Lists, Roster } from './nodes/roster'
import type { Roots } from './root-table'
import { keyAt, referenceAt } from './roots'

export type NumberColumn = Exclude<Column, BigInt64Array | BigUint64Array>

const NO_LISTS: Lists = {}

/** One kind of leaf in one world: moves its kept values between columns, rosters, mementos and plain objects. */
export class Species {
  readonly names: readonly string[]
  readonly columns: readonly NumberColumn[]
  readonly listNames: readonly string[]
  /** The components that a live leaf is declared to have, and those whose loss has been warned of. */
  readonly expected: Set<Component>
  private readonly defaults: readonly number[]

  constructor(
    readonly leaf: Leaf,
    world: World,
    private readonly roots: Roots,
  ) {
    const { fields } = leaf.kept
    this.names = Object.keys(leaf.memento)
    this.expected = new Set(partsOf(leaf).map((part) => ('component' in part ? part.component : part)))
    this.listNames = Object.keys(leaf.lists)
    this.columns = this.names.map((name) => columnsOf(world, leaf.kept)[name] as NumberColumn)
    this.defaults = this.names.map((name) => fields[name].encode(fields[name].default, name)[0] as number)
  }

  /** Makes a slot's values, and what they are compared with, those of a newborn. */
  generate(roster: Roster, slot: number, kept: Partial<Kept> = NO_LISTS as Kept): void {
    const { names, defaults, columns, listNames } = this
    for (let i = 0, at = slot * names.length; i < names.length; i++, at++) {
      const value = (kept[names[i]] as number | undefined) ?? defaults[i]
      // As its column will hold it, so that a leaf is the same live or not.
      roster.values[at] = roster.generated[at] = columns[i] instanceof Float32Array ? Math.fround(value) : value
    }
    const lists =
      listNames.length === 0
        ? NO_LISTS
        : Object.fromEntries(listNames.map((name) => [name, [...((kept[name] as number[]) ?? [])]]))
    roster.lists[slot] = roster.generatedLists[slot] = lists
  }

  /** A copy of a slot's kept values, from its columns if it is live. */
  keptOf(roster: Roster, slot: number): Kept {
    const entity = roster.entities[slot]
    return this.toKept(
      (i) => (entity ? this.columns[i][entity] : roster.values[slot * roster.fields + i]),
      roster.lists[slot],
    )
  }

  generatedOf(roster: Roster, slot: number): Kept {
    return this.toKept((i) => roster.generated[slot * roster.fields + i], roster.generatedLists[slot])
  }

  settle(field: number, value: number, generated: number): number {
    const name = this.names[field]
    if (value === generated) return generated
    if (this.leaf.memento[name] === 'address') {
      if (value !== -1) this.roots.birthplaceOf(value)
      return value
    }
    return this.narrow(field, this.leaf.codec.settle(name, value, generated) as number)
  }

  /** Snaps kept values to their grids, or throws. The result is for `write`. */
  settleAll(roster: Roster, slot: number, kept: Kept): { values: number[]; lists: Lists } {
    const { codec, name: kind } = this.leaf
    const unknown = Object.keys(kept).find((name) => !Object.hasOwn(codec.fields, name))
    if (unknown)
      throw new FarfieldError(`A ${kind} keeps no "${unknown}". It keeps: ${Object.keys(codec.fields).join(', ')}.`)
    const lists = this.listNames.map((name) => [
      name,
      codec.settle(name, kept[name], roster.generatedLists[slot][name]),
    ])
    return {
      values: this.names.map((name, i) =>
        this.settle(i, kept[name] as number, roster.generated[slot * roster.fields + i]),
      ),
      lists: Object.fromEntries(lists),
    }
  }

  changesOf(roster: Roster, slot: number): Partial<MementoValues> {
    const changes: Partial<MementoValues> = {}
    this.names.forEach((name, i) => {
      const value = roster.values[slot * roster.fields + i]
      if (value !== roster.generated[slot * roster.fields + i]) changes[name] = this.toStored(name, value)
    })
    for (const name of this.listNames) {
      if (roster.lists[slot][name] !== roster.generatedLists[slot][name]) changes[name] = roster.lists[slot][name]
    }
    return changes
  }

  applyChanges(roster: Roster, slot: number, changes: Partial<MementoValues>): void {
    for (const [name, value] of Object.entries(changes)) {
      const field = this.names.indexOf(name)
      if (field < 0) roster.lists[slot] = { ...roster.lists[slot], [name]: value as readonly number[] }
      else roster.values[slot * roster.fields + field] = this.narrow(field, this.fromStored(value as number | string))
    }
  }

  /** A reference is stored as its address. */
  toStored(name: string, value: number): number | string {
    if (this.leaf.memento[name] !== 'address') return value
    return value < 0 ? '' : keyAt(this.roots.birthplaceOf(value))
  }

  fromStored(value: number | string): number {
    if (typeof value === 'number') return value
    return value === '' ? -1 : referenceAt(this.roots.birthplaceAt(parseAddress(value)))
  }

  private narrow(field: number, value: number): number {
    return this.columns[field] instanceof Float32Array ? Math.fround(value) : value
  }

  private toKept(valueAt: (field: number) => number, lists: Lists): Kept {
    const kept: Kept = {}
    for (let i = 0; i < this.names.length; i++) kept[this.names[i]] = valueAt(i)
    for (const name of this.listNames) kept[name] = [...lists[name]]
    return kept
  }
}
