import { createArena } from '@farfield/base'
import { createCuller, createOctree } from '@farfield/spatial'
import { Sphere } from 'three'
import { type Contender, defineJob, sumOf } from '../job'
import { copyInto, type Scene, uniformScene, viewsOf } from '../scenes'
import { frustumOf, prepareBvh } from '../spatial-peers'

export const SPHERES = 1_000_000
export const createScene = (): Scene => uniformScene(SPHERES, { hasRadii: true })

/** Takes eight views in turn. The answer is how many each sees, and the sum of their ids. */
export function culling(cull: (view: number, out: Uint32Array) => number, prepare?: () => void): Contender {
  const out = new Uint32Array(SPHERES)
  let runs = 0
  return {
    prepare,
    run: () => cull(runs++ % 8, out),
    answer: () =>
      Array.from({ length: 8 }, (_, view) => out.subarray(0, cull(view, out)))
        .map((ids) => ids.length)
        .concat(sumOf(out.subarray(0, cull(0, out)))),
  }
}

function loadSphere(sphere: Sphere, { x, y, z, radius }: Scene, id: number): Sphere {
  sphere.center.set(x[id], y[id], z[id])
  sphere.radius = radius[id]
  return sphere
}

/** bvh.js culls boxes. Those that straddle a plane get the sphere test, as in @three.ez/instanced-mesh. */
function bvhCuller(
  scene: Scene,
  bvh: ReturnType<ReturnType<typeof prepareBvh>>,
): (view: number, out: Uint32Array) => number {
  const frustums = viewsOf(scene).map(frustumOf)
  const sphere = new Sphere()
  return (view, out) => {
    const { elements, frustum } = frustums[view]
    let count = 0
    bvh.frustumCulling(elements, (node, _, mask) => {
      const id = node.object as number
      if (!mask || frustum.intersectsSphere(loadSphere(sphere, scene, id))) out[count++] = id
    })
    return count
  }
}

function ourCuller(scene: Scene) {
  const index = createOctree({ capacity: SPHERES })
  const views = viewsOf(scene)
  return {
    build: () => index.build(scene, SPHERES),
    cull: (view: number, out: Uint32Array) => index.withinView(views[view], out),
  }
}

const cull = defineJob({
  name: 'spatial.cull',
  peer: 'bvh.js',
  target: 25,
  runsPerRound: 24,
  ours() {
    const { build, cull } = ourCuller(createScene())
    build()
    return culling(cull)
  },
  theirs() {
    const scene = createScene()
    return culling(bvhCuller(scene, prepareBvh(scene)()))
  },
})

export const drift =
  ({ x }: Scene) =>
  (): void => {
    for (let i = 0; i < SPHERES; i++) x[i] += i & 1 ? 0.1 : -0.1
  }

export function ourMovingCull(): Contender {
  const arena = createArena()
  const scene = copyInto(arena, createScene())
  const culler = createCuller({ capacity: SPHERES, arena })
  const views = viewsOf(scene)
  return culling((view, out) => culler.cull(views[view], scene, SPHERES, out), drift(scene))
}

const cullMoving = defineJob({
  name: 'spatial.cull-moving',
  peer: 'three.js Frustum',
  target: 10,
  runsPerRound: 8,
  ours: ourMovingCull,
  theirs() {
    const scene = createScene()
    const frustums = viewsOf(scene).map(frustumOf)
    const sphere = new Sphere()
    return culling((view, out) => {
      const { frustum } = frustums[view]
      let count = 0
      for (let id = 0; id < SPHERES; id++)
        if (frustum.intersectsSphere(loadSphere(sphere, scene, id))) out[count++] = id
      return count
    }, drift(scene))
  },
})

const build = defineJob({
  name: 'spatial.build',
  peer: 'bvh.js',
  target: 50,
  runsPerRound: 1,
  // The peer takes seconds, which is long enough for V8 to warm up in.
  rounds: 3,
  warmUps: 1,
  ours() {
    const { build, cull } = ourCuller(createScene())
    return { run: build, answer: culling(cull).answer }
  },
  theirs() {
    const scene = createScene()
    const create = prepareBvh(scene)
    let bvh: ReturnType<typeof create>
    return {
      run() {
        bvh = create()
      },
      answer: () => culling(bvhCuller(scene, bvh)).answer(),
    }
  },
})

export const cullJobs = [cull, cullMoving, build]
