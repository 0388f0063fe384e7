import { FarfieldError, type Point } from '@farfield/base'
import type { Leaf } from '../definitions/leaf'
import type { Motion } from '../definitions/pose'
import type { Entity, Reference } from '../definitions/reference'
import type { Member } from '../membership/things'
import { DRIVEN, FREE, ROUTE } from '../motion/course'
import type { Population } from '../population'
import { memberOf } from '../queries/inspect'
import { LeafSearch } from '../queries/search'
import { INSIDE, type Inside } from '../saves/state'

/** What moves a live leaf: a place in a formation, a path or a route, a straight line, or the game. */
export type Lead = 'place' | 'path' | 'line' | 'game'

export interface Whereabouts {
  readonly kind: Leaf
  /** 0 unless it is live. */
  readonly entity: Entity
  readonly pins: number
  /** False inside a carrier, and in a root that was removed. */
  readonly hasPlace: boolean
}

/** What an engine that moves live leaves needs of their population. */
export interface Driving {
  /** The population's system that brings live leaves up to date, in the `effects` phase. An engine runs before it. */
  readonly system: string
  live(): Entity[]
  /** Null if the leaf is dead, retired or stored. It catches nothing up. */
  find(reference: Reference): Whereabouts | null
  isStored(reference: Reference): boolean
  /** Notices a write to a live leaf's `Position`, and brings its columns up to now if its own motion moves it. */
  follow(entity: Entity, followsLines: boolean): Lead
  /** Call it after writing a live leaf's position, orientation and velocity. The game moves the leaf from then on. */
  takeOver(entity: Entity): void
  /** The leaves that touch a sphere and aren't live, in the order of their addresses. */
  foldedWithin(centre: Point, radius: number): { reference: Reference; kind: Leaf; motion: Required<Motion> }[]
  /** Has leaves of these kinds stop where they fold, unless they have a `coast`. The result undoes that. */
  makeSolid(kinds: readonly Leaf[]): () => void
  /** Tells true before a reset or the removal of a root, so that passing pins can come off, and false afterwards. */
  onClearing(listener: (isClearing: boolean) => void): () => void
}

function leadOf({ course, kind }: Member): Lead {
  if (!course) return kind.path ? 'path' : 'place'
  return course[0] === DRIVEN ? 'game' : course[0] === FREE ? 'line' : course[0] === ROUTE ? 'path' : 'place'
}

export function drive(population: Population): Driving {
  const inside = (population as { [INSIDE]?: Inside } | undefined)?.[INSIDE]
  if (!inside) throw new FarfieldError('This needs a population, from createPopulation or createSimulation.')
  const { core } = inside
  const { leaves, members, placement, clock, roots } = core
  const search = new LeafSearch(core, false)
  return {
    system: `affect ${inside.name}`,
    live: () => leaves.live.map(({ entity }) => entity),
    find: (reference) => members.find(reference),
    isStored: (reference) => members.statusAt(roots.originOf(reference)) === 'stored',
    follow(entity, followsLines) {
      const member = memberOf(core, entity)
      if (placement.followInPlace(entity, false)) return 'place'
      const lead = leadOf(member)
      if (lead === 'game' || (lead === 'line' && !followsLines)) placement.noticeWrite(member, clock.now)
      else placement.follow(member, clock.now, false)
      return leadOf(member)
    },
    takeOver: (entity) => placement.takeOver(memberOf(core, entity), clock.now),
    foldedWithin(centre, radius) {
      const found: Reference[] = []
      search.run(centre, radius, found)
      return found.flatMap((reference) => {
        const member = members.find(reference)
        return member ? { reference, kind: member.kind, motion: placement.motionOf(member, clock.now) } : []
      })
    },
    makeSolid(kinds) {
      for (const kind of kinds) leaves.solid.add(kind)
      return () => {
        for (const kind of kinds) leaves.solid.delete(kind)
      }
    },
    onClearing: (listener) => leaves.clearing.add(listener),
  }
}
