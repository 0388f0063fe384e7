// Who owns what, as far as one region knows.
import { checkInteger, checkNumber, checkPositive, FarfieldError, type Point, type SavedValue } from '@farfield/base'
import type { Reference } from '@farfield/collective'
import type { Territory } from '@farfield/collective/sharing'
import type { RegionMap } from './region'
import type { Shelf } from './shelf'

const MOST_HALO_CHUNKS = 4_000_000

export const ONE_REGION: RegionMap = { regions: ['world'], chunkSize: 500, ownerOf: () => 'world' }

/** Where something went from here, and in which step. A hint is only where another region said that it was. */
export interface Trail {
  readonly to: string
  readonly step: number
  readonly isHint: boolean
}

/** A chunk's latest owner has the highest generation. */
export interface Deed {
  readonly owner: string
  readonly generation: number
}

function checkMap({ regions, most = 16, chunkSize, plane = 'xz', halo }: RegionMap, name: string): void {
  checkInteger('The number of regions', regions.length, 1, checkInteger("A map's most", most, 1, 1024))
  checkPositive("A map's chunkSize", chunkSize)
  const bad = regions.find((each, i) => !/^[\w-]{1,64}$/.test(each) || regions.indexOf(each) < i)
  if (bad !== undefined)
    throw new FarfieldError(`Each region needs a name of its own, of letters, digits, _ and -, but one is "${bad}".`)
  if (!regions.includes(name))
    throw new FarfieldError(`The map has no region "${name}". It has: ${regions.join(', ')}.`)
  if (plane !== 'xz' && plane !== 'xy') throw new FarfieldError(`A map's plane must be 'xz' or 'xy', but is ${plane}.`)
  if (!halo) return
  checkNumber("A halo's metres", halo.metres, 0)
  const side = (2 * checkPositive("A halo's extent", halo.extent)) / chunkSize
  if (side * side > MOST_HALO_CHUNKS)
    throw new FarfieldError(`A halo's extent may cover ${MOST_HALO_CHUNKS} chunks at most. Make the chunks larger.`)
}

export class Chart implements Territory {
  readonly number: number
  readonly most: number
  /** The second axis of the plane, and the one that chunks go on for ever along. */
  readonly down: 'y' | 'z'
  readonly up: 'y' | 'z'
  readonly deeds = new Map<string, Deed>()
  readonly trails = new Map<Reference, Trail>()
  /** What it owns apart from its cradle or its maker, with the regions that have a trail of each. */
  readonly adopted = new Map<Reference, readonly string[]>()
  /** Set once the population is shared. */
  textOf: (thing: Reference) => string = String
  private last = { column: Number.NaN, row: Number.NaN, owner: '' }

  constructor(
    readonly map: RegionMap,
    readonly name: string,
    private readonly shelf: Shelf,
  ) {
    checkMap(map, name)
    this.number = map.regions.indexOf(name)
    this.most = map.most ?? 16
    this.down = map.plane === 'xy' ? 'y' : 'z'
    this.up = map.plane === 'xy' ? 'z' : 'y'
  }

  get isAlone(): boolean {
    return this.map.regions.length === 1
  }

  chunkAt(point: Point): string {
    return `${Math.floor(point.x / this.map.chunkSize)},${Math.floor(point[this.down] / this.map.chunkSize)}`
  }

  ownerAt(point: Point): string {
    const { chunkSize } = this.map
    return this.ownerOf(Math.floor(point.x / chunkSize), Math.floor(point[this.down] / chunkSize))
  }

  ownerOf(column: number, row: number): string {
    const { last, map } = this
    // Whatever failed to generate is nowhere, and stays where it is.
    if (this.isAlone || Number.isNaN(column + row)) return this.name
    if (column === last.column && row === last.row) return last.owner
    const centre = { x: (column + 0.5) * map.chunkSize, y: 0, z: 0, [this.down]: (row + 0.5) * map.chunkSize }
    const owner = this.deeds.get(`${column},${row}`)?.owner ?? map.ownerOf(centre)
    if (!map.regions.includes(owner))
      throw new FarfieldError(
        `The map gives the chunk at [${column}, ${row}] to "${owner}", which is none of its regions.`,
      )
    this.last = { column, row, owner }
    return owner
  }

  /** Of the chunks that a square about a point touches. */
  ownersNear(point: Point, reach: number): Set<string> {
    const owners = new Set<string>()
    const lineOf = (metres: number): number => Math.floor(metres / this.map.chunkSize)
    for (let column = lineOf(point.x - reach); column <= lineOf(point.x + reach); column++)
      for (let row = lineOf(point[this.down] - reach); row <= lineOf(point[this.down] + reach); row++)
        owners.add(this.ownerOf(column, row))
    return owners
  }

  ownsPoint(point: Point): boolean {
    return this.ownerAt(point) === this.name
  }

  gave(number: number): boolean {
    return number % this.most === this.number
  }

  nextNumber(least: number): number {
    return least + ((this.number - (least % this.most) + this.most) % this.most)
  }

  holds(thing: Reference): boolean | undefined {
    return this.adopted.has(thing) ? true : this.trails.has(thing) ? false : undefined
  }

  /** Returns whether it is news. */
  record(chunk: string, deed: Deed): boolean {
    if (deed.generation <= (this.deeds.get(chunk)?.generation ?? 0)) return false
    this.deeds.set(chunk, deed)
    this.shelf.putJson(`deed ${chunk}`, { ...deed })
    this.last.column = Number.NaN
    return true
  }

  adopt(thing: Reference, visited: readonly string[]): void {
    this.trails.delete(thing)
    this.adopted.set(thing, visited)
    this.shelf.putJson(`thing ${this.textOf(thing)}`, { visited })
  }

  leaveTrail(thing: Reference, trail: Trail): void {
    this.adopted.delete(thing)
    this.trails.set(thing, trail)
    this.shelf.putJson(`thing ${this.textOf(thing)}`, { ...trail })
  }

  /** From now on it goes with its cradle or its maker. */
  forget(thing: Reference): void {
    if (this.adopted.delete(thing) || this.trails.delete(thing)) this.shelf.put(`thing ${this.textOf(thing)}`, null)
  }

  loadThing(thing: Reference, saved: SavedValue): void {
    if (saved.has('visited')) this.adopted.set(thing, textsOf(saved.get('visited')))
    else {
      const [to, step, isHint] = ['to', 'step', 'isHint'].map((key) => saved.get(key))
      this.trails.set(thing, { to: to.text(), step: step.number(0), isHint: isHint.flag() })
    }
  }

  loadDeed(chunk: string, saved: SavedValue): void {
    this.deeds.set(chunk, readDeed(saved))
    this.last.column = Number.NaN
  }
}

/** Under which a region stores whose avatar it has made or handed on. */
export const playerKey = (id: string): string => `player ${JSON.stringify(id)}`

export const textsOf = (saved: SavedValue): string[] => saved.list().map((each) => each.text())

export const readDeed = (saved: SavedValue): Deed => ({
  owner: saved.get('owner').text(),
  generation: saved.get('generation').integer(1, Number.MAX_SAFE_INTEGER),
})
