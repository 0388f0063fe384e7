import { defineLeaf } from '@farfield/collective'
import { createSimulation } from '@farfield/simulation'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Coin, createGame, Hunter, Moor, Pack, protocol, Wolf, wound } from './moor'
import { bytesIn, createTable, near } from './table'

test.each([
  ['seed', { game: () => createGame({ seed: 2 }) }],
  ['version of the game', { protocol: { ...protocol, version: 2 } }],
  ['protocol', { protocol: { ...protocol, actions: {} } }],
  [
    'rate of steps',
    { game: () => createSimulation({ population: { root: Moor, kinds: [Hunter, Coin], seed: 1, budget: 9 } }) },
  ],
  ['list of kinds', { game: () => createGame({ kinds: [Hunter] }) }],
  ['kind "coin"', { game: () => createGame({ kinds: [Hunter, defineLeaf({ name: 'coin', radius: 1 })] }) }],
  ['generated world', { game: () => createGame({ root: { ...Moor, member: { ...Pack, traits: () => 0 } } }) }],
])('a client with another %s is told so, and stays away', (part, { game = createGame, ...options }) => {
  const { join, play, host } = createTable()
  const ann = join('ann', { game: game(), ...options })
  play(6)
  expect(ann.replica).toMatchObject({ status: 'refused', refusal: expect.stringContaining(`client's ${part} differs`) })
  expect([ann.dials, host.players.size]).toEqual([1, 0])
})

/** Mallory is out of Ann's sight, so nothing that Ann is sent may depend on him. */
function withMallory(meddle) {
  const table = createTable()
  const [ann, mallory] = [table.join('ann'), table.join('mallory')]
  table.play(0.5)
  table.host.players.get('mallory').moveTo({ x: 300, y: 0, z: 300 })
  table.play(1)
  ann.replica.steer({ x: 0, z: 1 })
  meddle(mallory, table)
  table.play(1)
  return { ann, mallory, ...table }
}

test('no bytes that a client sends throw, or change what another is sent', () => {
  const { ann: undisturbed, mallory: model } = withMallory(({ replica }) => {
    replica.act('shoot', near(replica, replica.motion, 40, Wolf)[0])
    replica.act('say', -1, { words: 'hello' })
    replica.steer({ x: 0.5, z: 0 })
  })
  const mutated = fc
    .tuple(fc.constantFrom(...model.up), fc.nat(), fc.uint8Array({ maxLength: 9 }), fc.nat(3))
    .map(([bytes, at, more, cut]) =>
      Uint8Array.of(...bytes.slice(0, at % bytes.length), ...more, ...bytes.slice((at % bytes.length) + cut)),
    )
  const table = withMallory((mallory, { host, population }) => {
    const spans = () => population.census().total
    const before = spans()
    fc.assert(
      fc.property(
        fc.array(fc.oneof(mutated, fc.uint8Array({ maxLength: 30 })), { minLength: 1, maxLength: 4 }),
        (messages) => {
          const server = host.accept('eve', { send() {}, close() {} })
          for (const bytes of [model.up[0], ...messages]) server.receive(bytes)
          server.closed()
        },
      ),
      { numRuns: 1500 },
    )
    for (const bytes of fc.sample(mutated, 5)) mallory.server.receive(bytes)
    expect(spans()).toBe(before)
  })
  expect(table.host.metrics.refusedClients).toBeGreaterThan(1000)
  expect(table.ann.down).toEqual(undisturbed.down)
})

test.each([
  [/has 4097 bytes, past the limit of 4096/, () => [new Uint8Array(4097)]],
  [/faster than the limit of 100 a second/, () => Array(600).fill(Uint8Array.of(1))],
  [/must say hello first, and once/, ({ up }) => [up[0]]],
  [/must be bytes/, () => ['text']],
  [/is damaged/, () => [Uint8Array.of(2, 120)]],
  [/"x" must be a number from -1 to 1, but is 9/, () => [Uint8Array.of(3, 99, 1, 0, 9, 0, 0)]],
  [/"x" must be a number from -1 to 1, but is NaN/, () => [Uint8Array.of(3, 99, 1, 2, 0, 0, 0xc0, 0x7f, 0, 0)]],
  [/"words" must be text of at most 100/, () => [Uint8Array.of(4, 1, 2, 0, 4, 101, ...Array(101).fill(65))]],
])('a client is refused with %s', (reason, messagesFor) => {
  const { mallory, ann, host } = withMallory((each) => messagesFor(each).map(each.server.receive))
  expect(mallory.replica).toMatchObject({ status: 'refused', refusal: expect.stringMatching(reason) })
  expect([[...host.players.keys()], ann.replica.isConnected]).toEqual([['ann'], true])
})

