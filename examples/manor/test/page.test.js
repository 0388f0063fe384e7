import { expect, test } from 'vitest'
import { addModule } from '../../../test/support/bundle.js'
import { useExample } from '../../test/pages.js'
import * as sim from '../sim'

const open = useExample('manor')
const MIDDLE = { x: 220, y: 90, width: 200, height: 180 }
const isBlue = (red, green, blue) => blue > 70 && blue > 1.8 * red && blue > 1.3 * green
const isGoldfish = (red, green, blue) => red > 200 && green > 100 && green < 175 && blue < 110
const isOutline = (red, green, blue) => red > 110 && green > 100 && blue < 0.7 * red

/** Four cells in a row along x. */
const wall = (x) => `(${x} 0 0) (${x} 64 0) (${x} 64 64) (${x} 0 64)`
const PRT = `PRT1\n4\n3\n${[0, 1, 2].map((i) => `4 ${i} ${i + 1} ${wall(100 * i)}\n`).join('')}`

test('the page walks through the portal, and opens good and bad portal files', async (context) => {
  const { page, errors, play, touch, look } = await open(context)
  const textOf = (id) => expect.poll(() => play(0.1).then(() => page.textContent(id)), { timeout: 60_000, interval: 1 })
  const { rooms, ends } = sim.createGame().house
  await page.goto('')
  await textOf('#visited').toBe('1')
  const counts = await page.evaluate(
    (ids) => ids.map((id) => Number(document.getElementById(id).textContent)),
    sim.FATES,
  )
  expect(counts.reduce((sum, count) => sum + count)).toBe(rooms.length)
  // The first frame may come before the first step.
  await textOf('#servants').not.toMatch(/^0 /)
  const [live, total] = (await page.textContent('#servants')).split(' / ').map(Number)
  expect([live > 0, live < total / 4]).toEqual([true, true])
  const count = await look()
  expect(count(isBlue, MIDDLE)).toBeGreaterThan(200)
  expect(count(isGoldfish, MIDDLE)).toBeGreaterThan(5)

  await page.keyboard.down('ArrowUp')
  await textOf('#caption').not.toBe(rooms[0].name)
  await page.keyboard.up('ArrowUp')
  expect(await page.textContent('#caption')).toBe(rooms[ends[1]].name)
  await touch([320, 150])
  await touch([320, 250])
  await textOf('#caption').toBe(rooms[0].name)
  await touch()

  await page.evaluate(
    (text) => {
      const dataTransfer = new DataTransfer()
      dataTransfer.items.add(new File([text], '<b>bad.prt'))
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }))
    },
    PRT.replace('4 1 2', '4 1 9'),
  )
  await textOf('#error').toMatch(/^<b>bad.prt:5:5: The second cell must be/)
  expect(await page.isVisible('#outlines')).toBe(false)

  await page.tap('summary')
  await page.setInputFiles('#file', { name: 'row.prt', mimeType: 'text/plain', buffer: Buffer.from(PRT) })
  await textOf('#name').toBe('row.prt')
  await page.fill('#cell', '9')
  await page.keyboard.press('Enter')
  await textOf('#error').toMatch('no cell 9')
  await page.fill('#cell', '0')
  await page.keyboard.press('Enter')
  await textOf('#seen').toBe('4 / 4')
  await page.mouse.move(320, 200)
  await page.mouse.down()
  await page.mouse.move(320, 100)
  await textOf('#place').toBe('3')
  await page.mouse.up()
  await textOf('#seen').toBe('1 / 4')
  await page.fill('#cell', '1')
  await page.keyboard.press('Enter')
  expect((await look())(isOutline, { ...MIDDLE, y: 0 })).toBeGreaterThan(20)
  await page.tap('summary')
  await page.click('#back')
  expect([await page.isHidden('#outlines'), await page.isVisible('#error'), errors]).toEqual([true, false, []])
})

test('a tour looks the same with culling as without, and ends as it does in Node', {
  timeout: 300_000,
}, async (context) => {
  function tour({ createGame, createPlayer }, onStop) {
    const game = createGame({ size: 16 })
    const player = createPlayer(game)
    for (let i = 0; i < 1800; i++) {
      if (i % 45 === 0 || Math.abs(game.walker.eye.z) < 0.06) onStop?.(game)
      game.step(1 / 60, player())
    }
    return game.hash()
  }

  function compare(tour, { createScene, createSight }) {
    const canvas = document.createElement('canvas')
    // With multisampling, the software rasterizer lets edge-on faces of hidden rooms speckle through walls.
    const gl = canvas.getContext('webgl2', { antialias: false, alpha: false })
    const stops = []
    let scene
    const hash = tour(manor, (game) => {
      const [view, sight] = [{ ...game.walker.eye, width: 240, height: 150 }, createSight(game)]
      scene ??= createScene(canvas, game)
      sight.look(view)
      const [on, off] = [scene.draw, scene.drawAll].map((draw) => {
        const pixels = new Uint32Array(240 * 150)
        draw(view, sight)
        gl.readPixels(0, 0, 240, 150, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(pixels.buffer))
        return { pixels, triangles: scene.stats.triangles }
      })
      stops.push({
        different: on.pixels.filter((pixel, i) => pixel !== off.pixels[i]).length,
        colors: new Set(on.pixels).size,
        share: on.triangles / off.triangles,
        passes: sight.culler.passCount,
        isAjar: game.doors.shares.some((share) => share % 1 > 0),
      })
    })
    return { hash, stops }
  }

  const { page, errors } = await open(context)
  await addModule(page, 'manor', 'examples/manor/test/parts.js')
  const { hash, stops } = await page.evaluate(`(${compare})(${tour}, manor)`)
  expect(stops.map(({ different }) => different)).toEqual(stops.map(() => 0))
  expect(stops.filter(({ colors }) => colors > 50).length).toBeGreaterThan(stops.length / 2)
  expect(Math.max(...stops.map(({ share }) => share))).toBeLessThan(0.5)
  expect(stops.filter(({ passes }) => passes > 1).length).toBeGreaterThan(2)
  expect(stops.some(({ isAjar }) => isAjar)).toBe(true)
  expect([hash, errors]).toEqual([tour(sim), []])
})
