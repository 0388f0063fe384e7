import { buildOnLease, createArena } from '@farfield/base'
import fc from 'fast-check'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'

afterEach(() => vi.restoreAllMocks())

test('columns arrive as zeros and never overlap, and freeing all of them leaves the whole arena', () => {
  const edits = fc.array(fc.oneof(fc.record({ length: fc.nat(300) }), fc.record({ free: fc.nat() })), { maxLength: 60 })
  fc.assert(
    fc.property(edits, (edits) => {
      const arena = createArena({ bytes: 1 << 17, kernels: 'scalar' })
      const held = []
      edits.forEach((edit, index) => {
        if ('length' in edit) {
          const column = arena.allocate(Uint32Array, edit.length)
          expect(column.byteOffset % 64).toBe(0)
          expect(column.some(Boolean)).toBe(false)
          held.push({ column: column.fill(index + 1), mark: index + 1 })
        } else if (held.length) arena.free(held.splice(edit.free % held.length, 1)[0].column)
      })
      for (const { column, mark } of held) {
        expect(column.every((value) => value === mark)).toBe(true)
        arena.free(column)
      }
      expect(arena.usedBytes).toBe(0)
      expect(arena.allocate(Uint8Array, 1 << 17)).toHaveLength(1 << 17)
    }),
  )
})

test('overflow names the sizes and changes nothing', () => {
  const arena = createArena({ bytes: 1024 })
  arena.allocate(Uint8Array, 512)
  expect(() => arena.allocate(Float64Array, 100)).toThrow('1024 bytes, with 512 in use, has no room for 832 more')
  expect(arena.allocate(Uint8Array, 512)).toHaveLength(512)
})

test('a second free, a bad size and use after disposal are refused', () => {
  const arena = createArena({ bytes: 1024 })
  const column = arena.allocate(Uint8Array, 1)
  arena.free(column)
  expect(() => arena.free(column)).toThrow('already freed')
  expect(() => arena.allocate(Uint8Array, -1)).toThrow('but is -1')
  expect(() => createArena({ bytes: NaN })).toThrow('but is NaN')
  arena.dispose()
  expect(() => arena.allocate(Uint8Array, 1)).toThrow('disposed')
})

test.each(['simd', 'scalar'])('%s arenas in turn share reservations, but never a column', (kernels) => {
  const bytes = 2 ** 23
  const stale = []
  for (let turn = 1; turn <= 100; turn++) {
    const arena = createArena({ bytes, kernels })
    // Every tenth takes all its room, so that nothing is left.
    const column = arena.allocate(Uint8Array, turn % 10 === 0 ? bytes : 100_000)
    expect([arena.kernels, arena.holds(column), stale.some((each) => arena.holds(each))]).toEqual([
      kernels,
      true,
      false,
    ])
    expect(Buffer.alloc(column.length).equals(column)).toBe(true)
    stale.push(column.fill(turn))
    // A second disposal must not offer the same room again.
    arena.dispose()
    arena.dispose()
  }
  expect(stale.filter((column, i) => !Buffer.alloc(column.length, i + 1).equals(column))).toHaveLength(0)
  expect(new Set(stale.map(({ buffer }) => buffer)).size).toBeLessThan(13)
  const [first, second] = [0, 1].map(() => createArena({ bytes, kernels }).allocate(Uint8Array, 1))
  expect(first.buffer === second.buffer).toBe(false)
})

test.each(['Memory', 'Module'])('the twins take over when WebAssembly.%s is refused', (name) => {
  expect(createArena({ bytes: 64 }).kernels).toBe('simd')
  vi.spyOn(WebAssembly, name).mockImplementation(function refuse() {
    throw new RangeError('refused')
  })
  const arena = createArena({ bytes: 64 })
  expect(arena.kernels).toBe('scalar')
  expect(arena.link('unused')).toBeNull()
  expect(arena.allocate(Float64Array, 8)).toHaveLength(8)
})

test('a lease reads its arena in place, copies anything else, and gives back only its own', () => {
  const arena = createArena({ bytes: 4096 })
  const inside = arena.allocate(Float64Array, 8)
  const lease = buildOnLease('index', arena, 0, (lease) => lease)
  const stage = lease.stage(Float64Array, 8)
  expect(stage(inside, 8)).toBe(inside.byteOffset)
  for (const outside of [[1, 2, 3], Float32Array.of(4, 5, 6), new Float64Array(100).fill(7)]) {
    expect([...new Float64Array(inside.buffer, stage(outside, 3), 3)]).toEqual([...outside].slice(0, 3))
  }
  lease.dispose()
  expect(arena.usedBytes).toBe(64)
  expect(() => lease.checkOpen()).toThrow('This index was disposed')
})

test('a structure that does not fit leaves a shared arena as it was', () => {
  const arena = createArena({ bytes: 4096 })
  const build = (lease) => [3000, 3000].map((length) => lease.allocate(Uint8Array, length))
  expect(() => buildOnLease('index', arena, 0, build)).toThrow('has no room')
  expect(arena.usedBytes).toBe(0)
})

test('on a device that refuses large blocks, an arena halves as far as it may, or says what to do', () => {
  const refuseOver = (real, bytesOf) =>
    new Proxy(real, {
      construct(_, args) {
        if (bytesOf(...args) > 50e6) throw new RangeError('Out of memory')
        return new real(...args)
      },
    })
  const { Memory, Module, Instance } = WebAssembly
  onTestFinished(() => vi.unstubAllGlobals())
  vi.stubGlobal('WebAssembly', { Module, Instance, Memory: refuseOver(Memory, ({ maximum }) => maximum * 65536) })
  vi.stubGlobal('ArrayBuffer', refuseOver(ArrayBuffer, Number))
  expect(createArena()).toMatchObject({ bytes: 32 * 2 ** 20, kernels: 'simd' })
  expect(createArena({ bytes: 160e6, leastBytes: 45e6 }).bytes).toBe(45e6)
  expect(buildOnLease('world', undefined, 1e9, ({ arena }) => arena.bytes)).toBeGreaterThan(25e6)
  expect(() => createArena({ bytes: 160e6 })).toThrow('no room for an arena of 160000000 bytes')
})
