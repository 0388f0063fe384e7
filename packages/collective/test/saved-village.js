// A game in chunks whose villagers keep one of everything. Its options stand for the game's later versions.
import {
  anyOf,
  attended,
  createPopulation,
  createSaves,
  defineCollective,
  defineEffect,
  defineLeaf,
  nearerThan,
  savedFields,
  seenWithin,
} from '@farfield/collective'
import { exact, listOf, within } from '@farfield/memento'
import { addPlugin, addSystem, createScheduler, step } from '@farfield/scheduler'
import {
  attach,
  columnsOf,
  createWorld,
  defineComponent,
  detach,
  dispose,
  entityOf,
  field,
  handleOf,
  has,
  intern,
  Position,
  plain,
  queryOf,
  spawn,
  Velocity,
} from '@farfield/soa'
import { addComponent, createRelation, getRelationTargets, hasComponent, removeComponent } from 'bitecs'
import fc from 'fast-check'

export const CHUNKS = [0, 1, 2]
const CAPACITY = 100
export const at = (x, z = 50) => ({ x, y: 0, z })

const PARTS = {
  Papers: defineComponent('Papers', {
    name: field.string('nobody'),
    debt: field.i64(),
    serial: field.u64(),
    door: field.vec3(field.f32()),
    mood: field.enum(['calm', 'glad', 'cross']),
    isWed: field.bool(),
    spouse: field.reference(),
    friend: field.entity(),
    weight: field.f64(),
    luck: field.i8(),
  }),
  Purse: defineComponent('Purse', { coins: field.u32() }),
  Boots: defineComponent('Boots', { mud: field.f32() }),
  Sick: defineComponent('Sick'),
  Cloak: defineComponent('Cloak', { colour: field.u8(1) }),
  // No kind lists these three. Some are born with a hat, and the others are attached in play.
  Hat: defineComponent('Hat', { feathers: field.u8() }),
  Scar: defineComponent('Scar', { length: field.f32() }),
  Medal: defineComponent('Medal', { motto: field.string() }),
  Granary: defineComponent('Granary', { grain: field.u32(), motto: field.string(), elder: field.reference() }),
  Post: defineComponent('Post', { reader: field.reference() }),
}

/** A bitecs component holds its own columns, so each game needs its own. */
const createPlain = () => ({
  Stamina: plain('Stamina', { value: new Float32Array(CAPACITY + 1), note: [] }),
  Brave: plain('Brave', {}),
  Likes: plain('Likes', createRelation()),
})

function defineKinds(parts, { keeps = (options) => options }) {
  const { Papers, Purse, Boots, Sick, Cloak, Hat, Granary, Stamina, Likes } = parts
  const Corpse = defineLeaf({ name: 'corpse', radius: 1, kept: [Papers, Purse] })
  const Villager = defineLeaf({
    name: 'villager',
    radius: 1,
    body: Corpse,
    speed: 8,
    generate: (draw) => [
      Papers.with({ name: `born ${draw('name').integer(0, 99)}` }),
      Purse.with({ [Object.keys(Purse.fields)[0]]: draw('coins').integer(1, 9) }),
    ],
    lists: { songs: listOf(exact(0, 99), 3) },
    ...keeps({
      kept: [Papers, Purse, Stamina, Boots],
      optional: [Sick, Cloak, Likes],
      memento: { Boots: { mud: within(0.5, 0, 100) } },
      conserve: ['Purse.coins'],
    }),
  })
  const granary = { kept: [Granary], conserve: ['Granary.grain'] }
  const Village = defineCollective({
    name: 'village',
    member: Villager,
    count: 4,
    ...granary,
    position: (_, birth) => at(birth.at[0] * 100 + 50),
    state: (draw) => ({ Granary: { grain: draw('grain').integer(10, 20) } }),
    generate: (_, slot, __, { sibling }) => ({
      offset: at(slot * 3, 0),
      with: [Papers.with({ spouse: sibling(slot ^ 1) }), ...(slot % 2 ? [Hat.with({ feathers: 2 })] : [])],
    }),
  })
  const Band = defineCollective({ name: 'band', member: Villager, count: 4, ...granary })
  const change = (kept, data) => {
    for (const [name, values] of Object.entries(data)) {
      if (values === null) delete kept[name]
      else kept[name] = Array.isArray(values) ? values : { ...kept[name], ...values }
    }
  }
  const effects = {
    change: defineEffect(Villager, 'change', change),
    kill: defineEffect(Villager, 'kill', () => 'dead'),
    village: defineEffect(Village, 'stock', change),
    band: defineEffect(Band, 'stock', change),
  }
  return { Villager, Corpse, Village, Band, effects }
}

