import { expect, test } from 'vitest'
import { createGame } from '../sim'
import { planBlock } from '../sim/blocks'
import { veilAt } from '../sim/calendar'
import { BLOCK, SIGHT } from '../sim/grid'
import { Car, Cone, LEAVING, Person, STILL } from '../sim/kinds'
import { behind, carMidBlock, DT, firstTaxi, gapOf, isInView, leafAt, leavesNear, run, yawOf } from './play.js'

function start(options) {
  const game = createGame(options)
  run(game, DT)
  return game
}

/** By separating axes, for cars of 4.3 by 1.8 m. */
function overlap(a, b) {
  const axes = [a, b].flatMap((car) => [yawOf(car), yawOf(car) + Math.PI / 2])
  const reach = (car, axis) =>
    2.15 * Math.abs(Math.cos(yawOf(car) - axis)) + 0.9 * Math.abs(Math.sin(yawOf(car) - axis))
  const apart = (axis) =>
    (a.position.x - b.position.x) * Math.sin(axis) + (a.position.z - b.position.z) * Math.cos(axis)
  return axes.every((axis) => Math.abs(apart(axis)) < reach(a, axis) + reach(b, axis))
}

test('untouched cars keep to the road, go the way that they face, and never meet', () => {
  const game = start({ seed: 5, budget: 0, size: 40 })
  let nearMisses = 0
  for (let sample = 0; sample < 700; sample++) {
    // The schedule needs only the time.
    game.scheduler.time.now += 0.13
    const cars = leavesNear(game, game.driver, 250, Car)
    for (const [i, car] of cars.entries()) {
      const { position, velocity } = car
      const offStreet = Math.min(...[position.x, position.z].map((at) => Math.abs(at - BLOCK * Math.round(at / BLOCK))))
      const sideways = velocity.x * Math.cos(yawOf(car)) - velocity.z * Math.sin(yawOf(car))
      const near = cars.slice(0, i).filter((other) => gapOf(position, other.position) < 8)
      nearMisses += near.length
      if (offStreet > 6 || Math.abs(sideways) > 1 || near.some((other) => overlap(car, other)))
        expect.fail(
          `${game.population.textOf(car.reference)} at ${game.scheduler.time.now} s: ${JSON.stringify(car.position)}`,
        )
    }
  }
  expect(nearMisses).toBeGreaterThan(100)
})

test('a fare walks to her taxi, rides in it and gets out, and nothing is stored', () => {
  const game = start({ size: 8 })
  const story = []
  let last = leafAt(game, 'fares(0,0)/0').position
  for (let sample = 0; sample < 400; sample++) {
    run(game, 0.5)
    const [fare, taxi] = [leafAt(game, 'fares(0,0)/0'), firstTaxi(game)]
    const isRiding = fare.position.y < 0
    expect(gapOf(fare.position, isRiding ? taxi.position : last)).toBeLessThan(isRiding ? 0.01 : 1.3)
    if (isRiding !== last.y < 0) {
      story.push(isRiding ? 'in' : 'out')
      expect(Math.hypot(taxi.velocity.x, taxi.velocity.z)).toBe(0)
      expect(gapOf(last, taxi.position)).toBeLessThan(1.5)
    }
    last = fare.position
  }
  expect(story).toEqual(expect.arrayContaining(['in', 'out']))
  expect(game.population.census().mementoBytes).toBe(0)
})

