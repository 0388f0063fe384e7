import { Deviation, defineCollective, defineLeaf, onAxis } from '@farfield/collective'
import { defineProtocol, secret } from '@farfield/net'
import { createSimulation } from '@farfield/simulation'
import { columnsOf, defineComponent, field, Position } from '@farfield/soa'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Coin, createGame, Health, Hunter, Loot, pay, protocol, Wolf, wound } from './moor'
import { bytesIn, createTable, near } from './table'

const START = { x: -30, y: 0, z: 3 }
const gapOf = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z)

test('the dead never show, however little fits in a frame and wherever the player walks', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 40, max: 2000 }),
      fc.integer({ min: 2, max: 5 }),
      fc.integer({ min: 0, max: 4 }),
      (bytesPerSecond, every, lag) => {
        const { population, join, play } = createTable({ bytesPerSecond })
        const dead = near(population, START, 150).filter((_, i) => i % every === 0)
        for (const wolf of dead) population.send(wolf, wound, 100)
        play(3)
        const { replica } = join('ann', { lag })
        const seen = new Set()
        const look = () => near(replica, replica.motion, 200, Wolf).map((wolf) => seen.add(wolf))
        play(3, look)
        replica.steer({ x: bytesPerSecond > 500 ? 1 : 0, z: 0 })
        play(6, look)
        expect(seen.size).toBeGreaterThan(5)
        expect(dead.filter((wolf) => seen.has(wolf))).toEqual([])
      },
    ),
    { numRuns: 8 },
  )
})

test('a feed keeps to its budget, and the far things get their turns', () => {
  const { game, population, join, play } = createTable({ bytesPerSecond: 400 })
  const coins = Array.from({ length: 40 }, (_, i) =>
    population.create(Coin, { position: { ...START, x: START.x + i } }),
  )
  const position = columnsOf(game.world, Position)
  for (const coin of coins) population.pin(coin)
  game.addSystem(function jiggle({ steps }) {
    for (const coin of coins) position.y[population.inspect(coin).entity] = steps / 100 + (steps % 3)
  })
  const { see, down } = join('ann')
  play(5)
  const before = bytesIn(down)
  const heights = coins.map(() => new Set())
  play(20, () => coins.map((coin, i) => heights[i].add(Math.round(10 * see(coin).velocity.y))))
  expect(bytesIn(down) - before).toBeGreaterThan(0.9 * 400 * 20)
  expect(bytesIn(down) - before).toBeLessThanOrEqual(400 * 20 + 130)
  expect(Math.min(...heights.map(({ size }) => size))).toBeGreaterThan(2)
})

const thisSideOf = (wall) =>
  onAxis({ name: 'wall', finer: 'above', threshold: 0.5, measure: ({ z, radius }) => Number(z - radius < wall.z) })

test.each([
  ['out of range', {}, (wolf) => gapOf(wolf.position, START) > 72],
  ['behind a wall', { when: thisSideOf({ z: 10 }) }, (wolf) => wolf.position.z > 21],
])('not one byte depends on what happens %s', (_, options, isHidden) => {
  function listen(meddles) {
    const { population, join, play } = createTable(options)
    const { down, replica } = join('ann')
    play(1)
    const hidden = near(population, START, 100, Wolf).filter((wolf) => isHidden(population.inspect(wolf)))
    expect(hidden.length).toBeGreaterThan(8)
    for (const [i, wolf] of meddles ? hidden.entries() : []) {
      if (i % 3 === 0) population.split(wolf)
      else population.send(wolf, wound, i % 3 === 1 ? 10 : 100)
    }
    play(2)
    replica.act('shoot', hidden[0])
    replica.act('shoot', hidden[2])
    play(1)
    return down
  }
  expect(listen(true)).toEqual(listen(false))
})

test('a change behind a wall comes once the wall is out of the way', () => {
  const wall = { z: 10 }
  const when = thisSideOf(wall)
  const { population, join, play } = createTable({ when })
  const { replica, denials } = join('ann')
  const wolf = near(population, START, 40, Wolf).find((each) => population.inspect(each).position.z > 21)
  population.send(wolf, wound, 10)
  play(1)
  replica.act('shoot', wolf)
  play(1)
  expect(denials).toEqual([['shoot', 'There is no such thing in sight.']])
  wall.z = 100
  play(1)
  expect(replica.inspect(wolf).kept.Health.points).toBe(90)
})

test('secrets come from the key, and only their owner is told them or that they changed', () => {
  const goldUnder = (secretKey) => {
    const { population } = secretKey ? createTable({ secretKey }) : createGame()
    return [0, 1, 2, 3].map((wolf) => population.inspect(wolf).kept.Loot.gold)
  }
  const [one, other] = ['the first key of two', 'the second key of two']
  expect(goldUnder(one)).toEqual(goldUnder(one))
  expect(new Set([goldUnder(one), goldUnder(other), goldUnder()].flat()).size).toBe(12)

  function listen(wage) {
    const { population, host, join, play } = createTable()
    const [ann, bob] = [join('ann'), join('bob')]
    play(1)
    population.send(host.players.get('ann').avatar, pay, wage)
    play(1)
    const goldOf = ({ replica }, leaf) => replica.inspect(leaf).kept.Loot.gold
    expect([goldOf(ann, ann.replica.avatar), goldOf(bob, ann.replica.avatar)]).toEqual([7 + wage, 0])
    expect(new Set(near(bob.replica, START, 50, Wolf).map((wolf) => goldOf(bob, wolf)))).toEqual(new Set([0]))
    return bob.down
  }
  expect(listen(500)).toEqual(listen(0))
})

