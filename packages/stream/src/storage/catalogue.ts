import type { SavedValue } from '@farfield/base'
import { decodeJson, encodeJson, seal, unseal } from './format'
import { inParallel, type Page, type Pages } from './pages'
import type { OpenStorage } from './storage'
import type { Value, Values } from './values'

const KEYS_PER_INDEX = 256
const MAX_U32 = 0xffffffff

type Entry = readonly [key: string, value: Value]

/** Null deletes a key. */
export type Changes = Map<string, Value | null>

interface Index {
  readonly page: Page
  readonly entries: readonly Entry[]
}

const manifestOf = (indexes: readonly Index[]): Uint8Array =>
  seal([encodeJson({ indexes: indexes.map(({ page }) => [page.number, page.checksum]) })])

const encodeIndex = (entries: readonly Entry[]): Uint8Array =>
  encodeJson(
    entries.map(([key, { page, offset, length }]) => [key, page?.number ?? 0, page?.checksum ?? 0, offset, length]),
  )

/**
 * What is committed. Each key is in one index page, and every index but the last is full. A commit repacks only the
 * last and those with a changed key. It puts changed keys at the end, so those that change often come to share a page.
 */
export class Catalogue {
  private indexes: Index[] = []
  private readonly homes = new Map<string, Index>()
  /** Changes that a commit was asked for and has not yet made. */
  private readonly owed: Changes = new Map()
  /** What a failed commit's manifest names. That manifest may have got through, so these stay until one surely has. */
  private readonly doubtful = new Set<Page>()

  constructor(
    private readonly storage: OpenStorage,
    private readonly pages: Pages,
    private readonly values: Values,
  ) {}

  /** Returns every key's value. */
  async load(save: string): Promise<Map<string, Value>> {
    const { storage, pages } = this
    const stored = await storage.list()
    let manifest = await storage.readManifest()
    // A save has a manifest before its first page, so pages without one are damage rather than orphans.
    if (manifest === undefined && stored.length === 0) {
      manifest = manifestOf([])
      await storage.commit(manifest)
    }

    const used = new Map<number, Page>()
    function hold(savedNumber: SavedValue, savedChecksum: SavedValue): Page {
      const number = savedNumber.integer(1, Number.MAX_SAFE_INTEGER)
      const page = used.get(number) ?? { number, checksum: savedChecksum.integer(0, MAX_U32), holds: 0 }
      used.set(number, page)
      page.holds++
      return page
    }

    const found = new Map<string, Value>()
    function readEntry(saved: SavedValue): Entry {
      const [key, number, checksum, offset, length] = saved.list(5)
      if (found.has(key.text())) key.refuse('a key that is listed once')
      const value = {
        page: hold(number, checksum),
        offset: offset.integer(0, MAX_U32),
        length: length.integer(0, MAX_U32),
      }
      found.set(key.text(), value)
      return [key.text(), value]
    }

    const what = `The manifest of the save "${save}"`
    const listed = decodeJson(what, unseal(what, manifest), (saved) =>
      saved
        .get('indexes')
        .list()
        .map((item) => item.list(2))
        .map(([number, checksum]) => hold(number, checksum)),
    )
    await inParallel(listed, async (page, at) => {
      const entries = decodeJson(pages.nameOf(page), await pages.read(page), (saved) => saved.list().map(readEntry))
      this.indexes[at] = { page, entries }
    })
    for (const index of this.indexes) for (const [key] of index.entries) this.homes.set(key, index)
    pages.survey(stored, new Set(used.keys()))
    return found
  }

  /** Takes over the values in `changes`. If it fails, the next commit makes them too. One runs at a time. */
  async commit(changes: Changes): Promise<void> {
    const { owed, pages } = this
    for (const [key, value] of changes) this.values.replace(owed, key, value)
    if (owed.size === 0) return
    await this.values.write(owed.values())

    const stale = this.staleIndexes()
    const old = [...stale].flatMap((index) => index.entries)
    const entries = old.filter(([key]) => !owed.has(key))
    for (const [key, value] of owed) if (value) entries.push([key, value])
    const fresh = await this.writeIndexes(entries)
    const indexes = [...this.indexes.filter((index) => !stale.has(index)), ...fresh]
    try {
      await this.storage.commit(manifestOf(indexes))
    } catch (error) {
      for (const value of owed.values()) if (value?.page) this.doubt(value.page)
      for (const { page } of fresh) this.doubtful.add(page)
      throw error
    }

    this.indexes = indexes
    for (const [key, value] of old) {
      if (owed.has(key)) this.values.release(value)
      if (owed.get(key) === null) this.homes.delete(key)
    }
    for (const index of fresh) for (const [key] of index.entries) this.homes.set(key, index)
    for (const { page } of stale) pages.release(page)
    for (const page of this.doubtful) pages.release(page)
    this.doubtful.clear()
    owed.clear()
  }

  private doubt(page: Page): void {
    if (!this.doubtful.has(page)) page.holds++
    this.doubtful.add(page)
  }

  private staleIndexes(): Set<Index> {
    const stale = new Set<Index>()
    for (const key of this.owed.keys()) {
      const home = this.homes.get(key)
      if (home) stale.add(home)
    }
    const last = this.indexes.at(-1)
    if (last && last.entries.length < KEYS_PER_INDEX) stale.add(last)
    return stale
  }

  private async writeIndexes(entries: readonly Entry[]): Promise<Index[]> {
    const runs: Entry[][] = []
    for (let at = 0; at < entries.length; at += KEYS_PER_INDEX) runs.push(entries.slice(at, at + KEYS_PER_INDEX))
    const written: Index[] = []
    try {
      await inParallel(runs, async (run, at) => {
        written[at] = { page: await this.pages.write([encodeIndex(run)]), entries: run }
      })
      return written
    } catch (error) {
      for (const index of written) if (index) this.pages.release(index.page)
      throw error
    }
  }
}
