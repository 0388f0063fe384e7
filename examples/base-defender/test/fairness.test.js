import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { root } from '../../../scripts/packages.mjs'

// The built game is several times as fast as it is in here. This tolerance is what the fewest runs can show. The
// command's own is 5%, which takes minutes, and the benchmark `world.frame` checks 5% too.
test('law 12: a raid in which a squadron re-forms goes the same folded as at full detail', () => {
  const args = [join(root, 'examples/dist/calibrate-base-defender.js'), 'check', '--tolerance', '0.15']
  const summary = execFileSync(process.execPath, args, { encoding: 'utf8', stdio: 'pipe' })
  expect(summary).toMatch(/never, kills: .*never, hits: /s)
})