test('an action on what is far, dead or nowhere gets the one answer, and does nothing', () => {
  const { mallory, population } = withMallory(({ replica }, table) => {
    const [dead] = near(table.population, replica.motion, 40, Wolf)
    table.population.send(dead, wound, 100)
    table.play(0.1)
    for (const wolf of [0, dead]) replica.act('shoot', wolf)
    // A wolf of a root that no one has ever heard of.
    replica.act('shoot', replica.population.referenceTo('moor(5,5)/0/0'))
  })
  expect(mallory.denials).toEqual(Array(3).fill(['shoot', 'There is no such thing in sight.']))
  expect(population.inspect(0).kept.Health.points).toBe(100)
})

test('a client that reads nothing is sent a bounded amount, and is dropped once its notices pile up', () => {
  const { join, play, host, population } = createTable()
  const ann = join('ann')
  play(1)
  const coins = Array.from({ length: 50 }, (_, i) => population.create(Coin, { position: { x: -30, y: 0, z: i / 10 } }))
  const { server } = ann
  const before = bytesIn(ann.down)
  ann.replica.dispose()
  ann.isDeaf = true
  const kept = host.accept('ann', { send: (bytes) => ann.down.push(bytes), close() {} })
  kept.receive(ann.up[0])
  server.closed()
  let turn = 0
  play(6, () => {
    kept.receive(Uint8Array.of(1))
    for (const coin of coins) population.split(coin, { position: { x: -30 + (turn++ % 7) / 7, y: 0, z: 0 } })
  })
  expect(bytesIn(ann.down) - before).toBeGreaterThan(32_000)
  expect(bytesIn(ann.down) - before).toBeLessThan(32_000 + 4100)
  const player = host.players.get('ann')
  for (let i = 0; i < 20; i++) player.tell('news', 'x'.repeat(16_000))
  play(0.1)
  expect(host.players.size).toBe(0)
  expect(() => player.tell('news', 'x'.repeat(17_000))).toThrow(/past the limit of 16384/)
})

test('a silent client is dropped, a second tab takes over from the first, and a full server says so', () => {
  const { join, play, host } = createTable({ maxPlayers: 2 })
  const [first, bob, cy] = [join('ann'), join('bob'), join('cy')]
  play(1)
  expect(cy.replica).toMatchObject({ status: 'connecting', refusal: 'The server is full.' })
  const second = join('ann')
  play(1)
  expect(first.replica).toMatchObject({ status: 'refused', refusal: expect.stringMatching(/somewhere else/) })
  expect(second.replica.avatar).toBe(first.replica.avatar)
  bob.isMute = true
  play(36)
  expect([[...host.players.keys()], cy.replica.status]).toEqual([['ann', 'cy'], 'playing'])
})

test("what the game's own code throws is reported, and stops nothing else", () => {
  const errors = []
  const fail = (what) => () => {
    throw new Error(what)
  }
  const { join, play, game, population } = createTable({
    onError: ({ message }) => errors.push(message),
    onJoin: fail('join'),
    handlers: { shoot: fail('handler'), say: (actor, _, { words }) => actor.tell('echo', words) },
  })
  const { replica, notices } = join('ann')
  play(1)
  const [wolf] = near(replica, replica.motion, 40, Wolf)
  game.addSystem(({ steps }) => steps === 25 && fail('system')(), { name: 'fail' })
  replica.act('shoot', wolf)
  replica.act('say', -1, { words: '</script>\u0000😀' })
  play(3)
  expect(errors).toEqual(['join', 'handler', expect.stringContaining('system')])
  expect(notices).toEqual([['echo', '</script>\u0000😀']])
  expect([population, replica].map((each) => each.inspect(wolf).kept.Health.points)).toEqual([100, 100])
})
