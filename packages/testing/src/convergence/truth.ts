// What the regions have near one player, each thing as its owner has it. A replica runs behind, so recent steps are kept.
import type { Point } from '@farfield/base'
import type { Population, Reference, Snapshot } from '@farfield/collective'
import { gapOf, leavesNear, type View, viewOfGroup, viewOfLeaf } from './views'
import type { Process, World } from './world'

/** As a share of the range: the owners are asked a little farther than a replica is. */
const FARTHER = 1.1
const SECONDS_KEPT = 1

export interface Fact extends View {
  readonly time: number
  /** Whether the player must know of it, must not, or may. */
  readonly isPerceived: boolean | undefined
  readonly isOwn: boolean
  readonly situation: string | null
}

export class Truth {
  /** By address, oldest first. */
  readonly facts = new Map<string, Fact[]>()
  /** The addresses that the latest look found. */
  present = new Set<string>()

  constructor(
    private readonly world: World,
    private readonly id: string,
  ) {}

  /** Whether the player's rule lets him see a place. */
  sees(from: Point, leaf: Pick<Snapshot, 'kind' | 'position'>): boolean | undefined {
    const { setup, options } = this.world
    return setup.when ? options.sees?.(from, leaf) : true
  }

  look(): void {
    const { world, facts } = this
    const seat = world.seatOf(this.id)
    this.present = new Set()
    if (!seat) return
    const avatar = seat.game.population.textOf(seat.player.avatar)
    for (const process of world.processes)
      this.lookIn(process, seat.player.position, avatar, process.name !== seat.name)
    const { now } = seat.game.scheduler.time
    for (const [address, list] of facts) {
      while (list.length > 0 && list[0].time < now - SECONDS_KEPT) list.shift()
      if (list.length === 0) facts.delete(address)
    }
  }

  private lookIn({ game, region }: Process, from: Point, avatar: string, isAcross: boolean): void {
    const { population, scheduler } = game
    const { range, protocol, when } = this.world.setup
    const groups = new Set<Reference>(population.references({ ofGroups: true }))
    const note = (
      thing: Reference,
      view: View,
      isPerceived: Fact['isPerceived'],
      isOwn: boolean,
      what: string | null,
    ) => {
      const address = population.textOf(thing)
      const situation = what && `${what}${isAcross ? ' across a border' : ''} was compared`
      this.present.add(address)
      this.facts.set(address, [
        ...(this.facts.get(address) ?? []),
        { ...view, time: scheduler.time.now, isPerceived, isOwn, situation },
      ])
    }
    const carriesAvatar = (leaf: Snapshot): boolean =>
      carriedBy(population, leaf).some((each) => population.textOf(each.reference) === avatar || carriesAvatar(each))
    const visit = (leaf: Snapshot, isPerceived: Fact['isPerceived'], isInOwn: boolean): void => {
      const address = population.textOf(leaf.reference)
      const isOwn = isInOwn || address === avatar
      const verdict = isOwn || carriesAvatar(leaf) || (!this.isAsleep(address) && isPerceived)
      note(leaf.reference, viewOfLeaf(population, leaf), verdict, isOwn, this.sortOf(address, leaf))
      if (leaf.group !== null) groups.add(leaf.group)
      for (const inside of carriedBy(population, leaf))
        visit(inside, protocol.shows.includes(inside.kind) && verdict, isOwn)
    }
    for (const reference of leavesNear(population, from, FARTHER * range)) {
      const leaf = region.owns(reference) && population.inspect(reference)
      if (!leaf || leaf.carrier !== null) continue
      visit(leaf, gapOf(leaf.position, from) <= range ? this.sees(from, leaf) : undefined, false)
    }
    for (const reference of groups) {
      const group = region.owns(reference) && population.group(reference)
      const gap = group ? gapOf(group.pose, from) : Number.POSITIVE_INFINITY
      if (!group || gap > range) continue
      const isWhole = !when && !('leaf' in group.kind.member) && this.isAllWithin(population, group.members(), from)
      const isChanged = group.generated === null || JSON.stringify(group.generated) !== JSON.stringify(group.kept)
      const isPerceived = !when && group.living > 0 ? true : undefined
      note(
        reference,
        viewOfGroup(population, group, isWhole),
        isPerceived,
        false,
        isChanged ? 'a changed collective' : null,
      )
    }
  }

  /** A member that is dead may have been beyond the range, so there is room to spare. */
  private isAllWithin(population: Population, members: readonly Reference[], from: Point): boolean {
    return members.every((member) => {
      const leaf = population.inspect(member)
      return (
        leaf && !this.isAsleep(population.textOf(member)) && gapOf(leaf.position, from) <= this.world.setup.range / 2
      )
    })
  }

  private isAsleep(address: string): boolean {
    const id = this.world.avatars.get(address)
    return id !== undefined && !this.world.seatOf(id)
  }

  private sortOf(address: string, { status, carrier }: Snapshot): string | null {
    if (this.world.avatars.has(address)) return this.world.avatars.get(address) === this.id ? null : 'another player'
    if (status === 'implicit') return null
    return carrier !== null ? 'a passenger' : status === 'live' ? 'a live leaf' : 'a changed leaf'
  }
}

export const carriedBy = (population: Population, { reference }: Snapshot): Snapshot[] =>
  population.carriedBy(reference).flatMap((each) => population.inspect(each) ?? [])
