import { FarfieldError, type SavedData, type SavedValue } from '@farfield/base'
import type { ChunkId } from './chunk'
import type { WaitingKeys } from './storage/moments'
import type { Slot } from './storage/slot'

/** A population of `@farfield/collective` that was made with `chunks`. */
export interface PagedPopulation {
  readonly name: string
  readonly chunks: { readonly size: number; readonly axes: 'xz' | 'xy' | 'xyz' } | null
  loadChunk(at: readonly number[], page?: Uint8Array): void
  unloadChunk(at: readonly number[], keep: (page: Uint8Array | undefined) => void): void
  onReset(listener: () => void): () => void
}

/** Has a population's records leave memory and come back with a stream's chunks. */
export interface Paging {
  /** A population that was created with `chunks`. */
  population: PagedPopulation
  /** Where the pages are kept. Without a slot they stay in memory, and are part of the stream's own save. */
  slot?: Pick<Slot, 'has' | 'keys' | 'get' | 'put' | 'delete'> & Partial<Pick<Slot, 'waitingKeys'>>
}

/** Where a loaded chunk keeps the page that it read from the slot, or last wrote there. */
export interface PageHolder {
  page?: Uint8Array
}

/** Moves a population's pages in and out as chunks join and leave. */
export class Pager {
  readonly dispose: () => void
  private readonly population: PagedPopulation
  private readonly slot: Paging['slot']
  private readonly prefix: string
  /** Pages are changed through this, so that no commit has them without their game. */
  private readonly part: WaitingKeys | undefined
  private pages = new Map<string, Uint8Array>()
  /** Whether the game is known to be of the same moment as the slot's pages. */
  private matchesSlot = false
  private hasStarted = false

  constructor(
    { population, slot }: Paging,
    size: number,
    private readonly axes: 'xz' | 'xy' | 'xyz',
  ) {
    const { chunks, name } = population
    if (chunks?.size !== size || chunks.axes !== axes)
      throw new FarfieldError(`To be paged, ${name} needs chunks of the stream's size and axes: ${size} and '${axes}'.`)
    this.population = population
    this.slot = slot
    this.prefix = `${name} page `
    this.part = slot?.waitingKeys?.(name)
    this.dispose = population.onReset(() => {
      this.pages.clear()
      for (const key of this.keysInSlot()) this.write(key, undefined)
    })
  }

  /** Undefined if there is nothing to wait for. */
  read(chunk: ChunkId): Promise<Uint8Array | undefined> | undefined {
    const key = this.prefix + this.atOf(chunk)
    return chunk.level === 0 && this.slot?.has(key) ? this.slot.get(key) : undefined
  }

  join(chunk: ChunkId, holder: PageHolder): void {
    if (!this.matchesSlot && this.keysInSlot().length > 0)
      throw new FarfieldError("The slot has a saved game's pages. Load that game first, or delete the slot's keys.")
    this.matchesSlot = this.hasStarted = true
    const at = this.atOf(chunk)
    this.population.loadChunk(at, holder.page ?? this.pages.get(String(at)))
    holder.page = undefined
    this.pages.delete(String(at))
  }

  /** `onLeft` is called once the page is safe, even if a listener's error follows. */
  leave(chunk: ChunkId, holder: PageHolder, onLeft: () => void): void {
    const { slot } = this
    const at = this.atOf(chunk)
    this.hasStarted = true
    this.population.unloadChunk(at, (page) => {
      if (slot) this.write(this.prefix + at, page)
      else if (page) this.pages.set(String(at), page)
      if (slot) holder.page = page
      onLeft()
    })
  }

  save(): { pages: SavedData; moment?: string } {
    if (this.part) return { pages: null, moment: this.part.save() }
    return { pages: this.slot ? null : Object.fromEntries(this.pages) }
  }

  /** Checks saved pages, and returns the function that takes them on. */
  prepareLoad(stream: SavedValue): () => void {
    const saved = stream.get('pages')
    if (!this.slot) {
      const pages = new Map(saved.keys().map((at) => [at, saved.get(at).column(Uint8Array)]))
      return () => {
        this.pages = pages
      }
    }
    if (saved.value !== null) saved.refuse('null, since this stream keeps them in a slot')
    if (this.hasStarted)
      throw new FarfieldError("The slot's pages have moved on since that save. Open the slot again, for a new game.")
    const takeMoment = this.part?.prepareLoad(stream.has('moment') ? stream.get('moment').text() : undefined)
    return () => {
      takeMoment?.()
      this.matchesSlot = true
    }
  }

  private write(key: string, page: Uint8Array | undefined): void {
    const target = this.part ?? this.slot
    if (page) target?.put(key, page)
    else target?.delete(key)
  }

  private atOf({ x, y, z }: ChunkId): number[] {
    return this.axes === 'xz' ? [x, z] : this.axes === 'xy' ? [x, y] : [x, y, z]
  }

  private keysInSlot(): string[] {
    return this.slot?.keys().filter((key) => key.startsWith(this.prefix)) ?? []
  }
}
