// Follows what changes in a region: it files it for the next commit, and looks out for its crossing a border or ending.
import type { Reference } from '@farfield/collective'
import type { Crossings } from './crossings'
import type { Endings } from './endings'
import type { Parts } from './parts'

export class Bookkeeper {
  private readonly changed = new Set<Reference>()
  /** Where each leaf that the game moves was when it was last filed. */
  private places = new Map<Reference, string>()
  private readonly motion = new Float64Array(10)

  constructor(
    private readonly parts: Parts,
    private readonly crossings: Crossings,
    private readonly endings: Endings,
  ) {
    parts.basis.sharing.onChange(this.note)
  }

  readonly note = (thing: Reference): void => void this.changed.add(thing)

  digest(): void {
    // The set grows as it is read.
    for (const thing of this.changed) {
      this.changed.delete(thing)
      this.parts.server.attempt(() => this.follow(thing))
    }
  }

  /** Before a commit, which must miss nothing that the game has written to a live leaf. */
  digestAll(): void {
    const { sharing } = this.parts.basis
    const places = new Map<Reference, string>()
    sharing.poll(true)
    for (const leaf of sharing.listLive(true)) {
      sharing.locate(leaf, this.motion)
      places.set(leaf, this.motion.join())
      if (places.get(leaf) !== this.places.get(leaf)) this.note(leaf)
    }
    this.places = places
    this.digest()
  }

  /** For a leaf that has been loaded apart from its cradle, which must be filed for the claim. */
  fileCradleOf(leaf: Reference): void {
    const { sharing } = this.parts.basis
    const cradle = sharing.cradleOf(leaf)
    if (cradle >= 0 && sharing.owns(cradle)) this.note(cradle)
  }

  private follow(thing: Reference): void {
    const { basis, chart, pages } = this.parts
    const { sharing } = basis
    if (chart.adopted.has(thing)) this.endings.review(thing)
    if (!sharing.owns(thing)) return
    const unit = sharing.unitOf(thing)
    if (unit !== thing) pages.remove(thing)
    if (!pages.file(unit).isBorn) this.crossings.watch(unit)
    // Its cradle's page may still have it, and one that has ended may be waiting for it to.
    const cradle = sharing.cradleOf(thing)
    if (cradle >= 0 && cradle !== unit) this.fileCradleOf(thing)
    else if (chart.adopted.has(cradle)) this.note(cradle)
  }
}