test('taking a taxi turns out its driver and its fare, who go only once they are unseen', () => {
  const game = start({ size: 8 })
  const { population, driver } = game
  game.step(DT, { act: 'door' })
  const fares = () => [0, 1].map((slot) => leafAt(game, `fares(0,0)/${slot}`))
  while (!fares().some(({ position }) => position.y < 0)) run(game, 1)
  const fare = fares().find(({ position }) => position.y < 0)
  const taxi = firstTaxi(game)
  const [cabbie] = population.carriedBy(taxi.reference)
  game.step(DT, { place: behind(taxi, 3), act: 'door' })
  run(game, 2, () => ({}))
  expect([driver.car, population.carriedBy(taxi.reference)]).toEqual([population.textOf(taxi.reference), []])
  for (const person of [fare.reference, cabbie]) {
    const { position, kept, velocity } = population.inspect(person)
    expect([position.y, kept.Duty.mode, gapOf(position, driver) < 10]).toEqual([0, LEAVING, true])
    expect(Math.hypot(velocity.x, velocity.z)).toBeGreaterThan(1)
  }
  run(game, 40, () => ({ isGhost: true, place: behind(population.inspect(cabbie), 35) }))
  expect(population.inspect(cabbie)).not.toBeNull()
  run(game, 4, () => ({ isGhost: true, place: { x: 2000, z: 0, yaw: 0 } }))
  expect([population.census().pinned, population.inspect(cabbie)]).toEqual([1, null])
})

test('the person who is given a lift is the one who gets out, 5 km away', () => {
  const game = start()
  const [person] = leavesNear(game, game.driver, 60, Person).filter(({ position }) => position.y === 0)
  const text = game.population.textOf(person.reference)
  game.step(DT, { place: behind(person, 0.5), act: 'lift' })
  run(game, 1, () => ({ isGhost: true, place: { x: 5040, z: 30, yaw: 0 } }))
  expect(leavesNear(game, game.driver, 4, Person)).toEqual([])
  expect(leafAt(game, text).position).toEqual({ x: 5040, y: 0, z: 30 })
  game.step(DT, { act: 'lift' })
  run(game, 1)
  const [out] = leavesNear(game, game.driver, 2, Person)
  expect([game.population.textOf(out.reference), out.kept]).toEqual([text, { ...person.kept, Duty: { mode: STILL } }])
})

test.for([
  ['honked at', (car) => ({ place: behind(car, 15), act: 'honk' })],
  ['blocked', (car) => ({ place: { ...behind(car, -24), yaw: yawOf(car) } })],
])('a car that is %s steers out of sight, and is retired only there', ([, provoke]) => {
  for (const seed of [1, 2, 3]) {
    const game = start({ seed, size: 20 })
    const { population, view } = game
    const car = carMidBlock(game)
    const isBehindHouse = ({ x, z }) =>
      Array.from({ length: 200 }, (_, k) => [
        view.x + ((x - view.x) * k) / 200,
        view.z + ((z - view.z) * k) / 200,
      ]).some((point) => {
        const [i, j] = point.map((at) => Math.floor(at / BLOCK))
        const [dx, dz] = [point[0] - i * BLOCK, point[1] - j * BLOCK]
        return planBlock(seed, i, j).houses.some(
          (house) => Math.abs(dx - house.x) < house.width / 2 && Math.abs(dz - house.z) < house.depth / 2,
        )
      })
    game.step(DT, provoke(car))
    run(game, 1.5, () => ({}))
    let last = population.inspect(car.reference)
    expect(last.kept.Duty.mode).toBe(LEAVING)
    for (let i = 0; i < 25 / DT && population.inspect(car.reference); i++) {
      last = population.inspect(car.reference)
      run(game, DT)
    }
    expect(population.inspect(car.reference)).toBeNull()
    expect(isInView(game, last.position, SIGHT) && !isBehindHouse(last.position)).toBe(false)
    // Going straight on, it would have stayed in view until it faded.
    expect(gapOf(last.position, game.driver)).toBeLessThan(SIGHT)
  }
})

test.for([
  [5.2, -6],
  [2, -3],
])('traffic goes round a player who waits in the road at (%d, %d), and nothing is dented', ([x, z]) => {
  const game = start({ size: 40 })
  const place = { x: 2 * BLOCK + x, z: 2 * BLOCK + z, yaw: 0 }
  game.step(DT, { place })
  run(game, 20, () => ({}))
  const waiting = leavesNear(game, place, 30, Car).filter(({ kept }) => kept.Duty.mode === LEAVING)
  run(game, 10, () => ({}))
  const { population, driver } = game
  expect(population.census().mementoBytes).toBeGreaterThan(0)
  const stuck = leavesNear(game, place, 30, Car).filter((car) => waiting.some((old) => old.reference === car.reference))
  expect(stuck.map(({ position }) => position)).toEqual([])
  expect([population.ledger()['Body.dents'].effects, gapOf(driver, place) < 1]).toEqual([0, true])
})

