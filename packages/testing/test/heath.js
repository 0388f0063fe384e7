// A small online game with a switch for each feature and each mistake: packs of wolves, and the hunters who go after them.
import { cos, sin } from '@farfield/base'
import { Deviation, defineCollective, defineEffect, defineLeaf, inSightThrough, lattice } from '@farfield/collective'
import { argument, defineAction, defineProtocol, defineSteering, secret } from '@farfield/net'
import { createSimulation } from '@farfield/simulation'
import { columnsOf, defineComponent, field, Position } from '@farfield/soa'
import fc from 'fast-check'

const RANGE = 24
const Health = defineComponent('Health', { points: field.u8(100), coat: field.u8() })
const Loot = defineComponent('Loot', { gold: field.u16(), charm: field.u32() })
const Marks = defineComponent('Marks', { count: field.u16() })
const Name = defineComponent('Name', { text: field.string(), pet: field.reference() })

export const THREE_REGIONS = {
  regions: ['west', 'north', 'south'],
  chunkSize: 40,
  ownerOf: ({ x, z }) => (x < 0 ? 'west' : z < 0 ? 'north' : 'south'),
}

export const steeringAt = (speed) =>
  defineSteering({
    input: { x: argument.number(-1, 1), z: argument.number(-1, 1) },
    move(motion, { x, z }, dt) {
      const within = (metres) => Math.min(Math.max(metres, -45), 45)
      const [toX, toZ] = [within(motion.x + speed * x * dt), within(motion.z + speed * z * dt)]
      Object.assign(motion, { vx: (toX - motion.x) / dt, vz: (toZ - motion.z) / dt, x: toX, z: toZ })
    },
  })

export const places = fc
  .tuple(fc.integer({ min: -6, max: 6 }), fc.integer({ min: -6, max: 6 }))
  .map(([x, z]) => ({ x: 5 * x + 0.5, y: 0, z: 5 * z + 0.5 }))

/** Walls run across the heath every 16 m, and none can be seen over. */
const roomOf = (x) => Math.floor(x / 16) + 100
const WALLS = {
  when: inSightThrough({ locate: roomOf }, { canSee: (from, to) => from === to }),
  sees: (from, { position: { x } }) => (roomOf(x - 0.5) === roomOf(x + 0.5) ? roomOf(x) === roomOf(from.x) : undefined),
}

function defineKinds({ groups, parts, live, ambient, endless }, bug) {
  const conserve = ['Loot.gold']
  const Flea = defineLeaf({ name: 'flea', radius: 0.1, kept: [Loot, Marks], conserve })
  const Wolf = defineLeaf({
    name: 'wolf',
    radius: 1,
    stray: live ? 3 : 0,
    speed: 6,
    kept: [Health, Loot, Marks, Name],
    conserve: ['Health.points', 'Loot.gold'],
    forget: ambient ? { after: 2 } : undefined,
    parts: parts ? { kind: Flea, count: 2, generate: () => ({ Loot: { gold: 1 } }) } : undefined,
    generate: (draw) => [Loot.with({ gold: draw('gold').integer(1, 99), charm: draw('charm').integer(1, 1e9) })],
  })
  const Hunter = defineLeaf({ name: 'hunter', radius: 1, kept: [Name, Loot, Marks], conserve })
  const Coin = defineLeaf({ name: 'coin', radius: 0.2, kept: [Name, Loot, Marks], conserve })
  const Pack = defineCollective({
    name: 'pack',
    member: Wolf,
    count: 3,
    // Only a pack that keeps nothing is stored as one mark once all its wolves are dead.
    kept: groups ? [Marks] : [],
    topSpeed: 1,
    refill: ambient ? { every: 3 } : undefined,
    traits: (draw) => draw('phase').between(0, 6),
    // The fingerprint samples the first slot of the first pack, the last of the last, and one between.
    generate: (_, slot, phase) => ({
      kept: { Health: { coat: bug === 'generates otherwise' && slot === 1 && phase > 5 ? 1 : 0 } },
    }),
    advance(phase, time, pose) {
      Object.assign(pose, { x: 4 * cos(phase + time / 8), z: 4 * sin(phase + time / 8), radius: 6 })
    },
  })
  const Crew = defineCollective({ name: 'crew', member: Wolf, count: 8, kept: [Marks] })
  const centre = ([x, z]) => ({ x: 40 * x + 20, y: 0, z: 40 * z + 20 })
  const Heath = lattice(Pack, {
    name: 'heath',
    spacing: 20,
    reach: 10,
    ...(endless ? { count: 4, centre } : { count: 36 }),
  })
  return { Flea, Wolf, Hunter, Coin, Pack, Crew, Heath }
}

