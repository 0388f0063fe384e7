import { expect, test } from 'vitest'
import { createGame, createPlayer, createSight } from '../sim'
import { MODELS } from '../sim/furniture'
import { offersGlass } from '../sim/servants'
import { isClear } from './walls'

const DT = 1 / 60
const statusOf = ({ population }, reference) => population.inspect(reference).status

function run(game, seconds, input = {}) {
  for (let i = 0; i < seconds * 60; i++) game.step(DT, input)
}

/** The passes in which a ray reaches some part of a servant: 0 is direct, and 1 is through the portal. */
function waysToSee(game, { x, z }, { isFacing }) {
  const { house, walker } = game
  const { eye, yaw } = walker
  const mirror = house.rooms[house.ends[0]].centre.x + house.rooms[house.ends[1]].centre.x
  const turned = (point) => ({ x: mirror - point.x, y: point.y, z: -point.z })
  function isAhead(point) {
    const [dx, dz] = [point.x - eye.x, point.z - eye.z]
    const depth = -dx * Math.sin(yaw) - dz * Math.cos(yaw)
    return !isFacing || (depth > 0.5 && Math.abs(dx * Math.cos(yaw) - dz * Math.sin(yaw)) < 0.6 * depth)
  }
  const points = [-0.2, 0.2].flatMap((dx) => [-0.2, 0.2].map((dz) => ({ x: x + dx, y: 1.4, z: z + dz })))
  const isDirect = points.some((point) => isAhead(point) && isClear(game, eye, point))
  const isBeyond = points.some(
    (point) => isAhead(turned(point)) && isClear(game, eye, turned(point)) && isClear(game, turned(eye), point),
  )
  return [isDirect && 0, isBeyond && 1].filter((pass) => pass !== false)
}

/** Plays a game beside its full-detail twin. The player also takes glasses, works doors and jumps about. */
function tour(options, check) {
  const [game, twin] = [false, true].map((fullDetail) => createGame({ size: 36, ...options, fullDetail }))
  const player = createPlayer(game)
  for (let i = 0; i < 2400; i++) {
    const isOffered = offersGlass(game.population, game.house.rooms[game.walker.room].servant, game.walker.eye)
    const input = { ...player(), use: isOffered || i % 70 === 0, room: i % 200 === 199 ? (i * 7) % 31 : undefined }
    for (const each of [game, twin]) each.step(DT, input)
    for (const [room, { servant }] of game.house.rooms.entries())
      if (servant >= 0) check(game, room, twin.population.inspect(servant), i)
  }
  return game
}

test.for([
  { seed: 1, budget: 48 },
  { seed: 5, budget: 1 },
])('whoever a ray reaches is drawn as at full detail, in every step, with %o', { timeout: 120_000 }, (options) => {
  const met = { direct: 0, beyond: 0, folded: 0, emptyHanded: 0 }
  let sight
  tour(options, (game, room, { reference, position, kept }, step) => {
    const { tree, contents, models } = game.furniture
    sight ??= createSight(game)
    if (reference === 0) sight.look(game.walker.eye)
    const node = contents[room].servant
    for (const pass of waysToSee(game, position, { isFacing: true })) {
      const lists = pass === 0 ? sight.lists.slice(0, 1) : sight.lists.slice(1, sight.culler.passCount)
      const isListed = lists.some(({ ids, count }) => ids.subarray(0, count).includes(node))
      const gap = Math.hypot(tree.position.x[node] - position.x, tree.position.z[node] - position.z)
      const isRight = isListed && gap < 1e-4 && MODELS[models[node]] === (kept.glasses ? 'servantWithGlass' : 'servant')
      if (!isRight) throw new Error(`Servant ${reference} is missing or wrong in step ${step}.`)
      met[pass === 0 ? 'direct' : 'beyond']++
      met.folded += Number(statusOf(game, reference) !== 'live')
      met.emptyHanded += 1 - kept.glasses
    }
  })
  expect(Math.min(met.direct, met.beyond, met.emptyHanded)).toBeGreaterThan(20)
  // Only a budget keeps someone in sight from being live.
  expect(met.folded > 0).toBe(options.budget === 1)
})

test('servants are live wherever a turn of the head would show them, and only where doors and the PVS allow', {
  timeout: 120_000,
}, () => {
  const met = { inSight: 0, behindDoors: 0, outsidePvs: 0 }
  const game = tour({ seed: 3 }, (game, room, { reference, position }, step) => {
    const { house, doors, walker, pvs } = game
    const reached = new Set([walker.room])
    for (const from of reached)
      for (const { portal, to } of house.rooms[from].exits)
        if (doors.shares[portal] > 0 && pvs.canSee(walker.room, to)) reached.add(to)
    const isLive = statusOf(game, reference) === 'live'
    const isInSight = waysToSee(game, position, { isFacing: false }).length > 0
    if (isLive ? !reached.has(room) : isInSight) throw new Error(`Servant ${reference} is wrong in step ${step}.`)
    if (isInSight) met.inSight++
    else if (!reached.has(room)) met[pvs.canSee(walker.room, room) ? 'behindDoors' : 'outsidePvs']++
  })
  expect(Math.min(...Object.values(met))).toBeGreaterThan(200)
  expect(game.population.census().folds).toBeGreaterThan(10)
})

test('a servant folds as the door shuts, and comes back without the glass that was taken, after a load too', () => {
  const game = createGame({ size: 20 })
  const { house, doors, walker, population } = game
  const { servant, exits } = house.rooms[1]
  const { portal } = exits.find(({ to }) => to === 0)
  for (const exit of exits) doors.want(exit.portal, exit.portal === portal)
  game.step(DT, { room: 1 })
  const gap = ({ x, z }) => Math.hypot(x - walker.eye.x, z - walker.eye.z)
  while (gap(population.inspect(servant).position) > 1.2) game.step(DT)
  game.step(DT, { use: true })
  run(game, 1, { room: 0 })
  expect([walker.glasses, statusOf(game, servant)]).toEqual([1, 'live'])

  doors.want(portal, false)
  while (doors.shares[portal] > 0) {
    expect(statusOf(game, servant)).toBe('live')
    game.step(DT)
  }
  expect(statusOf(game, servant)).toBe('folded')

  const loaded = createGame({ size: 20 })
  loaded.load(game.save())
  for (const each of [game, loaded]) {
    expect(each.doorSight.canSee(0, 1)).toBe(false)
    each.doors.want(portal, true)
    each.step(DT)
    expect(each.population.inspect(servant)).toMatchObject({ status: 'live', kept: { glasses: 0 } })
  }
  expect([loaded.walker.glasses, loaded.hash()]).toEqual([1, game.hash()])
})
