import { type ProxyTree, pixelsPerMetre } from '@farfield/base'
import type { ProxyWalk } from '@farfield/spatial'
import { COLORS, colorOfLevel } from '../colors'
import type { Context } from '../context'
import { formatNumber } from '../format'
import type { Pen } from '../scene/pen'
import type { Chart, Report, Subject } from '../subject'

const LEVELS: Chart = { title: 'Count per level · proxies', rank: 1, isStacked: true }
const WORK: Chart = { title: 'Proxy walk', rank: 6 }

/** A leaf's proxy is level 1, and each merge adds one. Things that are drawn one by one are level 0. */
function indexTree({ nodes, things, kindCounts }: ProxyTree) {
  const levels = new Uint8Array(nodes.error.length)
  const leaves = new Uint32Array(things.row.length)
  const byRow = kindCounts.map((count) => new Uint32Array(count))
  function visit(node: number): number {
    const { firstChild, childCount, firstThing, thingCount } = nodes
    let level = 1
    for (let i = 0; i < childCount[node]; i++) level = Math.max(level, 1 + visit(firstChild[node] + i))
    if (childCount[node] === 0) leaves.fill(node, firstThing[node], firstThing[node] + thingCount[node])
    levels[node] = level
    return level
  }
  if (levels.length > 0) visit(0)
  for (let thing = 0; thing < leaves.length; thing++) byRow[things.kind[thing]][things.row[thing]] = thing
  return { levels, leaves, byRow }
}

/** A node's id is its number, and a thing's is −1 less its own. */
export function watchProxies(tree: ProxyTree, walk: ProxyWalk, { eye }: Context): Subject {
  const { nodes, things } = tree
  const { spheres } = things
  const { levels, leaves, byRow } = indexTree(tree)
  const listed = ({ ids, count }: ProxyWalk['proxies']): Uint32Array => ids.subarray(0, count)
  const gapTo = (node: number): number =>
    eye ? Math.hypot(nodes.x[node] - eye.x, nodes.y[node] - eye.y, nodes.z[node] - eye.z) - nodes.radius[node] : 0

  function errorOf(node: number): string {
    const metres = `${formatNumber(nodes.error[node])} m`
    if (!eye || gapTo(node) <= 0) return metres
    const depth = eye.projection === 'perspective' ? gapTo(node) : 1
    return `${metres}, or ${formatNumber((nodes.error[node] * pixelsPerMetre(eye)) / depth)} px`
  }

  function drawProxies(pen: Pen): void {
    for (const node of listed(walk.proxies)) {
      pen.use(colorOfLevel(levels[node]), `level ${levels[node]}`)
      pen.sphere(nodes.x[node], nodes.y[node], nodes.z[node], nodes.radius[node], 0.5)
      pen.mark(node, nodes.x[node], nodes.y[node], nodes.z[node], 0)
    }
  }

  function drawThings(pen: Pen): void {
    pen.use(colorOfLevel(0), 'level 0')
    for (const [kind, rows] of walk.things.entries()) {
      for (const row of listed(rows)) {
        const thing = byRow[kind][row]
        const [leaf, at] = [leaves[thing], thing * 4]
        const [x, y, z] = [
          nodes.x[leaf] + spheres[at],
          nodes.y[leaf] + spheres[at + 1],
          nodes.z[leaf] + spheres[at + 2],
        ]
        pen.mark(-1 - thing, x, y, z, spheres[at + 3])
      }
    }
  }

  function describe(id: number): Report {
    const thing = -1 - id
    const node = id < 0 ? leaves[thing] : id
    const isDrawn =
      id < 0 ? listed(walk.things[things.kind[thing]]).includes(things.row[thing]) : listed(walk.proxies).includes(id)
    const level = id < 0 ? 0 : levels[node]
    const why =
      id < 0
        ? `It is drawn by itself, since even its leaf's proxy would be off by ${errorOf(node)}.`
        : `It is the coarsest proxy here that is close enough: it is off by ${errorOf(node)}.`
    const hidden = { state: 'not drawn', color: COLORS.dead, why: 'It is culled, or another level stands in for it.' }
    const rows = [
      ['things', nodes.thingCount[node]],
      ['radius', nodes.radius[node]],
      ['error', nodes.error[node]],
    ]
    return {
      title: id < 0 ? 'Static thing' : 'Proxy',
      address: id < 0 ? `kind ${things.kind[thing]}, row ${things.row[thing]}` : `node ${node}`,
      verdicts: [isDrawn ? { state: `level ${level}`, color: colorOfLevel(level), why } : hidden],
      tables: [{ title: `Node ${node}`, rows }],
    }
  }

  return {
    name: 'proxies',
    layers: { bounds: drawProxies, things: drawThings },
    reach: () => (nodes.radius[0] ?? 0) / 6,
    measure(plot) {
      const counts = Array.from({ length: (levels[0] ?? 0) + 1 }, () => 0)
      for (const { count } of walk.things) counts[0] += count
      for (const node of listed(walk.proxies)) counts[levels[node]]++
      for (const [level, count] of counts.entries()) plot(LEVELS, `level ${level}`, count, colorOfLevel(level))
      plot(WORK, 'considered', walk.considered)
      plot(WORK, 'proxies', walk.proxies.count)
    },
    describe: (id) => describe(Number(id)),
  }
}
