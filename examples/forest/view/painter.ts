import type { MeshChain, View } from '@farfield/base'
import { createProxyWalk, type WalkList } from '@farfield/spatial'
import type { Hit, Renderer, Sky } from '@farfield/webgl2'
import { Shape } from '../../shared/shape'
import { FADE, type Forest, NearLevels, type Stand } from '../sim'
import { tintOfLevel, tintOfProxy } from './tint'

const SKY: Partial<Sky> = {
  sun: { x: -0.62, y: 0.56, z: 0.36 },
  sunColor: 0xfff0d4,
  skyLight: 0x9cb0cc,
  groundLight: 0x606850,
  zenith: 0x3f7fd0,
  horizon: 0xcfe0ec,
  visibility: 7000,
}
const SHADOWS = { reach: 220 }
const PROXY_BYTES = 96 << 20
const ORIGIN = { position: { x: [0], y: [0], z: [0] } }
const ONE = { count: 1 }

/** In tiles, since depth is imprecise across a vast triangle. */
function createSea(): MeshChain {
  const shape = new Shape()
  const edges = [-6e4, -2e4, -8e3, -3e3, -1e3, 0, 1e3, 3e3, 8e3, 2e4, 6e4]
  for (let i = 1; i < edges.length; i++) {
    for (let k = 1; k < edges.length; k++) {
      const [west, east, north, south] = [edges[i - 1], edges[i], edges[k - 1], edges[k]]
      shape.face(0x3b7ca8, [west, 0, north], [west, 0, south], [east, 0, south], [east, 0, north])
    }
  }
  return { levels: [shape.mesh()] }
}

export function createPainter(renderer: Renderer, forest: Forest) {
  const { proxies, walk, view, settings } = forest
  const ground = { levels: [forest.land.mesh()] }
  const sea = createSea()
  const sunWalk = createProxyWalk(proxies.tree, { fade: FADE })
  const upload = (stand: Stand, list: NearLevels) => ({
    stand,
    list,
    statics: renderer.createStatic(stand.instances, stand.count),
  })
  const wood = forest.kinds.map((kind, index) => upload(kind, forest.lists[index]))
  /** Dropped models, which are too few to need proxies. */
  const guests: typeof wood = []
  const free = (proxy: MeshChain): void => renderer.free(proxy)

  function drawProxies({ ids, count, fades, now }: WalkList, isTinted: boolean): void {
    const oneProxy = { count: 1, ids: [0], fades, now }
    for (let i = 0; i < count; i++) {
      oneProxy.ids[0] = ids[i]
      const material = isTinted ? tintOfProxy(proxies.tree.nodes.error[ids[i]]) : undefined
      renderer.draw(proxies.proxyOf(ids[i]), proxies.instances, oneProxy, material)
    }
  }

  function drawStand({ stand: { chain }, statics, list }: (typeof wood)[number], isTinted: boolean): void {
    if (!isTinted) renderer.draw(chain, statics, list)
    for (let level = 0; isTinted && level <= chain.levels.length; level++) {
      const ids = list.ids.subarray(0, list.count).filter((row) => list.levels[row] === level)
      const { levels, fades, now } = list
      renderer.draw(chain, statics, { ids, count: ids.length, levels, fades, now }, tintOfLevel(level))
    }
  }

  function drawScene(isTinted = false): void {
    for (const each of guests) drawStand(each, isTinted)
    for (const each of wood) drawStand(each, isTinted)
    drawProxies(walk.proxies, isTinted)
    renderer.draw(ground, ORIGIN, ONE)
    renderer.draw(sea, ORIGIN, ONE)
  }

  /** The eye chooses between things and proxies, and the sun culls them. */
  function drawCasters(sun: View): void {
    sunWalk.select(view, forest.pixels(), settings.isCulled ? sun : null, walk.proxies.now)
    for (const { stand, statics, list } of guests) renderer.draw(stand.chain, statics, list)
    for (const [kind, { stand, statics }] of wood.entries()) renderer.draw(stand.chain, statics, sunWalk.things[kind])
    drawProxies(sunWalk.proxies, false)
  }

  function describe({ chain, instances, row, distance }: Hit): string {
    const stand = [...wood, ...guests].find(({ statics }) => statics === instances)?.stand
    const proxy = `A proxy of ${proxies.tree.nodes.thingCount[row]?.toLocaleString('en')} things`
    const name = stand ? `${stand.name} #${row}` : chain === ground ? 'Ground' : chain === sea ? 'Water' : proxy
    return `${name}, ${Math.round(distance)} m away.`
  }

  return {
    draw(now: number, isTinted: boolean): void {
      forest.look(now)
      for (const { list } of guests) list.choose(view, now)
      renderer.castShadows(view, SKY, SHADOWS, drawCasters)
      renderer.begin(view, SKY)
      drawScene(isTinted)
      renderer.end()
      proxies.trim(PROXY_BYTES, free)
    },
    /** What is at a pixel of the view. */
    nameAt(x: number, y: number): string {
      const hit = renderer.pick(view, x, y, drawScene)
      return hit ? describe(hit) : ''
    },
    guests: (): Stand[] => guests.map(({ stand }) => stand),
    add(stand: Stand): void {
      guests.push(upload(stand, new NearLevels(stand, { ids: Uint32Array.of(0), count: 1 })))
    },
  }
}
