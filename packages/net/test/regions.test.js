import { createNetwork } from '@farfield/testing/net'
import { expect, test } from 'vitest'
import { Coin, createGame, optionsFor, protocol, TWO_REGIONS, Wolf, wound } from './moor'
import { near } from './table'

const at = (x, z = 0) => ({ x, y: 0, z })

function createMoor(options = {}, weather = undefined) {
  return createNetwork({
    map: TWO_REGIONS,
    weather,
    createServer(name) {
      const game = createGame()
      return { game, ...optionsFor(game), ...(options[name] ?? options) }
    },
    createClient: () => ({ game: createGame(), protocol }),
  })
}

test('regions keep real time together, and one that was down makes its time up', async () => {
  const net = await createMoor({}, { postDelay: [0, 0] })
  net.join('ann').steer({ x: 0.2, z: 0.1 })
  const times = () => Object.values(net.games).map(({ scheduler }) => scheduler.time.now)
  await net.run(10)
  for (const time of times()) expect(time).toBeCloseTo(net.time, 0)
  net.crash('east')
  await net.run(5)
  await net.revive('east')
  await net.run(3)
  for (const time of times()) expect(time).toBeCloseTo(net.time, 0)
})

test('a player crosses with no jerk and no missing neighbour, and stays in sight of another', async () => {
  const net = await createMoor()
  const [ann, bob] = [net.join('ann'), net.join('bob')]
  await net.run(2)
  const untouched = createGame()
  const seenBy = ({ population }, centre) => near(population, centre, 40, Wolf).map(population.textOf)
  const annAsSeen = bob.population.referenceTo(ann.population.textOf(ann.avatar))
  const last = { own: -30, seen: -30 }
  ann.steer({ x: 1, z: 0 })
  await net.run(5.5, () => {
    Object.assign(untouched.scheduler.time, { now: ann.time })
    expect(seenBy(ann, ann.motion)).toEqual(seenBy(untouched, ann.motion))
    const now = { own: ann.motion.x, seen: bob.inspect(annAsSeen).position.x }
    if (last.own > -30) expect(now.own - last.own).toBeCloseTo(0.4)
    expect(now.seen).toBeGreaterThan(last.seen - 0.5)
    Object.assign(last, now)
  })
  expect([ann.region, bob.region, last.seen > 8]).toEqual(['east', 'west', true])
})

test('what a player sees across a border is live there, and he acts on it there', async () => {
  const net = await createMoor({ budget: 100 })
  const ann = net.join('ann')
  const notices = []
  ann.onNotice((name, data) => notices.push([name, data]))
  await net.run(3)
  const { west, east } = net.games
  const ghost = near(ann, ann.motion, 48, Wolf).find((wolf) => !net.regions.west.owns(wolf))
  expect([west, east].map(({ population }) => population.inspect(ghost).status)).toEqual(['implicit', 'live'])
  expect(() => west.population.retire(ghost)).toThrow(/belongs to another process/)
  ann.act('shoot', ghost)
  ann.act('prod', ghost)
  west.population.send(ghost, wound, 1)
  await net.run(2)
  expect([ann, west.population, east.population].map((each) => each.inspect(ghost).kept.Health.points)).toEqual([
    59, 59, 59,
  ])
  expect(notices).toEqual([['gold', east.population.inspect(ghost).kept.Loot.gold]])
  net.leave('ann')
  await net.run(5)
  expect(east.population.census().live).toBe(0)
})

test('the dead stay dead for a player who crosses before his next region has heard of them', async () => {
  const net = await createMoor()
  const ann = net.join('ann')
  await net.run(2)
  const { west, east } = net.regions
  const wolf = near(ann, at(3), 30, Wolf).find(west.owns)
  net.partition('west', 'east', 0.3)
  west.population.send(wolf, wound, 100)
  await net.run(0.3)
  west.players.get('ann').moveTo(at(3))
  let [staleSteps, wasSeen] = [0, false]
  await net.run(8, () => {
    if (ann.region === 'east' && east.population.inspect(wolf)) staleSteps++
    wasSeen ||= ann.inspect(wolf) !== null
  })
  expect([staleSteps > 2, wasSeen]).toEqual([true, false])
})

test('a player hears the answers to what he asked as he crossed', async () => {
  const net = await createMoor({}, { socketDelay: [0.15, 0.15] })
  const ann = net.join('ann')
  const heard = []
  ann.onNotice((name) => heard.push(name))
  ann.onDenial((name) => heard.push(`no ${name}`))
  await net.run(2)
  ann.steer({ x: 1, z: 0 })
  await net.until(() => ann.motion.x > -3)
  const wolves = near(ann, ann.motion, 35, Wolf)
  const [own, ghost] = [true, false].map((isOwn) => wolves.find((wolf) => net.regions.west.owns(wolf) === isOwn))
  let asked = 0
  await net.run(1.2, () => {
    ann.act('prod', ghost)
    ann.act('stab', own)
    asked++
  })
  await net.run(2)
  const countOf = (name) => heard.filter((each) => each === name).length
  expect([ann.region, ...['gold', 'no stab'].map(countOf)]).toEqual(['east', asked, asked])
})

test('what is refused comes back, and a player stays out of a region that is full', async () => {
  const gate = { isOpen: false }
  const net = await createMoor({ west: {}, east: { accepts: () => gate.isOpen, maxPlayers: 0 } })
  const { west, east } = net.regions
  west.population.create(Coin, { position: at(10) }, { Loot: { gold: 9 } })
  await net.run(2)
  expect([west.audit().things, west.metrics.returned, west.audit().recount['Loot.gold']]).toEqual([['coin()/0'], 1, 9])
  gate.isOpen = true
  const ann = net.join('ann')
  await net.run(1)
  ann.steer({ x: 1, z: 0 })
  await net.run(7)
  expect([east.audit().things, ann.region, ann.isConnected]).toEqual([['coin()/0'], 'west', true])
  expect(west.players.get('ann').position.x).toBeGreaterThan(15)
})

test('a region of another game is named once, and nothing is handed to it', async () => {
  const errors = []
  const net = await createNetwork({
    map: TWO_REGIONS,
    onError: ({ message }) => errors.push(message),
    createServer(name) {
      const game = createGame({ seed: name === 'west' ? 1 : 2 })
      return { game, ...optionsFor(game) }
    },
  })
  net.games.west.population.create(Coin, { position: at(10) })
  await net.run(3)
  net.regions.west.receive(Uint8Array.of(1, 2, 1, 0))
  expect(errors.toSorted()).toEqual([
    expect.stringContaining('is damaged'),
    expect.stringContaining('"east" has another game'),
    expect.stringContaining('"west" has another game'),
  ])
  expect([net.regions.west.metrics.outbox, net.regions.east.audit().things]).toEqual([1, []])
})
