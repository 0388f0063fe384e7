// Runs the built command.
import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { root } from '../../../scripts/packages.mjs'

const folder = mkdtempSync(join(tmpdir(), 'farfield-actors-'))
afterAll(() => rmSync(folder, { recursive: true }))

const farfield = (...args) =>
  spawnSync(process.execPath, [join(root, 'packages/cli/dist/farfield.js'), ...args], { cwd: folder, encoding: 'utf8' })

const gates = `<templates><template name="Gate" tags="wooden"><component name="Hinge">
  <attr name="Speed" type="float" value="0.25" min="0" max="2"/><attr name="Barred" type="bool" value="0"/>
</component></template></templates>`
const layout = (attribute) => `<layout>
<actor id="north" template="CastleGate"><component name="Hinge"><attr ${attribute}/></component></actor>
</layout>`
mkdirSync(join(folder, 'data'))
for (const [file, text] of Object.entries({
  'data/gates.xml': gates,
  'data/castle.json':
    '{ "templates": { "CastleGate": { "extends": "Gate", "components": { "__proto__": { "Points": 400 } } } } }',
  'data/keep.xml': layout('name="Barred" value="true"'),
  'data/notes.txt': 'Not an actor file.',
  'data/package.json': '{ "name": "game" }',
  'data/tsconfig.json': '{ "compilerOptions": {} }',
  'fast.xml': layout('name="Speed" value="3"'),
  'typo.xml': layout('name="Sped" value="1"'),
})) {
  writeFileSync(join(folder, file), text)
}
const templates = ['--templates', 'data/gates.xml', 'data/castle.json']

test('resolve prints the actors, with templates from files or a folder', () => {
  const components = '{"Hinge":{"Speed":0.25,"Barred":true},"__proto__":{"Points":400}}'
  const stdout = `{"actors":[{"id":"north","template":"CastleGate","components":${components}}]}\n`
  expect(farfield('resolve', 'data/keep.xml', ...templates, '--json')).toMatchObject({ status: 0, stdout, stderr: '' })
  expect(farfield('resolve', './data/keep.xml', '--templates', 'data').stdout).toMatch(
    'Speed = 0.25 (Gate)\n    Barred = true (override)',
  )
  expect(farfield('resolve', 'data/keep.xml', ...templates, '--tag', 'iron', '--json')).toMatchObject({
    stdout: '{"actors":[]}\n',
    stderr: expect.stringMatching('has the tag "iron"'),
  })
  for (const files of [
    [...templates, 'data/keep.xml'],
    ['data/keep.xml', ...templates.slice(1)],
  ]) {
    expect(farfield('resolve', '--json', ...files)).toMatchObject({ status: 0, stdout, stderr: '' })
  }
  expect(farfield('resolve', 'data/keep.xml', 'typo.xml', ...templates).stderr).toMatch('a second layout')
})

test('errors go to standard error with their places, and nothing is resolved', () => {
  const { status, stdout, stderr } = farfield('resolve', 'fast.xml', ...templates, 'missing.xml', '--json')
  expect([status, stdout]).toEqual([1, ''])
  expect(stderr).toMatch(
    /^missing.xml:1:1: error: This can't be read.*\nfast.xml:2:\d+: error: Hinge.Speed is out of range.*\n$/,
  )
  expect(farfield('resolve', 'data/gates.xml')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching('not a layout'),
  })
})

test('check passes warnings, unless it is strict', () => {
  const { status, stdout } = farfield('check', 'data', 'typo.xml', '--json')
  const problems = [{ severity: 'warning', file: 'typo.xml', line: 2, cause: expect.stringMatching('"Speed"') }]
  expect([status, JSON.parse(stdout)]).toMatchObject([0, { templates: 2, layouts: 2, actors: 2, errors: 0, problems }])
  expect([
    farfield('check', 'data', 'typo.xml', '--strict').status,
    farfield('check', 'data', 'fast.xml').status,
  ]).toEqual([1, 1])
})
