import { createView } from '@farfield/base'
import { parsePrt } from '@farfield/spatial'
import { checkLaws } from '@farfield/testing'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { between } from '../../../test/support/arbitraries.js'
import { readData } from '../../../test/support/data.js'
import { createFlight, createGame, createPlayer, createSight, FATES } from '../sim'
import { MODELS, SIZES } from '../sim/furniture'
import { isClear } from './walls'

const SIZE = 20

function run(game, seconds, input) {
  for (let i = 0; i < seconds * 60; i++) game.step(1 / 60, typeof input === 'function' ? input() : input)
}

/** Through the portal one sees the house again, turned about. So each node is two things: itself, and that image. */
function visible(game) {
  const { house, walker, furniture, sight } = game
  const { tree, models, contents } = furniture
  const view = createView(walker.eye)
  sight.look(view)
  const mirror = house.rooms[house.ends[0]].centre.x + house.rooms[house.ends[1]].centre.x
  const [x, y, z] = ['x', 'y', 'z'].map((axis) => [...tree.position[axis].subarray(0, tree.count)])
  const radius = x.map((_, node) => (node < SIZE ? 1.7 : Math.min(...SIZES[MODELS[models[node]]]) / 2))
  const turned = (point) => ({ x: mirror - point.x, y: point.y, z: -point.z })
  const covered = contents.filter(({ lid, piece }) => lid >= 0 && y[lid] - y[piece] < 0.0101).map(({ lid }) => lid)
  const isUnderLid = (point) =>
    covered.some((lid) => Math.hypot(point.x - x[lid], point.z - z[lid]) < 0.3 && point.y < 1.1)
  return {
    view,
    things: {
      x: [...x, ...x.map((each) => mirror - each)],
      y: [...y, ...y],
      z: [...z, ...z.map((each) => -each)],
      radius: [...radius, ...radius],
    },
    listed: sight.lists
      .slice(0, sight.culler.passCount)
      .flatMap(({ ids, count }, pass) => [...ids.subarray(0, count)].map((node) => node + (pass ? tree.count : 0))),
    reaches(x, y, z) {
      const point = { x, y, z }
      if (!isClear(game, view, point)) return false
      return z > 0 ? !isUnderLid(point) : isClear(game, turned(view), turned(point)) && !isUnderLid(turned(point))
    },
  }
}

const moves = fc.record({ forward: between(-0.3, 1), right: between(-1, 1), turn: between(-1, 1), use: fc.boolean() })
const play = {
  settings: { size: SIZE, budget: 2 },
  commands: fc.tuple(moves, fc.option(fc.nat(SIZE - 1), { nil: undefined, freq: 2 })),
  camera: { reach: 100 },
  // With no command, the camera picks a room to look in on.
  input: ({ camera, command, held }) =>
    held
      ? { ...held[0], use: command?.[0].use, room: command?.[1] }
      : { room: Math.floor(Math.abs(camera.x + camera.z)) % SIZE },
  frameTimes: fc.constantFrom([0.1], [0.2, 0.011, 0]),
  runs: 8,
  frames: 12,
  visible,
  twin: {
    state: ({ population, walker }) => ({
      glasses: walker.glasses,
      servants: [...population.references()].map((reference) => {
        const { kept, position } = population.inspect(reference)
        return { kept, position }
      }),
    }),
  },
}

function createSeenGame(settings) {
  const game = createGame(settings)
  return { ...game, sight: createSight(game) }
}

test('the manor keeps the laws, and drops nothing that a ray reaches', { timeout: 240_000 }, async () => {
  const { situations } = await checkLaws(createSeenGame, play)
  expect(Object.keys(situations)).toEqual(
    expect.arrayContaining(['conservative culling', 'determinism', 'budget', 'round trip', 'path independence']),
  )
})

test('a game that draws nothing through the portal is caught', { timeout: 120_000 }, async () => {
  function blind(game) {
    const seen = visible(game)
    return { ...seen, listed: seen.listed.filter((id) => id < game.furniture.tree.count) }
  }
  const laws = ['conservative culling']
  await expect(checkLaws(createSeenGame, { ...play, laws, visible: blind })).rejects.toThrow(/Law 11/)
})