test('a car that is rammed skids on, and comes to rest where it stays', () => {
  const game = start({ size: 12 })
  const car = carMidBlock(game)
  game.step(DT, { place: behind(car, 6, 40) })
  for (let i = 0; i < 5 && !game.driver.car; i++) game.step(DT, {})
  const hit = game.population.inspect(car.reference)
  run(game, 2)
  const { position, velocity, kept } = game.population.inspect(car.reference)
  // Braking at 22 m/s², it goes v² / 44 metres.
  const expected = (hit.velocity.x ** 2 + hit.velocity.z ** 2) / 44
  expect([kept.Body.dents, Math.hypot(velocity.x, velocity.z), expected > 5]).toEqual([1, 0, true])
  expect(Math.abs(gapOf(position, hit.position) - expected)).toBeLessThan(1)
})

test('a car that is rammed three times leaves a wreck, and its people get out', () => {
  const game = start({ size: 12 })
  const { population } = game
  const { reference } = carMidBlock(game)
  const people = population.carriedBy(reference)
  const bodies = []
  population.onDeath((_, body) => bodies.push(population.inspect(body)))
  for (let rams = 0; rams < 3; rams++) {
    expect(bodies).toEqual([])
    run(game, rams === 0 ? 0 : 1)
    game.step(DT, { place: behind(population.inspect(reference), 6, 30) })
    for (let i = 0; i < 6; i++) game.step(DT, {})
    game.step(DT, { place: { x: game.driver.x, z: game.driver.z, yaw: game.driver.yaw, speed: 0 } })
  }
  expect(bodies.map(({ kind, kept }) => [kind.name, kept.Body.dents])).toEqual([['wreck', 3]])
  expect([population.explain(reference).status, people.length > 0]).toEqual(['dead', true])
  expect(people.map((person) => population.inspect(person).carrier)).toEqual(people.map(() => null))
})

test('a house stops a car', () => {
  const game = start()
  const [house] = planBlock(1, 1, 0).houses
  game.step(DT, { place: { x: BLOCK + house.x, z: 0, yaw: Math.PI, speed: 60 } })
  run(game, 2, () => ({ ahead: 1 }))
  expect(game.driver.z).toBeCloseTo(house.z - house.depth / 2 - 1.7)
})

test('the blood moon forgets everything, at the moment when the mist hides it', () => {
  const game = start()
  const { population, moon, scheduler } = game
  game.step(DT, { act: 'drop' })
  game.step(DT, { place: behind(carMidBlock(game), 3, 40) })
  run(game, 1, () => ({ isGhost: true, act: 'lift', place: { x: 3000, z: 0, yaw: 0 } }))
  game.step(DT, { act: 'drop' })
  game.step(DT, { act: 'moon' })
  expect(veilAt(moon, scheduler.time.now)).toBeLessThan(0.05)
  while (population.census().mementoBytes > 0 && scheduler.time.now < 10) run(game, DT)
  expect([population.census().mementoBytes, veilAt(moon, scheduler.time.now)]).toEqual([0, 1])
  run(game, 6, () => ({ isGhost: true, place: { x: 0, z: 0, yaw: 0 } }))
  expect([leavesNear(game, game.driver, 300, Cone), veilAt(moon, scheduler.time.now)]).toEqual([[], 0])
})

test('bad input is refused, and changes nothing', () => {
  const game = start()
  const before = structuredClone(game.driver)
  expect(() => game.step(DT, { ahead: 1, place: { x: Number.NaN, z: 0, yaw: 0 } })).toThrow("input's numbers")
  expect(() => game.step(DT, { ahead: 1, act: 'fly' })).toThrow('fly')
  expect(() => createGame({ size: 3 })).toThrow('The size')
  expect(game.driver).toEqual(before)
})
