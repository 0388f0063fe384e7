import { Fighter } from '@farfield/living'
import { createReplica, openRegion } from '@farfield/net'
import { columnsOf } from '@farfield/soa'
import { expect, test } from 'vitest'
import { createBot } from '../online/bot'
import { createClient } from '../online/client'
import { setUpRegion } from '../online/region'
import { Band, Caravan, distanceOf, Person, tell, WAGE } from '../sim'
import { Avatar, borderOf, defineWorld, mapOf, RANGE, REGIONS } from '../sim/online'
import { setOut } from '../sim/rules/parties'

const DT = 0.05
const GOODS = ['Stores.food', 'Stores.silver']
const world = defineWorld({ seed: 1, size: 30_000 })
const { land, home, Village } = world
const BORDER = borderOf(land)

function createStore() {
  const kept = new Map()
  return {
    read: async () => [...kept],
    async commit(changes) {
      for (const [key, bytes] of changes) bytes ? kept.set(key, bytes) : kept.delete(key)
    },
  }
}

/** Both regions in this process. Whatever is sent arrives in the next step. */
async function openLand(context) {
  const [errors, mail, players, games, regions] = [[], [], [], {}, {}]
  for (const name of REGIONS) {
    const { game, onClose, ...setup } = setUpRegion(world)
    games[name] = game
    regions[name] = await openRegion(game, {
      ...setup,
      name,
      map: mapOf(land),
      store: createStore(),
      secretKey: 'known only to this test',
      post: (to, bytes) => mail.push(() => regions[to].receive(bytes)),
      onError: (error) => errors.push(error),
    })
    context.onTestFinished(() => [regions[name].dispose(), onClose()])
  }

  function dial(id, region, client) {
    const socketTo = (end) => ({
      send: (bytes) => mail.push(() => end().receive(bytes)),
      close: () => mail.push(() => [client.closed(), server.closed()]),
    })
    const server = regions[region].accept(
      id,
      socketTo(() => client),
    )
    return socketTo(() => server)
  }

  async function run(seconds) {
    for (let step = 0; step < seconds / DT; step++) {
      for (const deliver of mail.splice(0)) deliver()
      for (const name of REGIONS) regions[name].step(DT)
      for (const player of players) player.play(DT)
      await new Promise(setImmediate)
    }
  }

  async function runUntil(isDone, most = 60) {
    for (let seconds = 0; !isDone() && seconds < most; seconds += 0.5) await run(0.5)
    expect([isDone(), errors], String(isDone)).toEqual([true, []])
  }

  async function join(id, first = 'west') {
    const client = createClient(world, (game) =>
      createReplica(game, { protocol: world.protocol, dial: (region, end) => dial(id, region ?? first, end) }),
    )
    context.onTestFinished(() => client.dispose())
    const player = {
      ...client,
      input: {},
      play: (dt) => client.step(dt, player.input),
      /** Returns the answer, once any cooldown is over too. */
      async ask(command) {
        client.replies.length = 0
        client.step(0, { command })
        await run(2.2)
        return client.replies.join(' ')
      },
      nearest: (isFit = () => true) =>
        client.population
          .group(client.referenceOf(land.cellAt(client.player)))
          .members()
          .map((person) => client.replica.inspect(person, Person))
          .filter((person) => person && isFit(person))
          .sort((a, b) => distanceOf(a.position, client.player) - distanceOf(b.position, client.player))[0],
    }
    players.push(player)
    await runUntil(() => client.replica.status === 'playing')
    return player
  }

  /** The game of the region that owns what a client knows by a reference, and its own reference to that. */
  function ownerOf(client, reference) {
    const address = client.population.textOf(reference)
    const name = REGIONS.find((each) => regions[each].owns(games[each].population.referenceTo(address)))
    return { name, ...games[name], reference: games[name].population.referenceTo(address) }
  }

  return { errors, games, regions, run, runUntil, join, ownerOf }
}

