import { readFileSync } from 'node:fs'
import { deflateRawSync, inflateRawSync } from 'node:zlib'
import { FarfieldError, hashBytes } from '@farfield/base'
import { pack, unpack } from '@farfield/base/baked'
import { bakeLevel, bakeLevelOnWorker, createOccluder, loadLevel, serveLevelBakes } from '@farfield/spatial/occlusion'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { columnsOf, LEVELS, loadLevel as loadOutside, viewFrom } from '../../../test/support/levels.ts'
import { cottage } from './cottage.js'

const FORMAT = { magic: 0x564c4646, version: 1 }
const FIXTURE = new Uint8Array(readFileSync(new URL('cottage-1.ffl', import.meta.url)))
const SMALL = { bounds: { min: { x: -1, y: -1, z: -1 }, max: { x: 13, y: 4, z: 5 } } }
const IS_SOAK = Boolean(process.env.FARFIELD_SOAK)
const baked = bakeLevel(cottage(), SMALL)

/** From the first room, which of these show: one in each room, and one behind the north wall. */
function shownBy(culler) {
  const spheres = [2.5, 6, 10].map((x) => [x, 1, 2, 0.2]).concat([[7, 1, -0.8, 0.1]])
  const out = new Uint32Array(4)
  return [...out.subarray(0, culler.cull(viewFrom([1, 1, 2, -Math.PI / 2]), columnsOf(spheres), 4, out))]
}

/** The fixture with a right checksum, after `change` has had its JSON, in which each part has its unpacked `bytes`. */
function rewritten(change) {
  const contents = unpack(FORMAT, FIXTURE, '', (json, view) =>
    JSON.parse(JSON.stringify(json), (_, value) =>
      value?.packed ? { bytes: new Uint8Array(inflateRawSync(view(Uint8Array, value.packed))) } : value,
    ),
  )
  change(contents)
  return pack(FORMAT, (store) => {
    const keep = ({ bytes, ...rest }) => ({ length: bytes.length, packed: store(deflateRawSync(bytes)), ...rest })
    return JSON.parse(JSON.stringify(contents, (_, value) => (value?.bytes ? keep(value) : value)))
  })
}

test.for([
  ['a new bake', () => loadLevel(baked.save().buffer)],
  ['version 1', () => loadLevel(FIXTURE)],
])('%s opens with cells, doors, a PVS and walls for a depth buffer', ([, open]) => {
  const { cells, pvs, walls, matches } = open()
  expect([cells.doors, matches(cottage())]).toEqual([['kitchen', 'porch'], true])
  for (const culler of [cells, createOccluder(walls)]) {
    culler.setDoorOpen('porch', false)
    expect(shownBy(culler)).toEqual([0, 1, 2])
    culler.setDoorOpen('kitchen', false)
    expect(shownBy(culler)).toEqual([0])
  }
  const [first, last, outside] = [cells.locate(1, 1, 2), cells.locate(11, 1, 2), cells.locate(7, 1, -0.8)]
  expect([pvs.canSee(first, last), pvs.canSee(first, outside)]).toEqual([true, false])
})

test('a level that was loaded saves the same bytes, whichever doors are shut', () => {
  const level = loadLevel(baked.save())
  level.cells.setDoorOpen('kitchen', false)
  expect(level.walls).toEqual(baked.walls)
  expect(level.save()).toEqual(baked.save())
})

test('any walls come back exactly, in their own precision', () => {
  const number = fc.oneof(fc.constantFrom(0, -0, 0.1, 1), fc.double({ min: -3, max: 3, noNaN: true }))
  const mesh = fc.record({
    positions: fc
      .tuple(fc.array(number, { minLength: 24, maxLength: 24 }), fc.constantFrom(Array, Float32Array))
      .map(([values, Type]) => Type.from(values)),
    indices: fc
      .array(fc.tuple(fc.nat(7), fc.nat(7), fc.nat(7)), { maxLength: 40, size: 'max' })
      .map((all) => all.flat()),
  })
  const trianglesOf = ({ positions, indices }) => {
    const corners = Array.from(indices, (corner) => positions.slice(3 * corner, 3 * corner + 3).join())
    const turnsOf = (at) => [0, 1, 2].map((turn) => [0, 1, 2].map((k) => corners[at + ((turn + k) % 3)]).join(' '))
    return [positions instanceof Float32Array, corners.flatMap((_, at) => (at % 3 ? [] : turnsOf(at))).sort()]
  }
  fc.assert(
    fc.property(mesh, mesh, mesh, (own, leaf, panes) => {
      const given = { ...own, doors: [{ name: 'é', ...leaf, panes }] }
      const level = bakeLevel(given, { ...SMALL, voxelSize: 1, pvs: false })
      const { walls, matches } = loadLevel(level.save())
      expect([walls, matches(given)]).toEqual([level.walls, true])
      expect([walls, walls.doors[0], walls.doors[0].panes].map(trianglesOf)).toEqual(
        [own, leaf, panes].map(trianglesOf),
      )
    }),
    { numRuns: 30 },
  )
})

