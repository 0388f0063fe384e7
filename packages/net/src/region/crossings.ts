// Finds the units that have moved into another region's chunks. Each is looked at again when it could have got to an edge.
import type { Reference } from '@farfield/collective'
import FlatQueue from 'flatqueue'
import type { HandOver } from './hand-over'
import type { Parts } from './parts'

const [SOONEST, LATEST] = [0.2, 30]
/** How far over a border a unit goes before it is handed over, so that one which dithers there isn't. */
const MOST_METRES_OVER = 2
const SHARE_OF_CHUNK = 0.01

export class Crossings {
  private readonly queue = new FlatQueue<Reference>()
  private readonly dueAt = new Map<Reference, number>()
  /** The parties that must go whether or not they have crossed, and whom each has met there, or −1. */
  private readonly strays = new Map<Reference, Reference>()
  private readonly motion = new Float64Array(10)
  private readonly margin: number
  private drivenAt = 0

  constructor(
    private readonly parts: Parts,
    private readonly handOver: HandOver,
    /** The next region to ask about a thing. */
    private readonly nextHop: (thing: Reference) => string,
  ) {
    this.margin = Math.min(MOST_METRES_OVER, SHARE_OF_CHUNK * parts.chart.map.chunkSize)
    parts.basis.sharing.onStrayed((party, ghost) => this.strays.set(party, ghost))
  }

  /** Has a unit looked at after the next step, or later. */
  watch(unit: Reference, seconds = 0): void {
    const { dueAt, parts } = this
    const { now, dt } = parts.basis.scheduler.time
    const time = now + Math.max(seconds, dt / 2)
    if (parts.chart.isAlone || (dueAt.get(unit) ?? Number.POSITIVE_INFINITY) <= time) return
    dueAt.set(unit, time)
    this.queue.push(unit, time)
  }

  run(): void {
    const { queue, dueAt, strays, parts } = this
    const { sharing, scheduler } = parts.basis
    const { now } = scheduler.time
    if (parts.chart.isAlone) return
    for (const [party, ghost] of strays) parts.server.attempt(() => this.sendStray(party, ghost))
    strays.clear()
    for (let time = queue.peekValue(); time !== undefined && time <= now; time = queue.peekValue()) {
      const unit = queue.pop() as Reference
      if (dueAt.get(unit) === time && dueAt.delete(unit)) parts.server.attempt(() => this.look(unit))
    }
    if (now - this.drivenAt < SOONEST - 1e-9) return
    this.drivenAt = now
    for (const leaf of sharing.listLive(true)) parts.server.attempt(() => this.lookAtDriven(leaf))
    for (const waiting of [this.handOver.resting, this.handOver.lingering])
      for (const [unit, until] of waiting) if (until <= now) waiting.delete(unit)
  }

  /** Null if it has no place, or isn't its own. */
  private placeOf(thing: Reference) {
    const { sharing } = this.parts.basis
    const { motion } = this
    return sharing.owns(thing) && sharing.locate(thing, motion) ? { x: motion[0], y: motion[1], z: motion[2] } : null
  }

  private isOver(thing: Reference, metres: number): boolean {
    const place = this.placeOf(thing)
    return place !== null && !this.parts.chart.ownersNear(place, metres).has(this.parts.chart.name)
  }

  private look(unit: Reference): void {
    const { chart, basis } = this.parts
    const place = basis.sharing.unitOf(unit) === unit ? this.placeOf(unit) : null
    if (!place) return
    const speed = Math.abs(this.motion[3]) + Math.abs(this.motion[4]) + Math.abs(this.motion[5])
    if (!chart.ownsPoint(place)) {
      const company = this.handOver.companyOf(unit)
      const mayGo = (each: Reference): boolean => this.isOver(each, this.margin) && !this.handOver.lingering.has(each)
      if (!company.every(mayGo) || !this.send(company, chart.ownerAt(place)))
        this.watch(unit, speed > 0 ? SOONEST : 10 * SOONEST)
      return
    }
    const { chunkSize } = chart.map
    const toEdge = (metres: number): number =>
      chunkSize / 2 - Math.abs(metres - (Math.floor(metres / chunkSize) + 0.5) * chunkSize)
    const seconds = Math.min(toEdge(place.x), toEdge(place[chart.down])) / speed
    if (speed > 0) this.watch(unit, Math.min(Math.max(seconds, SOONEST), LATEST))
  }

  /** One that belongs to a collective stays with that for as far as a player there could see it, and then leaves it. */
  private lookAtDriven(leaf: Reference): void {
    const { basis, server } = this.parts
    if (basis.sharing.unitOf(leaf) === leaf) {
      if (this.isOver(leaf, this.margin)) this.look(leaf)
    } else if (this.isOver(leaf, Math.min(server.range / 2, this.parts.chart.map.chunkSize)))
      basis.population.split(leaf)
  }

  /** Of two regions whose parties have met, the later in the map gives way. */
  private sendStray(party: Reference, ghost: Reference): void {
    const { chart, basis, mirror } = this.parts
    const place = this.placeOf(party)
    if (!place || (ghost >= 0 && basis.sharing.owns(ghost))) return
    const to = ghost < 0 ? chart.ownerAt(place) : (mirror.ghosts.get(ghost)?.source.name ?? this.nextHop(ghost))
    const givesWay =
      ghost < 0 || basis.sharing.birthplaceOf(ghost) !== null || chart.map.regions.indexOf(to) < chart.number
    if (givesWay && to !== chart.name) this.send(this.handOver.companyOf(party), to)
  }

  /** A party that has met a settlement stays with it. */
  private send(company: readonly Reference[], to: string): boolean {
    const { sharing } = this.parts.basis
    if (company.some((each) => this.handOver.resting.has(each) || sharing.birthplaceOf(each))) return false
    this.handOver.send(company, to)
    return true
  }
}
