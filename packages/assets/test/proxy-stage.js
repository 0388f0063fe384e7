// Runs in the page.
import { bakeProxies } from '@farfield/assets/proxies'
import { createView } from '@farfield/base'
import { createProxyWalk } from '@farfield/spatial'
import { createRenderer } from '@farfield/webgl2'
import { cardOf, rowsOf } from './sample-wood.js'

const SIZE = 64

export async function colorOf(image) {
  const proxies = await bakeProxies({ kinds: [rowsOf(cardOf({ texture: { image }, cutoff: 0.5 }), 1, 0)] })
  return [...proxies.proxyOf(0).levels[0].colors]
}

/** Counts pixels a quarter of the way through a leaf's opening, and then its closing. Its proxy has the cards' very shape. */
export async function fade() {
  const kind = rowsOf(cardOf({ color: 0xff0000 }), 2, 4)
  const proxies = await bakeProxies({ kinds: [kind] })
  const walk = createProxyWalk(proxies.tree, { fade: 1 })
  const renderer = createRenderer(new OffscreenCanvas(SIZE, SIZE), { antialias: false })
  const view = createView({ x: 2, y: 2, z: 9, width: SIZE, height: SIZE })

  function maskOf(chain, instances, list) {
    const { gl } = renderer
    const pixels = new Uint8Array(4 * SIZE * SIZE)
    renderer.begin(view)
    renderer.draw(chain, instances, list, { isLit: false })
    renderer.end()
    gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, pixels)
    return Array.from({ length: SIZE * SIZE }, (_, i) => pixels[4 * i] > 2 * pixels[4 * i + 1])
  }

  const countOf = (mask) => mask.filter(Boolean).length
  const whole = countOf(maskOf(kind.chain, kind.instances, { count: 2 }))
  walk.select(view, 1000, view, 0)
  return [0, 1000].map((pixels, i) => {
    for (const now of [1, 1.25]) walk.select(view, pixels, view, 2 * i + now)
    const proxy = maskOf(proxies.proxyOf(0), proxies.instances, walk.proxies)
    const things = maskOf(kind.chain, kind.instances, walk.things[0])
    const both = countOf(proxy.map((isShown, at) => isShown && things[at]))
    return { whole, both, proxy: countOf(proxy), things: countOf(things) }
  })
}
