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

function drop(files) {
  const dataTransfer = new DataTransfer()
  for (const [name, data] of Object.entries(files))
    dataTransfer.items.add(new File([Array.isArray(data) ? Uint8Array.from(data) : data], name))
  document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }))
}

/** Notes each task that the page shows with its progress bar. */
function watchProgress() {
  const task = document.getElementById('task')
  window.tasks = []
  const note = () => document.getElementById('progress').checkVisibility() && window.tasks.push(task.textContent)
  new MutationObserver(note).observe(task, { childList: true })
}

test('the forest looks the same without culling, and can be tinted, picked, flown over and added to', async (context) => {
  const { page, errors, play, text, figure, look } = await open(context, 320, 200)
  const status = () => text('status')
  const count = async (isWanted) => (await look())(isWanted)

  await page.goto('?size=20000')
  await play(1)
  const culled = await look()
  expect(await figure('things')).toBe(20_000)
  expect(culled(isLeafy)).toBeGreaterThan(8000)
  expect(culled(isMagenta)).toBe(0)
  const triangles = await figure('triangles')
  expect(await figure('proxies')).toBeGreaterThan(0)
  expect(await figure('uploaded')).toBeLessThan(50_000)
  await page.keyboard.press('c')
  expect((await look()).png.equals(culled.png)).toBe(true)
  expect(await figure('triangles')).toBeGreaterThan(1.5 * triangles)
  await page.keyboard.press('c')

  const untinted = culled(isProxyTint)
  await page.keyboard.press('t')
  expect(await count(isProxyTint)).toBeGreaterThan(2 * untinted)
  await page.keyboard.press('t')

  await page.setInputFiles('#model', {
    name: '<b>.glb',
    mimeType: 'model/gltf-binary',
    buffer: Buffer.from('No model'),
  })
  await expect.poll(status, PATIENCE).toMatch(/^<b>\.glb/)
  await page.evaluate(watchProgress)
  await page.evaluate(drop, { 'corners.bin': [...corners], 'sail.gltf': MAGENTA_TRIANGLE })
  await expect.poll(status, PATIENCE).toMatch(/^Added sail\.gltf/)
  expect(await page.evaluate('tasks')).toEqual(
    ['Reading', 'Simplifying', 'Uploading'].map((task) => `${task} sail.gltf…`),
  )
  expect(await page.isVisible('#progress')).toBe(false)
  const sail = await count(isMagenta)
  expect(sail).toBeGreaterThan(150)
  await page.keyboard.press('n')
  expect(await status()).toMatch(/^sail\.gltf #0, \d+ m away/)
  await page.$eval('#status', (line) => line.replaceChildren())
  await page.touchscreen.tap(160, 100)
  expect(await status()).toMatch(/^sail\.gltf #0, \d+ m away/)

  // Two more, dropped together, stand on either side of the first.
  await page.evaluate(drop, { 'corners.bin': [...corners], 'a.gltf': MAGENTA_TRIANGLE, 'b.gltf': MAGENTA_TRIANGLE })
  await expect.poll(status, PATIENCE).toMatch(/^Added a\.gltf.*Added b\.gltf/)
  const three = await look()
  const thirds = [0, 120, 200].map((x) => three(isMagenta, { x, y: 0, width: x === 120 ? 80 : 120, height: 200 }))
  expect(Math.min(...thirds)).toBeGreaterThan(sail / 2)

  await play(0.3, 'w')
  expect(await count(isMagenta)).toBeGreaterThan(1.1 * three(isMagenta))
  await page.mouse.move(290, 80)
  await page.mouse.down()
  await page.mouse.move(-200, 80)
  expect(await count(isMagenta)).toBe(0)
  expect(errors).toEqual([])

  await page.goto('?size=lots')
  await expect.poll(() => page.textContent('body'), PATIENCE).toMatch(/The size must be a whole number/)
})
