import { readdirSync, readFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { addModule } from '../../../test/support/bundle.js'
import { openPage } from '../../../test/support/chromium.js'
import { samplesOf } from './models.js'

/** From behind, only what is closed or double-sided shows. */
const DIRECTIONS = [
  [0.4, 0.3, 1],
  [-0.7, -0.4, -1],
]

test('each outside model, read and baked in a page, draws as it does in three.js', async (context) => {
  const samples = samplesOf(context)
  const { page, errors } = await openPage(context)
  await addModule(page, 'stage', 'packages/assets/test/stage.js')
  for (const { name, path, expected } of samples) {
    const files = readdirSync(dirname(path)).map((file) => [file, readFileSync(join(dirname(path), file), 'base64')])
    const wanted = expected.triangles > 500 && expected.triangles < 10_000 ? 2 : 1
    const job = JSON.stringify([basename(path), files, DIRECTIONS, wanted])
    const { counts, levels } = await page.evaluate((job) => window.stage.compare(...JSON.parse(job)), job)
    expect(levels, name).toBe(wanted)
    expect(counts[0].covered, name).toBeGreaterThan(500)
    for (const { covered, outline, color } of counts) {
      expect.soft(outline, `the outline of ${name}`).toBeLessThanOrEqual(0.002 * covered)
      expect.soft(color, `the colours of ${name}`).toBeLessThanOrEqual(0.002 * covered)
    }
  }
  expect(errors).toEqual([])
})
