import { createArena, FarfieldError } from '@farfield/base'
import { createLapCounter, createTrack, createTrackScope } from '@farfield/spatial'
import fc from 'fast-check'
import { expect, test } from 'vitest'

const roads = (minLength, maxLength) => fc.array(fc.integer({ min: 4, max: 60 }), { minLength, maxLength, size: 'max' })
const circuits = fc
  .tuple(roads(3, 16), fc.array(fc.tuple(fc.nat(99), fc.nat(99), roads(1, 6)), { maxLength: 5 }))
  .map(([lengths, forks]) => ({
    lengths,
    branches: forks.map(([at, skip, road]) => ({
      from: at % lengths.length,
      to: (at + 1 + (skip % (lengths.length - 1))) % lengths.length,
      lengths: road,
    })),
  }))
const sum = (values) => values.reduce((total, value) => total + value, 0)

/** Each sector's named ends, its length, and how much of a lap it stands for. */
function model({ lengths: ring, branches }) {
  const lap = sum(ring)
  const sectors = ring.map((length, i) => ({ start: i, end: (i + 1) % ring.length, length, worth: length / lap }))
  branches.forEach(({ from, to, lengths }, branch) => {
    const bypassed = (sum(ring.slice(0, to)) - sum(ring.slice(0, from)) + lap) % lap
    const joint = (i) => (i === 0 ? from : i === lengths.length ? to : `${branch}.${i}`)
    lengths.forEach((length, i) => {
      sectors.push({ start: joint(i), end: joint(i + 1), length, worth: (bypassed / lap) * (length / sum(lengths)) })
    })
  })
  return sectors
}

const leadsTo = (a, b) => a.end === b.start
const follows = (a, b) => leadsTo(b, a)
const meets = (a, b) => [a.start, a.end].some((joint) => joint === b.start || joint === b.end)
const linked = (sectors, from, isLinked) => [...sectors.keys()].filter((to) => isLinked(sectors[from], sectors[to]))

function stepsFrom(sectors, origin, isLinked) {
  let steps = sectors.map((_, i) => (i === origin ? 0 : Infinity))
  for (const _ of sectors) {
    const known = steps
    steps = sectors.map((to, i) => Math.min(known[i], ...sectors.map((a, j) => (isLinked(a, to) ? known[j] + 1 : 99))))
  }
  return steps
}

function read(scope, list) {
  const out = new Uint32Array(64)
  return [...out.subarray(0, scope[list](out)).sort()]
}

test('neighbours and distances equal a brute-force search', () => {
  fc.assert(
    fc.property(circuits, fc.nat(999), (circuit, pick) => {
      const [track, sectors] = [createTrack(circuit), model(circuit)]
      const from = pick % sectors.length
      const distances = new Float32Array(track.sectorCount)
      track.distancesFrom(from, distances)
      expect([...distances]).toEqual(stepsFrom(sectors, from, meets))
      for (const [way, isLinked] of Object.entries({ next: leadsTo, previous: follows })) {
        const wanted = [...linked(sectors, from, isLinked), -1, -1]
        expect(wanted.map((_, choice) => track[way](from, choice))).toEqual(wanted)
      }
      expect(track.lengthOf(from)).toBe(sectors[from].length)
    }),
    { numRuns: 200 },
  )
})

