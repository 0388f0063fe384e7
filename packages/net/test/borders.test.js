// What three regions must get right between them. Most of these were first found by `checkConvergence`.
import { blankState, ELSEWHERE, share } from '@farfield/collective/sharing'
import { checkConvergence, createNetwork } from '@farfield/testing/net'
import { expect, test } from 'vitest'
import { heathWith } from '../../testing/test/heath'
import { marchesWith } from '../../testing/test/marches'
import { near } from './table'

const [WEST, NORTH, SOUTH] = [
  { x: -10, y: 0, z: 10 },
  { x: 10, y: 0, z: -10 },
  { x: 10, y: 0, z: 10 },
]

const NOWHERE = { ownsPoint: () => false, gave: () => false, holds: () => false }

async function open({ map, createServer, createClient } = heathWith()) {
  const network = await createNetwork({
    map,
    createServer: (name) => createServer(name, 1),
    createClient: (id) => createClient(id, 1),
  })
  const ann = network.join('ann')
  await network.until(() => ann.status === 'playing')
  async function jump(to) {
    network.regions[ann.region].players.get('ann').moveTo(to)
    await network.run(2)
  }
  return { network, ann, jump }
}

test('a player finds his avatar through a region that has restarted since it passed', async () => {
  const { network, jump } = await open()
  await jump(SOUTH)
  await jump(NORTH)
  await network.stop('south')
  await network.revive('south')
  network.leave('ann')
  network.crash('north')
  const again = network.join('ann')
  await network.run(1)
  await network.revive('north')
  await network.until(() => again.isConnected, 15)
  expect(again.region).toBe('north')
})

test('ghosts do not spread along a border in an endless world, and go once the player has', async () => {
  const { network } = await open(heathWith({ endless: true }))
  const ghosts = () => Object.values(network.regions).map(({ metrics }) => metrics.ghosts)
  await network.run(4)
  const [, north, south] = ghosts()
  await network.run(6)
  expect(ghosts()[1] + ghosts()[2]).toBeLessThanOrEqual(north + south + 2)
  network.leave('ann')
  await network.run(15)
  expect(ghosts()).toEqual([0, 0, 0])
})

test('lazy villages tick once for each moment, through a slow hand-over and a restart', async () => {
  const { network } = await open(marchesWith({ endless: true }))
  await network.run(4)
  network.partition('west', 'south', 4)
  network.regions.west.handOver(WEST, 'south')
  await network.run(7)
  await network.stop('south')
  await network.revive('south')
  const audits = Object.values(network.regions).map((region) => region.audit())
  expect(network.regions.south.ownerAt(WEST)).toBe('south')
  expect(audits.reduce((sum, { transferred }) => sum + transferred.grain, 0)).toBe(0)
  for (const { ledger, recount } of audits) expect(ledger).toEqual(recount)
})

const wolvesOf = ({ regions, games }, name, centre, radius = 15) =>
  near(games[name].population, centre, radius).filter(
    (leaf) => regions[name].owns(leaf) && games[name].population.inspect(leaf).kind.name === 'wolf',
  )

test('an avatar that is let out of a moving carrier stands still', async () => {
  const { network } = await open()
  const { population } = network.games.west
  const { avatar } = network.regions.west.players.get('ann')
  population.join(avatar, wolvesOf(network, 'west', WEST)[0])
  await network.run(1)
  population.split(avatar)
  await network.run(0.5)
  const { position } = population.inspect(avatar)
  await network.run(1)
  expect(population.inspect(avatar).position).toEqual(position)
})

test('a slot is restored in time if its leaf ended in another region', async () => {
  const { network } = await open(heathWith({ ambient: true }))
  network.leave('ann')
  const { population } = network.games.west
  const [wolf] = wolvesOf(network, 'west', WEST)
  const { group } = population.inspect(wolf)
  population.split(wolf, { position: SOUTH, velocity: { x: 0, y: 0, z: 0 } })
  await network.until(() => network.regions.south.metrics.takenOver > 0)
  await network.run(15)
  expect(population.group(group).living).toBe(3)
  for (const region of Object.values(network.regions)) expect(region.audit().ledger).toEqual(region.audit().recount)
})

test('what was spared from forgetting for a player is forgotten after a restart without him', async () => {
  const { network, ann } = await open(heathWith({ ambient: true }))
  const wolf = network.games.west.population.textOf(wolvesOf(network, 'west', WEST)[0])
  const statusOf = ({ population } = network.games.west) => population.explain(population.referenceTo(wolf)).status
  ann.act('shoot', ann.population.referenceTo(wolf))
  await network.run(5)
  expect(statusOf()).toBe('folded')
  network.crash('west')
  network.leave('ann')
  await network.revive('west')
  await network.run(8)
  expect(statusOf()).not.toBe('folded')
})

