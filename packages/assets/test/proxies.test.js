import { bakeProxies } from '@farfield/assets/proxies'
import { createView, FarfieldError, setRotation } from '@farfield/base'
import { createProxyWalk } from '@farfield/spatial'
import fc from 'fast-check'
import * as THREE from 'three'
import { expect, test } from 'vitest'
import { screensOf } from '../../../test/support/screens.js'

const chainOf = ({ attributes, index }) => ({
  levels: [{ positions: attributes.position.array, normals: attributes.normal.array, indices: index?.array }],
})
const CONE = chainOf(new THREE.ConeGeometry(2, 9, 7).translate(0, 4.5, 0))
const BALL = chainOf(new THREE.SphereGeometry(1, 8, 6).translate(1, 0, 0))
const HALL = chainOf(new THREE.BoxGeometry(40, 10, 20, 3, 3, 3))

function scatter(chain, count, side, { seed = 1, offset = 0, isWild = false } = {}) {
  let state = seed
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return state / 2 ** 32
  }
  const column = (low, high) => Float64Array.from({ length: count }, () => low + (high - low) * random())
  const across = () => column(offset - side / 2, offset + side / 2)
  const instances = { position: { x: across(), y: column(0, isWild ? side / 3 : 0), z: across() } }
  if (isWild) {
    const turns = Array.from({ length: count }, () =>
      new THREE.Quaternion(random() - 0.5, random() - 0.5, random() - 0.5, random()).normalize(),
    )
    instances.orientation = Object.fromEntries([...'xyzw'].map((part) => [part, turns.map((turn) => turn[part])]))
    instances.scale = { x: column(-2, 2), y: column(0.5, 2), z: column(0.5, 2) }
  }
  return { chain, instances, count }
}

const mixed = (options) => [
  scatter(CONE, 300, 400, options),
  scatter(BALL, 200, 400, { ...options, seed: options.seed + 1 }),
  scatter(HALL, 4, 400, { ...options, seed: options.seed + 2 }),
]
const scenes = fc.record({ seed: fc.nat(), offset: fc.constantFrom(0, 1e9), isWild: fc.boolean() })
const at = (columns, row) => new THREE.Vector3(columns.x[row], columns.y[row], columns.z[row])
const pointsOf = ({ positions }) =>
  Array.from({ length: positions.length / 3 }, (_, i) => new THREE.Vector3().fromArray(positions, 3 * i))

function verticesOf({ chain, instances: { position, orientation: turn, scale } }, row) {
  const rotation = turn
    ? new THREE.Quaternion(turn.x[row], turn.y[row], turn.z[row], turn.w[row])
    : new THREE.Quaternion()
  const matrix = new THREE.Matrix4().compose(
    at(position, row),
    rotation,
    scale ? at(scale, row) : new THREE.Vector3(1, 1, 1),
  )
  return pointsOf(chain.levels[0]).map((point) => point.applyMatrix4(matrix))
}

function trianglesOf(mesh) {
  const points = pointsOf(mesh)
  return Array.from(
    { length: mesh.indices.length / 3 },
    (_, i) => new THREE.Triangle(...[0, 1, 2].map((k) => points[mesh.indices[3 * i + k]])),
  )
}

const thingsBelow = ({ nodes, things }, node) =>
  Array.from({ length: nodes.thingCount[node] }, (_, i) => [
    things.kind[nodes.firstThing[node] + i],
    things.row[nodes.firstThing[node] + i],
  ])

