import { checkPositive, type DrawList, FROM_NOTHING, type MeshChain, TO_NOTHING } from '@farfield/base'
import type { Group } from '@farfield/collective'
import { createPoints, type Vectors } from './columns'
import { Fading } from './fading'
import { Listing } from './model'
import type { Moment } from './moment'
import type { MarkOptions } from './options'
import { createPegs } from './pegs'
import { Seats } from './seats'

/** One instance for each collective that is too far away for its members to be told apart. */
export interface Marks {
  /** The mesh of a mark. */
  readonly chain: MeshChain
  /** The marks' columns, which the marks' `dress` may change. */
  readonly instances: {
    readonly position: Vectors<Float64Array>
    readonly scale: Vectors<Float64Array>
    readonly color: Uint32Array
  }
  /** The marks to draw. */
  readonly list: DrawList
}

const BAND = 1.1

export class Marker implements Marks {
  readonly chain: MeshChain
  readonly instances: Marks['instances']
  readonly list: Listing
  readonly seats: Seats
  readonly fading: Fading
  /** Whether any collective is between its members and its mark in this frame. */
  isAnyFading = false
  private readonly key = new Float64Array(1)
  private readonly pixels: number

  constructor(
    private readonly options: MarkOptions,
    seats: number,
    fade: number,
    private readonly member: { readonly radius: number; readonly height: number },
    private readonly moment: Moment,
  ) {
    this.pixels = checkPositive("A mark's pixels", options.pixels ?? 2)
    this.chain = options.chain ?? createPegs()
    this.instances = { position: createPoints(seats), scale: createPoints(seats), color: new Uint32Array(seats) }
    this.seats = new Seats(seats)
    this.fading = new Fading(seats, fade, moment)
    this.list = new Listing(new Uint8Array(seats), this.fading)
  }

  start(): void {
    this.seats.startFrame()
    this.list.count = 0
    this.list.now = this.moment.now
    this.isAnyFading = false
  }

  /** Lists a collective's mark if it shows, and says whether its members do. */
  readonly opens = (group: Group, sphere: Readonly<Vectors<number> & { radius: number }>): boolean => {
    const { moment, seats, fading, key } = this
    moment.x = sphere.x
    moment.y = sphere.y
    moment.z = sphere.z
    moment.radius = sphere.radius
    const size = 2 * this.member.radius * moment.measure()
    key[0] = group.reference
    let id = seats.take(key, 0)
    if (id >= 0) {
      const wasMark = fading.previous[id] === FROM_NOTHING
      if (seats.isNew || moment.isCut) {
        fading.previous[id] = size < this.pixels ? FROM_NOTHING : TO_NOTHING
        fading.share[id] = 1
      } else if (fading.share[id] < 1) fading.advance(id)
      else if (wasMark ? size > this.pixels * BAND : size < this.pixels)
        fading.start(id, wasMark ? TO_NOTHING : FROM_NOTHING)
      if (fading.share[id] < 1) this.isAnyFading = true
      if (fading.share[id] < 1 || fading.previous[id] === FROM_NOTHING) this.show(id, group, sphere.radius)
    } else id = seats.find(key[0])
    return id < 0 ? size >= this.pixels : fading.share[id] < 1 || fading.previous[id] === TO_NOTHING
  }

  private show(id: number, group: Group, radius: number): void {
    if (group.living === 0) return
    const { position, scale, color } = this.instances
    position.x[id] = this.moment.x
    position.y[id] = this.moment.y
    position.z[id] = this.moment.z
    scale.x[id] = scale.z[id] = Math.max(radius, this.member.radius)
    scale.y[id] = this.member.height
    color[id] = this.options.color ?? 0x70645a
    this.options.dress?.(group, id)
    if (scale.y[id] !== 0) this.list.ids[this.list.count++] = id
  }
}
