// Runs the built command.
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { root } from '../../../scripts/packages.mjs'

const EDIT = [join(root, 'packages/cli/dist/farfield.js'), 'edit']

test('it prints where it listens, and refuses what it cannot serve', async (context) => {
  const server = spawn(process.execPath, [...EDIT, 'examples/orc-keep'], { cwd: root })
  context.onTestFinished(() => server.kill())
  const [url, port] = String(await once(server.stdout, 'data')).match(/http:\/\/127\.0\.0\.1:(\d+)\//)
  expect(await (await fetch(`${url}game.js`)).text()).toContain('function startGame')

  for (const [args, message] of [
    [['examples/orc-keep', '--port', port], `Port ${port} is taken. Pick another.\n`],
    [['nowhere'], 'nowhere: There is no such folder.\n'],
    [['README.md'], 'README.md: This is a file. Name the folder that has it.\n'],
  ]) {
    const { status, stderr } = spawnSync(process.execPath, [...EDIT, ...args], { cwd: root, encoding: 'utf8' })
    expect([status, stderr]).toEqual([1, message])
  }
})
