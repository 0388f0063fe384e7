// What a region keeps in its store, and how it comes back from that. docs/formats.md gives the keys.
import { FarfieldError, hashBytes, type Json, openSaved, type SavedValue } from '@farfield/base'
import type { Reference } from '@farfield/collective'
import { jsonBytes, parseJson, reasonOf } from '../wire/codes'
import type { HandOver } from './hand-over'
import type { Parcel } from './parcels'
import type { Parts } from './parts'
import type { RegionOptions } from './region'
import type { Shelf } from './shelf'

const HEAD = 'region'
const VERSION = 1

/** After a crash, this many numbers are passed over, since neighbours may have heard of things that were never stored. */
const SKIPPED = 4096

/** By the first word of each key, and then by the rest of it. */
export type Contents = ReadonlyMap<string, ReadonlyMap<string, Uint8Array>>

export async function readStore(shelf: Shelf): Promise<{ head: SavedValue | null; contents: Contents }> {
  const contents = new Map<string, Map<string, Uint8Array>>()
  for (const [key, bytes] of await shelf.read()) {
    const [sort] = key.split(' ', 1)
    contents.set(sort, (contents.get(sort) ?? new Map()).set(key.slice(sort.length + 1), bytes))
  }
  const bytes = contents.get(HEAD)?.get('')
  const head = bytes ? openSaved(parseJson(bytes, 'region').value, 'region', VERSION) : null
  if ((head?.get('sum').value ?? 0) !== shelf.sumApartFrom(HEAD))
    throw new FarfieldError(
      "This region's store has lost a key, or has keys of different moments. Restore all of it from one backup.",
    )
  return { head, contents }
}

export interface Identity {
  /** How many processes have opened it, the present one included. */
  readonly process: number
  readonly secretKey: string
  /** Whether the key is its own, and so must be stored. */
  readonly keepsKey: boolean
}

/** What must never change once a world is stored. */
function settingsOf({ chart }: Parts, { secretKey }: Identity): Record<string, Json> {
  const { name, number, most, map } = chart
  const keyHash = hashBytes(jsonBytes(secretKey))
  return {
    name,
    'place in the map': number,
    most,
    chunkSize: map.chunkSize,
    plane: map.plane ?? 'xz',
    secretKey: keyHash,
  }
}

export function writeHead(
  parts: Parts,
  options: RegionOptions,
  identity: Identity,
  mail: Json,
  isClosed: boolean,
): void {
  const { sharing, scheduler, population } = parts.basis
  parts.shelf.putJson(HEAD, {
    ...{ format: 'region', version: VERSION, process: identity.process, isClosed, mail },
    ...(sharing.saveWorld() as Record<string, Json>),
    sum: parts.shelf.sumApartFrom(HEAD),
    game: (options.migrations?.length ?? 0) + 1,
    settings: settingsOf(parts, identity),
    ownKey: identity.keepsKey ? identity.secretKey : null,
    time: { ...scheduler.save(), owed: 0 },
    counts: sharing.saveCounts(),
    effects: sharing.waiting.map(({ reference, effect, data }) => [
      population.textOf(reference),
      effect.name,
      data as Json,
    ]),
    sections: Object.fromEntries(Object.entries(options.sections ?? {}).map(([name, each]) => [name, each.save()])),
  })
}

function checkSettings(parts: Parts, identity: Identity, head: SavedValue): void {
  parts.basis.sharing.checkWorld(head)
  for (const [key, now] of Object.entries(settingsOf(parts, identity))) {
    const was = head.get('settings').get(key).value
    const details =
      key === 'secretKey' ? 'another secretKey' : `the ${key} ${JSON.stringify(was)}, and not ${JSON.stringify(now)}`
    if (was !== now) throw new FarfieldError(`This store is of a region with ${details}.`)
  }
}

function readPages({ parcels }: Parts, contents: Contents): Map<string, Parcel> {
  const pages = [...(contents.get('chunk') ?? [])].map(([chunk, bytes]): [string, Parcel] => {
    try {
      return [chunk, parcels.read(bytes)]
    } catch (error) {
      throw new FarfieldError(`The stored chunk at [${chunk}] is refused. ${reasonOf(error)}`, { cause: error })
    }
  })
  return new Map(pages)
}

/** Returns all that it has loaded. */
export function load(
  parts: Parts,
  handOver: HandOver,
  options: RegionOptions,
  identity: Identity,
  { head, contents }: { head: SavedValue; contents: Contents },
): Reference[] {
  const { basis, chart, mail, parcels, pages, server } = parts
  const { sharing, scheduler, population } = basis
  const entriesOf = (sort: string) => [...(contents.get(sort) ?? [])]
  const [stamp, version] = [head.get('game').integer(1, Number.MAX_SAFE_INTEGER), (options.migrations?.length ?? 0) + 1]
  if (stamp > version)
    throw new FarfieldError(`This store is from version ${stamp} of the game, but this is version ${version}.`)
  checkSettings(parts, identity, head)
  scheduler.load(head.get('time').value)
  sharing.loadCounts(head.get('counts'), head.get('isClosed').flag() ? 0 : SKIPPED * chart.most)
  const stored = readPages(parts, contents)
  for (const [chunk, bytes] of entriesOf('deed')) chart.loadDeed(chunk, parseJson(bytes, 'deed'))
  for (const [address, bytes] of entriesOf('thing'))
    chart.loadThing(sharing.referenceTo(address), parseJson(bytes, 'thing'))
  for (const [id, bytes] of entriesOf('player'))
    server.accounts.open(JSON.parse(id), sharing.referenceTo(parseJson(bytes, 'player').text()))
  mail.load(
    head.get('mail'),
    entriesOf('letter').map(([key, bytes]) => [key.split(' ')[0], Number(key.split(' ')[1]), bytes]),
  )
  sharing.survey()
  sharing.pass(true)

  const things = [...stored.values()].flatMap(({ states }) => states.map(({ reference }) => reference))
  const stranger = things.find((thing) => !sharing.owns(thing))
  if (stranger !== undefined)
    throw new FarfieldError(
      `This store has ${population.textOf(stranger)}, which the map gives to another region. Use handOver to move a border.`,
    )
  sharing.holdBack(() => parcels.unpack([...stored.values()], scheduler.time.now))
  for (const [chunk, { states }] of stored)
    for (const { reference } of states) pages.file(sharing.unitOf(reference), chunk)
  for (const leaf of chart.trails.keys()) {
    const cradle = sharing.cradleOf(leaf)
    if (cradle >= 0 && sharing.owns(cradle)) handOver.markClaim(leaf)
  }
  for (const [target, name, data] of head
    .get('effects')
    .list()
    .map((each) => each.list(3))) {
    const reference = sharing.referenceTo(target.text())
    const effect = sharing.effectFor(reference, name.text())
    population.send(reference, effect ?? name.refuse('an effect that the game has'), data.value)
  }
  for (const [name, section] of Object.entries(options.sections ?? {}))
    if (head.get('sections').has(name)) section.load(head.get('sections').get(name).value)
  // A migration may have changed amounts, and a quantity may not have been conserved before.
  const accounts = head.get('counts').get('ledger')
  sharing.reopenAccounts(Object.keys(population.ledger()).filter((name) => stamp < version || !accounts.has(name)))
  const dropped = new Set([...stored.values()].flatMap((parcel) => parcel.dropped))
  if (dropped.size > 0)
    server.attempt(() => {
      throw new FarfieldError(
        `The game no longer has ${[...dropped].join(', ')}, so what the store had of that is dropped.`,
      )
    })
  return things
}