test('a level knows when its walls or doors have changed', () => {
  const changes = [
    (walls) => walls.positions.splice(0, 1, 1e-9),
    (walls) => walls.indices.splice(-3),
    (walls) => walls.doors.pop(),
    (walls) => walls.doors.push({ ...walls.doors[0], name: 'back' }),
    (walls) => Object.assign(walls.doors[0], { name: 'larder' }),
    (walls) => walls.doors[0].positions.splice(1, 1, 0.1),
    (walls) => Object.assign(walls.doors[0], { panes: walls.doors[1].panes }),
    (walls) => walls.doors[1].panes.indices.splice(-3),
  ]
  for (const change of changes) {
    const walls = cottage()
    const level = bakeLevel(walls, { ...SMALL, voxelSize: 1, pvs: false })
    change(walls)
    expect(level.matches(walls), String(change)).toBe(false)
  }
  const reordered = cottage()
  reordered.doors.reverse()
  reordered.indices.reverse()
  reordered.positions.push(7, 7, 7)
  expect(baked.matches(reordered)).toBe(true)
})

test.for([true, false])('with pvs: %s, progress rises from 0 to 1 through its stages', (pvs) => {
  const reports = []
  const level = bakeLevel(cottage(), { ...SMALL, voxelSize: 0.5, pvs, onProgress: (...all) => reports.push(all) })
  const shares = reports.map(([share]) => share)
  expect(shares).toEqual([...new Set([0, ...shares, 1])].sort((a, b) => a - b))
  expect([...new Set(reports.map(([, stage]) => stage))]).toEqual(pvs ? ['cells', 'pvs'] : ['cells'])
  expect(loadLevel(level.save()).pvs !== undefined).toBe(pvs)
})

test('a file that is cut off, damaged, newer or of another kind is refused by name', () => {
  const open = (bytes) => () => loadLevel(bytes, { file: 'a.ffl' })
  for (let length = 0; length < FIXTURE.length; length += 37)
    expect(open(FIXTURE.subarray(0, length))).toThrow(/^a.ffl: This is cut off/)
  for (let at = 16; at < FIXTURE.length; at += 37) expect(open(FIXTURE.with(at, FIXTURE[at] ^ 4))).toThrow('is damaged')
  expect(open(FIXTURE.with(4, 2))).toThrow('This has version 2, and this Farfield reads up to version 1.')
  expect(open(baked.pvs.save())).toThrow("a.ffl: This isn't a baked level.")
})

test.for([
  [({ walls }) => Object.assign(walls, { triangles: 2 ** 31 }), 'walls.triangles must be a whole number from 0 to'],
  [({ walls }) => Object.assign(walls, { triangles: 4e6 }), "can't hold 4000004 triangles"],
  [({ walls }) => Object.assign(walls, { doors: Array(10_001).fill(0) }), 'a list of up to 10000'],
  [({ walls }) => Object.assign(walls.doors[0], { name: 'larder' }), 'different doors'],
  [({ walls }) => walls.x.steps.bytes.fill(2), 'NaN as the x'],
  [({ walls }) => walls.moves.bytes.fill(9), 'The move 9 leads to no corner'],
  [({ cells }) => Object.assign(cells, { length: 2e8 }), 'cells.length must be a whole number'],
  [({ cells }) => Object.assign(cells, { bytes: new Uint8Array(1e6), length: 50 }), 'the length of what is packed'],
  [({ cells }) => Object.assign(cells, { packed: [0, 2 ** 31] }), "An array's length"],
  [
    ({ pvs }) => Object.assign(pvs, { bytes: bakeLevel(cottage(), { ...SMALL, voxelSize: 2 }).pvs.save() }),
    'and a PVS of',
  ],
])('a file with a right checksum and wrong contents is refused: %#', ([change, message]) => {
  expect(() => loadLevel(rewritten(change))).toThrow(message)
})

