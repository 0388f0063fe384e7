// The receiving end of one feed. A frame is read as it comes, and may be applied later, at its own time.
import type { Reference } from '@farfield/collective'
import type { ByteReader } from '@farfield/collective/sharing'
import type { Basis } from '../wire/basis'
import { CODES, DROP, damaged, HANDED_OVER, IS_ABSENT, IS_NEW, IS_STILL, MOVE, READY, SIGNAL } from '../wire/codes'
import { NO_SAMPLE, type Sample } from '../wire/samples'
import { noSections, readSections, type Sections } from '../wire/sections'

/** What one feed has said of one thing. */
export class Held {
  /** These are as of the last frame that was applied. */
  sections = noSections()
  isAbsent = false
  hasDied = false
  sample: Sample | null = null
  heardAt = 0
  /** These are as of the last that was read. The samples are those that have yet to be applied. */
  latest: { sections: Sections; sample: Sample | null } = { sections: this.sections, sample: null }
  readonly coming: Sample[] = []

  constructor(readonly reference: Reference) {}
}

export type Entry =
  | { readonly type: 'state'; readonly held: Held; readonly mask: number; readonly sections: Sections }
  | { readonly type: 'move'; readonly held: Held; readonly sample: Sample }
  | { readonly type: 'drop' | 'handed over'; readonly held: Held }
  | { readonly type: 'ready' }

export class Source {
  readonly byReference = new Map<Reference, Held>()
  private readonly byId = new Map<number, Held>()

  constructor(
    private readonly basis: Basis,
    /** The region that it comes from. */
    readonly name: string,
  ) {}

  /** `readSignal` reads the signals that aren't about things. */
  read(reader: ByteReader, step: number, readSignal?: (sort: number) => void): Entry[] {
    const entries: Entry[] = []
    while (reader.at < reader.end) {
      const head = reader.whole()
      const [code, id] = [head % CODES, Math.floor(head / CODES)]
      if (code === DROP) entries.push({ type: 'drop', held: this.take(id) })
      else if (code === MOVE) entries.push(this.readMove(reader, this.find(id), step))
      else if (code !== SIGNAL) entries.push(this.readState(reader, id))
      else if (id === HANDED_OVER) entries.push({ type: 'handed over', held: this.take(reader.whole()) })
      else if (id === READY) entries.push({ type: 'ready' })
      else if (readSignal) readSignal(id)
      else throw damaged()
    }
    return entries
  }

  private readMove(reader: ByteReader, held: Held, step: number): Entry {
    const sample = this.basis.sampling.read(reader, held.latest.sample ?? NO_SAMPLE, step)
    held.latest.sample = sample
    held.coming.push(sample)
    return { type: 'move', held, sample }
  }

  private readState(reader: ByteReader, id: number): Entry {
    const mask = reader.whole()
    const reference = mask & IS_NEW ? this.basis.codec.addresses.read(reader) : null
    if (reference === -1) throw damaged()
    if (reference !== null) this.byId.set(id, new Held(reference))
    const held = this.find(id)
    const sections = mask & IS_ABSENT ? noSections() : [...held.latest.sections]
    readSections(reader, sections, mask)
    held.latest = { sections, sample: mask & (IS_ABSENT | IS_STILL) ? null : held.latest.sample }
    return { type: 'state', held, mask, sections }
  }

  private find(id: number): Held {
    const held = this.byId.get(id)
    if (!held) throw damaged()
    return held
  }

  private take(id: number): Held {
    const held = this.find(id)
    this.byId.delete(id)
    return held
  }
}
