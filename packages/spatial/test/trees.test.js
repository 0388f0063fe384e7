import { createView, FarfieldError, setRotation } from '@farfield/base'
import {
  createAttributeTree,
  depthSieve,
  facingSieve,
  frustumSieve,
  insideSieve,
  openSieve,
  screenSizeSieve,
} from '@farfield/spatial'
import fc from 'fast-check'
import { Box3, Frustum, Matrix4, Object3D, Ray, Raycaster, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { views } from '../../../test/support/arbitraries.js'
import { cameraOf } from '../../../test/support/three.js'
import { createRandom } from './scenes.js'

const CAPACITY = 120
const vector = (random, min, max) => new Vector3(random(min, max), random(min, max), random(min, max))

function rotationOf(random) {
  const rotation = { qx: 0, qy: 0, qz: 0, qw: 1 }
  if (random() < 0.5) setRotation(rotation, random(-3, 3), random(-1, 1), random(-3, 3))
  return rotation
}

/** The oracle: the same nodes in a three.js scene graph. */
class Model {
  top = new Object3D()
  nodes = new Map()
  tree = createAttributeTree({ capacity: CAPACITY })

  add(id, options) {
    const object = Object.assign(new Object3D(), { node: id, ...options })
    object.parent = null
    object.position.set(options.x, options.y, options.z)
    object.quaternion.set(options.qx, options.qy, options.qz, options.qw)
    this.objectOf(options.parent).add(object)
    this.nodes.set(id, object)
    this.tree.add(id, options)
  }

  addAny(id, random, parent = this.pick(random)) {
    const reach = 200 / 4 ** (parent < 0 ? 0 : this.lineOf(this.nodes.get(parent)).length)
    const size = random() < 0.8 ? vector(random, 0, reach / 2) : undefined
    const normals = size && random() < 0.5 ? [vector(random, -1, 1)] : undefined
    this.add(id, {
      parent,
      ...vector(random, -reach, reach),
      ...rotationOf(random),
      size,
      normals,
      isShut: random() < 0.1,
    })
  }

  pick = (random) => [-1, ...this.nodes.keys()][Math.floor(random(0, this.nodes.size + 1))]
  objectOf = (id) => this.nodes.get(id) ?? this.top
  lineOf = (object) => (object === this.top ? [] : [object, ...this.lineOf(object.parent)])
  ownBox = (object) => new Box3().setFromCenterAndSize(new Vector3(), object.size ?? new Vector3())

  /** Parents first. */
  list(from = this.top) {
    const objects = []
    this.top.updateMatrixWorld()
    from.traverse((object) => object !== this.top && objects.push(object))
    return objects
  }

  boundsOf(object) {
    const isThere = object.size || object.children.length === 0
    const box = isThere ? this.ownBox(object).applyMatrix4(object.matrixWorld) : new Box3()
    return object.children.reduce((all, child) => all.union(this.boundsOf(child)), box)
  }

  walk(sieves, from) {
    const out = new Uint32Array(CAPACITY)
    return [...out.subarray(0, this.tree.walk(sieves, out, from))]
  }
}

function createScene(seed) {
  const model = new Model()
  const random = createRandom(seed)
  for (let id = 0; id < CAPACITY; id++) model.addAny(id, random)
  return model
}

function frustumOf(view) {
  const camera = cameraOf(view)
  return new Frustum().setFromProjectionMatrix(camera.projectionMatrix.multiply(camera.matrixWorldInverse))
}

const cornersOf = ({ min, max }) =>
  [0, 1, 2, 3, 4, 5, 6, 7].map((i) => new Vector3((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z))

/** Each sieve, with a test of one node that knows nothing of verdicts. */
function sievesFor(model, view) {
  const eye = new Vector3(view.x, view.y, view.z)
  const frustum = frustumOf(view)
  const back = cameraOf(view).getWorldDirection(new Vector3()).negate()
  const isParallel = view.projection === 'orthographic'
  const spanAt = (distance) => (isParallel ? view.extent : 2 * distance * Math.tan(view.fieldOfView / 2))
  function faces(object, box) {
    if (!object.normals) return true
    const normal = object.normals[0].clone().transformDirection(object.matrixWorld)
    return cornersOf(box).some((corner) => normal.dot(isParallel ? back : eye.clone().sub(corner)) >= 0)
  }
  return {
    inside: [insideSieve({ ...eye, radius: 220 }), (_, box) => box.distanceToPoint(eye) <= 220],
    frustum: [frustumSieve(view), (_, box) => frustum.intersectsBox(box)],
    facing: [facingSieve(view), (object, box) => object.children.length > 0 || faces(object, box)],
    size: [
      screenSizeSieve(view, 4),
      (_, box) => (box.getSize(new Vector3()).length() * view.height) / spanAt(box.distanceToPoint(eye)) >= 4,
    ],
    depth: [depthSieve(3), (object) => model.lineOf(object).length <= 4],
    open: [
      openSieve(eye),
      (object) =>
        model.lineOf(object.parent).every((above) => !above.isShut || model.boundsOf(above).containsPoint(eye)),
    ],
  }
}

const NAMES = ['inside', 'frustum', 'facing', 'size', 'depth', 'open']

test.each([...NAMES.map((name) => [[name]]), [NAMES]])('sieves %j keep what a test of every node keeps', (names) => {
  let [kept, dropped, saved] = [0, 0, 0]
  fc.assert(
    fc.property(fc.nat(), views(200), (seed, view) => {
      const model = createScene(seed)
      const all = sievesFor(model, view)
      const objects = model.list()
      const listed = model.walk(names.map((name) => all[name][0]))
      const expected = objects.filter((object) => names.every((name) => all[name][1](object, model.boundsOf(object))))
      // What a container's normals allow is checked by its contents, and by rays below.
      const isJudged = (id) => !names.includes('facing') || model.nodes.get(id).children.length === 0
      expect(listed.filter(isJudged)).toEqual(expected.map(({ node }) => node).filter(isJudged))
      const { report } = model.tree
      expect(report.tested + report.saved).toBe(CAPACITY)
      expect(report.hiddenBy.reduce((sum, count) => sum + count)).toBe(CAPACITY - listed.length)
      kept += listed.length
      dropped += CAPACITY - listed.length
      saved += report.saved
    }),
    { numRuns: 30 },
  )
  expect(Math.min(kept, dropped, saved)).toBeGreaterThan(20)
})

test('law 11: whatever a ray through a pixel meets from the front is listed', () => {
  let met = 0
  fc.assert(
    fc.property(fc.nat(), views(300), (seed, view) => {
      const model = createScene(seed)
      const random = createRandom(seed + 1)
      const listed = model.walk([frustumSieve(view), facingSieve(view)])
      const [camera, frustum, caster] = [cameraOf(view), frustumOf(view), new Raycaster()]
      for (const object of model.list().filter(({ size }) => size)) {
        for (let shot = 0; shot < 4; shot++) {
          const target = vector(random, -0.5, 0.5).multiply(object.size).applyMatrix4(object.matrixWorld)
          caster.setFromCamera(target.project(camera), camera)
          const ray = new Ray().copy(caster.ray).applyMatrix4(new Matrix4().copy(object.matrixWorld).invert())
          const hit = ray.intersectBox(model.ownBox(object), new Vector3())?.applyMatrix4(object.matrixWorld)
          if (!hit || !frustum.containsPoint(hit) || object.normals?.[0].dot(ray.direction) >= 0) continue
          expect(listed).toContain(object.node)
          met++
        }
      }
    }),
    { numRuns: 40 },
  )
  expect(met).toBeGreaterThan(500)
})

test('after any adds, moves, turns, re-parentings and removals, order, poses and bounds equal a scene graph', () => {
  let refused = 0
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const model = new Model()
      const { tree } = model
      const random = createRandom(seed)
      for (let turn = 0; turn < 300; turn++) {
        const [id, other, choice] = [Math.floor(random(0, 30)), model.pick(random), random()]
        const object = model.nodes.get(id)
        expect(tree.has(id)).toBe(Boolean(object))
        if (!object) model.addAny(id, random)
        else if (choice < 0.3) tree.move(id, ...object.position.copy(vector(random, -50, 50)))
        else if (choice < 0.45) {
          const rotation = rotationOf(random)
          tree.turn(id, rotation)
          object.quaternion.set(...Object.values(rotation))
        } else if (choice < 0.55) {
          object.isShut = !object.isShut
          tree.setShut(id, object.isShut)
        } else if (choice < 0.65) {
          for (const { node } of model.list(object)) model.nodes.delete(node)
          object.removeFromParent()
          tree.remove(id)
        } else if (model.lineOf(model.objectOf(other)).includes(object)) {
          expect(() => tree.reparent(id, other)).toThrow(/contain itself/)
          refused++
        } else {
          model.objectOf(other).add(object)
          tree.reparent(id, other)
        }
        if (random() < 0.8) continue

        const from = model.pick(random)
        expect(model.walk([], from)).toEqual(model.list(model.objectOf(from)).map(({ node }) => node))
        expect(tree.count).toBe(model.nodes.size)
        const { depth, open } = sievesFor(model, createView())
        const kept = model.list().filter((each) => depth[1](each) && open[1](each))
        expect(model.walk([depth[0], open[0]])).toEqual(kept.map(({ node }) => node))
        const errors = model.list().flatMap((each) => {
          const { min, max } = model.boundsOf(each)
          const { x, y, z } = tree.position
          const ours = [
            ...tree.bounds.slice(each.node * 6, each.node * 6 + 6),
            x[each.node],
            y[each.node],
            z[each.node],
          ]
          const theirs = [...min, ...max, ...each.getWorldPosition(new Vector3())]
          return [tree.parentOf(each.node) - (each.parent.node ?? -1), ...ours.map((value, i) => value - theirs[i])]
        })
        expect(Math.max(...errors.map(Math.abs))).toBeLessThan(1e-9)
      }
    }),
    { numRuns: 15 },
  )
  expect(refused).toBeGreaterThan(10)
})

