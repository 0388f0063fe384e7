// Makes the fixtures with a built checkout of the release: node test/released/make-fixtures.js <checkout>
import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { addressesIn, KINDS, keptAfterStep, reportOn, run } from './games.js'
import { createFolder, importGames, toBytes, toText, writeFiles, writeFixture } from './released.js'

const checkout = resolve(process.argv[2])
const read = (path) => readFileSync(join(checkout, path), 'utf8')
const tracked = execFileSync('git', ['ls-files'], { cwd: checkout, encoding: 'utf8' }).split('\n')
const matching = (pattern) => tracked.filter((path) => pattern.test(path))

const snippets = matching(/^(README|packages\/\w+\/README|docs\/[\w-]+)\.md$/).flatMap((page) =>
  [...read(page).matchAll(/^```ts\n(.*?)^```/gms)].map(([, code], i) => ({ name: `${page} ${i + 1}`, code })),
)
const paths = matching(
  /^examples\/(bazaar|endless-city|base-defender)\/sim\/|collective\/test\/(town|orders|coast)\.js/,
)
const files = Object.fromEntries(paths.map((path) => [path, read(path)]))
writeFixture('text', { snippets, files })

const { sourcesByImport } = await import(pathToFileURL(join(checkout, 'scripts/packages.mjs')).href)
const built = Object.keys(sourcesByImport()).map((name) => {
  const [, folder, entry = 'index'] = name.split('/')
  return [name, join(checkout, 'packages', folder, 'dist', `${entry}.js`)]
})
const folder = createFolder((remove) => process.on('exit', remove))
const code = await importGames(folder, files, Object.fromEntries(built))

const statusOf = (population, reference) => population.explain(reference).status
const liveIn = (population, kind) =>
  [...population.references()].filter((each) => statusOf(population, each) === 'live' && population.inspect(each, kind))
const isEasing = (population) => liveIn(population).some((each) => population.explain(each).isLeaving)
const kill = ({ world, population }, reference) => code.despawn(world, population.explain(reference).entity)
const beside = ({ x, z }, east) => ({ position: { x: x + east, y: 0, z } })

async function playUntilEasing(game, inputOf) {
  for (let steps = 0; !isEasing(game.population); steps++) {
    if (steps > 2000) throw new Error('Nothing began to ease out.')
    await run(game, game.scheduler.time.dt, inputOf)
  }
}

const openSlot = (name) => code.openSlot({ storage: code.createFileStorage(join(folder, name)) })

/** Loads the save into a fresh game, and writes down what that reports. */
async function record(name, kind, options, { save, pages, slotFiles, stops = [], targets = [] }) {
  const more = pages ? { pages: new Map(pages.map(([at, page]) => [at, toBytes(page)])) } : {}
  if (slotFiles) {
    writeFiles(join(folder, name), Object.fromEntries(slotFiles.map(([file, text]) => [file, toBytes(text)])))
    more.slot = await openSlot(name)
  }
  const game = KINDS[kind].open(code, { ...options, ...more })
  game.load(save ?? (await more.slot.get('game')))
  const report = reportOn(KINDS[kind], code, game)
  const afterStep = await keptAfterStep(KINDS[kind], code, game, targets)
  const visits = []
  for (const at of stops) visits.push({ at, found: await KINDS[kind].visit(game, at, report.leaves) })
  await more.slot?.close()
  writeFixture(name, { kind, options, save: save && toText(save), pages, slotFiles, report, afterStep, visits })
  const leaves = Object.values(report.leaves)
  console.log(name, JSON.stringify(report.census), {
    easing: leaves.filter(({ isLeaving }) => isLeaving).length,
    inside: leaves.filter(({ carrier, status }) => carrier && status !== 'implicit').length,
    found: visits.map(({ found }) => Object.keys(found.leaves ?? found).length).join(),
  })
}