test('each thing in the frustum is drawn once, by itself or by a proxy whose error fits the pixels', async () => {
  const seen = { proxies: 0, things: 0, culled: 0 }
  const looks = fc.record({
    yaw: fc.integer({ min: 0, max: 6 }),
    x: fc.integer({ min: -300, max: 300 }),
    pixels: fc.constantFrom(0, 3, 8, 40),
    projection: fc.constantFrom('perspective', 'perspective', 'orthographic'),
  })
  await fc.assert(
    fc.asyncProperty(scenes, looks, async (scene, { yaw, x, pixels, projection }) => {
      const kinds = mixed(scene)
      const { tree } = await bakeProxies({ kinds, leafSize: 8 })
      const view = createView({
        x: scene.offset + x,
        y: 20,
        z: scene.offset,
        width: 400,
        height: 300,
        far: 350,
        projection,
      })
      setRotation(view, yaw, -0.1)
      const walk = createProxyWalk(tree)
      walk.select(view, 1, null)
      walk.select(view, pixels)

      const eye = new THREE.Vector3(view.x, view.y, view.z)
      const unturn = new THREE.Quaternion(view.qx, view.qy, view.qz, view.qw).invert()
      const halfHeightAt = (depth) =>
        projection === 'perspective' ? depth * Math.tan(view.fieldOfView / 2) : view.extent / 2
      const shows = (point) => {
        const { x, y, z } = point.clone().sub(eye).applyQuaternion(unturn)
        return -z > view.near && -z < view.far && Math.max(Math.abs(y), Math.abs(x) * 0.75) < halfHeightAt(-z)
      }
      const times = kinds.map(({ count }) => new Uint8Array(count))
      for (const [kind, { ids, count }] of walk.things.entries()) {
        for (const row of ids.subarray(0, count)) times[kind][row]++
        seen.things += count
      }
      for (const node of walk.proxies.ids.subarray(0, walk.proxies.count)) {
        seen.proxies++
        for (const [kind, row] of thingsBelow(tree, node)) {
          times[kind][row]++
          const nearest = Math.min(...verticesOf(kinds[kind], row).map((point) => point.distanceTo(eye)))
          expect((tree.nodes.error[node] * 150) / halfHeightAt(nearest)).toBeLessThanOrEqual(pixels)
        }
      }
      for (const [kind, column] of times.entries()) {
        const isWrong = (drawn, row) => drawn > 1 || (drawn === 0 && verticesOf(kinds[kind], row).some(shows))
        expect(column.findIndex(isWrong)).toBe(-1)
        seen.culled += column.filter((drawn) => drawn === 0).length
      }
    }),
    { numRuns: 30 },
  )
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(50)
})

test("a proxy stays in its node's sphere, faces outward, and is within its error of every thing", async () => {
  const closest = new THREE.Vector3()
  for (const [isWild, detail] of [
    [false, 6],
    [true, 12],
    [true, 40],
  ]) {
    const kinds = mixed({ seed: detail, offset: 1e9, isWild })
    const { tree, proxyOf } = await bakeProxies({ kinds, leafSize: 16, detail }).then((baked) => ({
      tree: baked.tree,
      proxyOf: (node) => baked.proxyOf(node),
    }))
    for (const [node, error] of tree.nodes.error.entries()) {
      const [mesh] = proxyOf(node).levels
      const triangles = trianglesOf(mesh)
      expect(Math.max(...pointsOf(mesh).map((point) => point.length()))).toBeLessThanOrEqual(tree.nodes.radius[node])
      const normalAt = (corner) => new THREE.Vector3().fromArray(mesh.normals, 3 * mesh.indices[corner])
      const inward = triangles.filter(
        (triangle, i) =>
          triangle.getNormal(closest).dot(
            normalAt(3 * i)
              .add(normalAt(3 * i + 1))
              .add(normalAt(3 * i + 2)),
          ) < 0,
      )
      expect(inward.length).toBeLessThanOrEqual(triangles.length / 20)
      let last = triangles[0]
      const isNear = (point) => {
        const reaches = (triangle) => triangle.closestPointToPoint(point, closest).distanceTo(point) <= error
        if (!reaches(last)) last = triangles.find(reaches)
        return last !== undefined
      }
      const points = thingsBelow(tree, node).flatMap(([kind, row]) => verticesOf(kinds[kind], row))
      expect(points.every((point) => isNear(point.sub(at(tree.nodes, node))))).toBe(true)
    }
  }
})

test('a far wood hides about as much ground as its trees do, in their colour', async () => {
  const wood = scatter(CONE, 1500, 300)
  wood.instances.color = new Uint32Array(wood.count).fill(0x00ff00)
  const trees = Array.from({ length: wood.count }, (_, row) =>
    trianglesOf({ ...CONE.levels[0], positions: verticesOf(wood, row).flatMap((point) => point.toArray()) }),
  ).flat()
  const hidden = (triangles, elevation) => {
    const ray = new THREE.Ray(
      new THREE.Vector3(),
      new THREE.Vector3(0.6 * Math.cos(elevation), Math.sin(elevation), 0.8 * Math.cos(elevation)),
    )
    const hit = new THREE.Vector3()
    let count = 0
    for (let i = 0; i < 200; i++) {
      ray.origin.set(((i * 0.618034) % 1) * 200 - 120, 0.01, i - 120)
      if (triangles.some(({ a, b, c }) => ray.intersectTriangle(a, b, c, false, hit))) count++
    }
    return count
  }
  const [low, high] = [0.2, 0.8].map((elevation) => hidden(trees, elevation))
  for (const detail of [16, 40, 128]) {
    const baked = await bakeProxies({ kinds: [wood], detail })
    const [mesh] = baked.proxyOf(0).levels
    const triangles = trianglesOf({
      ...mesh,
      positions: mesh.positions.map((value, i) => value + at(baked.tree.nodes, 0).getComponent(i % 3)),
    })
    expect(triangles.length).toBeLessThan(trees.length)
    expect(hidden(triangles, 0.2) / low).toBeGreaterThan(0.8)
    expect(hidden(triangles, 0.8) / high).toBeGreaterThan(0.8)
    expect(hidden(triangles, 0.8) / high).toBeLessThan(2)
    expect(mesh.colors.every((value, i) => Math.abs(value - (i % 3 === 1)) < 1e-4)).toBe(true)
  }
})