/** Without `isPaged`, the same roots are added and removed, and all records stay in memory. */
export function createVillage(options = {}) {
  const { isPaged = true, chunks = CHUNKS, pages = new Map(), migrations, maxBytes } = options
  const parts = { ...PARTS, ...createPlain(), ...options.parts }
  const kinds = defineKinds(parts, options)
  const world = createWorld({ capacity: CAPACITY })
  const scheduler = createScheduler({ hertz: 5, maxCatchUp: 1000 })
  const population = createPopulation(world, {
    name: 'village',
    kinds: [kinds.Village, kinds.Band],
    chunks: isPaged ? { size: 100, roots: [kinds.Village], migrations } : undefined,
    seed: 1,
    budget: 9,
    unfold: { dwell: 0.4, ease: 0.4, perStep: 4 },
    effects: Object.values(kinds.effects),
  })
  addPlugin(scheduler, population)
  const eye = at(50)
  const when = anyOf(nearerThan(25), attended(), seenWithin(2, nearerThan(25)))
  const player = population.observe({ name: 'player', position: eye, range: 25, when, budget: 7, halfLife: 1 })
  const log = { heard: [] }
  const hear = (what) => (reference) => log.heard.push(`${what} ${population.textOf(reference)}`)
  population.onArrive(hear('arrived'))
  population.onDeath(({ reference }) => hear('died')(reference))
  // The sick are moved by the game itself.
  const sick = queryOf(world, [parts.Sick])
  addSystem(scheduler, function stagger({ dt }) {
    for (const entity of sick.ids()) columnsOf(world, Position).z[entity] += dt / 4
  })
  const { Hat, Scar, Medal, Post, Brave } = parts
  const village = {
    ...createSaves({
      world,
      scheduler,
      components: [Hat, Scar, Medal, Post, Brave].filter(Boolean),
      sections: { eye: savedFields(eye), log: savedFields(log) },
      migrations,
      maxBytes,
    }),
    ...{ ...parts, ...kinds, world, scheduler, population, player, eye, log, pages },
    ref: population.referenceTo,
    look: (address) => population.inspect(population.referenceTo(address)),
    send: (address, effect, data) => population.send(population.referenceTo(address), kinds.effects[effect], data),
    play: (seconds) => step(scheduler, seconds),
    enter(x) {
      if (isPaged) population.loadChunk([x, 0], pages.get(x))
      else population.addRoot(kinds.Village, [x, 0])
    },
    leave(x) {
      if (isPaged) population.unloadChunk([x, 0], (page) => pages.set(x, page))
      else population.removeRoot(kinds.Village, [x, 0])
    },
    dispose: () => dispose(world),
  }
  for (const x of chunks) village.enter(x)
  return village
}

const byAddress = (population, references) =>
  references.sort((a, b) => (population.textOf(a) < population.textOf(b) ? -1 : 1))

const listLeaves = ({ population }) =>
  byAddress(population, [...population.references()]).flatMap((leaf) => population.inspect(leaf) ?? [])

