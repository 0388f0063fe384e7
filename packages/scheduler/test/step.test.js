import { addJob, addSystem, createScheduler, removeSystem, SystemError, startLoop, step } from '@farfield/scheduler'
import fc from 'fast-check'
import { afterEach, expect, test, vi } from 'vitest'

afterEach(() => {
  vi.restoreAllMocks()
  vi.unstubAllGlobals()
})

test('real time is all accounted for: simulated, pending or dropped', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(600), { minLength: 1 }), (milliseconds) => {
      const scheduler = createScheduler({ hertz: 50, maxCatchUp: 0.2 })
      const { time } = scheduler
      for (const ms of milliseconds) {
        expect(step(scheduler, ms / 1000)).toBeLessThanOrEqual(10)
        expect(time.blend).toBeLessThan(1)
      }
      const total = milliseconds.reduce((sum, ms) => sum + ms) / 1000
      expect(time.now + time.blend * time.dt + time.dropped).toBeCloseTo(total, 8)
      if (milliseconds.every((ms) => ms <= 180)) expect(time.dropped).toBe(0)
    }),
  )
})

test.each([49, 50, 60, 144])('a frame of 1/%i s is always exactly one step', (hertz) => {
  const scheduler = createScheduler({ hertz })
  for (let i = 0; i < 1e5; i++) if (step(scheduler, 1 / hertz) !== 1) expect.fail(`frame ${i}`)
  expect(scheduler.time.now).toBe(1e5 / hertz)
})

test('time moves on just before simulate, and render shows a moment between two steps', () => {
  const scheduler = createScheduler({ hertz: 10 })
  const seen = {}
  for (const phase of ['transition', 'simulate', 'render']) {
    addSystem(scheduler, (time) => Object.assign(seen, { [phase]: { ...time } }), { name: phase, phase })
  }
  step(scheduler, 0.225)
  expect([seen.transition.now, seen.simulate.now]).toEqual([0.1, 0.2])
  expect(seen.render.blend).toBeCloseTo(0.25)
  expect(seen.render.displayed).toBeCloseTo(0.125)
})

test('a system that throws is named, its step finishes, and the next step works', () => {
  const scheduler = createScheduler()
  const cause = new Error('no fuel')
  let runs = 0
  for (const name of ['fly', 'land']) {
    const fail = () => {
      throw cause
    }
    addSystem(scheduler, fail, { name, when: (time) => time.steps === 1 })
  }
  addSystem(scheduler, () => runs++, { name: 'count' })
  let failure
  try {
    step(scheduler, 0.04)
  } catch (error) {
    failure = error
  }
  expect(failure).toBeInstanceOf(SystemError)
  expect(failure).toMatchObject({ message: 'System "fly" threw in phase "simulate": no fuel', cause })
  expect(failure.others.map(({ system }) => system.name)).toEqual(['land'])
  expect([runs, step(scheduler, 0.02), runs]).toEqual([1, 2, 3])
})

test('a bad dt and a nested step are refused', () => {
  const scheduler = createScheduler()
  for (const dt of [NaN, -1, Infinity]) expect(() => step(scheduler, dt)).toThrow(`but is ${dt}`)
  addSystem(scheduler, () => step(scheduler, 1), { name: 'nested' })
  expect(() => step(scheduler, 0.02)).toThrow('from inside a system')
})

function fakeClock() {
  const clock = { ms: 0 }
  vi.spyOn(performance, 'now').mockImplementation(() => clock.ms)
  return clock
}

test('timings are per system', () => {
  const clock = fakeClock()
  const scheduler = createScheduler({ isTimed: true })
  const costs = [3, 5, 1]
  const busy = addSystem(scheduler, () => Object.assign(clock, { ms: clock.ms + costs.shift() }), { name: 'busy' })
  const idle = addSystem(scheduler, () => {}, { name: 'idle' })
  step(scheduler, 0.06)
  expect(busy.timing).toEqual({ runs: 3, last: 1, longest: 5, total: 9 })
  expect(idle.timing).toEqual({ runs: 3, last: 0, longest: 0, total: 0 })
})

function* countTo(limit, progress, each = () => {}) {
  while (progress.count < limit) {
    progress.count++
    yield each()
  }
  return 'finished'
}