test('a sieve is not asked below a node that it settled, and a short array keeps the first', () => {
  const tree = createAttributeTree({ capacity: 7 })
  for (const [node, parent] of [-1, 0, 1, 0, 3, 0, 5].entries()) tree.add(node, { parent })
  const asked = [[], []]
  const verdicts = [{ 1: 'visible', 3: 'hidden', 5: 'visible' }, { 5: 'visible' }]
  const sieves = verdicts.map((said, i) => ({ test: (node) => asked[i].push(node) && (said[node] ?? 'unsure') }))
  const out = new Uint32Array(4)
  expect([tree.walk(sieves, out), ...out]).toEqual([5, 0, 1, 2, 5])
  expect(asked).toEqual([
    [0, 1, 3, 5],
    [0, 1, 2, 5],
  ])
  expect(tree.report).toMatchObject({ tested: 5, saved: 2 })
})

test('a chain of 100,000 nodes needs no call stack', () => {
  const tree = createAttributeTree({ capacity: 100_000 })
  for (let node = 0; node < 100_000; node++) tree.add(node, { parent: node - 1, x: 1, size: { x: 1, y: 1, z: 1 } })
  expect(tree.walk([insideSieve({ x: 70_000, y: 0, z: 0 })], new Uint32Array(0), 69_990)).toBe(10)
  tree.remove(1)
  expect(tree.count).toBe(1)
})