async function makeBazaar() {
  const { Coins, Party, Person, bump } = code.crowd
  const options = { seed: 3, size: 4860, budget: 200 }
  const game = code.bazaar.createGame(options)
  const { population, scheduler, spy } = game
  const player = code.bazaar.createPlayer(game)
  await run(game, 75, player)
  for (let round = 0; round < 3; round++) {
    const others = liveIn(population, Person).filter((each) => each !== game.quarry)
    const partyOf = (each) => population.textOf(each).replace(/\/\d+(@\d+)?$/, '')
    const doomed = others.filter((each) => partyOf(each) === partyOf(others.at(-1)))
    const [pinned, loner, carrier, rider, guest, victim, retiree, ...rest] = others.filter(
      (each) => !doomed.includes(each),
    )
    for (const each of [...doomed, victim]) kill(game, each)
    population.retire(retiree)
    population.pin(pinned)
    population.split(loner, beside(spy, 200 * round + 3))
    population.join(rider, carrier)
    const { position } = population.inspect(guest)
    const hosts = []
    population.visit(Party, position, 0, scheduler.time.now, (party) => hosts.push(party))
    const host = hosts.findLast(({ pose }) => Math.hypot(pose.x - position.x, pose.z - position.z) < pose.radius - 1.5)
    if (host) population.join(guest, host)
    for (const [i, each] of rest.slice(0, 12).entries()) {
      population.send(each, bump, Math.floor(scheduler.time.now))
      const [purse] = population.carriedBy(each)
      if (purse !== undefined && i % 3 === 0) population.split(purse, beside(spy, 4 + i))
      else if (purse !== undefined && i % 3 === 1) population.take(purse, 1, beside(spy, -4 - i))
    }
    population.create(Coins, beside(spy, 300), { coins: 9 + round })
    await run(game, 4, () => ({ yaw: round * 2, ahead: 1, isRunning: true }))
  }
  await playUntilEasing(game, () => ({ yaw: scheduler.time.now, ahead: 1, isRunning: true }))
  population.send(game.quarry, bump, Math.floor(scheduler.time.now))
  await record('bazaar', 'bazaar', options, { save: game.save(), targets: [population.textOf(game.quarry)] })
}

async function makeDefender() {
  const options = { seed: 2, size: 20_000, budget: 400 }
  const game = code.defender.createGame(options)
  const { population } = game
  const player = code.defender.createPlayer(game)
  await run(game, 70, player)
  const all = [...population.references()]
  // A whole wave, a whole squadron of another, and some wounds, all far away.
  for (const each of [...all.slice(17_000, 18_000), ...all.slice(19_100, 19_200)])
    population.send(each, code.rules.flak, 3)
  for (const each of all.slice(15_050, 15_130)) population.send(each, code.rules.flak, 1)
  const [carrier, rider, loner, pinned] = liveIn(population)
  population.join(rider, carrier)
  population.split(loner)
  population.pin(pinned)
  population.pin(all[16_000])
  population.split(all[16_001], { position: { x: 9e4, y: 50, z: 0 } })
  population.retire(all[16_002])
  population.join(all[16_003], all[16_004])
  await run(game, 3, player)
  await playUntilEasing(game, () => ({ ...player(), fire: true }))
  population.send(all[15_050], code.rules.flak, 1)
  await record('base-defender', 'defender', options, { save: game.save(), targets: [population.textOf(all[15_050])] })
}

async function makeCity(name, hasSlot) {
  const { Car, Person, dent } = code.kinds
  const options = { seed: hasSlot ? 5 : 4 }
  const slot = hasSlot ? await openSlot('played') : undefined
  const game = code.city.createGame({ ...options, slot })
  const { population, driver } = game
  const idle = (seconds, place) => run(game, seconds, () => ({ isGhost: true, place }))
  const near = (kind) =>
    liveIn(population, kind)
      .map((each) => population.inspect(each))
      .filter(({ kept, position }) => kept.mode === 1 && position.y === 0)
  async function act(act, { x, z } = driver) {
    await run(game, 1 / 30, () => ({ isGhost: true, act, place: { x, z, yaw: 0 } }))
    await idle(0.2)
  }
  const stops = [0, 1, 2, 3, 4].map((i) => [i * 1008 - 2016, (i % 2) * 720 - 30])
  const parked = []
  for (const [x, z] of stops) {
    await idle(14, { x, z, yaw: 0 })
    await act('drop')
    await act('honk')
    const [victim, rider] = near(Person)
    kill(game, victim.reference)
    await act('lift', rider.position)
    if (driver.car) parked.push(driver.car)
    await act('door')
    await act('door', near(Car)[0].position)
    await run(game, 6, () => ({ ahead: 1 }))
    await idle(0.1, { x, z: z + 40, yaw: 0 })
    const [wreck, dented] = near(Car)
    if (wreck) kill(game, wreck.reference)
    if (dented) population.send(dented.reference, dent)
    await act('drop')
  }
  await act('lift', near(Person)[0].position)
  await act('honk')
  await playUntilEasing(game, () => ({ ahead: 1, right: 0.3 }))
  const waiting = [...parked.slice(0, 3), 'taxi(40,40)/0'].map(population.referenceTo)
  if (waiting.some((each) => statusOf(population, each) !== 'stored')) throw new Error('No effect would wait.')
  for (const each of waiting) population.send(each, dent)
  await idle(1 / 30)
  const saved = { stops: [...stops.slice(0, -1), [40 * 144, 40 * 144]] }
  if (slot) {
    slot.put('game', game.save())
    await slot.commit()
    await slot.close()
    const played = join(folder, 'played')
    saved.slotFiles = readdirSync(played).map((file) => [file, toText(readFileSync(join(played, file)))])
  } else saved.save = game.save()
  await record(name, 'city', options, saved)
}

