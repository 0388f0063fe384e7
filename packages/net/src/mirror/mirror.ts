// Writes what feeds say into a population, as ghosts. Two feeds may speak of one thing while it changes hands.
import type { Reference } from '@farfield/collective'
import { blankState, ELSEWHERE, type State } from '@farfield/collective/sharing'
import { type Hearsay, isCollective } from '../feed/items'
import type { Basis } from '../wire/basis'
import { HAS_DIED, IS_ABSENT, IS_STILL } from '../wire/codes'
import type { Entry, Held, Source } from './source'
import { Tracks } from './tracks'

/** How long something that has been handed over stays as it was, while its new owner has yet to speak of it. */
const SECONDS_ORPHANED = 5
/** How long a region that has taken over the feed is given to hear of a death. */
const SECONDS_BURIED = 5
const SECONDS_MOURNED = 30

export interface MirrorListener {
  /** Told before a leaf that has died is taken away. */
  dying(leaf: Reference): void
  /** Told once a ghost has been written, moved or taken away. `isNews` is false if it has only moved. */
  written(thing: Reference, isNews: boolean): void
}

interface Ghost {
  readonly source: Source
  readonly held: Held
  readonly state: State
}

export class Mirror {
  readonly tracks: Tracks
  /** Null for an orphan that no feed has spoken of. */
  readonly ghosts = new Map<Reference, Ghost | null>()
  private readonly sources = new Set<Source>()
  private readonly orphans = new Map<Reference, number>()
  /** These two give the time at which each entry ends. */
  private readonly lateDead = new Map<Reference, number>()
  private readonly graves = new Map<Reference, number>()
  private readonly stale = new Set<Reference>()
  private heard = 0

  constructor(
    private readonly basis: Basis,
    private readonly listener: MirrorListener,
    isSmooth: boolean,
  ) {
    this.tracks = new Tracks(basis, isSmooth)
  }

  hearsayOf(thing: Reference): Hearsay | undefined {
    const ghost = this.ghosts.get(thing)
    if (!ghost || this.orphans.has(thing)) return undefined
    return { state: ghost.state, sections: ghost.held.sections, sample: ghost.held.sample }
  }

  /** Steers the leaves that are moving already toward the samples of a frame that is not yet due. */
  preview(entries: readonly Entry[]): void {
    for (const entry of entries) if (entry.type === 'move' && entry.held.sample) this.move(entry.held)
  }

  /** Returns whether the feed has now sent all that it started with. */
  apply(source: Source, entries: readonly Entry[], isPreviewed: boolean): boolean {
    const moved: Held[] = []
    this.sources.add(source)
    for (const entry of entries) {
      if (entry.type === 'ready') continue
      const { held } = entry
      const { reference, sample: before } = held
      held.heardAt = ++this.heard
      if (entry.type === 'state') {
        source.byReference.set(reference, held)
        held.sections = entry.sections
        held.isAbsent = (entry.mask & IS_ABSENT) !== 0
        held.hasDied = (entry.mask & HAS_DIED) !== 0
        if (entry.mask & (IS_ABSENT | IS_STILL)) held.sample = null
      } else if (entry.type === 'move') held.sample = held.coming.shift() ?? entry.sample
      else if (source.byReference.get(reference) === held) source.byReference.delete(reference)
      if (entry.type === 'handed over' && this.ghosts.has(reference)) this.orphan(reference)
      if (entry.type !== 'move' || !before) this.stale.add(reference)
      else if (!isPreviewed) moved.push(held)
    }
    this.settle()
    for (const held of moved) this.move(held)
    return entries.some(({ type }) => type === 'ready')
  }

  /** Takes away whatever only this feed has spoken of. */
  close(source: Source): void {
    this.sources.delete(source)
    for (const reference of source.byReference.keys()) this.stale.add(reference)
    this.settle()
  }

  /** Leaves a ghost as it is for a while. */
  orphan(thing: Reference): void {
    this.orphans.set(thing, this.basis.scheduler.time.now + SECONDS_ORPHANED)
    if (!this.ghosts.has(thing)) this.ghosts.set(thing, null)
  }

