import { explain } from './errors'
import { checksumOf, seal, unseal } from './format'
import type { OpenStorage } from './storage'

/** Small values share a page up to this size, since a file and an fsync for each would cost far more than they do. */
export const SHARED_PAGE_BYTES = 16384
const JOBS_AT_ONCE = 8

export interface Page {
  readonly number: number
  readonly checksum: number
  /** How many values, manifests and reads need it. */
  holds: number
}

/** Runs the jobs a few at a time. After a failure it starts no more, and throws once the rest have ended. */
export async function inParallel<T>(jobs: readonly T[], run: (job: T, at: number) => Promise<void>): Promise<void> {
  const errors: unknown[] = []
  let next = 0
  async function work() {
    while (next < jobs.length && errors.length === 0) await run(jobs[next], next++).catch((error) => errors.push(error))
  }
  await Promise.all(Array.from({ length: JOBS_AT_ONCE }, work))
  if (errors.length > 0) throw errors[0]
}

/** Checksummed pages over a storage, each kept for as long as something holds it. */
export class Pages {
  private next = 1
  private readonly garbage = new Set<number>()
  /** Values that were put together share a page, and tend to be wanted together. */
  private latest?: { page: Page; body: Promise<Uint8Array> }

  constructor(
    private readonly save: string,
    private readonly storage: OpenStorage,
  ) {}

  /** Takes stock after opening. Whatever is stored and not used is an orphan. */
  survey(stored: readonly number[], used: ReadonlySet<number>): void {
    for (const number of [...stored, ...used]) this.next = Math.max(this.next, number + 1)
    for (const number of stored) if (!used.has(number)) this.garbage.add(number)
  }

  nameOf(page: Page): string {
    return `Page ${page.number} of the save "${this.save}"`
  }

  /** The caller holds the new page once. */
  async write(parts: readonly Uint8Array[]): Promise<Page> {
    const bytes = seal(parts)
    const page = { number: this.next++, checksum: checksumOf(bytes), holds: 1 }
    try {
      await this.storage.write(page.number, bytes)
      return page
    } catch (error) {
      this.release(page)
      throw error
    }
  }

  read(page: Page): Promise<Uint8Array> {
    if (this.latest?.page !== page) this.latest = { page, body: this.fetch(page) }
    return this.latest.body
  }

  release(page: Page): void {
    if (--page.holds === 0) this.garbage.add(page.number)
  }

  /** Removes what nothing holds. What can't be removed now waits for the next sweep. */
  async sweep(): Promise<void> {
    await inParallel([...this.garbage], (number) =>
      this.storage.remove(number).then(
        () => void this.garbage.delete(number),
        () => {},
      ),
    )
  }

  private async fetch(page: Page): Promise<Uint8Array> {
    page.holds++
    let isWorthKeeping = false
    try {
      const body = unseal(this.nameOf(page), await this.storage.read(page.number), page.checksum)
      isWorthKeeping = body.length <= SHARED_PAGE_BYTES
      return body
    } catch (error) {
      throw explain(this.save, `read at page ${page.number}`, error)
    } finally {
      if (!isWorthKeeping && this.latest?.page === page) this.latest = undefined
      this.release(page)
    }
  }
}
