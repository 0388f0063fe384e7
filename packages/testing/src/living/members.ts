// Laws 1 and 2, on members whom rules bear, move and kill. A reference may change, so each is known by his birth.
import type { Reference } from '@farfield/collective'
import type { Living } from '@farfield/living'
import { firstDifference } from '../difference'
import type { Referee } from '../laws'
import type { Watcher } from '../watch/watcher'
import { nameGroup } from './groups'

interface Sighting {
  readonly reference: Reference
  readonly place: string
  readonly generated: unknown
}

const NOWHERE = 'no collective'

export function watchMembers(living: Living, referee: Referee): Watcher {
  if (!referee.checks('conservation') && !referee.checks('identity')) return {}
  const { population } = living
  const dead = new Set<Reference>()
  const settlements = new Set<Reference>()
  const fail = (birth: Reference, problem: string): void =>
    referee.fail('identity', `the ${population.explain(birth).kind.name} born at ${population.textOf(birth)}`, problem)

  /** By member, the collective that lists him. */
  function callRolls(): Map<Reference, string> {
    const places = new Map<Reference, string>()
    for (const kind of living.kinds) {
      for (const roll of living.rollsOf(kind)) {
        for (let row = 0; row < roll.rows; row++) {
          const reference = roll.referenceAt(row)
          if (reference === -1) continue
          const name = nameGroup(living, kind, reference)
          const members = population.group(reference)?.members() ?? []
          if (!kind.pool) settlements.add(reference)
          if (members.length !== roll.living[row])
            referee.fail('conservation', name, `it counts ${roll.living[row]} members, but lists ${members.length}`)
          for (const member of members) {
            if (places.has(member)) fail(living.birthOf(member), `he is in both ${places.get(member)} and ${name}`)
            places.set(member, name)
          }
        }
      }
    }
    return places
  }

  function recount(): Map<Reference, Sighting> {
    const places = callRolls()
    const sightings = new Map<Reference, Sighting>()
    for (const reference of population.references()) {
      const { status, generated } = population.explain(reference)
      if (/dead|retired|stored/.test(status)) continue
      const birth = living.birthOf(reference)
      const twin = sightings.get(birth)
      const place = places.get(reference) ?? NOWHERE
      if (twin) {
        const [first, second] = [twin.reference, reference].map((each) => population.textOf(each))
        fail(birth, `he is both ${first}, in ${twin.place}, and ${second}, in ${place}`)
      }
      sightings.set(birth, { reference, place, generated: generated() })
      places.delete(reference)
    }
    for (const [member, place] of places)
      fail(living.birthOf(member), `${place} lists him, but he is ${population.explain(member).status}`)
    return sightings
  }

  let before = recount()
  let counts = population.census()

  /** One who became someone else as he moved looks like a death and a birth, but the census has neither. */
  function countStrangers(now: ReadonlyMap<Reference, Sighting>): void {
    const census = population.census()
    const born = census.born - counts.born
    const strangers = [...now].filter(([birth, { place }]) => place !== NOWHERE && !before.has(birth))
    if (!population.chunks && census.initial === counts.initial && strangers.length > born) {
      const problem = `${strangers.length} members are new, such as one in ${strangers[0][1].place}, but only ${born} were born`
      referee.fail('identity', population.name, problem)
    }
    counts = census
  }

  return {
    afterScene() {
      const now = recount()
      for (const [birth, { reference, place, generated }] of now) {
        const last = before.get(birth)
        if (dead.has(birth)) fail(birth, `he came back from the dead, in ${place}`)
        if (!last || last.reference === reference) continue
        referee.meet('identity', 'a member got a new reference')
        const change = firstDifference(last.generated, generated)
        if (change)
          fail(birth, `he was born with ${change.field} ${change.first}, but in ${place} it is ${change.second}`)
        if (living.find(birth) !== reference) fail(birth, `he is in ${place}, but find doesn't lead there`)
      }
      countStrangers(now)
      // Whoever is missing may be in a chunk that has left memory, or in a vehicle.
      const isAllHere = [...settlements].every((group) => living.inspect(group))
      for (const [birth, { reference, place }] of isAllHere ? before : []) {
        if (now.has(birth) || place === NOWHERE) continue
        if (!/dead|retired/.test(population.explain(reference).status)) continue
        referee.meet('identity', 'a member died')
        dead.add(birth)
      }
      before = now
    },
  }
}
