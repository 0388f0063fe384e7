import { type Column, findParts, finishHash, mixHash, type SavedData } from '@farfield/base'
import { Deviation, type Population } from '@farfield/collective'
import { seedOf } from '@farfield/memento'
import type { Scheduler } from '@farfield/scheduler'
import { type Component, columnsOf, has, storageOf, stringOf, type World, type WorldOrTable } from '@farfield/soa'
import type { Sections } from './simulation'

type TextOf = (reference: number) => string

const BITS = new DataView(new ArrayBuffer(8))

function mixNumber(hash: number, value: number): number {
  // The bits of a NaN differ between engines.
  if (Number.isNaN(value)) return mixHash(hash, -1)
  BITS.setFloat64(0, value)
  return mixHash(mixHash(hash, BITS.getInt32(0)), BITS.getInt32(4))
}

function mixData(start: number, data: SavedData | bigint): number {
  if (typeof data === 'number') return mixNumber(start, data)
  if (typeof data !== 'object' || data === null) return mixHash(start, seedOf(typeof data, String(data)))
  const items: ArrayLike<SavedData | bigint> =
    Array.isArray(data) || ArrayBuffer.isView(data) ? data : Object.entries(data).sort(([a], [b]) => (a < b ? -1 : 1))
  let hash = mixHash(start, items.length)
  for (let i = 0; i < items.length; i++) hash = mixData(hash, items[i])
  return hash
}

/** Strings and references are hashed as text, since a load may give them other numbers. */
function hashComponent(owner: WorldOrTable, component: Component, rows: readonly number[], textOf?: TextOf): number {
  let hash = mixData(seedOf(component.name), rows)
  for (const [name, { coordinates, standsFor }] of Object.entries(component.fields)) {
    const held = columnsOf(owner, component)[name]
    for (const column of coordinates ? Object.values(held as Record<string, Column>) : [held as Column]) {
      for (const row of rows) {
        const value = column[row]
        if (standsFor === 'string') hash = mixData(hash, stringOf(owner, Number(value)))
        else if (standsFor === 'address' && textOf && value >= 0) hash = mixData(hash, textOf(Number(value)))
        else hash = mixData(hash, value)
      }
    }
  }
  return finishHash(hash, rows.length)
}

/** A sum, so that the order in which components got their columns makes no difference. */
function hashOwner(owner: WorldOrTable, isIn: (row: number, component: Component) => boolean, textOf?: TextOf): number {
  const { components, usedRows } = storageOf(owner)
  const all = [...Array(usedRows).keys()]
  return components.reduce((sum, component) => {
    const rows = all.filter((row) => isIn(row, component))
    return rows.length === 0 ? sum : (sum + hashComponent(owner, component, rows, textOf)) | 0
  }, 0)
}

/** Other plugins play no part, because what a stream saves depends on its paging. */
export function hashState(world: World, scheduler: Scheduler<string>, sections: Sections): number {
  const populations = findParts(scheduler.plugins)<Population>('population').map(([, population]) => population)
  const textOf = populations.length === 1 ? populations[0].textOf : undefined
  // A population hashes its own leaves.
  const isOwn = (entity: number, component: Component): boolean =>
    has(world, entity, component) && !has(world, entity, Deviation)
  const ofSections = Object.entries(sections).map(([name, section]) => [
    name,
    'save' in section ? section.save() : hashOwner(section, () => true, textOf),
  ])
  const state = [
    scheduler.time.steps,
    populations.map((population) => population.hash()),
    hashOwner(world, isOwn, textOf),
    Object.fromEntries(ofSections),
  ]
  return finishHash(mixData(0, state), state.length) >>> 0
}
