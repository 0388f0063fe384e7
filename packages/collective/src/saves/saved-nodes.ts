// Active nodes are the state that mementos don't hold: who is live, pinned, watched or in a dwell.
import { finiteOrNull, type SavedData, type SavedValue } from '@farfield/base'
import { attach, type Component, has, storageOf } from '@farfield/soa'
import { Deviation, partsOf } from '../leaves'
import { GroupNode } from '../nodes/group'
import type { Node } from '../nodes/node'
import { DEAD, LONG_AGO, NEVER, type Roster } from '../nodes/roster'
import type { Realm } from '../realm'
import { addressAt, MOST_EPOCHS } from '../roots'
import type { SchemaOf } from './saved-mementos'

const FLAGS = ['isSeen', 'isWanted', 'isWatched'] as const
const TIMES = ['watchedUntil', 'lastDwellEnds', 'staysFoldedUntil'] as const

/** Only the fields that differ from the generated ones, so that the rest follow the generator, as a memento's do. */
function saveOwnValues({ species }: Node, roster: Roster, slot: number): SavedData {
  const values = species.columns.map((column) => column[roster.entities[slot]])
  const own = species.names.flatMap((name, i) =>
    values[i] === roster.generated[slot * roster.fields + i] ? [] : [[name, species.toStored(name, values[i])]],
  )
  return Object.fromEntries(own)
}

export function saveNode(node: Node): SavedData {
  const roster = node.rosterNow()
  const slots = [...node.marks.keys()]
  return {
    key: node.key,
    ...Object.fromEntries(FLAGS.map((name) => [name, node[name]])),
    ...Object.fromEntries(TIMES.map((name) => [name, finiteOrNull(node[name])])),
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

/** Restores a node, and returns for each of its live leaves a function that gives it its entity. */
export function loadNode(realm: Realm, saved: SavedValue, schemaOf: SchemaOf, entities: Set<number>): (() => number)[] {
  const { world, leaves, ledger, roots } = realm
  const node = realm.tree.nodeAt(saved.get('key').text())
  if (!node || node.isActive || (node instanceof GroupNode && !node.holdsLeaves))
    return saved.get('key').refuse('that of leaves, once')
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

  const slots = new Set<number>()
  return saved
    .get('live')
    .list(node.isInside ? 0 : undefined)
    .map((leaf) => {
      const [place, id, dwell, fold, own] = leaf.list(5)
      const slot = livingSlot(place)
      const entity = id.integer(1, storageOf(world).rows - 1)
      if (slots.has(slot) || entities.has(entity) || leaves.holders[entity] || !has(world, entity, Deviation))
        id.refuse("a leaf's entity, once")
      slots.add(slot)
      entities.add(entity)
      const [dwellsUntil, foldsAt] = [dwell.number(), fold.number(undefined, NEVER)]
      const birthplace = roots.birthplaceOf(node.referenceAt(slot))
      const { seed } = birthplace.root.drawAt(addressAt(birthplace).path, birthplace.epoch)
      const changes = schemaOf(species.leaf).convert(
        Object.fromEntries(own.keys().map((name) => [name, own.get(name).value])),
        seed,
      )
      const values = species.names.map((name, i) => {
        const value = changes[name] ?? roster.generated[slot * roster.fields + i]
        return typeof value === 'number' || (typeof value === 'string' && species.leaf.memento[name] === 'address')
          ? species.fromStored(value)
          : own.refuse('numbers')
      })
      return () => {
        attach(
          world,
          entity,
          ...partsOf(species.leaf).filter(
            (part) => !has(world, entity, 'component' in part ? part.component : (part as Component)),
          ),
        )
        leaves.bind(node, slot, entity)
        ledger.live++
        roster.dwellsUntil[slot] = dwellsUntil
        roster.foldsAt[slot] = foldsAt
        if (foldsAt !== NEVER) node.easing++
        for (const [i, value] of values.entries()) species.columns[i][entity] = value
        return entity
      }
    })
}
