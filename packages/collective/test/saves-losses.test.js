import { createSaves } from '@farfield/collective'
import { addJob, createScheduler, removeSystem, step } from '@farfield/scheduler'
import { addRow, columnsOf, createTable, createWorld, defineComponent, field, spawn } from '@farfield/soa'
import { describe, expect, test } from 'vitest'
import { pack, unpack } from '../src/stored/container'

function createGame(options = {}) {
  const [world, scheduler] = [createWorld({ capacity: 20 }), createScheduler({ hertz: 1, maxCatchUp: 100 })]
  return { world, scheduler, play: (steps) => step(scheduler, steps), ...createSaves({ world, scheduler, ...options }) }
}

function* dig(pit, depth = 5) {
  while (pit.depth < depth) yield void pit.depth++
}

describe('jobs', () => {
  test('a logic job refuses the save until it is done or cancelled', () => {
    const game = createGame()
    addJob(game.scheduler, dig({ depth: 0 }), { name: 'dig' })
    expect(game.save).toThrow('The job "dig" is still running')
    game.play(6)
    removeSystem(game.scheduler, addJob(game.scheduler, dig({ depth: 0 })))
    expect(game.save).not.toThrow()
  })

  test('a load cancels logic jobs, and leaves those that run per frame', () => {
    const game = createGame()
    const pits = [0, 0, 0].map((depth) => ({ depth }))
    addJob(game.scheduler, dig(pits[0]), { phase: 'render' })
    addJob(game.scheduler, dig(pits[1]), { mayBeLost: true })
    const bytes = game.save()
    addJob(game.scheduler, dig(pits[2]))
    game.load(bytes)
    game.play(1)
    expect(pits.map(({ depth }) => depth)).toEqual([1, 0, 0])
  })

  test('a refused load leaves them running', () => {
    const fussy = { save: () => 0, load: (saved) => saved === 0 || expect.fail('too high') }
    const game = createGame({ sections: { fussy } })
    const job = addJob(game.scheduler, dig({ depth: 0 }))
    expect(() => game.load(createGame({ sections: { fussy: { save: () => 1 } } }).save())).toThrow('too high')
    game.play(6)
    expect(job.isDone).toBe(true)
  })

  test('a job with a section goes on from where it was saved', () => {
    const pit = { depth: 0 }
    const start = () => addJob(game.scheduler, dig(pit), { name: 'dig', section: 'pit' })
    function load(depth) {
      removeSystem(game.scheduler, job)
      pit.depth = depth
      job = start()
    }
    const game = createGame({ sections: { pit: { save: () => pit.depth, load } } })
    let job = start()
    game.play(2)
    const bytes = game.save()
    game.play(2)
    game.load(bytes)
    game.play(1)
    expect(pit.depth).toBe(3)
    addJob(game.scheduler, dig(pit), { section: 'pot' })
    expect(game.save).toThrow('the section "pot", which the game lacks')
  })
})

describe('limits', () => {
  function holding(data, maxBytes) {
    const box = { data }
    const section = { save: () => box.data, load: (saved) => Object.assign(box, { data: saved }) }
    return { box, ...createGame({ sections: { section }, maxBytes }) }
  }

  test('save and load have the same largest size, and a game that has outgrown it can still load', () => {
    const bytes = holding('small').save()
    expect(holding('small', bytes.length - 1).save).toThrow('Pass a larger maxBytes')
    const game = holding('small', bytes.length)
    expect(game.save()).toEqual(bytes)
    game.box.data = 'rather larger'
    game.load(bytes)
    expect(game.box.data).toBe('small')
  })

  test.for([1, Number.NaN, -0, Uint8Array.of(1), {}, { $: 1 }, null])('and the same depth, around %o', (core) => {
    const loaded = []
    for (let depth = 62; depth < 68; depth++) {
      const data = Array.from({ length: depth }).reduce((inner, _, i) => (i % 2 ? [inner] : { $: inner }), core)
      const game = holding(data)
      let bytes
      try {
        bytes = game.save()
      } catch {
        continue
      }
      game.load(bytes)
      expect(game.box.data).toEqual(data)
      loaded.push(depth)
    }
    expect([loaded.includes(64), loaded.includes(66)]).toEqual([true, false])
  })
})