test.each([
  [(tree) => tree.add(0), /Node 0 is already/],
  [(tree) => tree.add(4), /capacity of 4/],
  [(tree) => tree.add(2, { parent: 3 }), /Node 3 is not in/],
  [(tree) => tree.add(2, { qx: 1 }), /unit quaternion/],
  [(tree) => tree.add(2, { size: { x: 1, y: -1, z: 1 } }), /side of node 2 is -1/],
  [(tree) => tree.add(2, { size: { x: 1, y: 1, z: 1 }, normals: [{ x: 0, y: 0, z: 0 }] }), /no direction/],
  [(tree) => tree.move(1, Number.NaN, 0, 0), /position of node 1/],
  [(tree) => tree.remove(4), /Node 4 is not in/],
  [(tree) => tree.reparent(0, 0), /contain itself/],
  [(tree) => tree.walk([{ test: () => true }], new Uint32Array(4)), /said true of node 0/],
  [(tree) => tree.walk([{ test: () => tree.remove(1) }], new Uint32Array(4)), /can't change/],
  [(tree) => tree.walk(Array(31).fill(depthSieve(1)), new Uint32Array(4)), /number of sieves/],
])('mistake %# is named, and changes nothing', (act, message) => {
  const tree = createAttributeTree({ capacity: 4 })
  tree.add(0)
  tree.add(1, { parent: 0, x: 2 })
  expect(() => act(tree)).toThrow(FarfieldError)
  expect(() => act(tree)).toThrow(message)
  expect([tree.walk([], new Uint32Array(4)), tree.position.x[1]]).toEqual([2, 2])
})