function listGroups({ population, ref }) {
  const all = [...CHUNKS.map((x) => ref(`village(${x},0)`)), ...population.references({ ofGroups: true })]
  return byAddress(population, [...new Set(all)]).flatMap((group) => population.group(group) ?? [])
}

/** What a game could read, by address, and without the saving code. */
export function describeVillage(village) {
  const { population, player, world, Post, Stamina, Brave, Likes } = village
  const textOf = (link) => (link === null || link < 0 ? link : population.textOf(link))
  function keptOf(kept) {
    for (const key of ['spouse', 'friend']) if (kept.Papers) kept.Papers[key] = textOf(kept.Papers[key])
    if (kept.Likes) kept.Likes.targets = kept.Likes.targets.map(textOf)
    if (kept.Granary) kept.Granary.elder = textOf(kept.Granary.elder)
    return kept
  }
  const likesOf = (entity) => getRelationTargets(world, entity, Likes.term).sort()
  const leaves = listLeaves(village).map(({ reference, status, entity, kept, carrier, group, position, velocity }) => [
    textOf(reference),
    {
      ...{ status, entity, position, velocity, kept: keptOf(kept), carrier: textOf(carrier), group: textOf(group) },
      attention: player.attentionOn(reference),
      unseenFor: player.secondsSinceSeen(reference),
      friend: entity && entityOf(world, columnsOf(world, village.Papers).friend[entity]),
      likes: entity && likesOf(entity),
    },
  ])
  const groups = listGroups(village).map(({ reference, kept, pose, members }) => [
    textOf(reference),
    { kept: keptOf(kept), x: pose.x, z: pose.z, members: members().map(textOf) },
  ])
  const posts = [...queryOf(world, [Post]).ids()].sort().map((entity) => ({
    entity,
    reader: textOf(columnsOf(world, Post).reader[entity]),
    stamina: hasComponent(world, entity, Stamina.term) && [Stamina.term.value[entity], Stamina.term.note[entity]],
    isBrave: hasComponent(world, entity, Brave.term),
    likes: likesOf(entity),
  }))
  return {
    ...{ leaves: Object.fromEntries(leaves), groups: Object.fromEntries(groups), posts },
    held: player.live().map(textOf).sort(),
    heard: [...village.log.heard],
    tuning: { ...population.unfold, budget: population.budget, own: player.budget },
    // A record's bytes depend on how large its references are, which two equal games needn't agree on.
    census: { ...population.census(), mementoBytes: null },
    ledger: population.ledger(),
    hash: population.hash(),
  }
}

const NUMBERS = [0, -0, 1, -7, 0.1, 1e300, 2 ** 53, Number.NaN, Number.POSITIVE_INFINITY, 2.5]
const TEXTS = ['', 'Zoë', '🐑', '\ud800', '12', 'true', 'street(0)/1', '"', 'x'.repeat(200), '\0']

function postSign({ world, Post, Stamina, Brave, Likes }, reader, n) {
  const post = spawn(world, Post.with({ reader: reader.reference }))
  addComponent(world, post, Stamina.term)
  Stamina.term.value[post] = NUMBERS[n]
  Stamina.term.note[post] = [TEXTS[n], n, true, BigInt(n)][n % 4]
  if (n % 2) addComponent(world, post, Brave.term)
  if (reader.entity) addComponent(world, post, Likes.term(reader.entity))
  return post
}

const toggle = (world, entity, part, component = part) =>
  has(world, entity, component) ? detach(world, entity, component) : attach(world, entity, part)

const togglePlain = (world, entity, term) =>
  (hasComponent(world, entity, term) ? removeComponent : addComponent)(world, entity, term)

