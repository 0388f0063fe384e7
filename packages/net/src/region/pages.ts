// Files each unit that has anything to store under a chunk, and writes the pages of the chunks that have changed.
import type { Reference } from '@farfield/collective'
import type { Basis } from '../wire/basis'
import type { Chart } from './chart'
import type { Parcels } from './parcels'
import type { Shelf } from './shelf'

interface Filing {
  readonly chunk: string
  /** A collective that was born belongs to its chunk for good. Any other unit is filed where it last changed. */
  readonly isBorn: boolean
}

export class Pages {
  readonly filings = new Map<Reference, Filing>()
  private readonly byChunk = new Map<string, Set<Reference>>()
  private readonly dirty = new Set<string>()
  private readonly motion = new Float64Array(10)

  constructor(
    private readonly basis: Basis,
    private readonly chart: Chart,
    private readonly parcels: Parcels,
    private readonly shelf: Shelf,
  ) {}

  unitsIn(chunk: string): Iterable<Reference> {
    return this.byChunk.get(chunk) ?? []
  }

  file(unit: Reference, given?: string): Filing {
    const { motion, chart } = this
    const { sharing } = this.basis
    const known = this.filings.get(unit)
    const birthplace = known ? null : sharing.birthplaceOf(unit)
    const isBorn = known?.isBorn ?? birthplace !== null
    const place =
      birthplace ?? (!isBorn && sharing.locate(unit, motion) ? { x: motion[0], y: motion[1], z: motion[2] } : null)
    const chunk = given ?? (place ? chart.chunkAt(place) : (known?.chunk ?? '0,0'))
    if (given === undefined) this.dirty.add(chunk)
    if (known?.chunk === chunk) return known
    const filing = { chunk, isBorn }
    this.remove(unit)
    this.filings.set(unit, filing)
    this.byChunk.set(chunk, (this.byChunk.get(chunk) ?? new Set()).add(unit))
    return filing
  }

  remove(unit: Reference, isChange = true): void {
    const chunk = this.filings.get(unit)?.chunk
    if (chunk === undefined) return
    const units = this.byChunk.get(chunk) as Set<Reference>
    this.filings.delete(unit)
    if (units.delete(unit) && units.size === 0) this.byChunk.delete(chunk)
    if (isChange) this.dirty.add(chunk)
  }

  /** Returns how many it put on the shelf. */
  write(): number {
    const { sharing } = this.basis
    const { size } = this.dirty
    for (const chunk of this.dirty) {
      const things: Reference[] = []
      for (const unit of this.unitsIn(chunk)) {
        const contents = sharing.contentsOf(unit)
        // One that only has claims stays filed, since they go with its chunk.
        if (contents.things.length + contents.claims.length === 1 && !sharing.hasRecord(unit)) this.remove(unit, false)
        else things.push(...contents.things)
      }
      this.shelf.put(`chunk ${chunk}`, this.parcels.write(things))
      this.dirty.delete(chunk)
    }
    return size
  }
}