  /** Keeps those who have lately died away for a while, whatever is said of them or of their collectives. */
  bury(): void {
    const { sharing, scheduler } = this.basis
    for (const leaf of this.lateDead.keys()) {
      this.graves.set(leaf, scheduler.time.now + SECONDS_BURIED)
      if (this.ghosts.has(leaf) || !this.ghosts.has(sharing.cradleOf(leaf))) continue
      this.ghosts.set(leaf, null)
      sharing.put({ ...blankState(leaf, sharing.kindOf(leaf)), fate: ELSEWHERE }, scheduler.time.now)
    }
  }

  /** Writes a thing afresh from what was last heard, which undoes any prediction. */
  restore(thing: Reference): void {
    if (!this.ghosts.has(thing)) this.ghosts.set(thing, null)
    this.stale.add(thing)
    this.settle()
  }

  expire(): void {
    for (const [leaf, until] of this.lateDead) {
      if (until > this.basis.scheduler.time.now) break
      this.lateDead.delete(leaf)
    }
    for (const waiting of [this.orphans, this.graves]) {
      for (const [thing, until] of waiting) {
        if (until > this.basis.scheduler.time.now) continue
        waiting.delete(thing)
        this.stale.add(thing)
      }
    }
    this.settle()
  }

  /** Takes away the ghosts of whatever has become its own, since they may be of a time that a crash has undone. */
  evictOwned(): void {
    const { sharing } = this.basis
    for (const thing of this.ghosts.keys()) if (sharing.owns(thing)) this.evict(thing)
  }

  private move(held: Held): void {
    const { reference, sample, coming } = held
    if (!sample || this.ghosts.get(reference)?.held !== held || this.orphans.has(reference)) return
    this.basis.sharing.move(reference, this.tracks.courseOf(reference, sample, coming))
    this.listener.written(reference, false)
  }

  private settle(): void {
    for (const thing of this.stale) this.resolve(thing)
  }

  /** What has been heard most lately, except that being absent from one feed is no news if another has it. */
  private choose(thing: Reference): { source: Source; held: Held } | null {
    let best: { source: Source; held: Held } | null = null
    const rank = ({ isAbsent, hasDied, heardAt }: Held): number => heardAt + (isAbsent && !hasDied ? 0 : this.heard)
    for (const source of this.sources) {
      const held = source.byReference.get(thing)
      if (held && (!best || rank(held) > rank(best.held))) best = { source, held }
    }
    return best
  }

  private resolve(thing: Reference): void {
    const { sharing, codec, scheduler } = this.basis
    if (!this.stale.delete(thing) || sharing.owns(thing) || this.graves.has(thing)) return
    const best = this.choose(thing)
    if (best && (!best.held.isAbsent || best.held.hasDied)) this.orphans.delete(thing)
    if (this.orphans.has(thing)) return
    const kind = sharing.kindOf(thing)
    if (!best || (best.held.isAbsent && isCollective(kind))) {
      if (this.ghosts.has(thing)) this.evict(thing)
      return
    }
    const { held } = best
    const state = codec.read(thing, kind, held.sections)
    if (held.isAbsent) state.fate = ELSEWHERE
    if (held.hasDied) this.listener.dying(thing)
    if (held.hasDied) this.lateDead.set(thing, scheduler.time.now + SECONDS_MOURNED)
    else if (!held.isAbsent) this.lateDead.delete(thing)
    held.hasDied = false
    // Whatever it is in comes first.
    for (const host of isCollective(kind) ? [] : [sharing.cradleOf(thing), state.parent]) this.resolve(host)
    this.tracks.forget(thing)
    const course = held.sample ? this.tracks.courseOf(thing, held.sample, held.coming) : state.course
    sharing.put({ ...state, course }, scheduler.time.now)
    this.ghosts.set(thing, { ...best, state })
    this.listener.written(thing, true)
  }

  evict(thing: Reference): void {
    this.ghosts.delete(thing)
    this.orphans.delete(thing)
    this.tracks.forget(thing)
    this.basis.sharing.erase(thing)
    this.listener.written(thing, true)
  }
}
