// What three regions must get right between them. Most of these were first found by `checkConvergence`.
import { createNetwork } from '@farfield/testing/net'
import { expect, test } from 'vitest'
import { heathWith } from '../../testing/test/heath'
import { marchesWith } from '../../testing/test/marches'
import { near } from './table'

const [WEST, NORTH, SOUTH] = [
  { x: -10, y: 0, z: 10 },
  { x: 10, y: 0, z: -10 },
  { x: 10, y: 0, z: 10 },
]

async function open({ map, createServer, createClient, ...rest } = heathWith()) {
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
  return { network, ann, jump, ...rest }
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