function defineSide(features, bug) {
  const kinds = defineKinds(features, bug)
  const { Flea, Wolf, Hunter, Coin, Pack, Crew, Heath } = kinds
  const wound = defineEffect(Wolf, 'wound', ({ Health }, points) => {
    if (Health.points <= points) return 'dead'
    Health.points -= points
  })
  const rob = defineEffect(Wolf, 'rob', ({ Loot, Name }, thief) => {
    Loot.gold = 0
    Name.text = thief
  })
  const pay = defineEffect(Hunter, 'pay', ({ Loot }, gold) => {
    Loot.gold += gold
  })
  const marks = [Hunter, Coin, Crew, ...(features.groups ? [Pack] : []), ...(features.ambient ? [] : [Wolf])].map(
    (kind) =>
      defineEffect(kind, 'mark', ({ Marks }, count) => {
        Marks.count += count
      }),
  )
  const protocol = defineProtocol({
    name: 'heath',
    secrets: [secret(Wolf, 'Loot.charm'), secret(Hunter, 'Loot')],
    shows: features.parts ? [Flea] : [],
    steering: steeringAt(bug === 'steers otherwise' ? 8.1 : 8),
    actions: {
      shoot: defineAction({ effect: wound, data: 40 }),
      rob: defineAction({ target: Wolf }),
      drop: defineAction({ args: { gold: argument.whole(1, 5) }, cooldown: 0.2 }),
    },
  })
  const world = features.endless ? { chunks: { size: 40, roots: [Heath] } } : { root: Heath }
  const population = { ...world, kinds: [Hunter, Coin, Crew], effects: [wound, rob, pay, ...marks], budget: 40 }
  const createGame = (seed) => createSimulation({ hertz: 10, capacity: 200, population: { ...population, seed } })
  return { ...kinds, wound, rob, pay, marks, protocol, createGame }
}

/** Live wolves sidle about their places, and those that have left their packs trot on and turn back at the edge. */
function addLife({ world, population, addSystem }, Wolf) {
  const [deviation, position] = [Deviation, Position].map((component) => columnsOf(world, component))
  const live = new Set()
  population.onUnfold((entity) => live.add(entity))
  population.onExit((entity) => live.delete(entity))
  addSystem(function stir({ now, dt }) {
    for (const entity of live) {
      const wolf = population.inspect(population.referenceTo(entity), Wolf)
      if (wolf?.kept.Health.points !== 60) continue
      if (wolf.group !== null) deviation.x[entity] = 2 * sin(now / 2)
      else if (Math.abs(position.z[entity]) < 50) position.z[entity] += 2 * dt * Math.sign(cos(now / 6))
    }
  })
}

function serverOf(side, features, bug, seed) {
  const { Wolf, Hunter, Coin, rob, pay, protocol } = side
  const game = side.createGame(seed)
  const { population, world } = game
  const drops = { count: 0 }
  if (features.live) addLife(game, Wolf)
  population.onEffect(({ kept: before }, kept) => {
    const gold = before.Loot.gold - kept.Loot.gold
    if (gold > 0 && bug !== 'pays before it has taken')
      population.send(population.referenceTo(kept.Name.text), pay, gold)
  }, Wolf)
  const handlers = {
    rob(actor, wolf) {
      if (bug === 'pays before it has taken')
        population.send(actor.avatar, pay, population.inspect(wolf).kept.Loot.gold)
      population.send(wolf, rob, population.textOf(actor.avatar))
    },
    drop({ avatar, position }, _, { gold }) {
      const { entity } = population.inspect(avatar)
      drops.count++
      if (bug === 'mints gold in a column' && entity) columnsOf(world, Loot).gold[entity] += gold
      population.create(Coin, { position: { ...position } }, { Loot: { gold } })
    },
  }
  const section = { save: () => drops.count, load: (count) => Object.assign(drops, { count }) }
  return {
    game: { ...game, drops },
    ...{ protocol, handlers, range: RANGE, secretKey: 'a key that no client has' },
    sections: bug === 'keeps a count outside' ? {} : { drops: section },
    spawn: (id) =>
      population.create(Hunter, { position: { x: -6, y: 0, z: id.length } }, { Name: { text: id }, Loot: { gold: 7 } }),
    budget: features.live ? 12 : 0,
    when: features.walls ? WALLS.when : undefined,
    bytesPerSecond: features.trickle ? 150 : undefined,
  }
}

