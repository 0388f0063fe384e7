// A user's project: an empty folder outside the checkout, into which npm installs.
import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect } from 'vitest'
import { root } from '../../scripts/packages.mjs'

const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(config_(local_)?prefix|package|lifecycle|config_user_agent)|VITEST)/i.test(name),
  ),
)

export const run = (cwd, command, ...args) =>
  promisify(execFile)(command, args, { cwd, env }).then(
    ({ stdout }) => stdout.trim(),
    (error) => expect.fail(`${error.message}\n${error.stdout}`),
  )

export const toolOf = (name) => join(root, 'node_modules/.bin', name)

export const manifestOf = (name) => JSON.parse(readFileSync(join(root, 'packages', name, 'package.json')))

export const snippetsOf = (file) =>
  [...readFileSync(join(root, file), 'utf8').matchAll(/^```tsx?\n(.*?)^```/gms)].map(([, code]) => code)

/** A comment that starts with an arrow gives a line that the snippet prints. */
export const printedBy = (code) => [...code.matchAll(/\/\/ → (.*)/g)].map(([, line]) => line).join('\n')

export const needsBrowser = (code) => code.includes('document.')

/** Only React's snippets have JSX. */
const extensionOf = (code) => (code.includes("farfield/react'") ? 'tsx' : 'ts')

export const needsNode = (code) => code.includes("'@farfield/colyseus'")

/** `onFinished` is given the function that removes it. */
export function createFolder(onFinished) {
  const folder = mkdtempSync(join(tmpdir(), 'farfield-'))
  onFinished(() => rmSync(folder, { recursive: true }))
  return folder
}

export const install = (folder, ...specs) =>
  run(folder, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...specs)

export async function createProject(context, specs, overrides = {}) {
  const folder = createFolder(context.onTestFinished)
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ private: true, type: 'module', overrides }))
  await install(folder, ...specs)
  return folder
}

/** Compiles them strictly, and runs those that need no browser. Those in `skipped` are only compiled. Returns the compiled files. */
export async function checkSnippets(folder, snippets, skipped = []) {
  const names = snippets.map((_, i) => `snippet-${i}`)
  const sources = snippets.map((code, i) => `${names[i]}.${extensionOf(code)}`)
  for (const [i, code] of snippets.entries()) writeFileSync(join(folder, sources[i]), `${code}\nexport {}`)
  const strict = ['--strict', '--module', 'nodenext', '--target', 'es2022', '--skipLibCheck']
  await run(folder, toolOf('tsc'), ...strict, '--jsx', 'react-jsx', ...sources)
  for (const [i, code] of snippets.entries())
    if (!needsBrowser(code) && !skipped.includes(code))
      expect(await run(folder, process.execPath, `${names[i]}.js`), code).toBe(printedBy(code))
  return names.map((name) => `${name}.js`)
}

/** The editor bundles its page, and the folder's game, from what is installed. */
export async function checkEditor(context, folder, scope) {
  writeFileSync(join(folder, 'editor.ts'), `export { createCatalog } from '${scope}actors'`)
  const editor = spawn(join(folder, 'node_modules/.bin/farfield'), ['edit', '.'], { cwd: folder })
  context.onTestFinished(() => editor.kill())
  const greeting = String(await Promise.race([editor.stdout, editor.stderr].map((stream) => once(stream, 'data'))))
  expect(greeting).toContain('The editor is at')
  for (const [file, name] of Object.entries({ 'editor.js': 'openEditor', 'game.js': 'createCatalog' })) {
    const response = await fetch(greeting.match(/http\S+/)[0] + file)
    expect([response.status, (await response.text()).includes(name)]).toEqual([200, true])
  }
}
