// Packs what would be published, and installs it with npm outside the checkout. It needs the packages built.
import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { packageNames, root, sourcesByImport } from '../scripts/packages.mjs'

const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(config_(local_)?prefix|package|lifecycle)/i.test(name)),
)
// The umbrella's three is an optional peer, and three has no types of its own.
const { devDependencies } = JSON.parse(readFileSync(join(root, 'packages/three/package.json')))
const THREE = ['three', '@types/three'].map((name) => `${name}@${devDependencies[name]}`)
const run = (cwd, command, ...args) =>
  promisify(execFile)(command, args, { cwd, env }).then(
    ({ stdout }) => stdout.trim(),
    (error) => expect.fail(`${error.message}\n${error.stdout}`),
  )
const snippetsOf = (file) =>
  [...readFileSync(join(root, file), 'utf8').matchAll(/^```ts\n(.*?)^```/gms)].map(([, code]) => code)

test.for([
  ['the packages', packageNames().map((name) => join(root, 'packages', name)), '@farfield/'],
  ['the umbrella', [root], 'farfield/'],
])(
  '%s install from tarballs, and run the documented snippets',
  { timeout: 300_000 },
  async ([, folders, scope], context) => {
    const project = mkdtempSync(join(tmpdir(), 'farfield-'))
    context.onTestFinished(() => rmSync(project, { recursive: true }))
    const tarballs = join(project, 'tarballs')
    mkdirSync(tarballs)
    for (const folder of folders)
      await run(folder, join(root, 'node_modules/.bin/pnpm'), 'pack', '--pack-destination', tarballs)
    writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }')
    await run(
      project,
      'npm',
      'install',
      '--no-audit',
      '--no-fund',
      ...THREE,
      ...readdirSync(tarballs).map((file) => join(tarballs, file)),
    )

    const { version } = JSON.parse(
      readFileSync(join(root, scope === 'farfield/' ? '.' : 'packages/cli', 'package.json')),
    )
    expect(await run(project, join(project, 'node_modules/.bin/farfield'), '--version')).toBe(version)

    // The editor bundles its page, and the folder's game, from what is installed.
    writeFileSync(join(project, 'editor.ts'), `export { createCatalog } from '${scope}actors'`)
    const editor = spawn(join(project, 'node_modules/.bin/farfield'), ['edit', '.'], { cwd: project })
    context.onTestFinished(() => editor.kill())
    const greeting = String(await Promise.race([editor.stdout, editor.stderr].map((stream) => once(stream, 'data'))))
    expect(greeting).toContain('The editor is at')
    for (const [file, name] of [
      ['editor.js', 'openEditor'],
      ['game.js', 'createCatalog'],
    ]) {
      const response = await fetch(greeting.match(/http\S+/)[0] + file)
      expect([response.status, (await response.text()).includes(name)]).toEqual([200, true])
    }

    const everyEntry = Object.keys(sourcesByImport()).map((name) => `import '${name}'`)
    const pages = [
      'README.md',
      ...readdirSync(join(root, 'docs'))
        .filter((file) => file.endsWith('.md'))
        .map((file) => `docs/${file}`),
    ]
    const snippets = [everyEntry.join('\n'), ...pages.flatMap(snippetsOf)].map((code) =>
      code.replaceAll('@farfield/', scope),
    )
    const files = snippets.map((_, i) => `snippet-${i}.ts`)
    for (const [i, code] of snippets.entries()) writeFileSync(join(project, files[i]), code)
    await run(
      project,
      join(root, 'node_modules/.bin/tsc'),
      '--strict',
      '--module',
      'nodenext',
      '--target',
      'es2022',
      '--skipLibCheck',
      ...files,
    )

    expect(snippets.length).toBeGreaterThan(5)
    for (const [i, code] of snippets.entries()) {
      // A comment that starts with an arrow gives a line that the snippet prints.
      const printed = [...code.matchAll(/\/\/ → (.*)/g)].map(([, line]) => line).join('\n')
      if (!code.includes('document.'))
        expect(await run(project, process.execPath, `snippet-${i}.js`), code).toBe(printed)
    }
  },
)
