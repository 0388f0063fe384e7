// The two sides of render.cpu, as they run in a browser. Each draws the same field from the same flight.
import { createView, type Mesh, setRotation } from '@farfield/base'
import { defineLadder } from '@farfield/lod'
import { createStaticLevels } from '@farfield/lod/static'
import { createOctree } from '@farfield/spatial'
import { createRenderer } from '@farfield/webgl2'
import { InstancedMesh2 } from '@three.ez/instanced-mesh'
import { BufferAttribute, BufferGeometry, MeshBasicMaterial, PerspectiveCamera, Scene, WebGLRenderer } from 'three'
import { createRandom, randomColumn } from './job'

const COUNT = 1_000_000
const DISTANCES = [150, 400]
const COLORS = [0xff0000, 0x00ff00, 0x0000ff]
const RADIUS = 2

const random = createRandom(6)
const [x, y, z] = [2000, 20, 2000].map((reach) => randomColumn(random, COUNT, -reach, reach))
const view = createView({ y: 60, near: 1, far: 900, width: 320, height: 180 })

/** A fan of so many triangles across a diamond. Few, since they are drawn in software. */
function meshOf(triangles: number, level: number): Mesh {
  const rim = Array.from({ length: triangles + 1 }, (_, i) => [RADIUS - (2 * RADIUS * i) / triangles, 0, 0])
  const corners = [[0, RADIUS, 0], ...rim]
  const indices = rim.slice(1).flatMap((_, i) => [0, i + 2, i + 1])
  const positions = Float32Array.from(corners.flat())
  const parts = [{ first: 0, count: indices.length, material: { color: COLORS[level], isLit: false } }]
  return { positions, normals: positions, indices: Uint16Array.from(indices), parts }
}
const meshes = [4, 2, 1].map(meshOf)

interface Side {
  readonly gl: WebGL2RenderingContext
  /** Returns how many triangles it drew. */
  frame(): number
}

function ours(canvas: HTMLCanvasElement): Side {
  const renderer = createRenderer(canvas, { antialias: false })
  const index = createOctree({ capacity: COUNT })
  const ladder = defineLadder({ axis: 'distance', finer: 'below', thresholds: DISTANCES, band: 0 })
  const levels = createStaticLevels({ ladder, things: { x, y, z }, count: COUNT })
  const statics = renderer.createStatic({ position: { x, y, z } }, COUNT)
  const list = { ids: new Uint32Array(COUNT), count: 0, levels: levels.level }
  const [chain, sky, views] = [{ levels: meshes }, { zenith: 0, horizon: 0, sunColor: 0 }, [view]]
  index.build({ x, y, z, radius: RADIUS }, COUNT)
  return {
    gl: renderer.gl,
    frame() {
      list.count = index.withinView(view, list.ids)
      levels.choose(views)
      renderer.begin(view, sky)
      renderer.draw(chain, statics, list)
      renderer.end()
      return renderer.stats.triangles
    },
  }
}

function theirs(canvas: HTMLCanvasElement): Side {
  const renderer = new WebGLRenderer({ canvas, antialias: false })
  const camera = new PerspectiveCamera(
    (view.fieldOfView * 180) / Math.PI,
    view.width / view.height,
    view.near,
    view.far,
  )
  const geometries = meshes.map(({ positions, indices }) =>
    new BufferGeometry()
      .setAttribute('position', new BufferAttribute(positions, 3))
      .setIndex(new BufferAttribute(indices as Uint16Array, 1)),
  )
  const materials = COLORS.map((color) => new MeshBasicMaterial({ color }))
  const field = new InstancedMesh2(geometries[0], materials[0], { capacity: COUNT, renderer })
  for (const [i, distance] of DISTANCES.entries()) field.addLOD(geometries[i + 1], materials[i + 1], distance)
  field.addInstances(COUNT, (instance, id) => instance.position.set(x[id], y[id], z[id]))
  field.computeBVH()
  const scene = new Scene().add(field)
  renderer.setSize(view.width, view.height, false)
  return {
    gl: renderer.getContext() as WebGL2RenderingContext,
    frame() {
      camera.position.set(view.x, view.y, view.z)
      camera.quaternion.set(view.qx, view.qy, view.qz, view.qw)
      renderer.render(scene, camera)
      return renderer.info.render.triangles
    },
  }
}

export function open(name: 'ours' | 'theirs') {
  const { gl, frame } = { ours, theirs }[name](document.createElement('canvas'))
  const pixels = new Uint8Array(view.width * view.height * 4)
  let frames = 0
  let triangles = 0

  /** The camera flies at 60 m/s, and sways. */
  function timeFrame(): number {
    view.z = 1000 - frames++
    setRotation(view, 0.5 * Math.sin(frames / 50), -0.15)
    const start = performance.now()
    triangles = frame()
    const time = performance.now() - start
    // Waits for the software rasteriser, so that it never competes with a timed frame.
    gl.readPixels(0, 0, view.width, view.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels)
    return time
  }

  return {
    /** Runs the JavaScript hot, without the second or so that each frame takes to rasterise. */
    warmUp(count: number): void {
      gl.drawElementsInstanced = () => {}
      for (let i = 0; i < count; i++) timeFrame()
      Reflect.deleteProperty(gl, 'drawElementsInstanced')
      timeFrame()
    },
    timeFrame,
    answer: () => ({ triangles, pixels: Array.from(new Uint32Array(pixels.buffer), (pixel) => pixel & 0xffffff) }),
  }
}
