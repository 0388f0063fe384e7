// release/test/new.test.js installs and plays the game. This checks what is written, and what is refused.
import { spawnSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createFolder, manifestOf } from '../../../release/test/project.js'
import { root } from '../../../scripts/packages.mjs'
import { writeFolder } from '../src/files'
import { filesOfGame, TEMPLATES } from '../src/new/game-files'
import { readPackage } from '../src/new/installation'
import { quotePath } from '../src/new/names'

const cli = readPackage(join(root, 'packages/cli'))
const released = ({ folder, manifest }) => ({ folder, manifest: { ...manifest, version: '0.3.1' } })
const filesOf = (...options) => Object.fromEntries(filesOfGame(...options))
const farfieldNew = (cwd, ...args) =>
  spawnSync(process.execPath, [join(cli.folder, 'dist/farfield.js'), 'new', ...args], { cwd, encoding: 'utf8' })

test('it fills an empty folder in place, and refuses any other', (context) => {
  const folder = createFolder(context.onTestFinished)
  const { ino } = statSync(folder)
  expect(farfieldNew(folder, '.').status).toBe(0)
  expect([statSync(folder).ino, existsSync(join(folder, '.gitignore'))]).toEqual([ino, true])

  const before = readdirSync(folder, { recursive: true })
  for (const [name, message] of [
    ['sim', "sim: This folder isn't empty: it has game.ts. Name a new or empty one.\n"],
    ['index.html', "index.html: This can't be written: it is not a folder.\n"],
    ['index.html/game', "index.html/game: This can't be written: not a directory.\n"],
    [`a/b/${'c'.repeat(300)}`, `a/b/${'c'.repeat(300)}: This can't be written: name too long.\n`],
    ['', "The folder's name is empty. Pass . for the current folder.\n"],
  ]) {
    const { status, stderr } = farfieldNew(folder, name)
    expect([status, stderr]).toEqual([1, message])
  }
  expect(readdirSync(folder, { recursive: true })).toEqual(before)
})

test.for(['.', 'new/game'])('a write to %s that fails partway leaves nothing', (path, context) => {
  const folder = createFolder(context.onTestFinished)
  const files = ['a', 'b/c', 'a/d'].map((name) => [name, 'text'])
  expect(() => writeFolder(join(folder, path), files)).toThrow("This can't be written")
  expect(readdirSync(folder)).toEqual([])
})

test("any folder's name gives a package name that npm takes, and stays text in the page", () => {
  const odd = fc.constantFrom('vite', 'http', 'node_modules', '.hidden', '羊', '</title>$&', 'My game', 'x'.repeat(255))
  fc.assert(
    fc.property(fc.oneof(odd, fc.string({ unit: 'binary' }), fc.string()), (title) => {
      const files = filesOf(cli, title, false)
      const { name, devDependencies } = JSON.parse(files['package.json'])
      expect(name).toMatch(/^(?!http$|node_modules$)[a-z0-9][a-z0-9-]{0,213}$/)
      expect(Object.keys(devDependencies)).not.toContain(name)
      const [, text] = files['index.html'].match(/<title>([^<]*)<\/title>\n/)
      expect(text.replace(/&#(\d+);|&/g, (_, code) => String.fromCharCode(code))).toBe(title)
    }),
  )
})

test.for(["it's $HOME", '-p', 'a b/c'])('the printed cd reaches %s', (name, context) => {
  const cwd = createFolder(context.onTestFinished)
  mkdirSync(join(cwd, name), { recursive: true })
  writeFileSync(join(cwd, name, 'mark'), '')
  expect(spawnSync('sh', ['-c', `cd ${quotePath(name)} && ls`], { cwd, encoding: 'utf8' }).stdout).toBe('mark\n')
})

test.for(
  [
    ['the packages', cli, /^@farfield\/[a-z0-9]+/],
    ['the umbrella', readPackage(root), /^farfield/],
  ].flatMap((row) => TEMPLATES.map((template) => [template, ...row])),
)('once released, for %s, %s are named by version, and are all that the game imports', ([template, , own, pattern]) => {
  const files = filesOf(released(own), 'game', false, template)
  const { dependencies, devDependencies } = JSON.parse(files['package.json'])
  const named = Object.entries({ ...dependencies, ...devDependencies }).filter(([name]) => name.includes('farfield'))
  const imports = [
    ...Object.values(files)
      .join('\n')
      .matchAll(/from '(@?farfield.*)'/g),
  ]
  const imported = new Set(imports.map(([, specifier]) => specifier.match(pattern)[0]))
  expect(Object.fromEntries(named)).toEqual(Object.fromEntries([...imported].map((name) => [name, '^0.3.1'])))
  expect(Object.keys(files).filter((path) => path.startsWith('vendor'))).toEqual([])
})

test("a copy of the umbrella has no page or test for the game's tools to find", () => {
  const copied = Object.keys(filesOf(readPackage(root), 'game', true)).filter((path) => path.startsWith('vendor'))
  expect(copied).toContain('vendor/farfield/package.json')
  expect(copied.filter((path) => /\.html$|\.test\./.test(path))).toEqual([])
})

test('a package that it needs to copy and lacks is named', (context) => {
  const folder = join(createFolder(context.onTestFinished), 'cli')
  cpSync(join(cli.folder, 'template'), join(folder, 'template'), { recursive: true })
  expect(() => filesOf({ folder, manifest: manifestOf('cli') }, 'game', true)).toThrow('a copy of @farfield/base')
})

test.for(TEMPLATES)('the %s game uses the tools that this repository is tested with', (template) => {
  const { dependencies, devDependencies } = JSON.parse(filesOf(cli, 'game', false, template)['package.json'])
  const tools = Object.entries({ ...dependencies, ...devDependencies }).filter(([name]) => !name.includes('farfield'))
  const { manifest } = readPackage(root)
  const ours = { ...manifest.dependencies, ...manifest.devDependencies, ...manifestOf('react').devDependencies }
  expect(ours).toMatchObject(Object.fromEntries(tools))
})

test('a template that does not exist is refused with those that do', (context) => {
  const folder = createFolder(context.onTestFinished)
  const { status, stderr } = farfieldNew(folder, 'game', '--template', 'vue')
  expect([status, stderr, readdirSync(folder)]).toEqual([1, expect.stringContaining('webgl2, three, react'), []])
})
