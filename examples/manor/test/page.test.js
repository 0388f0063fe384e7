import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { addModule } from '../../../test/support/bundle.js'
import { useExample } from '../../test/pages.js'
import * as sim from '../sim'
import { compareMethods } from './compare.js'
import { LODGE } from './lodge.js'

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

  function compare(tour, { createRenderer, createScene, createSight }) {
    const canvas = document.createElement('canvas')
    // With multisampling, the software rasterizer lets edge-on faces of hidden rooms speckle through walls.
    const gl = canvas.getContext('webgl2', { antialias: false, alpha: false })
    const stops = []
    let scene
    const hash = tour(manor, (game) => {
      const [view, sight] = [{ ...game.walker.eye, width: 240, height: 150 }, createSight(game)]
      scene ??= createScene(createRenderer(canvas), game)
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

const SAME = { off: 0, cells: 0, depth: 0, both: 0 }

async function openVisits(context) {
  const tab = await open(context, 480, 300)
  const { page, play } = tab
  // With multisampling, the software rasterizer lets a stray sample of a hidden figure through a wall.
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return getContext.call(this, kind, { ...options, antialias: false })
    }
  })
  await page.goto('')
  await play(0.1)
  const pause = (isPaused) => page.$eval('#pause', (box, checked) => Object.assign(box, { checked }), isPaused)
  return {
    ...tab,
    /** Frames go on being played while the file is opened. */
    async drop(name, content, id, pattern, copies = 1) {
      await page.evaluate(
        ([name, base64, copies]) => {
          const dataTransfer = new DataTransfer()
          const blob = new Blob([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))])
          dataTransfer.items.add(new File(Array(copies).fill(blob), name))
          document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }))
        },
        [name, Buffer.from(content).toString('base64'), copies],
      )
      await expect.poll(() => play(0.1).then(() => tab.text(id)), { timeout: 60_000, interval: 100 }).toMatch(pattern)
    },
    async compare() {
      await pause(true)
      const result = await page.evaluate(compareMethods)
      await pause(false)
      return result
    },
  }
}

test('a dropped glTF is walked among a crowd, which occlusion thins without changing the picture', async (context) => {
  const { page, errors, play, text, figure, drop, compare } = await openVisits(context)
  await page.evaluate(() => {
    const gl = WebGL2RenderingContext.prototype
    window.buffers = 0
    for (const [name, change] of Object.entries({ createBuffer: 1, deleteBuffer: -1 })) {
      const call = gl[name]
      gl[name] = function (buffer) {
        window.buffers += change
        return call.call(this, buffer)
      }
    }
  })
  await drop('<i>lodge.gltf', LODGE, 'name', /^<i>lodge.gltf$/)
  // From the middle of the hall, to where he faces the door with the window on his left.
  await play(2.6, 'KeyW')
  await play(0.7, 'ArrowRight')
  await play(1.3, 'KeyW')
  const shut = await compare()
  await page.keyboard.press('KeyE')
  await play(0.6)
  const opened = await compare()
  expect([shut.different, opened.different, shut.colors > 200]).toEqual([SAME, SAME, true])
  for (const method of ['cells', 'depth', 'both']) {
    expect(shut.figures[method], method).toBeLessThan(0.6 * shut.figures.off)
    expect(opened.figures[method], method).toBeGreaterThan(shut.figures[method] + 10)
  }

  // The inspector counts for itself, and must agree with the page.
  await page.keyboard.press('Backquote')
  await page.getByRole('button', { name: 'Occlusion', exact: true }).dispatchEvent('click')
  await play(0.3)
  const row = async (name) => Number(await page.textContent(`td:text-is("${name}") + td`))
  const [byCells, byDepth, shown] = await Promise.all(['cells', 'depth', 'shown'].map((id) => figure(`guests-${id}`)))
  const rows = await Promise.all(['in the frustum', 'the cells reject', 'left to draw', 'reached'].map(row))
  expect(rows).toEqual([byCells + byDepth + shown, byCells, shown, Number.parseInt(await text('reached'), 10)])
  const shades = await page.$$eval('canvas.picture, #depth-buffer, #map', (canvases) =>
    canvases.map((each) => new Set(each.getContext('2d').getImageData(0, 0, each.width, each.height).data).size > 10),
  )
  expect(shades).toEqual([true, true, true, true])
  await page.keyboard.press('Backquote')

  await drop('empty.glb', '', 'error', 'empty.glb is empty.')
  await drop('<b>cut.gltf', LODGE.slice(0, 500), 'error', /^<b>cut.gltf:1:/)
  await drop('vast.glb', 'x'.repeat(100_000), 'error', 'past the limit of 256 MB', 2561)
  expect([await text('name'), await page.isVisible('#baking')]).toEqual(['<i>lodge.gltf', false])
  const buffers = await page.evaluate('buffers')
  await drop('again.gltf', LODGE, 'name', 'again')
  await play(0.2)
  expect([await page.evaluate('buffers'), await text('error'), page.workers(), errors]).toEqual([buffers, '', [], []])
})

test('a real level looks the same with occlusion as without', async (context) => {
  context.skip(!process.env.FARFIELD_DATA, 'these tests need outside data. Set FARFIELD_DATA to its folder.')
  const { errors, play, drop, compare } = await openVisits(context)
  await drop('pandora.glb', readFileSync(`${process.env.FARFIELD_DATA}/levels/pandora.glb`), 'name', 'pandora')
  await play(0.3)
  const { different, figures, colors } = await compare()
  expect([different, colors > 200, errors]).toEqual([SAME, true, []])
  expect(figures.both).toBeLessThan(figures.off / 2)
})
