import { createMemoryStorage, openSlot } from '@farfield/stream/storage'
import { expect, test } from 'vitest'
import { playAndReport } from '../../headless/report'
import { playEndlessCity } from '../headless'
import { createGame, createPlayer, createTrip } from '../sim'
import { CHUNK, SIGHT } from '../sim/grid'
import { Car, Cone, STILL } from '../sim/kinds'
import { behind, carMidBlock, DT, gapOf, isInView, leafAt, leavesNear, occupantsOf, run } from './play.js'

/** Returns a function that fails if anything well inside the view wasn't there at its last call, or the reverse. */
function watchForPops(game, margin) {
  let before = null
  const seen = new Set()
  function look() {
    const leaves = leavesNear(game, game.view, SIGHT + 40)
    const now = {
      all: new Set(leaves.map(({ reference }) => reference)),
      inView: leaves
        .filter(({ position }) => isInView(game, position, SIGHT, margin))
        .map(({ reference }) => reference),
    }
    const pops = before
      ? [...now.inView.filter((leaf) => !before.all.has(leaf)), ...before.inView.filter((leaf) => !now.all.has(leaf))]
      : []
    if (pops.length > 0) expect.fail(`${pops.map(game.population.textOf)} popped at ${game.scheduler.time.now} s`)
    for (const leaf of now.inView) seen.add(leaf)
    before = now
  }
  return { look, seen }
}

test('standing still for ten minutes, traffic goes on and nothing appears or vanishes in view', () => {
  const game = createGame({ size: 12 })
  // On a corner, out of everyone's way, and no ghost.
  game.step(DT, { place: { x: 7.2, z: 7.2, yaw: 0 } })
  const { look, seen } = watchForPops(game, 0)
  const newcomers = []
  for (let minute = 0; minute < 10; minute++) {
    const known = seen.size
    for (let second = 0; second < 60; second++) {
      run(game, 1, () => ({}))
      look()
    }
    newcomers.push(seen.size - known)
  }
  expect(Math.min(...newcomers)).toBeGreaterThan(3)
  expect(game.population.census().mementoBytes).toBe(0)
})

test('a drive at 60 m/s with loads of 200 ms never stalls, lacks no chunk, shows no pop and stores nothing', async () => {
  const slot = await openSlot({ storage: createMemoryStorage() })
  const { game, step, settle, faults } = await createTrip({ slot, isBusy: false })
  const { look, seen } = watchForPops(game, 0)
  for (let i = 0; i < 1500; i++) {
    step()
    await settle()
    if (i % 3 === 0) look()
  }
  expect(game.driver.x - game.driver.z).toBeGreaterThan(2990)
  expect(seen.size).toBeGreaterThan(500)
  expect([faults, game.population.census().mementoBytes, slot.keys()]).toEqual([
    { stalls: 0, missing: 0, problems: 0 },
    0,
    [],
  ])
})

test('the headless report says whether the drive stalled', async () => {
  const report = await playAndReport(await playEndlessCity({ seed: 1, size: 8 }), 1)
  expect(report).toMatchObject({ stalls: 0, missing: 0, problems: 0 })
})

test('loads that are too slow do stall it, and leave chunks missing', async () => {
  const { step, settle, faults } = await createTrip({ size: 8, latency: 3 })
  for (let i = 0; i < 400; i++) {
    step()
    await settle()
  }
  expect(Math.min(faults.stalls, faults.missing)).toBeGreaterThan(0)
})

test('loads of 0 or 5 steps give the same state', async () => {
  async function play(latency) {
    const slot = await openSlot({ storage: createMemoryStorage() })
    const { game, settle, faults } = await createTrip({ slot, latency, size: 20 })
    const { time } = game.scheduler
    const hashes = []
    // To and fro by teleport, which no prefetch can foresee, dropping and honking at both ends.
    while (time.steps < 300) {
      const { steps } = time
      const place = steps % 50 === 0 ? { x: 2 + ((steps / 50) % 2) * 2880, z: 0, yaw: 0, speed: 40 } : undefined
      game.step(DT, { place, ahead: 1, act: steps % 10 === 5 ? ['drop', 'honk'][steps % 20 > 10 ? 1 : 0] : undefined })
      await settle()
      if (!time.isStalled) hashes.push(game.hash())
    }
    return { hashes, stalls: faults.stalls, bytes: game.population.census().mementoBytes }
  }
  const [quick, slow] = [await play(0), await play(5 * DT)]
  expect(slow.stalls).toBeGreaterThan(quick.stalls + 20)
  expect(quick.bytes).toBeGreaterThan(0)
  expect(slow.hashes).toEqual(quick.hashes)
})