test('a job does its work a slice at a time, then leaves', () => {
  const scheduler = createScheduler()
  const progress = { count: 0 }
  const job = addJob(
    scheduler,
    countTo(7, progress, () => 2),
    { work: 6 },
  )
  const counts = [1, 2, 3].map(() => step(scheduler, 0.02) && progress.count)
  expect(counts).toEqual([3, 6, 7])
  expect(job).toMatchObject({ isDone: true, result: 'finished' })
  expect(scheduler.systems).toEqual([])
})

test('only presentation may be sliced by milliseconds, and a job can be cancelled', () => {
  const clock = fakeClock()
  const scheduler = createScheduler()
  const progress = { count: 0 }
  const slices = countTo(100, progress, () => clock.ms++)
  expect(() => addJob(scheduler, slices, { milliseconds: 4 })).toThrow('Slice logic by work')
  const job = addJob(scheduler, slices, { milliseconds: 4, phase: 'render' })
  step(scheduler, 0)
  removeSystem(scheduler, job)
  step(scheduler, 0)
  expect([progress.count, job.isDone]).toEqual([4, false])
})

test('a job that throws is named and dropped', () => {
  const scheduler = createScheduler()
  addJob(scheduler, countTo(1, null), { name: 'bake' })
  expect(() => step(scheduler, 0.02)).toThrow('"bake" threw')
  expect(scheduler.systems).toEqual([])
})

test('the loop passes seconds, outlives an error and stops', () => {
  expect(() => startLoop(() => {})).toThrow('needs requestAnimationFrame')
  const requests = []
  vi.stubGlobal('requestAnimationFrame', (callback) => requests.push(callback))
  vi.stubGlobal('cancelAnimationFrame', (request) => requests.splice(request - 1, 1))
  const seen = []
  const stop = startLoop((dt) => {
    if (seen.push(dt) === 2) throw new Error('once')
  })
  requests.pop()(5000)
  expect(() => requests.pop()(5020)).toThrow('once')
  requests.pop()(5050)
  stop()
  expect([seen, requests]).toEqual([[0, 0.02, 0.03], []])
})

test('a system that is ordered after a job goes on when the job ends', () => {
  const scheduler = createScheduler()
  let runs = 0
  addJob(scheduler, countTo(0, { count: 0 }), { name: 'load' })
  addSystem(scheduler, () => runs++, { name: 'use', after: 'load' })
  for (let i = 0; i < 3; i++) step(scheduler, 0.02)
  expect([runs, scheduler.systems.length]).toEqual([3, 1])
})

test('a loaded scheduler goes on from the same part of a step, and a bad save changes nothing', () => {
  const [first, second, slower] = [50, 50, 3].map((hertz) => createScheduler({ hertz }))
  step(first, 0.11)
  const saved = JSON.parse(JSON.stringify(first.save()))
  expect(() => second.load({ ...saved, owed: 'some' })).toThrow('owed must be a number above -1, but is "some"')
  expect(() => second.load({ ...saved, version: 2 })).toThrow('version must be 1')
  expect(second.time.steps).toBe(0)
  second.load(saved)
  slower.load(saved)
  expect([step(first, 0.01), step(second, 0.01), second.time, slower.time.now]).toEqual([1, 1, first.time, 1 / 3])
})

test.each([1e15, 1e17, 1e300, Number.MAX_VALUE])('after a dt of %d, time goes on and can be saved', (dt) => {
  const scheduler = createScheduler({ maxCatchUp: 0.2 })
  expect([step(scheduler, dt), step(scheduler, dt), step(scheduler, 0.1)]).toEqual([10, 10, 5])
  expect(scheduler.time.dropped / Math.min(2 * dt, Number.MAX_VALUE)).toBeCloseTo(1, 9)
  const copy = createScheduler()
  copy.load(JSON.parse(JSON.stringify(scheduler.save())))
  expect(copy.time.now).toBe(0.5)
})

test('with no limit on catching up, a dt that could never be paid is refused and changes nothing', () => {
  const scheduler = createScheduler({ maxCatchUp: Number.POSITIVE_INFINITY })
  for (const dt of [1e17, Number.MAX_VALUE]) expect(() => step(scheduler, dt)).toThrow('more steps than can be counted')
  expect([step(scheduler, 2), scheduler.time.dropped]).toEqual([100, 0])
})