test('trimming forgets the oldest proxies, but none that is in use', async () => {
  const baked = await bakeProxies({ kinds: mixed({ seed: 1 }), leafSize: 16 })
  const [oldest, old, current] = [3, 1, 2].map((node) => {
    baked.trim(1e9)
    return baked.proxyOf(node)
  })
  const forgotten = []
  baked.trim(baked.bytes - 1, (proxy) => forgotten.push(proxy))
  expect(forgotten).toEqual([oldest])
  baked.proxyOf(2)
  baked.trim(0, (proxy) => forgotten.push(proxy))
  expect(forgotten).toEqual([oldest, old])
  expect(baked.proxyOf(2)).toBe(current)
  expect(baked.proxyOf(3)).toEqual(oldest)
})

test('no things, and many at one point, make trees that can be walked', async () => {
  for (const count of [0, 1, 100]) {
    const shares = []
    const { tree } = await bakeProxies({
      kinds: [scatter(CONE, count, 0)],
      leafSize: 4,
      onProgress: (share) => shares.push(share),
    })
    const walk = createProxyWalk(structuredClone(tree))
    walk.select(createView({ z: 20 }), 1)
    expect([walk.things[0].count, shares.at(-1)]).toEqual([count, 1])
  }
})

test('bad input is refused by name, and a bake can be stopped', async () => {
  const good = scatter(CONE, 5, 10)
  const lost = scatter(CONE, 5, 10)
  lost.instances.position.z[3] = Number.NaN
  for (const [options, message] of [
    [{ kinds: [good, lost] }, /Row 3 of kind 1/],
    [{ kinds: [{ ...good, count: 6 }] }, /position has only 5/],
    [{ kinds: [{ ...good, chain: { levels: [] } }] }, /finest mesh of kind 0/],
    [{ kinds: [good], detail: 0 }, /detail/],
  ]) {
    await expect(bakeProxies(options)).rejects.toThrow(message)
  }
  await expect(bakeProxies({ kinds: [good], signal: AbortSignal.abort(new Error('Stop')) })).rejects.toThrow('Stop')
  const baked = await bakeProxies({ kinds: [good] })
  expect(() => baked.proxyOf(1)).toThrow(FarfieldError)
  expect(() => createProxyWalk(baked.tree).select(createView(), Number.NaN)).toThrow(FarfieldError)
})

test('a walk with a hider lists what it would have, less what is hidden, and looks at far less', async () => {
  const { tree } = await bakeProxies({ kinds: [scatter(BALL, 20_000, 1200)] })
  const view = createView({ y: 2, z: 150 })
  const hider = screensOf([[-300, 120, 24, 120]], view)
  const [all, walk] = [createProxyWalk(tree), createProxyWalk(tree)]
  const idsOf = ({ ids, count }) => [...ids.subarray(0, count)]
  const { nodes, things } = tree
  const isShown = new Map()
  for (let node = 0; node < nodes.x.length; node++) {
    for (
      let i = 0, at = nodes.firstThing[node];
      nodes.childCount[node] === 0 && i < nodes.thingCount[node];
      i++, at++
    ) {
      const [x, , z, radius] = things.spheres.subarray(4 * at)
      isShown.set(things.row[at], !hider.hidesSphere(nodes.x[node] + x, 0, nodes.z[node] + z, radius))
    }
  }
  for (const pixels of [20, 0]) {
    all.select(view, pixels)
    walk.select(view, pixels, view, undefined, hider)
    expect(idsOf(walk.things[0])).toEqual(idsOf(all.things[0]).filter((row) => isShown.get(row)))
    const shown = idsOf(all.proxies).filter((id) => !hider.hidesSphere(nodes.x[id], 0, nodes.z[id], nodes.radius[id]))
    expect(idsOf(walk.proxies)).toEqual(shown)
    expect(shown.length < all.proxies.count).toBe(pixels > 0)
  }
  expect(walk.considered).toBeLessThan(all.considered / 2)
})