test('two players deal with one village from both sides of the border', async (context) => {
  const { errors, run, runUntil, join, ownerOf } = await openLand(context)
  const [ann, bob] = [await join('ann'), await join('bob', 'east')]
  ann.replica.act('rename', -1, { name: ' <b>Ann\u202e\n' })
  await run(1)
  const annAsSeen = () =>
    bob.replica.inspect(bob.population.referenceTo(ann.population.textOf(ann.replica.avatar)), Avatar)
  expect([ann.player.coins, annAsSeen().kept.Traveller.name]).toEqual([50, '<b>Ann'])
  expect(annAsSeen().kept.Purse.coins).not.toBe(50)

  const recruit = bob.nearest().reference
  expect(await bob.ask({ type: 'recruit', person: recruit })).toMatch(/joins your band/)
  expect([bob.player.coins, bob.replica.inspect(recruit).group]).toEqual([50 - WAGE, bob.player.band])
  const poached = ann.population.referenceTo(bob.population.textOf(recruit))
  expect(await ann.ask({ type: 'recruit', person: poached })).toMatch(/follows another captain/)

  // Bob walks into the east. He is never disconnected, and never loses sight of Ann or of the village.
  bob.input = { walk: { x: 1, z: 0.2 } }
  for (let seconds = 0; seconds < 60 && bob.player.x < BORDER + 30; seconds += DT) {
    await run(DT)
    expect([bob.replica.status, annAsSeen() !== null]).toEqual(['playing', true])
    expect(bob.population.group(bob.referenceOf(home))).not.toBeNull()
  }
  bob.input = {}
  await runUntil(() => bob.replica.region === 'east')

  // He robs someone whom the west owns, and gets a sum that his replica had no way to know.
  const victim = bob.nearest().reference
  const { name, population, reference } = ownerOf(bob, victim)
  const { coins } = population.inspect(reference).kept.Purse
  expect(await bob.ask({ type: 'rob', person: victim })).toMatch(`You take ${coins} coins`)
  expect([name, bob.player.coins, population.inspect(reference).kept.Purse.coins]).toEqual([
    'west',
    50 - WAGE + coins,
    0,
  ])
  const guessed = population
    .group(ownerOf(bob, bob.referenceOf(home)).reference)
    .members()
    .filter((person) => {
      const copy = bob.replica.inspect(bob.population.referenceTo(population.textOf(person)))
      return copy?.kept.Purse.coins === population.inspect(person).kept.Purse.coins
    })
  expect(guessed.length).toBeLessThan(land.people[home] / 5)
  const far = ann.nearest(({ position }) => distanceOf(position, ann.player) > 100).reference
  expect(await ann.ask({ type: 'talk', person: far })).toMatch(/far|reach/)

  // The flames show for him at once, and go out again if he is refused. The famine reaches both players.
  const farmOf = (player) => player.population.group(player.referenceOf(home), Village).kept.Farm
  const next = bob.referenceOf(home + 1)
  const refused = bob.ask({ type: 'burn', village: home + 1 })
  expect(bob.population.group(next).kept.Farm.ruined).toBe(6)
  expect([await refused, bob.population.group(next).kept.Farm.ruined]).toEqual(['It is out of reach.', 0])
  bob.step(0, { command: { type: 'burn', village: home } })
  expect([farmOf(bob).ruined, farmOf(ann).ruined]).toEqual([6, 0])
  await runUntil(() => farmOf(ann).hungry > 0 && farmOf(bob).hungry > 0, 125)
  expect(farmOf(ann)).toEqual(farmOf(bob))
  expect(ann.chronicle.entries.map((entry) => tell(land, entry)).join()).toMatch(/granary of .* burns.*Famine comes/)
  expect(errors).toEqual([])
})

