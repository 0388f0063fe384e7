// Kills regions in the middle of hand-overs, crashes Redis and PostgreSQL, and then counts what is left.
import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { freePort, NO_DATABASES, startDatabases } from '../../../scripts/databases.mjs'
import { bundle, forkServer } from '../test/processes.js'

const [HERTZ, MAX_LOSS, LEASE, PLAYERS] = [20, 3, 1, 4]
const REGIONS = ['west', 'east']
const MOMENTS = ['merchant', 'caravan', 'hero', 'departure']

const { values } = parseArgs({ options: { kills: { type: 'string', default: '100' } } })
const kills = Number(values.kills)
assert(Number.isInteger(kills) && kills > 0, `--kills must be a whole number above 0, but is ${values.kills}.`)

const databases = await startDatabases()
assert(databases, `The soak can't run, since ${NO_DATABASES}`)
process.on('SIGINT', () => process.exit(130)).on('SIGTERM', () => process.exit(143))
const [serverFile, playersFile] = await Promise.all([bundle('soak/server.js'), bundle('soak/players.js')])
const ports = { west: await freePort(), east: await freePort() }

/** By the region that each is meant to host. */
const servers = {}
const coins = {}
const losses = []
const errors = new Map()
const tally = { merchant: 0, caravan: 0, hero: 0, departure: 0, handOvers: 0, redis: 0, postgres: 0 }
let onHandOver = () => {}
let players

function hear(news) {
  if (news.error) {
    const kind = news.error.replace(/\d+/g, 'N')
    errors.set(kind, (errors.get(kind) ?? 0) + 1)
  } else if ('handOver' in news) {
    if (news.handOver !== 'departure') tally.handOvers++
    onHandOver(news)
  } else {
    if (news.isFirst && news.region in coins) losses.push(Math.max(0, coins[news.region] - news.coins) / HERTZ)
    coins[news.region] = news.coins
  }
}

function start(name) {
  const { redis, postgres } = databases
  const options = { redis, postgres, port: ports[name], regions: [name], lease: LEASE, maxLoss: MAX_LOSS }
  servers[name] = forkServer(serverFile, options, hear)
  return servers[name].ready
}

async function until(what, isDone) {
  for (const end = Date.now() + 120_000; !(await isDone()); await sleep(50))
    assert(Date.now() < end, `It waited two minutes until ${what}.`)
}

const askEach = (method) => Promise.all(REGIONS.map((name) => servers[name].ask(method)))
const metricsOf = async () => (await askEach('metrics')).map((regions, i) => regions[REGIONS[i]])
const untilHome = () => until('each region was in its own process', async () => (await metricsOf()).every(Boolean))

/** Stops the traffic, and reads both regions once nothing is on its way. */
async function audit() {
  await Promise.all([players.ask('rest'), askEach('rest')])
  let [last, quiet] = ['', 0]
  await until('the outboxes were empty', async () => {
    const metrics = await metricsOf()
    const now = metrics.map((each) => each?.handedOver).join()
    quiet = now === last && metrics.every((each) => each?.outbox === 0) ? quiet + 1 : 0
    last = now
    return quiet > 60
  })
  const audits = Object.values(Object.assign({}, ...(await askEach('audit'))))
  const sum = (read) => audits.reduce((total, each) => total + (read(each) ?? 0), 0)
  for (const { ledger, recount } of audits) assert.deepEqual(ledger, recount, 'A ledger differs from its recount.')
  assert.equal(
    sum(({ transferred }) => transferred.coins),
    0,
    'More was handed over than taken, or less.',
  )
  return {
    coins: sum(({ recount }) => recount.coins) - sum(({ played }) => played),
    purses: audits.flatMap(({ purses }) => purses).sort(),
  }
}

/** Kills the sender or the receiver, from 0 to 30 ms after a thing has left or as it arrives. */
async function killDuring(moment, isSender) {
  let victim
  onHandOver = ({ region, handOver }) => {
    if (handOver !== moment) return
    onHandOver = () => {}
    const name = isSender === (moment === 'departure') ? region : REGIONS.find((other) => other !== region)
    const delay = Math.random() < 0.5 ? Promise.resolve() : sleep(30 * Math.random())
    victim = delay.then(() => servers[name].end('SIGKILL')).then(() => name)
  }
  await until(`a ${moment} was handed over`, () => victim !== undefined)
  tally[moment]++
  return victim
}

async function crash(name, meanwhile) {
  await databases.daemons[name].stop()
  tally[name]++
  const result = await meanwhile()
  await databases.daemons[name].start()
  return result
}

const began = Date.now()
try {
  const url = await Promise.all(REGIONS.map(start))
  await untilHome()
  players = forkServer(playersFile, { url, count: PLAYERS })
  await players.ready
  await until('all were playing', async () => (await players.ask('playing')) === PLAYERS)
  const before = await audit()
  assert(before.purses.length >= 24 + PLAYERS, `The world began with only ${before.purses.length} things.`)
  await askEach('commit')
  await Promise.all([players.ask('rest', false), ...REGIONS.map((name) => servers[name].ask('rest', false))])

  for (let kill = 1; kill <= kills; kill++) {
    await start(await killDuring(MOMENTS[kill % MOMENTS.length], kill % 8 < 4))
    await untilHome()
    if (kill % 10 === 3) await crash('redis', () => sleep(1000))
    if (kill % 20 === 5) await crash('postgres', () => sleep(1000))
    // The worst case for lost play: a region dies when it has long been unable to commit.
    if (kill % 20 === 15) {
      const name = REGIONS[Math.floor(kill / 20) % 2]
      await crash('postgres', () => sleep(1000 * (MAX_LOSS + 2)).then(() => servers[name].end('SIGKILL')))
      await start(name)
    }
    await untilHome()
    if (kill % 10 === 0) console.error(`${kill} kills, ${tally.handOvers} hand-overs`)
  }

  await until('all were playing again', async () => (await players.ask('playing')) === PLAYERS)
  const after = await audit()
  assert.deepEqual(after, before, 'Something was lost or doubled.')
  const avatars = await players.ask('avatars')
  assert(
    avatars.every((each) => each.length === 1),
    `A player got another avatar: ${JSON.stringify(avatars)}.`,
  )
  assert(losses.length >= kills, `Only ${losses.length} restarts were measured.`)
  losses.sort((a, b) => a - b)
  const secondsLost = { median: losses[losses.length >> 1], most: losses.at(-1), allowed: MAX_LOSS }
  assert(secondsLost.most <= MAX_LOSS, `A crash lost ${secondsLost.most} seconds of play.`)
  const seconds = Math.round((Date.now() - began) / 1000)
  console.log(
    JSON.stringify({ kills, ...tally, things: after.purses.length, coins: after.coins, secondsLost, seconds }),
  )
} finally {
  for (const [message, count] of errors) console.error(`${count} × ${message}`)
  await Promise.all([players, ...Object.values(servers)].map((child) => child?.end()))
  await databases.stop()
}
