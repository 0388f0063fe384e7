// npm installs only the root of a git URL, which builds itself.
import { cpSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { build } from 'vite'
import { expect, test } from 'vitest'
import { playBaseDefender } from '../../examples/base-defender/headless'
import { root, sourcesByImport } from '../../scripts/packages.mjs'
import { checkEditor, checkSnippets, createFolder, createProject, manifestOf, run, snippetsOf } from './project.js'

/** Of the working tree, so that changes are tested before they are committed. */
async function createRepository(context) {
  const folder = createFolder(context.onTestFinished)
  const files = await run(root, 'git', 'ls-files', '--cached', '--others', '--exclude-standard', '-z')
  for (const file of files.split('\0'))
    if (file && existsSync(join(root, file))) cpSync(join(root, file), join(folder, file))
  const git = (...args) => run(folder, 'git', '-c', 'user.name=test', '-c', 'user.email=test@localhost', ...args)
  await git('init')
  await git('add', '.')
  await git('commit', '--no-gpg-sign', '-m', 'Test')
  return `git+${pathToFileURL(folder)}`
}

function play(start) {
  const game = start({ seed: 1, size: 2000, kernels: 'simd' })
  for (let step = 0; step < 500; step++) game.step()
  return `${game.census().unfolds} ${game.hash()}`
}

test('the umbrella installs from a git URL, and plays base defender headless', {
  timeout: 400_000,
}, async (context) => {
  const { devDependencies } = manifestOf('three')
  const three = ['three', '@types/three'].map((name) => `${name}@${devDependencies[name]}`)
  const project = await createProject(context, [await createRepository(context), ...three])
  const { version } = JSON.parse(readFileSync(join(root, 'package.json')))
  expect(await run(project, 'npx', '--no', 'farfield', '--', '--version')).toBe(version)
  await checkEditor(context, project, 'farfield/')

  await run(project, 'npx', '--no', 'farfield', 'new', 'fresh')
  expect(readFileSync(join(project, 'fresh/sim/game.ts'), 'utf8')).toContain("from 'farfield/lod'")
  expect(existsSync(join(project, 'fresh/vendor/farfield/dist/lod.js'))).toBe(true)

  // A game that is played alone doesn't get the server's libraries, and nobody gets React without asking.
  const unasked = [...Object.keys(manifestOf('colyseus').peerDependencies), 'react', '@react-three/fiber']
  expect(unasked.filter((name) => existsSync(join(project, 'node_modules', name)))).toEqual([])
  for (const entry of ['colyseus.js', 'colyseus/client.js'])
    expect(readFileSync(join(project, 'node_modules/farfield/dist', entry), 'utf8')).toMatch(/from "@colyseus\//)
  expect(readFileSync(join(project, 'node_modules/farfield/dist/react.js'), 'utf8')).toMatch(/from "react"/)

  // Nor does one without physics get our Rapier. The types of three.js bring another.
  expect(existsSync(join(project, 'node_modules/@dimforge/rapier3d-deterministic-compat'))).toBe(false)
  expect(readFileSync(join(project, 'node_modules/farfield/dist/rapier.js'), 'utf8')).toMatch(/from "@dimforge\//)

  const everyEntry = Object.keys(sourcesByImport())
    .filter((name) => !/^@farfield\/(colyseus|rapier|react)/.test(name))
    .map((name) => `import '${name}'`)
  const snippets = [everyEntry.join('\n'), ...snippetsOf('README.md'), ...snippetsOf('docs/guides/paging.md')]
  await checkSnippets(
    project,
    snippets.map((code) => code.replaceAll('@farfield/', 'farfield/')),
  )

  await build({
    configFile: false,
    logLevel: 'error',
    build: {
      outDir: join(project, 'game'),
      lib: { entry: join(root, 'examples/base-defender/headless.ts'), formats: ['es'], fileName: () => 'game.js' },
      rolldownOptions: { external: /^@farfield\//, output: { paths: (id) => id.slice(1) } },
    },
  })
  const script = `console.log((${play})((await import('./game/game.js')).playBaseDefender))`
  const played = await run(project, process.execPath, '--input-type=module', '--eval', script)
  expect(played).toBe(play(playBaseDefender))
  expect(played).toMatch(/^[1-9]/)
})