test('a scope equals a brute-force search, and its enters and leaves pair through teleports', () => {
  const moves = fc.array(fc.option(fc.nat(999)), { minLength: 3 })
  fc.assert(
    fc.property(circuits, fc.nat(4), fc.nat(9), moves, (circuit, behind, ahead, picks) => {
      const sectors = model(circuit)
      const scope = createTrackScope({ track: createTrack(circuit), behind, ahead })
      let before = []
      for (const pick of [...picks, null]) {
        let wanted = []
        if (pick === null) scope.clear()
        else {
          const [on, back] = [leadsTo, follows].map((isLinked) => stepsFrom(sectors, pick % sectors.length, isLinked))
          wanted = [...sectors.keys()].filter((i) => on[i] <= ahead || back[i] <= behind)
          scope.moveTo(pick % sectors.length)
        }
        expect(read(scope, 'list')).toEqual(wanted)
        expect(scope.list(new Uint32Array(1))).toBe(wanted.length)
        expect([...sectors.keys()].filter((i) => scope.has(i))).toEqual(wanted)
        expect(read(scope, 'entered')).toEqual(wanted.filter((i) => !before.includes(i)))
        expect(read(scope, 'left')).toEqual(before.filter((i) => !wanted.includes(i)))
        before = wanted
      }
    }),
  )
})

test('progress, laps and the wrong way follow a drive forward and back over any branches', () => {
  const legs = fc.array(fc.tuple(fc.integer({ min: -150, max: 300 }), fc.nat(9)), { minLength: 8, maxLength: 20 })
  const met = { laps: 0, recrossings: 0, wrongWay: 0 }
  fc.assert(
    fc.property(circuits, legs, (circuit, drive) => {
      const sectors = model(circuit)
      const counter = createLapCounter({ track: createTrack(circuit), capacity: 2, wrongWayAfter: 7 })
      let [sector, along, turned, farthest, isWrong] = [0, 1, 1, 1, false]
      let progress = sectors[0].worth / sectors[0].length
      let best = progress
      counter.place(1, sector, along)
      for (const [metres, choice] of drive) {
        const way = Math.sign(metres)
        for (let i = 0; i < Math.abs(metres); i++) {
          if (along === (way > 0 ? sectors[sector].length : 0)) {
            const options = linked(sectors, sector, way > 0 ? leadsTo : follows)
            sector = options[choice % options.length]
            along = way > 0 ? 0 : sectors[sector].length
          }
          along += way
          progress += (way * sectors[sector].worth) / sectors[sector].length
          best = Math.max(best, progress)
          turned += way
          farthest = isWrong ? Math.min(farthest, turned) : Math.max(farthest, turned)
          if (Math.abs(turned - farthest) === 7) [isWrong, farthest] = [!isWrong, turned]
          counter.move(1, sector, along)
        }
        expect(counter.progress[1]).toBeCloseTo(progress, 9)
        expect([Math.floor(best - 1e-9), Math.floor(best + 1e-9)]).toContain(counter.laps[1])
        expect(counter.wrongWay[1]).toBe(Number(isWrong))
        met.laps += counter.laps[1]
        met.recrossings += Number(progress < Math.floor(best))
        met.wrongWay += Number(isWrong)
      }
    }),
    { numRuns: 200 },
  )
  expect(Math.min(...Object.values(met))).toBeGreaterThan(50)
})

test('a move that skips sectors takes a shortest way', () => {
  fc.assert(
    fc.property(circuits, fc.nat(999), (circuit, pick) => {
      const sectors = model(circuit)
      const to = pick % sectors.length
      const routes = to === 0 ? [{ metres: 0, laps: 0 }] : []
      const share = (i, metres) => (sectors[i].worth * metres) / sectors[i].length
      function explore(path, metres, laps) {
        const [joint, { start, end, length }] = [path.at(-1), sectors[to]]
        if (joint === start) routes.push({ metres: metres + 1, laps: laps + share(to, 1) })
        if (joint === end) routes.push({ metres: metres + length - 1, laps: laps - share(to, length - 1) })
        for (const s of sectors) {
          if (s.start === joint && !path.includes(s.end)) explore([...path, s.end], metres + s.length, laps + s.worth)
          if (s.end === joint && !path.includes(s.start)) explore([...path, s.start], metres + s.length, laps - s.worth)
        }
      }
      explore([0], 1, -share(0, 1))
      explore([1], sectors[0].length - 1, share(0, sectors[0].length - 1))
      const counter = createLapCounter({ track: createTrack(circuit), capacity: 1 })
      counter.place(0, 0, 1)
      counter.move(0, to, 1)
      const least = Math.min(...routes.map(({ metres }) => metres))
      const gains = routes.filter(({ metres }) => metres === least).map(({ laps }) => laps + share(0, 1))
      expect(Math.min(...gains.map((gain) => Math.abs(gain - counter.progress[0])))).toBeLessThan(1e-9)
    }),
    { numRuns: 300 },
  )
})