function randomFrom(seed) {
  let state = seed
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return Math.floor((state / 2 ** 32) * limit)
  }
}

async function makeTown(seed) {
  const { ALL_VERBS, obey, orderFor } = code.orders
  const game = code.town.createTown({ seed })
  const random = randomFrom(seed)
  function give(verb) {
    const order = orderFor(game, { verb, a: random(1e4), b: random(1e4), c: random(1e4) })
    if (order) obey(game, order)
    return order?.leaf ?? []
  }
  const verbs = ALL_VERBS.filter((verb) => verb !== 'reset' && verb !== 'toggle')
  for (let turn = 0; turn < 120 || !isEasing(game.population); turn++) {
    for (let i = 0; i < 3; i++) give(verbs[random(verbs.length)])
    if (turn % 50 === 49) give('toggle')
    game.play(0.1 + random(4) / 10, turn % 4 ? {} : { x: random(200), z: [20, 45, 120, -3000][random(4)] })
  }
  const targets = Array(6).fill('send').flatMap(give)
  await record(`town-${seed}`, 'town', { seed }, { save: game.save(), targets })
}

async function makeCoast() {
  const game = code.coast.createCoast()
  const { population, effects, Boat, Person } = game
  const send = (address, effect, amount) => population.send(population.referenceTo(address), effect, amount)
  const chunks = [0, 1, 2, 3]
  for (const x of chunks) game.enter(x)
  game.play(45)
  for (const x of chunks) {
    const at = (path) => population.referenceTo(`village(${x},0)/${path}`)
    const boats = addressesIn(population).filter((address) => RegExp(`^fleet\\(${x},0\\)/[^/]+$`).test(address))
    const [boat, other] = boats.map(population.referenceTo)
    const [mate, cook] = population.carriedBy(boat)
    const neighbour = { x: ((x + 1) % 4) * 100 + 40, z: 40 }
    for (const path of x === 2 ? ['0/0', '0/1', '1/0', '1/1'] : ['0/0', '0/1'])
      population.send(at(path), effects.person, -1)
    if (x !== 2) {
      population.send(at('1/0'), effects.person, 5)
      population.join(at('1/1'), boat)
    }
    population.split(mate, beside(neighbour, 0))
    population.send(cook, effects.person, 7)
    if (x === 1) population.split(other, beside(neighbour, 5))
    else population.send(other, effects.boat, x === 0 ? -1 : 3)
    population.create(x % 2 ? Boat : Person, beside(neighbour, 10), x % 2 ? { paint: 77 } : { coins: 88 })
    if (x === 3) population.pin(at('1/0'))
    game.play(1)
  }
  for (const x of chunks.slice(0, 3)) game.leave(x)
  for (const address of ['village(0,0)/1/0', 'village(1,0)/1/1', 'village(9,0)/0/0']) send(address, effects.person, 100)
  game.play(1)
  const pages = [...game.pages].map(([at, page]) => [at, toText(page)])
  await record('coast', 'coast', {}, { save: game.save(), pages, stops: [1, 0, 2, 9].map((x) => [x, 0]) })
}

await makeBazaar()
await makeDefender()
await makeCity('city', false)
await makeCity('city-in-slot', true)
for (const seed of [1, 3, 4]) await makeTown(seed)
await makeCoast()