test('the members of a party that ends abroad do not live on where it was founded', async () => {
  const { network } = await open(marchesWith({ live: true }))
  const { living, population } = network.games.west
  const Cart = living.kinds.find(({ name }) => name === 'cart')
  const cart = living.found(Cart, { x: -1, y: 0, z: 3 }, (held) => {
    held.bear(2)
    held.travel([{ x: 3, y: 0, z: 3 }], { speed: 4 })
  })
  const members = population.group(cart).members().map(population.textOf)
  await network.run(3)
  const south = network.games.south
  for (const member of members) south.population.split(south.population.referenceTo(member), { position: SOUTH })
  await network.run(1)
  // Its last letter overtakes the feed that would have taken the ghosts away.
  network.partition('west', 'south', 0.3)
  for (const member of members) south.population.retire(south.population.referenceTo(member))
  south.population.dissolve(south.population.referenceTo(population.textOf(cart)))
  await network.run(4)
  expect(members.map((member) => population.inspect(population.referenceTo(member)))).toEqual([null, null])
})

test('a ghost has whoever is in an ambient slot now, once late word of the leaf before has gone', () => {
  const { population } = heathWith({ ambient: true }).createClient('ann', 1).game
  const sharing = share(population, { territory: NOWHERE, secrets: [], tolerance: 0.05 })
  const [pack, earlier] = ['heath()/21', 'heath()/21/1@2'].map(sharing.referenceTo)
  sharing.put({ ...blankState(pack, sharing.kindOf(pack)), epochs: [7, 7, 7] }, 0)
  sharing.put({ ...blankState(earlier, sharing.kindOf(earlier)), fate: ELSEWHERE }, 0)
  sharing.erase(earlier)
  expect(population.group(pack).members().map(population.textOf)).toEqual([0, 1, 2].map((i) => `heath()/21/${i}@7`))
})

test('a ghost inside a carrier is there only while that is, and two are never inside each other', () => {
  const { population } = heathWith().createClient('ann', 1).game
  const sharing = share(population, { territory: NOWHERE, secrets: [], tolerance: 0.05 })
  const [pack, wolf, hunter] = ['heath()/21', 'heath()/21/1', 'hunter()/0'].map(sharing.referenceTo)
  const put = (thing, state) => sharing.put({ ...blankState(thing, sharing.kindOf(thing)), ...state }, 0)
  put(hunter, { parent: wolf })
  expect(population.inspect(hunter)).toBeNull()
  put(pack)
  expect(population.inspect(hunter).carrier).toBe(wolf)
  sharing.erase(pack)
  expect(population.inspect(hunter)).toBeNull()
  put(pack)
  put(wolf, { parent: hunter })
  expect([hunter, wolf].map((leaf) => population.inspect(leaf))).toEqual([null, null])
})

test('the untouched members of a party that ends abroad are not found where it was founded', async () => {
  const { network } = await open(marchesWith())
  const { living, population } = network.games.west
  const Band = living.kinds.find(({ name }) => name === 'band')
  const band = living.found(Band, { x: 3, y: 0, z: 3 }, (held) => held.bear(2))
  const members = population.group(band).members()
  await network.run(2)
  expect(population.inspect(members[0])).not.toBeNull()
  const south = network.games.south
  south.living.change(south.population.referenceTo(population.textOf(band)), Band, (held) => {
    held.kill(2)
    held.disband()
  })
  await network.run(2)
  expect(members.map((member) => population.inspect(member))).toEqual([null, null])
})

test('a part that has come out keeps its owner when the chunk of its forgotten carrier goes', async () => {
  const { network } = await open(heathWith({ ambient: true, parts: true }))
  network.leave('ann')
  const { population } = network.games.west
  const [flea] = population.carriedBy(wolvesOf(network, 'west', WEST, 5)[0])
  const address = population.textOf(flea)
  population.split(flea, { position: { x: -50, y: 0, z: -50 }, velocity: { x: 0, y: 0, z: 0 } })
  await network.run(10)
  network.regions.west.handOver(WEST, 'south')
  await network.run(2)
  await network.stop('west')
  await network.revive('west')
  const owns = (name) => network.regions[name].owns(network.games[name].population.referenceTo(address))
  expect(['west', 'north', 'south'].filter(owns)).toEqual(['west'])
})

test('a party that is handed over from the far side of a border stays long enough for another to join it', async () => {
  const { network } = await open(marchesWith())
  const { living } = network.games.south
  const Band = living.kinds.find(({ name }) => name === 'band')
  living.found(Band, { x: -2, y: 0, z: 3 }, (held) => {
    held.bear(2)
    held.travel([{ x: 60, y: 0, z: 3 }], { speed: 4 })
  })
  const { west } = network.regions
  await network.until(() => west.metrics.takenOver > 0)
  await network.run(1.5)
  expect(west.metrics.handedOver).toBe(0)
  await network.until(() => west.metrics.handedOver > 0, 2)
})

test.each([
  [
    'a player sees himself in something that another carries',
    heathWith({ endless: true, groups: true, parts: true }),
    31,
    '29',
  ],
  ["a village's dead stay away when the next region's ghost of it is old", marchesWith({ endless: true }), 28, '5'],
])('%s', async (_, game, seed, path) => {
  const { situations } = await checkConvergence({ ...game, runs: 1, scenes: 30, seed, path })
  expect(Object.keys(situations.convergence)).not.toEqual([])
})
