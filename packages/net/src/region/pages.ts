// Files each unit that has anything to store under a chunk, and writes the pages of the chunks that have changed.
import type { Reference } from '@farfield/collective'
import type { Basis } from '../wire/basis'
import type { Chart } from './chart'
import type { Parcels, Piece } from './parcels'
import type { Shelf } from './shelf'

interface Filing {
  readonly chunk: string
  /** A collective that was born belongs to its chunk for good. Any other unit is filed where it last changed. */
  readonly isBorn: boolean
}

export class Pages {
  readonly filings = new Map<Reference, Filing>()
  /** Each unit with its bytes as they were last written, so that a page costs little more than what has changed in it. */
  private readonly byChunk = new Map<string, Map<Reference, Piece | null>>()
  private readonly dirty = new Set<string>()
  private readonly motion = new Float64Array(10)

  constructor(
    private readonly basis: Basis,
    private readonly chart: Chart,
    private readonly parcels: Parcels,
    private readonly shelf: Shelf,
  ) {}

  unitsIn(chunk: string): Iterable<Reference> {
    return this.byChunk.get(chunk)?.keys() ?? []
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
    const filing = known?.chunk === chunk ? known : { chunk, isBorn }
    if (filing !== known) this.remove(unit)
    this.filings.set(unit, filing)
    this.byChunk.set(chunk, (this.byChunk.get(chunk) ?? new Map()).set(unit, null))
    return filing
  }

  remove(unit: Reference, isChange = true): void {
    const chunk = this.filings.get(unit)?.chunk
    if (chunk === undefined) return
    const units = this.byChunk.get(chunk) as Map<Reference, Piece | null>
    this.filings.delete(unit)
    if (units.delete(unit) && units.size === 0) this.byChunk.delete(chunk)
    if (isChange) this.dirty.add(chunk)
  }

  /** Returns how many it put on the shelf. */
  write(): number {
    const { size } = this.dirty
    for (const chunk of this.dirty) {
      const pieces: Piece[] = []
      const units = this.byChunk.get(chunk)
      units?.forEach((kept, unit) => {
        const piece = kept ?? this.pack(unit)
        if (!piece) return
        pieces.push(piece)
        // Contacts and accounts can change while their things don't.
        if (!kept && piece.contacts.length + piece.accounts.length === 0) units.set(unit, piece)
      })
      this.shelf.put(`chunk ${chunk}`, this.parcels.write(pieces))
      this.dirty.delete(chunk)
    }
    return size
  }

  private pack(unit: Reference): Piece | null {
    const { sharing } = this.basis
    const { things, claims } = sharing.contentsOf(unit)
    // One that only has claims stays filed, since they go with its chunk.
    if (things.length + claims.length > 1 || sharing.hasRecord(unit)) return this.parcels.pack(things)
    this.remove(unit, false)
    return null
  }
}