test('a band is ordered from another region, and a player joins a battle', async (context) => {
  const { errors, games, regions, run, runUntil, join, ownerOf } = await openLand(context)
  const ann = await join('ann')
  const [east, next] = [home + 3, home + 1]
  expect(await ann.ask({ type: 'go', to: land.siteOf(east) })).toMatch(/^You come to/)
  expect([ann.replica.region, ann.population.group(ann.referenceOf(home))]).toEqual(['east', null])
  expect(await ann.ask({ type: 'march', village: next })).toMatch(/^You send word/)
  await runUntil(() => ownerOf(ann, ann.player.band).name === 'east')
  const { living, reference } = ownerOf(ann, ann.player.band)
  expect(living.inspect(reference).route.at(-1)).toMatchObject(land.siteOf(next))

  for (const realm of [1, 2]) {
    games.east.living.found(Band, { ...land.siteOf(east), z: land.siteOf(east).z + 400 + 39 * realm }, (band) => {
      band.bear(60)
      band.kept.Banner.realm = realm
    })
  }
  await run(1)
  ann.replica.act('rideToBattle', -1)
  await run(2.2)
  const [battle] = ann.fighting.battles()
  expect([battle.starts, Math.round(distanceOf(battle.position, ann.player))]).toEqual([[60, 60], 25])

  // She makes for a soldier who is still on his way to the line, so any wound of his is her doing.
  const { population, world: entities } = games.east
  const { wounds } = columnsOf(entities, Fighter)
  const soldiers = population.group(ownerOf(ann, battle.a).reference).members()
  const worstWound = () => Math.max(...soldiers.map((each) => wounds[population.inspect(each).entity]))
  const { position } = ann.replica.inspect(ann.population.group(battle.a).members().at(-1))
  regions.east.players.get('ann').moveTo(position)
  expect([population.census().live, worstWound()]).toEqual([expect.toSatisfy((live) => live >= 120), 0])
  ann.input = { isStriking: true }
  await runUntil(() => worstWound() > 0, 2)
  expect([worstWound(), errors]).toEqual([2, []])
})

test('parties and bots cross for minutes with nothing lost, and replicas equal their servers', async (context) => {
  const { errors, games, regions, run, runUntil, join, ownerOf } = await openLand(context)
  const bots = []
  for (const number of [0, 6]) {
    const bot = await join(`bot ${number}`)
    bot.play = createBot(bot, number)
    bots.push(bot)
  }
  // Besides any that the rules send, this caravan takes food and silver over the border.
  games.west.living.change(games.west.referenceOf(home), Village, (village) => {
    const caravan = setOut(games.west, village, Caravan, { count: 6, goal: home + 1, speed: 10 })
    for (const quantity of GOODS) village.give(caravan, quantity, 100)
  })
  await run(120)
  for (const bot of bots) bot.play = (dt) => bot.step(dt)
  await run(3)
  await runUntil(() => REGIONS.every((name) => regions[name].metrics.outbox === 0))

  const [west, east] = REGIONS.map((name) => regions[name].audit())
  for (const { ledger, recount } of [west, east]) expect(recount).toEqual(ledger)
  for (const quantity of GOODS) expect((west.transferred[quantity] ?? 0) + (east.transferred[quantity] ?? 0)).toBe(0)
  for (const quantity of GOODS) expect(east.transferred[quantity]).toBeGreaterThan(0)
  // No rule makes silver or destroys it.
  expect(west.recount['Stores.silver'] + east.recount['Stores.silver']).toBe(0)
  expect(west.things.filter((address) => east.things.includes(address))).toEqual([])
  for (const name of REGIONS) expect(regions[name].metrics.takenOver).toBeGreaterThan(1)

  const stateOf = ({ population }, village) => {
    const group = population.group(village)
    const people = group.members().map((person) => {
      const { Character, Memory } = population.inspect(person).kept
      return [population.textOf(person), { Character, Memory }]
    })
    return { kept: group.kept, people: Object.fromEntries(people) }
  }
  const owners = new Set()
  for (const bot of bots) {
    for (const village of bot.living.within(Village, bot.player, RANGE - 400)) {
      const owner = ownerOf(bot, village)
      owners.add(owner.name)
      expect(stateOf(bot, village)).toEqual(stateOf(owner, owner.reference))
    }
  }
  expect([owners.size, games.west.scheduler.time.now > 120, errors]).toEqual([2, true, []])
})