test.for(['on its schedule', 'after a honk'])('a car that is chased out of its home chunk %s stays one car', (how) => {
  const game = createGame({ size: 12 })
  const { population } = game
  run(game, DT)
  const cars = leavesNear(game, game.driver, 150, Car)
  const { reference, kept } =
    how === 'after a honk' ? carMidBlock(game) : cars.find(({ kept }) => kept.Body.model !== 3)
  const occupants = occupantsOf(game, reference)
  const [x, z] = population.addressOf(reference).at.map((at) => (at + 0.5) * CHUNK)
  const chase = () => ({ isGhost: true, place: behind(population.inspect(reference), 12) })
  if (how === 'after a honk') game.step(DT, { ...chase(), act: 'honk' })
  let farthest = 0
  for (let second = 0; second < 75; second++) {
    run(game, 1, chase)
    const { position } = population.inspect(reference)
    farthest = Math.max(farthest, Math.abs(position.x - x), Math.abs(position.z - z))
    expect(leavesNear(game, position, 5, Car).filter((car) => car.reference === reference)).toHaveLength(1)
  }
  // The one that was honked at gets so far that its home unloads.
  expect(farthest).toBeGreaterThan(how === 'after a honk' ? 520 : CHUNK / 2)
  const text = population.textOf(reference)
  const car = leafAt(game, text)
  expect(Math.hypot(car.velocity.x, car.velocity.z)).toBeGreaterThan(3)
  expect([car.kept.Body, occupantsOf(game, reference)]).toEqual([kept.Body, occupants])
  expect(occupants).not.toEqual([])

  run(game, 0.5, () => ({ isGhost: true, place: { x, z, yaw: 0 } }))
  const slotOf = (address) => address.replace(/@.*/, '')
  const twins = leavesNear(game, { x, z }, 300, Car).filter(
    (each) => slotOf(population.textOf(each.reference)) === slotOf(text),
  )
  expect(twins.map((each) => each.reference)).toEqual(how === 'after a honk' ? [] : [reference])
})

test('a dented car, a parked car and a cone are there after a long trip, and after a restart', async () => {
  const storage = createMemoryStorage()
  let slot = await openSlot({ storage })
  let game = createGame({ slot })
  async function play(seconds, input = () => ({ isGhost: true })) {
    const until = game.scheduler.time.now + seconds - DT / 2
    while (game.scheduler.time.now < until) if (game.step(DT, input()) === 0) await new Promise(setImmediate)
  }
  const leftBehind = () =>
    leavesNear(game, home, 100)
      .filter(({ kind, kept }) => kind === Cone || kept.Duty.mode === STILL)
      .map(({ reference, kind, kept, position, orientation }) => {
        const inside = occupantsOf(game, reference)
        return { text: game.population.textOf(reference), kind: kind.name, kept, position, orientation, inside }
      })

  await play(DT)
  const home = behind(carMidBlock(game), 5, 35)
  await play(DT, () => ({ place: home }))
  await play(0.3, () => ({}))
  await play(1.5, () => ({ isGhost: true, ahead: -Math.sign(game.driver.speed) }))
  for (const act of ['drop', 'door']) await play(DT, () => ({ isGhost: true, act }))
  await play(1)
  const before = leftBehind()
  expect(before.map(({ kind, kept }) => [kind, kept.Body?.dents > 0]).sort()).toEqual([
    ['car', true],
    ['car', true],
    [Cone.name, false],
  ])

  await play(25, createPlayer(game, false))
  expect(gapOf(game.driver, home)).toBeGreaterThan(1000)
  expect(before.map(({ text }) => game.population.explain(game.population.referenceTo(text)).status)).toEqual(
    before.map(() => 'stored'),
  )
  game.saveTo(slot)
  await slot.commit()
  await play(1, () => ({ isGhost: true, place: { ...home, speed: 0 } }))
  expect(leftBehind()).toEqual(before)

  await slot.close()
  slot = await openSlot({ storage })
  game = createGame({ slot })
  await game.loadFrom(slot)
  expect(gapOf(game.driver, home)).toBeGreaterThan(1000)
  await play(1, () => ({ isGhost: true, place: { ...home, speed: 0 } }))
  expect(leftBehind()).toEqual(before)
})
