// A game in chunks. Each has villagers, in two levels of collective, and ambient boats with crews.
import { createView } from '@farfield/base'
import { createPopulation, createSaves, defineCollective, defineEffect, defineLeaf } from '@farfield/collective'
import { exact } from '@farfield/memento'
import { addPlugin, createScheduler, step } from '@farfield/scheduler'
import { createWorld, defineComponent, dispose, field } from '@farfield/soa'

export const SIZE = 100

export function defineCoast({ forget, purse = 'coins' } = {}) {
  const Person = defineLeaf({
    name: 'person',
    radius: 1,
    kept: defineComponent('Purse', { [purse]: field.u32() }),
    memento: { [purse]: exact(0, 1e6) },
    conserve: [purse],
    forget,
  })
  const someone = (draw) => ({ [purse]: draw('coins').integer(1, 99) })
  const Boat = defineLeaf({
    name: 'boat',
    radius: 2,
    kept: defineComponent('Hull', { paint: field.u32() }),
    memento: { paint: exact(0, 1e6) },
    parts: { kind: Person, count: 2, generate: someone },
    forget,
  })
  const standing = (name, member, radius, more) =>
    defineCollective({
      name,
      member,
      count: 2,
      traits: (_, { at }) => ({ x: (at[0] + 0.5) * SIZE, z: (at[1] + 0.5) * SIZE, radius }),
      advance: (traits, _, pose) => Object.assign(pose, traits),
      ...more,
    })
  const around = (keptOf) => (draw) => ({ offset: draw('offset').inDisc(20), kept: keptOf(draw) })
  const Family = standing('family', Person, 30, { generate: around(someone) })
  const Village = standing('village', Family, 30)
  const Fleet = standing('fleet', Boat, 30, {
    generate: around((draw) => ({ paint: draw('paint').integer(0, 9) })),
    refill: { every: 40, unseenFor: 0 },
  })
  const add = (name) => (kept, amount) => {
    if (amount < 0) return 'dead'
    kept[name] += amount
  }
  const effects = { person: defineEffect(Person, 'pay', add(purse)), boat: defineEffect(Boat, 'paint', add('paint')) }
  return { Person, Boat, Family, roots: [Village, Fleet], effects }
}

/** Without `isPaged`, the same roots are added and removed, and all mementos stay in memory. */
export function createCoast({ kinds = defineCoast(), isPaged = true, pages = new Map(), migrations, seed = 1 } = {}) {
  const { roots, effects } = kinds
  const world = createWorld({ capacity: 200 })
  const scheduler = createScheduler({ hertz: 2, maxCatchUp: 1000 })
  const view = createView({ z: -9000 })
  const population = createPopulation(world, {
    ...(isPaged ? { chunks: { size: SIZE, roots, migrations } } : { kinds: roots }),
    seed,
    views: [view],
    budget: 100,
    unfold: { enter: 30, exit: 25, ease: 0, dwell: 0 },
    effects: Object.values(effects),
  })
  addPlugin(scheduler, population)
  return {
    ...kinds,
    ...createSaves({ world, scheduler, migrations }),
    population,
    view,
    pages,
    play: (seconds) => step(scheduler, seconds),
    statusOf: (text) => population.explain(population.referenceTo(text)).status,
    enter(x, z = 0) {
      if (isPaged) population.loadChunk([x, z], pages.get(`${x},${z}`))
      else for (const kind of roots) population.addRoot(kind, [x, z])
    },
    leave(x, z = 0) {
      if (isPaged) population.unloadChunk([x, z], (page) => pages.set(`${x},${z}`, page))
      else for (const kind of roots) population.removeRoot(kind, [x, z])
    },
    dispose: () => dispose(world),
  }
}
