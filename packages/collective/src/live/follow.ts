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
    const { byEntity, placement } = this
    const entities = this.leaves.entitiesInOrder()
    const { now } = this.clock
    this.isStale = !this.scheduler?.isStepping
    for (let i = 0; i < this.leaves.live.length; i++)
      if (placement.isWritten(entities[i])) placement.noticeWrite(byEntity[entities[i]] as Member, now)
  }

  readonly bringUpToDate = (member: Member): void => {
    const { entity } = member
    this.findTicker()
    this.catchUp?.(entity)
    if (member.entity === entity) this.ticker?.catchUp(entity)
    if (member.entity === entity) this.follow(member)
  }

  run(): void {
    const { byEntity, placement } = this
    const entities = this.leaves.entitiesInOrder()
    const { now } = this.clock
    this.findTicker()
    for (let i = 0; i < this.leaves.live.length; i++) {
      const entity = entities[i]
      if (this.isTicked(entity)) {
        if (placement.isWritten(entity)) placement.noticeWrite(byEntity[entity] as Member, now)
      } else if (!placement.followInPlace(entity, false)) this.follow(byEntity[entity] as Member)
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

  private isTicked(entity: number): boolean {
    const { ticker } = this
    return ticker !== undefined && ticker.buckets.level[entity] < ticker.buckets.counts.length
  }

  private afterTick({ ids, count }: Due): void {
    const { placement } = this
    const { now } = this.clock
    for (let i = 0; i < count; i++) {
      if (placement.followInPlace(ids[i], false)) continue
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