test('walking north through the portal comes out heading south at the far end, and backing up returns', () => {
  const game = createGame({ size: 100 })
  const { walker, house, tracker } = game
  const entered = []
  tracker.onEnter((_, room) => entered.push(room))
  for (const player = createPlayer(game); walker.room === 0; ) game.step(1 / 60, player())
  run(game, 0.2, { forward: 1 })
  expect(Math.abs(walker.eye.x - house.rooms[9].centre.x)).toBeLessThan(1)
  expect(walker.eye.z).toBeCloseTo(0.6, 0)
  expect(Math.cos(walker.yaw)).toBeLessThan(-0.8)
  run(game, 0.5, { forward: -1 })
  expect([entered, walker.warps]).toEqual([[9, 0], 2])
})

test('no walk goes through a wall or a shut door, and the scripted player gets about', () => {
  fc.assert(
    fc.property(fc.nat(), fc.array(moves, { minLength: 30, maxLength: 30 }), (seed, story) => {
      const game = createGame({ seed, size: 7 })
      const { eye } = game.walker
      for (const { use, ...move } of story) {
        for (let i = 0; i < 60; i++) {
          const [from, warps] = [{ ...eye }, game.walker.warps]
          game.step(1 / 60, { ...move, turn: move.turn / 3, use: use && i % 20 === 0 })
          if (warps === game.walker.warps && !isClear(game, from, eye)) throw new Error('It went through a wall.')
        }
      }
      game.step(1 / 60, { room: 0 })
      const visited = new Set()
      game.tracker.onEnter((_, room) => visited.add(room))
      run(game, 90, createPlayer(game))
      expect(visited.size).toBe(7)
      game.dispose()
    }),
    { numRuns: 5 },
  )
})

test('shutting a door puts the next room to sleep, muffles its gramophone, and changes its fate', () => {
  const game = createGame({ size: SIZE })
  const { house, doors, music, furniture, walker } = game
  const sight = createSight(game)
  const { tree, contents } = furniture
  const measure = () => {
    run(game, 1, {})
    tree.refit()
    const before = tree.position.x[contents[0].goldfish]
    run(game, 0.5, {})
    sight.look(walker.eye)
    return { isSwimming: tree.position.x[contents[0].goldfish] !== before, fate: FATES[sight.fates[0]] }
  }
  const { portal } = house.rooms[0].exits.find(({ to }) => to === 1)
  expect(measure()).toEqual({ isSwimming: true, fate: 'drawn' })
  const loss = music.loss[0]
  expect(music.levels.level[0]).toBe(0)
  doors.want(portal, false)
  measure()
  expect(music.loss[0]).toBeGreaterThan(loss + 5)
  expect(music.levels.level[0]).toBe(1)

  game.step(0, { room: 1 })
  for (const exit of house.rooms[1].exits) doors.want(exit.portal, false)
  expect(measure()).toEqual({ isSwimming: false, fate: 'doors' })
})

test('awake rooms are as they are at full detail, and a bad input changes nothing', () => {
  const games = [false, true].map((fullDetail) => createGame({ size: 100, fullDetail }))
  for (const game of games) run(game, 20, createPlayer(game))
  const [game, twin] = games
  const hash = game.hash()
  expect([game.awake.count < 50, twin.awake.count]).toEqual([true, 100])
  const posesIn = ({ furniture: { tree } }) =>
    [...game.awake.rooms.subarray(0, game.awake.count)].map((room) => {
      const out = new Uint32Array(20)
      return [...out.subarray(0, tree.walk([], out, room))].map((node) => tree.position.x[node])
    })
  expect(posesIn(game)).toEqual(posesIn(twin))
  expect(() => game.step(1, { room: 100 })).toThrow("input's room")
  expect(() => game.step(1, { room: 3, turn: Number.NaN })).toThrow('NaN')
  expect(game.hash()).toBe(hash)
})

test.for(['start', 'lq_e1m1'])(
  'a flight through %s starts in any cell that has a portal, and crosses into others',
  (name, context) => {
    const flight = createFlight(parsePrt(readData(context, `portals/${name}.prt`)))
    const { cellCount, portals } = flight.layout
    let moved = 0
    for (let cell = 0; cell < cellCount; cell += 3) {
      if (!portals.some(({ from, to }) => from === cell || to === cell)) {
        expect(() => flight.startIn(cell)).toThrow(`no cell ${cell}`)
        continue
      }
      flight.startIn(cell)
      flight.step(1, { forward: 1 })
      flight.culler.cull(flight.eye, flight.cell)
      moved += Number(flight.cell !== cell)
    }
    expect(moved).toBeGreaterThan(cellCount / 12)
  },
)
