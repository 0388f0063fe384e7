// All that can be done to the village, each as a game does it and as a world that never folds does it.
import { attach, columnsOf, detach, Position, spawn } from '@farfield/soa'
import fc from 'fast-check'
import {
  EFFECTS,
  Health,
  Hunger,
  homeOf,
  Name,
  PEOPLE,
  Purse,
  Scar,
  Sick,
  SPACING,
  Spouse,
  shareOfWalk,
  VILLAGES,
  Village,
  Villager,
} from './village.js'

const centreOf = (village) => ({
  x: ((village % 2) - 0.5) * SPACING,
  y: 0,
  z: (Math.floor(village / 2) - 0.5) * SPACING,
})
const nameOf = (village, slot) => `villages()/${village}/${slot}`

/** Things are plain objects in a Map, by address. `at` gives a position for a time, and is null while the walk is the population's choice. */
export class NaiveWorld {
  people = new Map()
  groups = new Map()
  graves = []
  waiting = []
  made = { people: 0, groups: 0 }

  constructor() {
    for (let village = 0; village < VILLAGES; village++) {
      const home = `villages()/${village}`
      this.groups.set(home, { kept: { Granary: { grain: 100 } }, isBorn: true })
      for (let slot = 0; slot < PEOPLE; slot++) {
        const [centre, house] = [centreOf(village), homeOf(slot)]
        const round = (time) => {
          const share = 1 - shareOfWalk(slot, time)
          return { x: centre.x + house.x * share, y: 0, z: centre.z + house.z * share }
        }
        const kept = keptOf(`Ane ${slot}`, 5 * slot, nameOf(village, slot ^ 1))
        this.people.set(nameOf(village, slot), { kept, home, group: home, round, at: round })
      }
    }
  }

  membersOf(group) {
    return [...this.people].filter(([, person]) => person.group === group).map(([name]) => name)
  }

  /** It is in its place by the time that the population says that it has arrived. */
  sendTo(name, group) {
    const person = this.people.get(name)
    if (group === person.home && person.at === person.round) return
    Object.assign(person, { group, at: null, isHomebound: group === person.home })
  }

  dissolve(group) {
    for (const name of this.membersOf(group)) {
      const person = this.people.get(name)
      // One that was on the move goes on for as long as it is seen.
      Object.assign(person, { group: null, isHomebound: false, at: person.isResting ? person.at : null })
    }
    if (!this.groups.get(group).isBorn) this.groups.delete(group)
  }

  applyEffects() {
    for (const [name, effect, data] of this.waiting.splice(0)) {
      const thing = this.people.get(name) ?? this.groups.get(name)
      const fate = thing && effect.apply(thing.kept, data)
      if (thing?.kept.Hunger) thing.kept.Hunger.level = Math.fround(thing.kept.Hunger.level)
      if (fate !== 'dead') continue
      this.people.delete(name)
      this.graves.push(thing.kept.Name.text)
    }
  }
}

const keptOf = (text, coins, who) => ({
  Name: { text },
  Health: { points: 10 },
  Hunger: { level: 0, diet: 0 },
  Purse: { coins },
  Spouse: { who },
})

function rest(person, position) {
  Object.assign(person, { at: () => position, isHomebound: false, isResting: true })
}

