// Runs the built command.
import { spawnSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { seedOf } from '@farfield/memento'
import { parseGuides } from '@farfield/memento/guide-file'
import { afterAll, expect, test } from 'vitest'
import { root } from '../../../scripts/packages.mjs'

const town = join(root, 'packages/memento/test/town.guides.json')
const text = readFileSync(town, 'utf8')
const folder = mkdtempSync(join(tmpdir(), 'farfield-guide-'))
afterAll(() => rmSync(folder, { recursive: true }))

const guide = (...args) =>
  spawnSync(process.execPath, [join(root, 'packages/cli/dist/farfield.js'), 'guide', ...args], {
    cwd: folder,
    encoding: 'utf8',
  })

test('--json gives what the library generates, and its distribution', () => {
  const { stdout } = guide(
    town,
    '--guide',
    'farm car',
    '--seed',
    '9',
    '--samples',
    '2',
    '--count',
    '400',
    '--at',
    '500,-9',
    '--json',
  )
  const { samples, distribution } = JSON.parse(stdout)
  const car = parseGuides(text).get('farm car')
  const things = Array.from({ length: 400 }, (_, i) => car.generate(seedOf(9, i), { x: 500, z: -9 }))
  const ages = things.flatMap(({ people }) => people.map(({ age }) => age))
  const at = (path) => distribution.find((field) => field.path === path)
  expect(samples).toEqual([0, 1].map((i) => ({ seed: seedOf(9, i), thing: things[i] })))
  expect(at('type').shares[0]).toEqual({
    value: 'taxi',
    share: things.filter(({ type }) => type === 'taxi').length / 400,
  })
  expect(at('people[].age')).toEqual({
    path: 'people[].age',
    count: ages.length,
    numbers: { min: Math.min(...ages), mean: ages.reduce((a, b) => a + b) / ages.length, max: Math.max(...ages) },
  })
})

test("it prints the file's first guide as text", () => {
  const { stdout, status } = guide(town)
  expect(status).toBe(0)
  expect(stdout.match(/^ +\d+ \{"type"/gm)).toHaveLength(5)
  expect(Math.abs(stdout.match(/saloon +([\d.]+)%/)[1] - 60)).toBeLessThan(2)
})

test.for([
  [
    'a negative weight',
    text.replace('2.5', '-2.5'),
    [],
    /^bad.json:6:\d+: guides.car.fields.type.choose.van: A weight/,
  ],
  ['Latin-1', Buffer.from(text, 'latin1'), [], /^bad.json:6:\d+: This isn't UTF-8/],
  ['a huge file', ' '.repeat(5e6), [], /^bad.json:1:1: This is over the limit/],
  ['a missing file', null, [], /^missing.json: This can't be read: no such file/],
  ['an unknown guide', text, ['--guide', 'cart'], /^bad.json: There is no guide "cart". Did you mean "car"/],
  ['a bad place', text, ['--at', '1,'], /Give x,z or x,y,z/],
])('%s ends with one line on standard error', ([, content, options, message]) => {
  if (content) writeFileSync(join(folder, 'bad.json'), content)
  const { status, stdout, stderr } = guide(content ? 'bad.json' : 'missing.json', ...options)
  expect([status, stdout, stderr.trim().split('\n').length]).toEqual([1, '', 1])
  expect(stderr).toMatch(message)
})