test('whatever is changed under a right checksum gives a level that works, or a refusal', { timeout: 300_000 }, () => {
  const placesIn = (owner) =>
    Object.entries(owner).flatMap(([key, value]) => [
      [owner, key],
      ...(typeof value === 'object' && key !== 'bytes' ? placesIn(value) : []),
    ])
  const values = fc.constantFrom(undefined, null, -1, 0, 1, 0.5, 2 ** 31, 1e300, '', 'a', [], {}, true)
  fc.assert(
    fc.property(fc.nat(), values, fc.nat(), fc.nat(255), (place, value, at, byte) => {
      const bytes = rewritten((contents) => {
        const places = placesIn(contents)
        const [owner, key] = places[place % places.length]
        if (key === 'bytes') owner.bytes[at % owner.bytes.length] = byte
        else owner[key] = value
        for (const { bytes } of [contents.cells, contents.pvs].filter((part) => part?.bytes))
          new DataView(bytes.buffer, bytes.byteOffset).setUint32(8, hashBytes(bytes.subarray(12)), true)
      })
      let level
      try {
        level = loadLevel(bytes)
      } catch (error) {
        expect(error).toBeInstanceOf(FarfieldError)
        expect(error.message).not.toMatch(/Cannot read|not a function|Invalid (typed )?array/)
        return
      }
      expect(loadLevel(level.save()).cells.layout).toEqual(level.cells.layout)
      expect(() => shownBy(level.cells)).not.toThrow()
    }),
    { numRuns: IS_SOAK ? 10_000 : 80 },
  )
})

test.for(IS_SOAK ? LEVELS : [])('the file of %s is under 400 kB', { timeout: 600_000 }, (name, context) => {
  const { mesh } = loadOutside(name, context)
  const bytes = bakeLevel(mesh).save()
  expect([bytes.length < 400_000, loadLevel(bytes).matches(mesh)]).toEqual([true, true])
})

/** The two ends of a channel stand in for a worker and its scope, so messages are really cloned. */
function startWorker(context) {
  const { port1: worker, port2: scope } = new MessageChannel()
  vi.stubGlobal('WorkerGlobalScope', Object).stubGlobal('self', scope)
  context.onTestFinished(() => vi.unstubAllGlobals())
  serveLevelBakes()
  return Object.assign(worker, { terminate: vi.fn(() => worker.close()) })
}

test('a worker bakes the same bytes, reports its progress, and is ended', async (context) => {
  const [worker, onProgress] = [startWorker(context), vi.fn()]
  const level = await bakeLevelOnWorker(worker, cottage(), { ...SMALL, onProgress })
  expect(level.save()).toEqual(baked.save())
  expect([onProgress.mock.lastCall, worker.terminate.mock.calls.length]).toEqual([[1, 'pvs'], 1])
})

test('a bake that is cancelled, refused or crashed rejects with its cause, and ends its worker', async (context) => {
  const cancel = new AbortController()
  const crash = (worker) => worker.dispatchEvent(Object.assign(new Event('error'), { message: 'Out of memory.' }))
  const cases = [
    [() => ({ signal: AbortSignal.abort(new Error('Too late')) }), 'Too late'],
    [() => ({ signal: cancel.signal, onProgress: () => cancel.abort(new Error('Enough')) }), 'Enough'],
    [() => ({ onProgress: () => JSON.parse('') }), SyntaxError],
    [() => ({ voxelSize: -1 }), FarfieldError],
    [(worker) => ({ onProgress: () => crash(worker) }), 'The worker that bakes the level failed: Out of memory.'],
  ]
  for (const [optionsFor, cause] of cases) {
    const worker = startWorker(context)
    const options = { ...SMALL, voxelSize: 1, pvs: false, ...optionsFor(worker) }
    await expect(bakeLevelOnWorker(worker, cottage(), options)).rejects.toThrow(cause)
    expect(worker.terminate).toHaveBeenCalledOnce()
  }
})
