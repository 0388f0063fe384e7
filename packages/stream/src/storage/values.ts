import { damaged } from './format'
import { inParallel, type Page, type Pages, SHARED_PAGE_BYTES } from './pages'

/** What one put stored. It is in `Values`' memory until it has a page. */
export interface Value {
  page: Page | null
  offset: number
  readonly length: number
}

/** Moves values from memory to pages. */
export class Values {
  unwrittenBytes = 0
  private readonly unwritten = new Map<Value, Uint8Array>()

  constructor(private readonly pages: Pages) {}

  add(bytes: Uint8Array): Value {
    const value = { page: null, offset: 0, length: bytes.length }
    this.unwritten.set(value, new Uint8Array(bytes))
    this.unwrittenBytes += value.length
    return value
  }

  async read(value: Value): Promise<Uint8Array> {
    const { page, offset, length } = value
    if (!page) return new Uint8Array(this.unwritten.get(value) ?? [])
    const body = await this.pages.read(page)
    if (offset + length > body.length) throw damaged(this.pages.nameOf(page), 'it is shorter than its index says')
    return new Uint8Array(body.subarray(offset, offset + length))
  }

  release(value: Value): void {
    if (value.page) this.pages.release(value.page)
    else this.forget(value)
  }

  /** Records a change to a key, and lets go of the value that it replaces among those changes. */
  replace(changes: Map<string, Value | null>, key: string, value: Value | null): void {
    const replaced = changes.get(key)
    if (replaced) this.release(replaced)
    changes.set(key, value)
  }

  /** Writes those that are only in memory. Any that fail stay there. */
  write(values: Iterable<Value | null> = this.unwritten.keys()): Promise<void> {
    const batches: Value[][] = []
    let room = -1
    for (const value of values) {
      if (!value || value.page) continue
      if (value.length > room) {
        batches.push([])
        room = SHARED_PAGE_BYTES
      }
      batches[batches.length - 1].push(value)
      room -= value.length
    }
    return inParallel(batches, (batch) => this.writePage(batch))
  }

  private async writePage(batch: readonly Value[]): Promise<void> {
    // A value may be replaced while it waits for its turn, and again while it is being written.
    const wanted = batch.filter((value) => this.unwritten.has(value))
    if (wanted.length === 0) return
    const page = await this.pages.write(wanted.flatMap((value) => this.unwritten.get(value) ?? []))
    let offset = 0
    for (const value of wanted) {
      if (this.forget(value)) {
        value.page = page
        value.offset = offset
        page.holds++
      }
      offset += value.length
    }
    this.pages.release(page)
  }

  private forget(value: Value): boolean {
    const wasThere = this.unwritten.delete(value)
    if (wasThere) this.unwrittenBytes -= value.length
    return wasThere
  }
}