/** Each takes the game's side and the naive side. `live` is an entity, or undefined if there is none. */
const ORDERS = {
  send({ population, reference }, naive, { person, a, b }) {
    const [effect, data] = [
      [EFFECTS.hurt, 1 + (b % 12)],
      [EFFECTS.feed, { diet: b % 2, amount: 0.4 }],
      [EFFECTS.infect, 1],
      [EFFECTS.cure, 1],
      [EFFECTS.christen, `Ærø <b>${b}</b>`],
    ][a % 5]
    population.send(reference(person), effect, data)
    naive.waiting.push([person, effect, data])
  },
  harvest({ population, reference }, naive, { group, a }) {
    population.send(reference(group), EFFECTS.harvest, a)
    naive.waiting.push([group, EFFECTS.harvest, a])
  },
  write({ world, reference }, naive, { live, entity, person, a, b }) {
    const { kept } = naive.people.get(live)
    kept.Hunger.level = columnsOf(world, Hunger).level[entity] = Math.fround(a / 7)
    kept.Health.points = columnsOf(world, Health).points[entity] = 1 + (b % 9)
    columnsOf(world, Spouse).who[entity] = reference(person)
    kept.Spouse.who = person
  },
  mark({ world }, naive, { live, entity, a, b }) {
    const { kept } = naive.people.get(live)
    const [component, part, values] =
      a % 2 ? [Sick, Sick, {}] : [Scar, Scar.with({ at: [b / 3, 1] }), { at: { x: b / 3, y: 1 } }]
    if (kept[component.name]) {
      detach(world, entity, component)
      delete kept[component.name]
    } else {
      attach(world, entity, part)
      kept[component.name] = values
    }
  },
  drag({ world, population }, naive, { live, entity, place }) {
    const { x, z } = columnsOf(world, Position)
    x[entity] = place.x
    z[entity] = place.z
    population.inspect(population.referenceTo(entity))
    rest(naive.people.get(live), place)
  },
  adopt({ world, population }, naive, { place, a }) {
    const entity = spawn(world, Position.with(place), Name.with({ text: 'Stranger' }), Purse.with({ coins: a }))
    population.adopt(entity, Villager)
    const person = { kept: keptOf('Stranger', a, null), group: null }
    rest(person, place)
    naive.people.set(`villager()/${naive.made.people++}`, person)
  },
  travel({ population, reference, now }, naive, { person, place, a }) {
    const from = population.inspect(reference(person)).position
    const speed = 3 + (a % 20)
    const seconds = Math.hypot(place.x - from.x, place.z - from.z) / speed
    population.travel(reference(person), [place], { speed })
    const at = (time) => {
      const share = time >= now + seconds ? 1 : (time - now) / seconds
      return { x: from.x + (place.x - from.x) * share, y: 0, z: from.z + (place.z - from.z) * share }
    }
    Object.assign(naive.people.get(person), { at, isHomebound: false, isResting: false })
  },
  found({ population }, naive, { place, a }) {
    population.createGroup(Village, { at: place, kept: { Granary: { grain: a } } })
    naive.groups.set(`new village()/${naive.made.groups++}`, { kept: { Granary: { grain: a } } })
  },
  join({ population, reference }, naive, { person, group }) {
    population.join(reference(person), reference(group))
    naive.sendTo(person, group)
  },
  sendHome({ population, reference }, naive, { person }) {
    const { home } = naive.people.get(person)
    if (!home) return
    population.sendHome(reference(person))
    naive.sendTo(person, home)
  },
  secede({ population, reference }, naive, { group, a }) {
    const leavers = naive.membersOf(group).filter((_, i) => (a >> i) & 1)
    const name = `new village()/${naive.made.groups++}`
    population.splitGroup(reference(group), leavers.map(reference))
    naive.groups.set(name, { kept: { Granary: { grain: 100 } } })
    for (const leaver of leavers) naive.sendTo(leaver, name)
  },
  unite({ population, reference }, naive, { group, other }) {
    population.mergeGroups(reference(group), reference(other))
    if (group === other) return
    naive.groups.get(other).kept.Granary.grain += naive.groups.get(group).kept.Granary.grain
    naive.groups.get(group).kept.Granary.grain = 0
    for (const member of naive.membersOf(group)) naive.sendTo(member, other)
    naive.dissolve(group)
  },
  dissolve({ population, reference }, naive, { group }) {
    population.dissolve(reference(group))
    naive.dissolve(group)
  },
  attend({ population, reference }, _, { person }) {
    population.observers[0].attend(reference(person))
  },
  budget({ population }, _, { a }) {
    population.budget = a % 14
  },
}

export const VERBS = Object.keys(ORDERS)
const OFTEN = ['send', 'send', 'send', 'write', 'mark', 'join', 'sendHome', 'sendHome']
export const wishes = fc.noBias(
  fc.record({ verb: fc.constantFrom(...VERBS, ...OFTEN), a: fc.nat(9999), b: fc.nat(9999) }),
)

/** Returns whether there was anything to do it to. */
export function obey(game, naive, { verb, a, b }) {
  const { population, world, scheduler } = game
  const reference = (name) => population.referenceTo(name)
  const pick = (names, n) => names[n % names.length]
  const [people, groups] = [[...naive.people.keys()], [...naive.groups.keys()]]
  const live = pick(
    people.filter((name) => population.explain(reference(name)).entity !== 0),
    b,
  )
  if (people.length === 0 || (['write', 'mark', 'drag'].includes(verb) && !live)) return false
  ORDERS[verb]({ population, world, reference, now: scheduler.time.now }, naive, {
    ...{ a, b, live, person: pick(people, a >> 3), group: pick(groups, b), other: pick(groups, a) },
    entity: live && population.explain(reference(live)).entity,
    place: { x: (a % 90) - 45, y: 0, z: (b % 90) - 45 },
  })
  return true
}