describe.for(['world', 'table'])('what a %s loses', (where) => {
  const define = (name, ...keys) => defineComponent(name, Object.fromEntries(keys.map((key) => [key, field.u8(1)])))
  const [Hull, Sail] = [define('Hull', 'hp', 'tar'), define('Sail', 'area')]
  function open(components, migrations) {
    const table = createTable(components, { capacity: 2 })
    const game = createGame(where === 'world' ? { components, migrations } : { sections: { table }, migrations })
    const [owner, row] = where === 'world' ? [game.world, 1] : [table, 0]
    return { ...game, owner, read: (component, key) => columnsOf(owner, component)[key][row] }
  }
  const saver = open([Hull, Sail])
  ;(where === 'world' ? spawn : addRow)(saver.owner, Hull.with({ hp: 7 }), Sail.with({ area: 9 }))
  const bytes = saver.save()
  const [Renamed, Mast] = [define('Hull', 'health', 'tar'), define('Mast', 'height')]

  test('a plain removal is reported, and an addition is not', () => {
    expect(open([define('Hull', 'tar')]).load(bytes)).toEqual({ dropped: ['Sail', 'Hull.hp'] })
    expect(open([define('Hull', 'hp', 'tar', 'oars'), Sail, Mast]).load(bytes)).toEqual({ dropped: [] })
  })

  test('a probable rename is refused, and changes nothing', () => {
    const game = open([Renamed, Sail])
    const before = game.save()
    expect(() => game.load(bytes)).toThrow(/has Hull.hp, .* gained Hull.health/)
    expect(game.save()).toEqual(before)
    expect(() => open([Hull, Mast]).load(bytes)).toThrow(/has Sail, .* gained Mast/)
  })

  test.for([
    [{ renames: { 'Hull.hp': 'health' } }, 7, []],
    [{ removed: ['Hull.hp'] }, 1, ['Hull.hp']],
    [{ values: { Hull: (hull) => Object.assign(hull, { health: hull.hp * 2 }) } }, 14, ['Hull.hp']],
    [{ values: { Hull: (hull) => delete hull.hp } }, 1, []],
  ])('a migration says which: %o', ([migration, health, dropped]) => {
    const game = open([Renamed, Sail], [migration])
    expect([game.load(bytes).dropped, game.read(Renamed, 'health')]).toEqual([dropped, health])
  })

  test('a values function explains a field only if it fills one in', () => {
    const Wider = define('Hull', 'health', 'tar', 'oars')
    const load = (Hull) => open([Wider, Sail], [{ values: { Hull } }]).load(bytes)
    expect(() => load((hull) => hull.tar++)).toThrow('looks like a rename')
    expect(load((hull) => Object.assign(hull, { health: hull.hp })).dropped).toEqual(['Hull.hp'])
  })

  test('what was removed stays removed when its name is used again', () => {
    const game = open([Hull, Mast], [{ removed: ['Sail', 'Hull.hp'] }])
    expect([game.load(bytes).dropped, game.read(Hull, 'hp')]).toEqual([['Sail', 'Hull.hp'], 1])
  })

  test('nothing is lost where nothing had it', () => {
    expect(open([Renamed, Mast]).load(open([Hull, Sail]).save())).toEqual({ dropped: [] })
  })
})

test('a component that no entity had is not taken for a new one, even if the save does not list it', () => {
  const [Hull, Keel] = ['Hull', 'Keel'].map((name) => defineComponent(name, { hp: field.u8() }))
  const Sail = defineComponent('Sail', { area: field.u8() })
  const saver = createGame({ components: [Hull, Sail] })
  spawn(saver.world, Hull)
  const { sections } = unpack(saver.save(), 1e6)
  delete sections.world.listed
  for (const bytes of [saver.save(), pack(1, sections)]) {
    expect(createGame({ components: [Sail] }).load(bytes).dropped).toEqual(['Hull'])
    expect(() => createGame({ components: [Sail, Keel] }).load(bytes)).toThrow('gained Keel.')
  }
})