test('placing sets the lap, even past a line inside a branch, and ends the wrong way', () => {
  const track = createTrack({ lengths: [50, 50, 50, 50], branches: [{ from: 3, to: 1, lengths: [40] }] })
  const counter = createLapCounter({ track, capacity: 1 })
  const state = () => [counter.progress[0], counter.laps[0], counter.wrongWay[0]]
  counter.place(0, 4, 30, 2)
  expect(state()).toEqual([2.125, 2, 0])
  counter.move(0, 4, 10)
  expect(state()).toEqual([1.875, 2, 1])
  counter.place(0, 4, 10, -1)
  expect(state()).toEqual([-0.125, 0, 0])
  counter.move(0, 1, 0)
  expect(state()).toEqual([0.25, 0, 0])
})

test('bad input is named, and changes nothing', () => {
  const lengths = [10, 10, 10]
  const track = createTrack({ lengths })
  const scope = createTrackScope({ track, behind: 0, ahead: 1 })
  const counter = createLapCounter({ track, capacity: 2 })
  const withBranch = (branch) => () => createTrack({ lengths, branches: [{ from: 0, to: 1, lengths, ...branch }] })
  scope.moveTo(2)
  counter.place(0, 1, 5)
  for (const [call, message] of [
    [() => createTrack({ lengths: [1, 1] }), /sectors in the ring .* is 2/],
    [() => createTrack({ lengths: [1, NaN, 1] }), /sector 1 of the ring .* is NaN/],
    [withBranch({ to: 3 }), /Branch 0's to .* is 3/],
    [withBranch({ to: 0 }), /Branch 0 forks and rejoins at 0/],
    [withBranch({ lengths: [] }), /sectors in branch 0 .* is 0/],
    [() => track.next(0, -1), /choice .* is -1/],
    [() => track.distancesFrom(0, new Float32Array(2)), /3 sectors.* room for 2/],
    [() => createTrackScope({ track, behind: -1, ahead: 1 }), /behind .* is -1/],
    [() => createTrackScope({ behind: 1, ahead: 1 }), /createTrack, but is undefined/],
    [() => scope.moveTo(3), /sector .* is 3/],
    [() => counter.move(0, 2, 11), /0 to 10 metres along, but is 11/],
    [() => counter.move(1, 0, 0), /Thing 1 is not on the track/],
    [() => counter.place(2, 0, 0), /id .* is 2/],
    [() => counter.place(0, 0, 0, 0.5), /lap .* is 0.5/],
  ]) {
    expect(call).toThrow(FarfieldError)
    expect(call).toThrow(message)
  }
  expect([read(scope, 'entered'), counter.progress[0]]).toEqual([[0, 2], 0.5])
})

test('a shared arena gets everything back, from disposal or from a creation that does not fit', () => {
  const arena = createArena({ bytes: 4096 })
  expect(() => createTrack({ lengths: Array(200).fill(1), arena })).toThrow('no room')
  const track = createTrack({ lengths: [1, 1, 1], arena })
  const scope = createTrackScope({ track, behind: 1, ahead: 1, arena })
  const counter = createLapCounter({ track, capacity: 1, arena })
  track.dispose()
  expect(() => scope.moveTo(0)).toThrow('This track was disposed')
  scope.dispose()
  counter.dispose()
  expect(() => counter.place(0, 0, 0)).toThrow('This lap counter was disposed')
  expect(arena.usedBytes).toBe(0)
})
