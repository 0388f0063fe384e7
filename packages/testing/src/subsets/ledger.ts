import type { Column } from '@farfield/base'
import { type Component, columnsOf, type Query, queryOf, type World } from '@farfield/soa'

interface Copy {
  /** Such as `Health.points` or `Aim.at.x`. */
  readonly name: string
  readonly column: Column
  readonly before: Column
  /** Of those two. A loop over bytes is fast, whatever the columns' type. */
  readonly bytes: readonly [Uint8Array, Uint8Array]
  /** Its default is NaN, which then stands for no value. */
  readonly mayBeNaN: boolean
}

export interface BadWrite {
  readonly kind: 'NaN' | 'stray write'
  readonly column: string
  readonly entity: number
}

const bytesOf = ({ buffer, byteOffset, byteLength }: Column): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength)

function isUnchanged([now, before]: Copy['bytes'], length: number): boolean {
  for (let i = 0; i < length; i++) if (now[i] !== before[i]) return false
  return true
}

function copiesOf(world: World, component: Component): Copy[] {
  const columns: Readonly<Record<string, unknown>> = columnsOf(world, component)
  return Object.entries(component.fields).flatMap(([key, { coordinates, default: initial }]) =>
    (coordinates ?? [null]).map((part, i) => {
      const column = (part === null ? columns[key] : (columns[key] as Record<string, unknown>)[part]) as Column
      const name = `${component.name}.${key}${part === null ? '' : `.${part}`}`
      const before = column.slice()
      const bytes = [bytesOf(column), bytesOf(before)] as const
      return { name, column, before, bytes, mayBeNaN: Number.isNaN([initial].flat()[i]) }
    }),
  )
}

/** One component's columns as they last were, so that what a system wrote can be told. */
export class Ledger {
  readonly members: Query
  /** The entities that gained or lost the component since the last audit. Their rows may have changed by right. */
  readonly moved: Set<number>
  private readonly copies: Copy[]

  constructor(
    world: World,
    readonly component: Component,
  ) {
    this.members = queryOf(world, [component])
    this.moved = new Set(this.members.ids())
    this.members.onEnter((entity) => this.moved.add(entity))
    this.members.onExit((entity) => this.moved.add(entity))
    this.copies = copiesOf(world, component)
  }

  /** The first bad write below `rows` since the last audit. */
  audit(rows: number): BadWrite | undefined {
    for (const { name, column, before, bytes, mayBeNaN } of this.copies) {
      if (this.moved.size === 0 && isUnchanged(bytes, rows * column.BYTES_PER_ELEMENT)) continue
      for (let entity = 0; entity < rows; entity++) {
        const value = column[entity]
        const isNotANumber = Number.isNaN(value)
        const isSame = isNotANumber ? Number.isNaN(before[entity]) && !this.moved.has(entity) : value === before[entity]
        if (isSame) continue
        if (this.members.has(entity)) {
          if (isNotANumber && !mayBeNaN) return { kind: 'NaN', column: name, entity }
        } else if (!this.moved.has(entity)) return { kind: 'stray write', column: name, entity }
        before[entity] = value
      }
    }
    return undefined
  }

  /** Zeros show up division and counting. NaN shows up any number that is read, and integers then stay as they were. */
  spoil(entity: number, leftovers: 'zeros' | 'NaN'): void {
    for (const { column, before } of this.copies) {
      if (leftovers === 'zeros') column[entity] = zeroOf(column)
      else if (column instanceof Float32Array || column instanceof Float64Array) column[entity] = Number.NaN
      before[entity] = column[entity]
    }
  }
}

const zeroOf = (column: Column): number | bigint => (typeof column[0] === 'bigint' ? 0n : 0)
