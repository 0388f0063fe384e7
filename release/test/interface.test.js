// These need the packages built.
import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { packageNames, root } from '../../scripts/packages.mjs'
import { createReports, reportFileOf } from '../api-report.mjs'
import { createFolder, run, toolOf } from './project.js'

test('each public interface is as its committed report says, and has no `any`', () => {
  for (const [name, report] of Object.entries(createReports())) {
    expect(report, `If ${name} was meant to change, run npm run api`).toBe(readFileSync(reportFileOf(name), 'utf8'))
    expect(report).not.toMatch(/[:<|=,>] any\b/)
  }
})

test('the packages keep to their sizes', async () => {
  const sizes = JSON.parse(
    await run(join(root, 'release'), join(root, 'release/node_modules/.bin/size-limit'), '--json'),
  )
  expect(sizes.filter(({ passed, size }) => !passed || !(size > 1000))).toEqual([])
  expect(sizes.map(({ name }) => name)).toEqual(expect.arrayContaining(packageNames().filter((name) => name !== 'cli')))
})

test('Changesets gives all the packages one version', async (context) => {
  const folder = createFolder(context.onTestFinished)
  const manifests = packageNames().map((name) => `packages/${name}/package.json`)
  for (const file of ['.changeset', 'package.json', 'pnpm-workspace.yaml', ...manifests])
    cpSync(join(root, file), join(folder, file), { recursive: true })
  const config = JSON.parse(readFileSync(join(root, '.changeset/config.json')))
  writeFileSync(join(folder, '.changeset/config.json'), JSON.stringify({ ...config, changelog: false }))
  await run(folder, toolOf('changeset'), 'version')
  const versions = new Set(manifests.map((file) => JSON.parse(readFileSync(join(folder, file))).version))
  expect([...versions]).toEqual([expect.stringMatching(/^0\.[1-9]/)])
})
