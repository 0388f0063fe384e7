// Active nodes are the state that mementos don't hold: who is live, pinned, watched or in a dwell.
import { FarfieldError, finiteOrNull, type SavedData, type SavedValue } from '@farfield/base'
import { attach, has, storageOf } from '@farfield/soa'
import { Deviation, partsOf } from '../leaves'
import { GroupNode } from '../nodes/group'
import { Hold } from '../nodes/hold'
import type { Node } from '../nodes/node'
import { DEAD, LONG_AGO, NEVER, type Roster } from '../nodes/roster'
import type { Realm } from '../realm'
import { addressAt, keyAt, MOST_EPOCHS } from '../roots'
import type { Spot } from '../tree'
import type { SchemaOf } from './kept-schema'

const FLAGS = ['isSeen', 'isWanted', 'isWatched'] as const
const TIMES = ['watchedUntil', 'lastDwellEnds', 'staysFoldedUntil'] as const

/** Only the fields that differ from the generated ones, so that the rest follow the generator, as a memento's do. */
function saveOwnValues({ species }: Node, roster: Roster, slot: number): SavedData {
  const values = species.columns.map((column) => column[roster.entities[slot]])
  const own = species.names.flatMap((name, i) =>
    values[i] === roster.generated[slot * roster.fields + i] ? [] : [[name, species.toStored(name, values[i])]],
  )
  // A migration sees the same of a live leaf as of a folded one.
  const lists = Object.entries(roster.lists[slot]).filter(([name, list]) => list !== roster.generatedLists[slot][name])
  return Object.fromEntries([...own, ...lists])
}

/** A time that has passed means nothing more, and a node that stayed in the cache has ones that a new one lacks. */
export function saveNode(node: Node, now: number): SavedData {
  const roster = node.rosterNow()
  const slots = [...node.marks.keys()]
  return {
    key: node.key,
    ...Object.fromEntries(FLAGS.map((name) => [name, node[name]])),
    ...Object.fromEntries(TIMES.map((name) => [name, node[name] > now ? node[name] : null])),
    epochs: node instanceof GroupNode && node.kind.refill ? [...roster.epochs] : [],
    pins: slots.filter((slot) => roster.pins[slot] > 0).map((slot) => [slot, roster.pins[slot]]),
    live: slots
      .filter((slot) => roster.entities[slot] !== 0)
      .map((slot) => [
        slot,
        roster.entities[slot],
        roster.dwellsUntil[slot],
        finiteOrNull(roster.foldsAt[slot]),
        saveOwnValues(node, roster, slot),
      ]),
  }
}

/** A live leaf's kept values, by field. Lists that a migration changed go into its roster. */
function readOwnValues(realm: Realm, { node, slot }: Spot, own: SavedValue, schemaOf: SchemaOf): number[] {
  const { species } = node
  const roster = node.roster as Roster
  const schema = schemaOf(species.leaf)
  let changes = Object.fromEntries(own.keys().map((name) => [name, own.get(name).value]))
  // An untouched leaf follows the generator, whether it is live or not.
  if (!schema.isCurrent && (own.keys().length > 0 || roster.isStored(slot))) {
    const birthplace = realm.roots.birthplaceOf(node.referenceAt(slot))
    const { seed } = birthplace.root.drawAt(addressAt(birthplace).path, birthplace.epoch)
    changes = schema.convert(changes, seed, keyAt(birthplace))
    const lists = species.listNames.map((name) => {
      const generated = roster.generatedLists[slot][name]
      return [name, species.leaf.codec.settle(name, (changes[name] as number[]) ?? generated, generated)]
    })
    roster.lists[slot] = Object.fromEntries(lists)
    if (lists.length > 0) realm.tree.markDirty(node)
  }
  return species.names.map((name, i) => {
    if (!Object.hasOwn(changes, name)) return roster.generated[slot * roster.fields + i]
    const isAddress = species.leaf.memento[name] === 'address'
    if (typeof changes[name] !== (isAddress ? 'string' : 'number'))
      own.get(name).refuse(isAddress ? 'an address' : 'a number')
    return species.fromStored(changes[name] as number | string)
  })
}

/** Restores a node, and gives its live leaves their entities and kept values. */
export function loadNode(
  realm: Realm,
  saved: SavedValue,
  schemaOf: SchemaOf,
  isTaken: (entity: number) => boolean,
): void {
  const { world, leaves, ledger } = realm
  const node = realm.tree.nodeAt(saved.get('key').text())
  if (!node || node.isActive || node instanceof Hold || (node instanceof GroupNode && !node.holdsLeaves))
    throw new FarfieldError(`In the saved population, ${saved.get('key').text()} is active twice, or holds no leaves.`)
  const { species } = node
  const roster = node.rosterNow()
  const livingSlot = (slot: SavedValue): number =>
    node.marks[slot.integer(0, node.marks.length - 1)] < DEAD
      ? (slot.value as number)
      : slot.refuse('a slot with a leaf')
  node.isActive = true
  realm.active.push(node)
  for (const name of FLAGS) node[name] = saved.get(name).flag()
  for (const name of TIMES) node[name] = saved.get(name).number(undefined, LONG_AGO)
  for (const [slot, epoch] of saved.get('epochs').list().slice(0, node.marks.length).entries()) {
    if (node instanceof GroupNode && node.kind.refill && !roster.isStored(slot))
      node.generate(roster, slot, epoch.integer(0, MOST_EPOCHS - 1))
  }
  for (const [slot, count] of saved
    .get('pins')
    .list()
    .map((pin) => pin.list(2))) {
    if (roster.pins[livingSlot(slot)] === 0) node.pinnedLeaves++
    roster.pins[livingSlot(slot)] = count.integer(1, 0xffffffff)
  }

  for (const leaf of saved.get('live').list(node.isInside ? 0 : undefined)) {
    const [place, id, dwell, fold, own] = leaf.list(5)
    const slot = livingSlot(place)
    const entity = id.integer(1, storageOf(world).rows - 1)
    if (roster.entities[slot] !== 0 || isTaken(entity) || !has(world, entity, Deviation))
      id.refuse("a leaf's entity, once")
    const values = readOwnValues(realm, { node, slot }, own, schemaOf)
    roster.dwellsUntil[slot] = dwell.number()
    roster.foldsAt[slot] = fold.number(undefined, NEVER)
    if (roster.foldsAt[slot] !== NEVER) node.easing++
    const missing = partsOf(species.leaf).filter(
      (part) => !has(world, entity, 'component' in part ? part.component : part),
    )
    attach(world, entity, ...missing)
    for (const [i, value] of values.entries()) species.columns[i][entity] = value
    leaves.bind(node, slot, entity)
    ledger.live++
  }
}