/** Each takes a live villager, and another leaf that is live. */
const WRITES = {
  papers({ world, Papers, Boots }, { entity }, n, other) {
    const papers = columnsOf(world, Papers)
    papers.name[entity] = intern(world, TEXTS[n])
    papers.debt[entity] = -(1n << 63n) + BigInt(n)
    papers.serial[entity] = (1n << 64n) - 1n - BigInt(n)
    papers.door.y[entity] = NUMBERS[n]
    papers.weight[entity] = NUMBERS[9 - n]
    papers.mood[entity] = n % 3
    papers.isWed[entity] = n % 2
    papers.luck[entity] = -128 + n
    papers.spouse[entity] = other.reference
    columnsOf(world, Boots).mud[entity] = n * 1.7
  },
  befriend(village, leaf, n, other) {
    const friend = n > 7 ? postSign(village, leaf, n) : other.entity
    columnsOf(village.world, village.Papers).friend[leaf.entity] = n === 0 ? 0 : handleOf(village.world, friend)
  },
  like: ({ world, Likes }, { entity }, _, other) => togglePlain(world, entity, Likes.term(other.entity)),
  tire({ world, Stamina, Brave }, { entity }, n) {
    Stamina.term.value[entity] = NUMBERS[n]
    Stamina.term.note[entity] = [TEXTS[n], n, true, BigInt(n)][n % 4]
    if (n % 2) togglePlain(world, entity, Brave.term)
  },
  sicken: ({ world, Sick }, { entity }) => toggle(world, entity, Sick),
  cloak: ({ world, Cloak }, { entity }, n) => toggle(world, entity, Cloak.with({ colour: n }), Cloak),
  scar: ({ world, Scar }, { entity }, n) => toggle(world, entity, Scar.with({ length: n / 3 }), Scar),
  medal: ({ world, Medal }, { entity }, n) => toggle(world, entity, Medal.with({ motto: TEXTS[n] }), Medal),
  hat: ({ world, Hat }, { entity }, n) =>
    n % 3 ? attach(world, entity, Hat.with({ feathers: n })) : toggle(world, entity, Hat),
  steal: ({ world, Purse }, { entity }, n) => columnsOf(world, Purse).coins.fill(n, entity, entity + 1),
  steer: ({ world }, { entity }, n) => columnsOf(world, Velocity).z.fill(n / 20, entity, entity + 1),
}

const route = (n) => [at(30 + n * 25, 40), at(260 - n * 20, 60)]

/** Each takes a villager, another one, and a collective. */
const ORDERS = {
  play: (village, _, n) => village.play(0.1 + n * 0.23),
  walk: ({ eye }, _, n, other) => Object.assign(eye, n % 2 ? other.position : at(CHUNKS[n % 3] * 100 + 50)),
  change: ({ population, effects }, leaf, n, other) =>
    population.send(
      leaf.reference,
      effects.change,
      [
        { Purse: { coins: 10 + n }, songs: [n, 7] },
        { Papers: { name: TEXTS[n], door: { x: n / 7, y: 0, z: 1 }, friend: other.reference }, Cloak: { colour: n } },
        { Cloak: null, Boots: { mud: n / 3 }, Likes: { targets: [other.reference] } },
      ][n % 3],
    ),
  kill: ({ population, effects }, leaf) => population.send(leaf.reference, effects.kill),
  stock: ({ population, effects }, leaf, n, _, group) =>
    population.send(group, effects[group.kind.name], { Granary: { grain: n, motto: TEXTS[n], elder: leaf.reference } }),
  band({ population, Band }, leaf, n) {
    const band = population.createGroup(Band, { at: at(20 + n * 28, 30), kept: { Granary: { grain: n } } })
    population.join(leaf.reference, band)
  },
  join: ({ population }, leaf, _, __, group) => population.join(leaf.reference, group),
  carry: ({ population }, leaf, _, other) =>
    leaf.reference !== other.reference && other.carrier === null && population.join(leaf.reference, other.reference),
  home: ({ population }, leaf) =>
    population.textOf(leaf.reference).startsWith('village(') && population.sendHome(leaf.reference),
  travel: ({ population }, leaf, n) => population.travel(leaf.reference, route(n), { speed: 10 + n * 10 }),
  march: ({ population }, _, n, __, group) => population.travel(group, route(n), { speed: 10 + n * 10 }),
  split: ({ population }, leaf, n) =>
    population.split(leaf.reference, { position: at(20 + n * 28), velocity: at(1, 0) }),
  secede: ({ population }, leaf) => leaf.group !== null && population.splitGroup(leaf.group, [leaf.reference]),
  merge: ({ population }, leaf, _, __, group) => leaf.group !== null && population.mergeGroups(group, leaf.group),
  dissolve: ({ population }, _, __, ___, group) => population.dissolve(group),
  create: ({ population, Villager }, _, n) =>
    population.create(Villager, { position: at(20 + n * 28) }, { Papers: { debt: BigInt(-n) }, Cloak: {} }),
  adopt: ({ population, world, Villager, Scar }, _, n) =>
    population.adopt(spawn(world, Position.with(at(45 + n)), Scar.with({ length: n })), Villager),
  attend: ({ player }, leaf, n) => player.attend(leaf.reference, (n + 1) / 10),
  see: ({ player }, leaf) => player.see(leaf.reference),
  retune({ population, player }, _, n) {
    population.retune({ dwell: n / 10, perStep: 1 + n })
    population.budget = 6 + n
    player.budget = 4 + n
  },
  post: postSign,
}

