// Packs what would be published, and installs it with npm outside the checkout. It needs the packages built.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { checkPackage, createPackageFromTarballData } from '@arethetypeswrong/core'
import { publint } from 'publint'
import ts from 'typescript'
import { build, preview } from 'vite'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { packageNames, root, sourcesByImport } from '../../scripts/packages.mjs'
import { openPage } from '../../test/support/chromium.js'
import {
  checkEditor,
  checkSnippets,
  createFolder,
  createProject,
  manifestOf,
  needsBrowser,
  needsNode,
  printedBy,
  run,
  snippetsOf,
  toolOf,
} from './project.js'

const tarballs = createFolder(afterAll)
const tarballOf = (name) => join(tarballs, `farfield-${name}-${manifestOf(name).version}.tgz`)
const readmeOf = (name) => snippetsOf(`packages/${name}/README.md`)
const { devDependencies: tools } = manifestOf('react')

/** The other tarballs stand in for the registry, so npm itself finds the peers that a package can't do without. */
const overridesFor = (name) =>
  Object.fromEntries(
    packageNames()
      .filter((other) => other !== name)
      .map((other) => [`@farfield/${other}`, `file:${tarballOf(other)}`]),
  )

function neededBy(name) {
  const { peerDependencies = {}, peerDependenciesMeta = {} } = manifestOf(name)
  const peers = Object.keys(peerDependencies).filter(
    (peer) => peer.startsWith('@farfield/') && !peerDependenciesMeta[peer],
  )
  return [...new Set([name, ...peers.flatMap((peer) => neededBy(peer.slice('@farfield/'.length)))])].sort()
}

beforeAll(async () => {
  await run(root, toolOf('pnpm'), '--filter', './packages/*', 'pack', '--pack-destination', tarballs)
})

test.for(packageNames())('%s passes publint and attw', async (name) => {
  const bytes = new Uint8Array(readFileSync(tarballOf(name)))
  const { messages, pkg } = await publint({ pack: { tarball: bytes.buffer }, strict: true })
  expect([messages, pkg.sideEffects]).toEqual([[], false])
  const packed = createPackageFromTarballData(bytes)
  const files = packed.listFiles().map((file) => file.split(`/${name}/`).at(-1))
  const code = files.filter((file) => file.endsWith('.js') && file.startsWith('dist/'))
  expect(files).toEqual(expect.arrayContaining(['README.md', 'LICENSE', ...code.map((file) => `${file}.map`)]))

  const imported = code.flatMap(
    (file) => ts.preProcessFile(packed.readFile(`/node_modules/${pkg.name}/${file}`)).importedFiles,
  )
  for (const dependency of Object.keys(pkg.dependencies ?? {}))
    expect(
      imported.some(({ fileName }) => `${fileName}/`.startsWith(`${dependency}/`)),
      `${dependency} is used`,
    ).toBe(true)

  if (name === 'cli') return
  const { types, problems } = await checkPackage(packed)
  // The profile `esm-only`.
  const forModules = problems.filter(
    ({ resolutionKind, resolutionOption }) => !['node10', 'node16-cjs'].includes(resolutionKind ?? resolutionOption),
  )
  expect([types, forModules]).toEqual([{ kind: 'included' }, []])
})

test.for(packageNames())('%s installs alone with its peers, and its README runs', async (name, context) => {
  const project = await createProject(context, [tarballOf(name)], overridesFor(name))
  expect(readdirSync(join(project, 'node_modules/@farfield'))).toEqual(neededBy(name))
  const servers = name === 'colyseus' ? ['pg', 'ioredis'] : ['pg', 'ioredis', '@colyseus', 'express', 'prom-client']
  expect(servers.filter((each) => existsSync(join(project, 'node_modules', each)))).toEqual([])
  if (name === 'cli') {
    expect(await run(project, 'npx', '--no', 'farfield', '--', '--version')).toBe(manifestOf(name).version)
    return checkEditor(context, project, '@farfield/')
  }
  expect(readmeOf(name).length).toBeGreaterThan(0)
  for (const snippet of readmeOf(name)) {
    // A browser's snippet runs below, and all of them are type-checked there.
    const code = needsBrowser(snippet) ? `import '@farfield/${name}'` : snippet
    writeFileSync(join(project, 'readme.js'), ts.transpile(code, { module: 'esnext', target: 'es2022' }))
    expect(await run(project, process.execPath, 'readme.js')).toBe(printedBy(code))
  }
})

test("together, they run the manual's snippets, and a Vite page in Chromium", { timeout: 300_000 }, async (context) => {
  const project = await createProject(context, [
    ...packageNames().map(tarballOf),
    ...['@types/three', '@types/react', '@types/react-dom', 'react-dom'].map((name) => `${name}@${tools[name]}`),
    `pixi.js@${JSON.parse(readFileSync(join(root, 'examples/package.json'))).dependencies['pixi.js']}`,
  ])
  await run(project, 'npx', '--no', 'farfield', 'new', 'fresh')
  expect(readdirSync(join(project, 'fresh'))).toEqual(expect.arrayContaining(['.gitignore', 'sim', 'vendor']))

  const pages = ['README.md', ...readdirSync(join(root, 'docs'), { recursive: true }).map((file) => `docs/${file}`)]
  const everyEntry = Object.keys(sourcesByImport()).map((name) => `import '${name}'`)
  const manual = pages.filter((file) => file.endsWith('.md')).flatMap(snippetsOf)
  const everyReadme = packageNames().flatMap(readmeOf)
  const readmes = everyReadme.filter((code) => !needsNode(code))
  const snippets = [...readmes, ...everyReadme.filter(needsNode), everyEntry.join('\n'), ...manual]
  const files = await checkSnippets(project, snippets, everyReadme)
  expect(manual.length).toBeGreaterThan(20)

  const imports = files.slice(0, readmes.length).map((file) => `await import('./${file}')`)
  writeFileSync(
    join(project, 'index.html'),
    `<link rel="icon" href="data:,"><script type="module">${imports.join('\n')}\nwindow.isDone = true</script>`,
  )
  const config = { configFile: false, root: project, logLevel: 'error', preview: { host: '127.0.0.1', port: 0 } }
  await build(config)
  const server = await preview(config)
  context.onTestFinished(() => server.close())
  const { page, errors } = await openPage(context)
  const printed = []
  page.on('console', (message) => message.type() === 'log' && printed.push(message.text()))
  await page.goto(`http://127.0.0.1:${server.httpServer.address().port}/`)
  await page.waitForFunction('window.isDone', null, { timeout: 60_000 }).catch((error) => errors.push(error.message))
  expect([errors, printed.join('\n')]).toEqual([[], readmes.map(printedBy).filter(Boolean).join('\n')])
})
