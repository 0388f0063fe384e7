// How many entities a simulation holds, and how large its arena is.
import { checkInteger } from '@farfield/base'
import type { Collective, Leaf } from '@farfield/collective'
import type { Component } from '@farfield/soa'
import type { AnyOptions, PopulationSettings } from './options'

const MIB = 1024 * 1024
const USUAL_CAPACITY = 65_535
const MOST_ENTITIES = 0xffffff
/** For pinned leaves, which are live whatever the budget, and for the game's own entities. */
const SPARE_ENTITIES = 1024
/** The standard components, levels and queries take about a third. The rest is for what nobody declared. */
const SPARE_PER_ENTITY = 1024
/** A grid or an octree over a table's rows, and levels for them. */
const SPARE_PER_ROW = 192
/** Unwritten pages take no memory, but an engine collects garbage sooner for each byte that is reserved. */
const SPARE = 32 * MIB
/** Some browsers refuse a larger buffer, so spare room alone never takes an arena past this. */
const MOST_WITH_SPARE = 2047 * MIB
/** Each column is padded to the end of a line. */
const LINE = 64

function componentsOf(leaf: Leaf): Component[] {
  const attached = [...leaf.components, ...leaf.transient]
  return attached.flatMap((each) => ('term' in each ? [] : 'component' in each ? each.component : each))
}

function leavesOf({ root = [], kinds = [], chunks }: PopulationSettings): Leaf[] {
  const all: (Collective | Leaf)[] = [...[root].flat(), ...kinds, ...(chunks?.roots ?? [])]
  return all
    .map((kind) => ('leaf' in kind ? kind.leaf : kind))
    .flatMap((leaf) => [leaf, leaf.parts?.kind ?? [], leaf.body ?? []].flat())
}

function bytesOf(components: readonly Component[], rows: number): number {
  return [...new Set(components)]
    .flatMap(({ fields }) => Object.values(fields))
    .reduce(
      (sum, { type, coordinates }) => sum + (coordinates?.length ?? 1) * (type.BYTES_PER_ELEMENT * rows + LINE),
      0,
    )
}

function countAtStart({ root = [], size }: PopulationSettings): number | undefined {
  const roots = [root].flat()
  return roots.length === 0 ? undefined : (size ?? roots.reduce((sum, { leaves }) => sum + leaves, 0))
}

export function capacityFor({ capacity, population, fullDetail, world }: AnyOptions): number {
  if (capacity !== undefined) return checkInteger("A simulation's capacity", capacity, 1, MOST_ENTITIES)
  const live = fullDetail ? population && countAtStart(population) : population?.budget
  if (live === undefined) return USUAL_CAPACITY
  // An adopted world has entities of its own already.
  const others = world ? USUAL_CAPACITY : SPARE_ENTITIES
  const name = fullDetail ? "At full detail, a population's size" : "With no capacity, a population's budget"
  return checkInteger(name, live, 0, MOST_ENTITIES - others) + others
}

export function arenaBytesFor(options: AnyOptions, capacity: number): { bytes: number; leastBytes: number } {
  const { population, components = [], tables = {}, extraBytes = 0 } = options
  const ofLeaves = population ? leavesOf(population).flatMap(componentsOf) : []
  let declared = bytesOf([...components.filter((each) => 'fields' in each), ...ofLeaves], capacity + 1)
  let spare = SPARE + SPARE_PER_ENTITY * capacity
  for (const [name, table] of Object.entries(tables)) {
    const rows = checkInteger(`The capacity of the table "${name}"`, table.capacity, 1, 0x3fffffff)
    declared += bytesOf(table.components, rows)
    spare += SPARE_PER_ROW * rows
  }
  declared += checkInteger("A simulation's extraBytes", extraBytes, 0, Number.MAX_SAFE_INTEGER)
  const leastBytes = declared + SPARE
  return { bytes: Math.max(leastBytes, Math.min(declared + spare, MOST_WITH_SPARE)), leastBytes }
}
