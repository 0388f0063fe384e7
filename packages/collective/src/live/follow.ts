// When live leaves are moved. One that a rated system ticks is placed after each tick, so that its columns describe its
// clock. Any other is placed once in each step, after the game's systems have had their say.
import type { Due, RatedSystem, Scheduler } from '@farfield/scheduler'
import { Clock, columnsOf, type World } from '@farfield/soa'
import type { Member } from '../membership/things'
import type { Placement } from '../motion/placement'
import type { Leaves } from './leaves'

export class Follower {
  private scheduler: Scheduler | null = null
  private systems: unknown
  /** The system that keeps the world's `Clock`. */
  private ticker: RatedSystem | undefined
  private stopTicker: (() => void) | undefined
  /** Whether a system has run since every position was last looked at. */
  private isStale = true
  private readonly clocks: Float64Array

  constructor(
    world: World,
    private readonly clock: { readonly now: number },
    private readonly placement: Placement,
    private readonly leaves: Leaves,
    private readonly byEntity: readonly (Member | null)[],
    private readonly catchUp: ((entity: number) => void) | undefined,
  ) {
    this.clocks = columnsOf(world, Clock).time
  }

  attach(scheduler: Scheduler | null): void {
    this.scheduler = scheduler
    this.findTicker()
  }

  readonly afterSystem = (): void => {
    this.isStale = true
  }

  /** Looks for writes to `Position`. Within a step it looks once for each system, so that searches stay cheap. */
  noticeWrites(): void {
    if (!this.isStale && this.scheduler?.isStepping) return
    this.isStale = !this.scheduler?.isStepping
    this.noticeAll()
  }

  readonly bringUpToDate = (member: Member): void => {
    const { entity } = member
    this.findTicker()
    this.catchUp?.(entity)
    if (member.entity === entity) this.ticker?.catchUp(entity)
    if (member.entity === entity) this.follow(member)
  }

  run(): void {
    const { byEntity, placement, leaves } = this
    const { now } = this.clock
    this.findTicker()
    const entities = this.ticker ? leaves.entities : leaves.entitiesInOrder()
    if (this.ticker) this.noticeAll()
    for (let i = this.findUnticked(entities, 0); i < leaves.live.length; i = this.findUnticked(entities, i + 1)) {
      const entity = entities[i]
      if (!placement.followInPlace(entity, false)) this.follow(byEntity[entity] as Member)
      else if (!this.catchUp) this.clocks[entity] = now
    }
  }

  hasTicker(): boolean {
    this.findTicker()
    return this.ticker !== undefined
  }

  findTicker(): void {
    const systems = this.scheduler?.systems
    if (systems === this.systems) return
    this.systems = systems
    const ticker = systems?.find((system) => 'clocks' in system && system.clocks === this.clocks) as
      | RatedSystem
      | undefined
    if (ticker === this.ticker) return
    this.stopTicker?.()
    this.ticker = ticker
    this.stopTicker = ticker?.afterRun((due) => this.afterTick(due))
  }

  private noticeAll(): void {
    const { byEntity, placement } = this
    for (let entity = placement.nextWritten(0); entity !== 0; entity = placement.nextWritten(entity)) {
      const member = byEntity[entity]
      if (member?.entity === entity) placement.noticeWrite(member, this.clock.now)
    }
  }

  private findUnticked(entities: Uint32Array, from: number): number {
    if (!this.ticker) return from
    const { level, counts } = this.ticker.buckets
    const [count, levels] = [this.leaves.live.length, counts.length]
    let i = from
    while (i < count && level[entities[i]] < levels) i++
    return i
  }

  private isTicked(entity: number): boolean {
    const { ticker } = this
    return ticker !== undefined && ticker.buckets.level[entity] < ticker.buckets.counts.length
  }

  private afterTick({ ids, count }: Due): void {
    const { placement } = this
    const { now } = this.clock
    for (let i = 0; i < count; i++) {
      // A write to one that the tick has placed is noticed later in the step.
      if (placement.timeOf(ids[i]) === now || placement.followInPlace(ids[i], false)) continue
      const member = this.byEntity[ids[i]]
      if (member?.entity) placement.follow(member, now, false)
    }
  }

  private follow(member: Member): void {
    const { now } = this.clock
    this.placement.follow(member, now, false)
    // A game that catches leaves up by itself keeps their clocks too.
    if (!this.catchUp && !this.isTicked(member.entity)) this.clocks[member.entity] = now
  }
}
