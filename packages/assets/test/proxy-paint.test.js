import { readdirSync, readFileSync } from 'node:fs'
import { bakeProxies } from '@farfield/assets/proxies'
import { expect, test } from 'vitest'
import { addModule } from '../../../test/support/bundle.js'
import { openPage } from '../../../test/support/chromium.js'
import { cardOf, rowsOf } from './sample-wood.js'

/** Each has a middle of sRGB (0, 128, 0). Those with alpha are clear around it, and the lossless ones are magenta there. */
const folder = new URL('images/', import.meta.url)
const leaves = Object.fromEntries(
  readdirSync(folder).map((name) => [
    name,
    { mimeType: `image/${name.split('.')[1]}`, bytes: new Uint8Array(readFileSync(new URL(name, folder))) },
  ]),
)
const GREEN = [0, 0.216, 0]

/** The root's proxy, as clumps when they are far apart, and as copies when they are close. */
const proxiesOf = (mesh, columns) =>
  Promise.all(
    [100, 1].map(
      async (spacing) => (await bakeProxies({ kinds: [rowsOf(mesh, 16, spacing, columns)] })).proxyOf(0).levels[0],
    ),
  )

function expectColor(colors, wanted, slack = 0.01) {
  expect(colors.length).toBeGreaterThan(0)
  expect(Math.max(...colors.map((value, i) => Math.abs(value - wanted[i % 3])))).toBeLessThan(slack)
}

test.for(Object.keys(leaves))(
  'cards with %s are green, and what is cut out or clear does not tint them',
  async (name) => {
    for (const more of [{ cutoff: 0.5 }, { isBlended: true }]) {
      for (const { colors } of await proxiesOf(cardOf({ texture: { image: leaves[name] }, ...more })))
        expectColor(colors, GREEN)
    }
  },
)

test('an opaque material shows all of its texture, in proportion', async () => {
  for (const { colors } of await proxiesOf(cardOf({ texture: { image: leaves['leaf.png'] } })))
    expectColor(colors, [0.75, 0.054, 0.75], 0.03)
})

test('a clump is only as wide as what is not cut out, and cards that never show make nothing', async () => {
  const widthOf = async (material) => {
    const [{ positions }] = await proxiesOf(cardOf({ texture: { image: leaves['leaf.png'] }, ...material }))
    return positions[6] - positions[0]
  }
  expect(await widthOf({ cutoff: 0.5 })).toBeLessThan(0.5 * (await widthOf({})))
  expect(await widthOf({ cutoff: 0.5 })).toBeGreaterThan(0)
  expect(await widthOf({ cutoff: 2 })).toBe(0)
})

const halves = { width: 2, height: 1, data: Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 255) }
const shifted = (u) => ({ image: halves, transform: [0.4, 0, 0, 1, u, 0] })

test.for([
  ['a transform', shifted(0.55), [0, 0, 1]],
  ['repeating', shifted(1.05), [1, 0, 0]],
  ['mirroring', { ...shifted(1.05), wrap: ['mirror', 'repeat'] }, [0, 0, 1]],
  ['clamping', { ...shifted(-0.45), wrap: ['clamp', 'repeat'] }, [1, 0, 0]],
  ['the second coordinates', { image: halves, uvSet: 1 }, [0, 0, 1]],
])('a texture is read with %s', async ([, texture, color]) => {
  const card = cardOf({ texture }, { uvs2: new Float32Array(8).fill(0.75) })
  for (const { colors } of await proxiesOf(card)) expectColor(colors, color)
})

test("an instance's colour leaves a part alone that isn't tinted", async () => {
  const color = new Uint32Array(16).fill(0x00ff00)
  for (const [isTinted, wanted] of [
    [true, [0, 1, 0]],
    [false, [1, 1, 0]],
  ]) {
    for (const { colors } of await proxiesOf(cardOf({ color: 0xffff00, isTinted }), { color }))
      expectColor(colors, wanted)
  }
})

test('proxies are double-sided only if some kind is', async () => {
  const [[, plain], [, leafy]] = [await proxiesOf(cardOf({})), await proxiesOf(cardOf({ isDoubleSided: true }))]
  expect(plain.parts).toBeUndefined()
  expect(leafy.parts).toEqual([{ first: 0, count: leafy.indices.length, material: { isDoubleSided: true } }])
})

test('an image that is cut off or oversized is refused by its kind', async () => {
  const cut = Object.values(leaves).map((image) => ({ ...image, bytes: image.bytes.slice(0, 40) }))
  const vast = { ...leaves['leaf.webp'], bytes: leaves['leaf.webp'].bytes.slice().fill(0xff, 21, 24).with(24, 0x1f) }
  for (const image of [...cut, vast, { ...halves, width: 3 }])
    await expect(proxiesOf(cardOf({ texture: { image } }))).rejects.toThrow('Kind 0 has a texture')
})

test('a page gets the same colours with no request, and draws a fade with no hole or doubled pixel', async (context) => {
  const { page, errors } = await openPage(context)
  page.on('request', (request) => errors.push(request.url()))
  await addModule(page, 'stage', 'packages/assets/test/proxy-stage.js')
  for (const { mimeType, bytes } of Object.values(leaves))
    expectColor(await page.evaluate((image) => window.stage.colorOf(image), { mimeType, bytes }), GREEN)
  for (const { whole, both, proxy, things } of await page.evaluate(() => window.stage.fade())) {
    expect(whole).toBeGreaterThan(500)
    expect([both, proxy + things]).toEqual([0, whole])
    expect(Math.min(proxy, things)).toBeGreaterThan(0.2 * whole)
  }
  expect(errors).toEqual([])
})