const NAMES = ['play', 'play', 'play', 'play', 'walk', ...Object.keys(ORDERS), ...Object.keys(WRITES)]

export const acts = fc.array(fc.noBias(fc.tuple(fc.constantFrom(...NAMES), fc.nat(999), fc.nat(9), fc.nat(999))), {
  maxLength: 30,
  size: 'max',
})

export function act(village, script) {
  for (const [name, first, n, second] of script) {
    const villagers = listLeaves(village).filter(({ kind }) => kind === village.Villager)
    const leaves = name in WRITES ? villagers.filter(({ entity }) => entity !== 0) : villagers
    const groups = listGroups(village)
    const [leaf, other] = [first, second].map((i) => leaves[i % leaves.length])
    if (leaf) (WRITES[name] ?? ORDERS[name])(village, leaf, n, other, groups[second % groups.length])
  }
}

/** Plays the story that the version 2 fixtures were saved from. It ends with chunk 2 loaded, and nothing of it live. */
export function tellStory(village) {
  const { population, player, ref, look, send, Band } = village
  const [ann, bo] = ['village(0,0)/0', 'village(0,0)/1']
  village.play(0.6)
  for (const [write, n] of Object.entries({ papers: 2, befriend: 1, like: 0, tire: 9, scar: 6, medal: 1, hat: 4 }))
    WRITES[write](village, look(ann), n, look(bo))
  WRITES.sicken(village, look(bo))
  WRITES.hat(village, look(bo), 0)
  postSign(village, look(bo), 9)
  send('village(0,0)/2', 'kill')
  send('village(2,0)/0', 'change', {
    Papers: { name: 'Zoë', friend: ref(ann), weight: 0.1 },
    Boots: { mud: 0.25 },
    Cloak: { colour: 3 },
    Likes: { targets: [ref(bo)] },
    songs: [4, 5],
  })
  send('village(2,0)', 'village', { Granary: { grain: 77, motto: 'Plenty', elder: ref(ann) } })
  send('village(2,0)/3', 'kill')
  const band = population.createGroup(Band, { at: at(150), kept: { Granary: { grain: 5 } } })
  population.join(ref('village(1,0)/0'), band)
  population.join(ref('village(1,0)/1'), ref('village(2,0)/1'))
  population.travel(band, [at(150, 90)], { speed: 4 })
  population.travel(ref('village(1,0)/2'), [at(256)], { speed: 10 })
  population.split(ref('village(2,0)/2'), { position: at(180) })
  population.retune({ dwell: 0.2 })
  player.attend(ref('village(1,0)/3'))
  village.play(1)
  return village
}
