import { expect, test } from 'vitest'
import { Hunter, Wolf, wound } from './moor'
import { createTable, DT, near } from './table'

function begin(options, lag = 3) {
  const table = createTable(options)
  const ann = table.join('ann', { lag })
  table.play(1.5)
  const wolves = near(ann.replica, ann.replica.motion, 40, Wolf)
  const pointsOf = (wolf) => ann.replica.inspect(wolf)?.kept.Health.points ?? null
  return { ...table, ...ann, wolves, pointsOf, player: () => table.host.players.get('ann') }
}

test('an avatar moves at once, never jerks, and ends where the server has it', () => {
  const { replica, play, player } = begin()
  const xs = []
  replica.steer({ x: 1, z: 0 })
  play(3, () => xs.push(replica.motion.x))
  expect(xs[1]).toBeCloseTo(-29.6)
  for (let i = 2; i < xs.length; i++) expect(xs[i] - xs[i - 1]).toBeCloseTo(8 * DT)
  expect(replica.inspect(replica.avatar).position.x).toBe(replica.motion.x)
  replica.steer({ x: 0, z: 0 })
  play(1)
  expect(replica.motion).toEqual(player().position)
  expect(player().position.x).toBeCloseTo(-6)
})

test('the game may move an avatar, and the inputs that were on their way count from there', () => {
  const { replica, play, player } = begin()
  replica.steer({ x: 1, z: 0 })
  play(1)
  const { x: before } = player().position
  player().moveTo({ x: 200, y: 0, z: 0 })
  play(1)
  replica.steer({ x: 0, z: 0 })
  play(1.5)
  expect(player().position.x).toBeCloseTo(200 + (16 - (before + 30)))
  expect(replica.motion).toEqual(player().position)
  expect(near(replica, replica.motion, 40, Wolf).length).toBeGreaterThan(10)
})

test('a client whose clock runs three times as fast is no faster', () => {
  const { replica, play, player } = begin()
  replica.steer({ x: 1, z: 0 })
  play(10, () => [1, 2].map(() => replica.update(DT)))
  // It may make up for one second.
  expect(player().position.x).toBeLessThanOrEqual(-30 + 8 * 11)
  expect(player().position.x).toBeGreaterThan(-30 + 8 * 9)
})

test('an effect shows at once, and the true outcome takes its place with no flicker', () => {
  const { replica, play, wolves, pointsOf, population } = begin()
  const shown = new Set()
  replica.act('shoot', wolves[0])
  play(2, () => shown.add(pointsOf(wolves[0])))
  expect([...shown]).toEqual([60])

  // Someone else's hit lands first, so the prediction is wrong.
  replica.act('shoot', wolves[1])
  population.send(wolves[1], wound, 5)
  play(2)
  expect(pointsOf(wolves[1])).toBe(55)
})

test('a death that was predicted is undone if the action is turned down, and told once if it is not', () => {
  const { replica, play, wolves, pointsOf, denials } = begin()
  const deaths = []
  replica.onDeath(({ reference }) => deaths.push(reference))
  replica.act('stab', wolves[0])
  expect(pointsOf(wolves[0])).toBe(null)
  play(1)
  expect([pointsOf(wolves[0]), denials, deaths]).toEqual([100, [['stab', 'It is out of reach.']], []])

  for (let i = 0; i < 3; i++) replica.act('shoot', wolves[0])
  play(3, () => expect(pointsOf(wolves[0])).toBe(null))
  expect(deaths).toEqual([wolves[0]])
})

test('a cooldown holds', () => {
  const { replica, play, wolves, population, player, denials } = begin({}, 0)
  const [first, second] = [0, 1].map((i) => wolves[i])
  for (const wolf of [first, second]) population.split(wolf, { position: player().position })
  play(1)
  replica.act('stab', first)
  replica.act('stab', second)
  play(1.1)
  expect(denials).toEqual([['stab', 'It is too soon.']])
  replica.act('stab', second)
  play(1)
  expect([first, second].map((wolf) => population.inspect(wolf))).toEqual([null, null])
})

test.each([0, 1, 2, 3, 4, 5, 6, 7, 8])('an action is done once if the connection drops %i steps after it', (steps) => {
  const table = createTable()
  const ann = table.join('ann', { lag: 3 })
  table.play(1.5)
  const [wolf] = near(ann.replica, ann.replica.motion, 40, Wolf)
  ann.replica.act('shoot', wolf)
  ann.replica.steer({ x: 1, z: 0 })
  table.play(steps * DT)
  ann.replica.steer({ x: 0, z: 0 })
  ann.cut()
  table.play(4, () => expect(ann.replica.inspect(wolf)).not.toBe(null))
  expect(ann.dials).toBe(2)
  expect([table.population, ann.replica].map((each) => each.inspect(wolf).kept.Health.points)).toEqual([60, 60])
  expect(table.host.players.get('ann').position.x).toBeCloseTo(-30 + 8 * steps * DT)
})

test('a player who leaves is not shown, comes back as himself, and gets a new avatar if his has ended', () => {
  const { replica, play, join, population, host } = begin()
  const others = () => near(replica, replica.motion, 40, Hunter).map((each) => replica.inspect(each).kept.Name.text)
  const bob = join('<b>bob</b>').replica
  play(1)
  expect(others()).toEqual(['ann', '<b>bob</b>'])
  bob.dispose()
  play(1)
  expect([others(), host.players.size]).toEqual([['ann'], 1])
  const again = join('<b>bob</b>').replica
  play(1)
  expect([others(), again.population.textOf(again.avatar)]).toEqual([['ann', '<b>bob</b>'], 'hunter()/1'])
  population.retire(host.players.get('<b>bob</b>').avatar)
  play(1)
  expect([others(), again.population.textOf(again.avatar)]).toEqual([['ann', '<b>bob</b>'], 'hunter()/2'])
})

test('a replica can be read, but not changed or saved', () => {
  const { replica, wolves, own } = begin()
  expect(() => replica.population.retire(wolves[0])).toThrow(/belongs to another process/)
  expect(() => replica.population.split(wolves[0])).toThrow(/belongs to another process/)
  expect(() => replica.population.create(Hunter, { position: replica.motion })).toThrow(/can't create anything/)
  expect(() => own.save()).toThrow(/only part of a world/)
  expect(() => replica.steer({ x: 2, z: 0 })).toThrow('The argument "x" must be a number from -1 to 1, but is 2.')
  expect(() => replica.act('bite', wolves[0])).toThrow(/There is no action "bite"/)
  expect(() => replica.act('shoot', replica.avatar)).toThrow(/must be a wolf/)
})
