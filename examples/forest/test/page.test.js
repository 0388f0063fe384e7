import { expect, test } from 'vitest'
import { useExample } from '../../test/pages.js'

const open = useExample('forest')
const PATIENCE = { timeout: 60_000 }

const isLeafy = (red, green, blue) => green > red + 15 && green > blue + 15
const isProxyTint = (red, green, blue) => blue > red + 60 && red < 60 && green < blue + 10
const isMagenta = (red, green, blue) => red > green + 80 && blue > green + 80

const corners = Buffer.from(Float32Array.of(-1, 0, 0, 1, 0, 0, 0, 2, 0).buffer)
const MAGENTA_TRIANGLE = JSON.stringify({
  asset: { version: '2.0' },
  scenes: [{ nodes: [0] }],
  nodes: [{ mesh: 0 }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
  materials: [{ doubleSided: true, pbrMetallicRoughness: { baseColorFactor: [1, 0, 1, 1] } }],
  accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [-1, 0, 0], max: [1, 2, 0] }],
  bufferViews: [{ buffer: 0, byteLength: 36 }],
  buffers: [{ byteLength: 36, uri: 'corners.bin' }],
})

test('the forest looks the same without culling, and can be tinted, picked, flown over and added to', async (context) => {
  const { page, errors, play, text, figure, look } = await open(context, 320, 200)
  const status = () => text('status')
  const count = async (isWanted) => (await look())(isWanted)
  const picture = async () => {
    await page.evaluate('playFrames(1)')
    return page.screenshot({ style: '#hud { display: none }' })
  }

  await page.goto('?size=20000')
  await expect.poll(() => figure('things'), PATIENCE).toBe(20_000)
  await play(1)
  expect(await count(isLeafy)).toBeGreaterThan(8000)
  const culled = await picture()
  const triangles = await figure('triangles')
  expect(await figure('proxies')).toBeGreaterThan(0)
  expect(await figure('uploaded')).toBeLessThan(50_000)
  await page.keyboard.press('c')
  expect((await picture()).equals(culled)).toBe(true)
  expect(await figure('triangles')).toBeGreaterThan(1.5 * triangles)
  await page.keyboard.press('c')

  const untinted = await count(isProxyTint)
  await page.keyboard.press('t')
  expect(await count(isProxyTint)).toBeGreaterThan(2 * untinted)
  await page.keyboard.press('t')

  await page.setInputFiles('#model', {
    name: '<b>.glb',
    mimeType: 'model/gltf-binary',
    buffer: Buffer.from('No model'),
  })
  await expect.poll(status, PATIENCE).toMatch(/^<b>\.glb/)
  expect(await count(isMagenta)).toBe(0)
  await page.evaluate(
    ([json, bytes]) => {
      const dataTransfer = new DataTransfer()
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], 'corners.bin'))
      dataTransfer.items.add(new File([json], 'sail.gltf'))
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }))
    },
    [MAGENTA_TRIANGLE, [...corners]],
  )
  await expect.poll(status, PATIENCE).toMatch(/^Added sail\.gltf/)
  const sail = await count(isMagenta)
  expect(sail).toBeGreaterThan(150)
  await page.keyboard.press('n')
  expect(await status()).toMatch(/^sail\.gltf #0, \d+ m away/)
  await page.$eval('#status', (line) => line.replaceChildren())
  await page.touchscreen.tap(160, 100)
  expect(await status()).toMatch(/^sail\.gltf #0, \d+ m away/)

  await play(0.3, 'w')
  expect(await count(isMagenta)).toBeGreaterThan(1.1 * sail)
  await page.mouse.move(280, 100)
  await page.mouse.down()
  await page.mouse.move(20, 100)
  expect(await count(isMagenta)).toBe(0)
  expect(errors).toEqual([])

  await page.goto('?size=lots')
  await expect.poll(() => page.textContent('body'), PATIENCE).toMatch(/The size must be a whole number/)
})
