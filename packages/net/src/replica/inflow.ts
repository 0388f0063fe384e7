// Frames wait here until the replica's clock reaches them, so that what they say fits the time that is shown.
import { type Json, Listeners } from '@farfield/base'
import type { ByteReader } from '@farfield/collective/sharing'
import { MARGIN, STRIDE } from '../host/seat'
import type { Mirror } from '../mirror/mirror'
import { type Entry, Source } from '../mirror/source'
import type { Basis } from '../wire/basis'
import { CENTRE, damaged, NOTICE, readJson, readSigned, STEERED, VERDICT } from '../wire/codes'
import { readMotion } from '../wire/values'
import type { Clock } from './clock'
import type { Pilot } from './pilot'
import type { Wishes } from './wishes'

/** A hidden tab draws nothing, so past this many, frames are applied as they come. */
const MOST_WAITING = 256

interface Frame {
  readonly source: Source
  readonly time: number
  readonly entries: readonly Entry[]
  /** Verdicts come before the outcomes that they announce, and everything else after. */
  readonly before: (() => void)[]
  readonly after: (() => void)[]
}

export class Inflow {
  readonly noticed = new Listeners<string, Json>()
  /** Whether some feed has sent all that it started with. */
  isWhole = false
  /** Where the server last said that the player was, and how far he is told of things. */
  readonly known = { x: 0, y: 0, z: 0, radius: 0 }
  private source: Source | null = null
  /** Earlier feeds, which stand in until the latest is whole. */
  private earlier: Source[] = []
  private readonly frames: Frame[] = []
  private lastRegion = ''
  private step = 0
  private range = 0
  private failure: { error: unknown } | undefined

  constructor(
    private readonly basis: Basis,
    private readonly mirror: Mirror,
    private readonly clock: Clock,
    private readonly pilot: Pilot | null,
    private readonly wishes: Wishes,
  ) {}

  begin(region: string, range: number): void {
    if (this.source) this.earlier.push(this.source)
    this.source = new Source(this.basis, region)
    this.step = 0
    this.range = range
  }

  read(reader: ByteReader): void {
    const { source, frames, basis } = this
    if (!source) throw damaged()
    this.step += readSigned(reader)
    const time = this.step / basis.scheduler.hertz
    const deeds = { before: [], after: [] }
    const entries = source.read(reader, this.step, (sort) => this.readSignal(reader, sort, deeds))
    this.clock.hear(time)
    this.mirror.preview(entries)
    frames.push({ source, time, entries, ...deeds })
    if (frames.length > MOST_WAITING) this.apply(frames.shift() as Frame)
  }

  /** Applies the frames up to a time, and then throws the first thing that a listener threw. */
  applyUpTo(time: number): void {
    const { frames } = this
    // After a crash the server's time may have gone back, and what was sent before that must not hold up the rest.
    while (frames.length > 0 && (frames[0].time <= time + 1e-9 || frames[0].time > frames[frames.length - 1].time + 1))
      this.apply(frames.shift() as Frame)
    const { failure } = this
    this.failure = undefined
    if (failure) throw failure.error
  }

  attempt(run: () => void): void {
    try {
      run()
    } catch (error) {
      this.failure ??= { error }
    }
  }

  private apply({ source, entries, before, after }: Frame): void {
    // The next region's ghosts may be older than what the last one has said.
    if (source.name !== this.lastRegion) this.mirror.bury()
    this.lastRegion = source.name
    for (const deed of before) this.attempt(deed)
    this.attempt(() => {
      if (!this.mirror.apply(source, entries, true)) return
      this.isWhole = true
      const place = this.earlier.indexOf(source)
      for (const old of this.earlier.splice(0, place < 0 ? this.earlier.length : place)) this.mirror.close(old)
    })
    for (const deed of after) this.attempt(deed)
  }

  private readSignal(reader: ByteReader, sort: number, { before, after }: Pick<Frame, 'before' | 'after'>): void {
    const { sharing, protocol } = this.basis
    if (sort === STEERED) this.pilot?.correct(reader.whole(), readMotion(reader))
    else if (sort === VERDICT) {
      const word = reader.whole()
      const denial = word % 2 === 1 ? readJson(reader).text() : null
      before.push(() => this.wishes.hear(Math.floor(word / 2), denial))
    } else if (sort === NOTICE) {
      const [name, data] = readJson(reader).list(2)
      after.push(() => this.noticed.tellOrThrow(name.text(), data.value as Json))
    } else if (sort === CENTRE) {
      const [x, y, z] = [0, 1, 2].map(() => readSigned(reader) * protocol.tolerance)
      const slack = this.range * STRIDE + protocol.tolerance
      after.push(() => {
        sharing.horizon = { x, y, z, radius: this.range + slack }
        Object.assign(this.known, { x, y, z, radius: this.range * (1 + MARGIN) + slack })
      })
    } else throw damaged()
  }
}