test('a save under one key is refused under another', () => {
  const saved = createTable().game.save()
  createTable().game.load(saved)
  expect(() => createTable({ secretKey: 'this is another key' }).game.load(saved)).toThrow(/another secretKey/)
  expect(() => createTable({ secretKey: 'short' })).toThrow(/at least 16 characters/)
  expect(() => createTable({ protocol: { ...protocol, secrets: [secret(Wolf, 'Loot.silver')] } })).toThrow(
    /"Loot.silver" can't be a secret of wolf/,
  )
})

test.each([1, 3])('a leaf that the game drives is shown on its true path, with a lag of %i steps', (lag) => {
  const { game, population, join, play } = createTable()
  const pathAt = (time) => ({ x: START.x + 10 * Math.cos(time / 2), y: 0, z: time < 6 ? 3 * time : 18 })
  const coin = population.create(Coin, { position: pathAt(0) })
  const position = columnsOf(game.world, Position)
  population.pin(coin)
  game.addSystem(function drive({ now }) {
    const { entity } = population.inspect(coin)
    position.x[entity] = pathAt(now).x
    position.z[entity] = pathAt(now).z
  })
  const { replica, see, down } = join('ann', { lag })
  play(2)
  const before = bytesIn(down)
  let worst = 0
  play(10, () => {
    worst = Math.max(worst, gapOf(see(coin).position, pathAt(replica.time)))
  })
  // A sample is taken in the step after it has gone wrong by the tolerance, and the turn at 6 s is 15 cm in a step.
  expect(worst).toBeLessThan(0.16)
  expect(bytesIn(down) - before).toBeLessThan(500)
})

test('what a system writes to a live leaf is sent, and so is its deviation, but its formula is not', () => {
  const { game, population, join, play } = createTable({ budget: 30 })
  const { replica, down } = join('ann')
  play(3)
  const before = bytesIn(down)
  play(5)
  expect(population.census().live).toBeGreaterThan(20)
  expect(bytesIn(down) - before).toBeLessThan(60)

  const [wolf] = near(population, START, 25, Wolf)
  const { entity } = population.inspect(wolf)
  columnsOf(game.world, Health).points[entity] = 12
  columnsOf(game.world, Deviation).y[entity] = 2
  play(1)
  expect(replica.inspect(wolf)).toMatchObject({ kept: { Health: { points: 12 } }, position: { y: 2 } })
  columnsOf(game.world, Deviation).y[entity] = 0
  play(1)
  expect(replica.inspect(wolf)).toMatchObject({ kept: { Health: { points: 12 } }, position: { y: 0 } })
})

test('what is carried shows only to its carrier, unless its kind is one that shows', () => {
  for (const shows of [[], [Coin]]) {
    const { population, host, join, play } = createTable({ protocol: { ...protocol, shows } })
    const [ann, bob] = [join('ann').replica, join('bob').replica]
    play(1)
    const coin = population.create(Coin, { position: START }, { Loot: { gold: 3 } })
    play(1)
    const held = ({ population: own }) => own.carriedBy(own.referenceTo('hunter()/0')).map(own.textOf)
    expect(near(bob, START, 5, Coin).length).toBe(1)
    population.join(coin, host.players.get('ann').avatar)
    play(1)
    expect([held(ann), held(bob), near(bob, START, 5, Coin)]).toEqual([
      ['coin()/0'],
      shows.length ? ['coin()/0'] : [],
      [],
    ])
  }
})

test('an endless world is brought in and let go as the player walks, with the refills that the server chose', () => {
  const Face = defineComponent('Face', { shape: field.u32() })
  const Walker = defineLeaf({
    name: 'walker',
    radius: 1,
    kept: [Face, Loot],
    generate: (draw) => [Face.with({ shape: draw('face').integer(0, 1e9) })],
  })
  const Crowd = defineCollective({
    name: 'crowd',
    member: Walker,
    count: 5,
    refill: { every: 2 },
    advance: (_t, _time, pose) => Object.assign(pose, { radius: 9 }),
  })
  const Block = defineCollective({
    name: 'block',
    member: Crowd,
    count: 1,
    position: (_, { at }) => ({ x: 40 * at[0] + 20, y: 0, z: 40 * at[1] + 20 }),
  })
  const createCity = () =>
    createSimulation({
      hertz: 20,
      population: { chunks: { size: 40, roots: [Block] }, kinds: [Hunter], seed: 1, budget: 9 },
    })
  const { population, host, join, play } = createTable({
    createGame: createCity,
    protocol: defineProtocol({ name: 'city', steering: protocol.steering }),
    handlers: {},
  })
  for (let x = -3; x < 12; x++) for (const z of [-2, -1, 0, 1]) population.loadChunk([x, z])
  const { replica } = join('ann')
  const facesIn = (each, centre) =>
    near(each, centre, 45, Walker).map((walker) => [each.textOf(walker), each.inspect(walker).kept.Face.shape])
  play(1)
  replica.steer({ x: 1, z: 0 })
  play(40)
  replica.steer({ x: 0, z: 0 })
  play(12)
  const { position } = host.players.get('ann')
  expect(facesIn(population, position).some(([address]) => address.includes('@'))).toBe(true)
  expect(facesIn(replica.population, position)).toEqual(facesIn(population, position))
  expect(replica.population.census().initial).toBeLessThanOrEqual(16 * 5)
})