function commandsOf({ Coin, Crew, wound }, features) {
  const roam = ({ population }, wolf, { to }) => {
    population.split(wolf)
    population.travel(wolf, [to], { speed: 8 })
  }
  const groups = {
    gather({ population, wolves }, _, { to }) {
      const crew = population.createGroup(Crew, { at: population.inspect(wolves[0]).position })
      for (const wolf of wolves.slice(0, 3)) population.join(wolf, crew)
      population.travel(crew, [to], { speed: 6 })
    },
    march: ({ population, groupOf }, wolf, { to }) =>
      groupOf(wolf, Crew) && population.travel(groupOf(wolf), [to], { speed: 8 }),
    disband: ({ population, groupOf }, wolf) => groupOf(wolf) && population.dissolve(groupOf(wolf)),
    defect: ({ population, wolves, groupOf }, wolf) =>
      groupOf(wolves.at(-1)) && population.join(wolf, groupOf(wolves.at(-1))),
    part({ population, groupOf }, wolf, { to }) {
      if (groupOf(wolf, Crew)) population.travel(population.splitGroup(groupOf(wolf), [wolf]), [to], { speed: 8 })
    },
    home: ({ population, region, homeOf }, wolf) => region.owns(homeOf(wolf)) && population.sendHome(wolf),
  }
  const parts = {
    lift: ({ population, player }, wolf) =>
      population.inspect(player.avatar).carrier === null && population.join(wolf, player.avatar),
    ride: ({ population, player }, wolf) => population.join(player.avatar, wolf),
    scratch({ population }, wolf, { to }) {
      const [flea] = population.carriedBy(wolf)
      if (flea !== undefined) population.split(flea, { position: to })
    },
    unload({ population, player }) {
      const { carrier } = population.inspect(player.avatar)
      for (const leaf of carrier === null ? population.carriedBy(player.avatar) : [player.avatar])
        population.split(leaf)
    },
  }
  return {
    roam,
    toss({ population, player }, wolf, { to }) {
      const coin = population.create(
        Coin,
        { position: { ...player.position } },
        { Name: { pet: wolf }, Loot: { gold: 3 } },
      )
      population.travel(coin, [to], { speed: 10 })
    },
    slay: ({ population }, _, { to }) => population.sendWithin(to, 12, wound, 100),
    retire: ({ population }, wolf) => population.retire(wolf),
    ...(features.mortal && { perish: ({ population, player }) => population.retire(player.avatar) }),
    ...(features.live && { free: ({ population }, wolf) => population.split(wolf) }),
    ...(features.groups && groups),
    ...(features.parts && parts),
  }
}

/** The options of `checkConvergence`. */
export function heathWith(features = {}, bug) {
  const server = defineSide(features)
  const client = ['generates otherwise', 'steers otherwise'].includes(bug) ? defineSide(features, bug) : server
  const commands = commandsOf(server, features)

  function command({ name, nth, ...rest }, { game: { population }, region, player }) {
    const near = []
    population.withinRadius(player.position, RANGE, near, server.Wolf)
    const wolves = near.filter((wolf) => region.owns(wolf) && population.inspect(wolf).carrier === null)
    const groupOf = (wolf, kind) => {
      const { group } = population.inspect(wolf)
      return group !== null && population.group(group, kind) ? group : null
    }
    const homeOf = (wolf) => population.referenceTo(population.textOf(wolf).replace(/\/[^/]*$/, ''))
    if (wolves.length > 0)
      commands[name]({ population, region, player, wolves, groupOf, homeOf }, wolves[nth % wolves.length], rest)
  }

  return {
    map: THREE_REGIONS,
    createServer: (_, seed) => serverOf(server, features, bug, seed),
    createClient: (_, seed) => ({ game: client.createGame(seed), protocol: client.protocol }),
    places,
    commands: fc.record({ name: fc.constantFrom(...Object.keys(commands)), nth: fc.nat(4), to: places }),
    command,
    counters: server.marks.map((effect) => ({ effect, field: 'Marks.count' })),
    traded: features.parts || features.ambient || features.mortal ? [] : ['Loot.gold'],
    sees: features.walls ? WALLS.sees : undefined,
    state: (game) => ({ drops: game.drops.count }),
  }
}
