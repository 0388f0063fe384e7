import { expect, test } from 'vitest'
import { addModule } from '../../../test/support/bundle.js'
import { openPage } from '../../../test/support/chromium.js'

test('both painters draw what plain meshes do, far from the origin', { timeout: 120_000 }, async (context) => {
  const { page, errors } = await openPage(context, { viewport: { width: 640, height: 220 } })
  await addModule(page, 'pictures', 'packages/three/test/pictures.js')
  const { covered, instanced, batched } = await page.evaluate('pictures.paint(1e9)')
  expect(covered).toBeGreaterThan(5000)
  for (const { wrong, leaks } of [instanced, batched]) {
    expect(wrong).toBeLessThan(covered / 200)
    expect(leaks).toEqual([0, 0])
  }
  expect(errors).toEqual([])
})
