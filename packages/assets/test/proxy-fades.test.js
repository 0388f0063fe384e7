import { bakeProxies } from '@farfield/assets/proxies'
import { createView, FROM_NOTHING, setRotation, TO_NOTHING } from '@farfield/base'
import { createProxyWalk } from '@farfield/spatial'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { cardOf, rowsOf } from './sample-wood.js'

const COUNT = 128
const PIXELS = 30
const { tree } = await bakeProxies({ kinds: [rowsOf(cardOf({}), COUNT, 20)], leafSize: 2 })

/** For each thing, what draws it: a node or −1 for itself, and the run of the dither's pattern that it has. */
function drawersOf({ proxies, things: [things] }) {
  const drawers = Array.from({ length: COUNT }, () => [])
  const runOf = ({ fades, now }, id) => {
    const share = fades?.fadeOf(id, now) ?? 1
    return { [FROM_NOTHING]: [0, share], [TO_NOTHING]: [share, 1] }[fades?.previousOf(id) ?? FROM_NOTHING]
  }
  for (const row of things.ids.subarray(0, things.count)) drawers[row].push([-1, ...runOf(things, row)])
  for (const node of proxies.ids.subarray(0, proxies.count)) {
    const first = tree.nodes.firstThing[node]
    for (const row of tree.things.row.subarray(first, first + tree.nodes.thingCount[node]))
      drawers[row].push([node, ...runOf(proxies, node)])
  }
  return drawers
}

const shareOf = (drawers, node) => drawers.reduce((sum, [each, from, to]) => sum + (each === node ? to - from : 0), 0)

function settled(view, frustum, pixels = PIXELS) {
  const walk = createProxyWalk(tree)
  walk.select(view, pixels, frustum)
  return drawersOf(walk)
}

const moves = fc.array(
  fc.record({
    z: fc.integer({ min: -200, max: 500 }),
    yaw: fc.integer({ min: 0, max: 6 }),
    frames: fc.integer({ min: 1, max: 6 }),
  }),
  { minLength: 2, maxLength: 8 },
)

test('however the camera moves, the drawers of each thing share out its pixels, change gradually, and settle', () => {
  let fading = 0
  fc.assert(
    fc.property(moves, fc.boolean(), (moves, isCulled) => {
      const walk = createProxyWalk(tree, { fade: 0.5 })
      const view = createView({ x: 70, y: 10 })
      const frustum = isCulled ? view : null
      let now = 0
      let last
      // The last stop is long enough for the fades that had to wait.
      for (const { z, yaw, frames } of [...moves, { ...moves.at(-1), frames: 16 }]) {
        view.z = z
        setRotation(view, yaw, 0)
        const isInView = settled(view, frustum, 0).map((drawers) => drawers.length > 0)
        for (let frame = 0; frame < frames; frame++) {
          now += 0.125
          walk.select(view, PIXELS, frustum, now)
          const all = drawersOf(walk)
          for (const [row, drawers] of all.entries()) {
            const runs = drawers.map(([, from, to]) => [from, to]).sort((a, b) => a[0] + a[1] - b[0] - b[1])
            const isWhole = runs[0]?.[0] === 0 && runs.every(([, to], i) => to === (runs[i + 1]?.[0] ?? 1))
            if (isInView[row] && !isWhole) throw new Error(`Thing ${row} has ${JSON.stringify(drawers)}`)
            if (runs.length > 1) fading++
            for (const [node] of last && !isCulled ? drawers : []) {
              if (Math.abs(shareOf(drawers, node) - shareOf(last[row], node)) > 0.25)
                throw new Error(`Thing ${row} popped`)
            }
          }
          last = all
        }
      }
      expect(last).toEqual(settled(view, frustum))
    }),
    { numRuns: 20 },
  )
  expect(fading).toBeGreaterThan(1000)
})

test('nothing fades at first, without the time, or when time runs back, and bad times are refused', () => {
  const walk = createProxyWalk(tree, { fade: 1 })
  for (const [z, now] of [
    [0, 5],
    [900, 4],
    [0, undefined],
    [900, 6],
  ]) {
    const view = createView({ z })
    walk.select(view, PIXELS, null, now)
    expect(drawersOf(walk)).toEqual(settled(view, null))
  }
  expect(() => walk.select(createView(), 1, null, Number.NaN)).toThrow('The time of a walk')
  expect(() => createProxyWalk(tree, { fade: -1 })).toThrow("A proxy walk's fade")
})
