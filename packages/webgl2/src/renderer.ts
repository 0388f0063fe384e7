import {
  checkInteger,
  checkView,
  type DrawList,
  FarfieldError,
  type Instances,
  type MeshChain,
  type View,
} from '@farfield/base'
import { DAYLIGHT, FrameBlock, type Sky } from './frame'
import { checkMesh, Geometry } from './geometry'
import { InstanceBuffer, WORDS_PER_INSTANCE } from './instance-buffer'
import { createProgram } from './program'
import { MESH_FRAGMENT, MESH_VERTEX, SKY_FRAGMENT, SKY_VERTEX } from './shaders'

export interface Material {
  /** Whether the sun and the ambient light shade it. Default true. */
  readonly lit?: boolean
  /** Below 1, it blends unsorted over what is already drawn, and hides nothing. Default 1. */
  readonly opacity?: number
}

/** Counted since `begin`. */
export interface DrawStats {
  draws: number
  instances: number
  triangles: number
}

export interface Renderer {
  readonly gl: WebGL2RenderingContext
  readonly stats: Readonly<DrawStats>
  /** Starts a picture: sizes the canvas's buffer to the view's width and height, and draws the sky. */
  begin(view: View, sky?: Partial<Sky>): void
  /** Draws with one call per level in use. A chain is uploaded when it is first drawn, and must not change. */
  draw(chain: MeshChain, instances: Instances, list: DrawList, material?: Material): void
  dispose(): void
}

/** What lives on the GPU, and so is lost with the context. */
function createResources(gl: WebGL2RenderingContext) {
  const meshProgram = createProgram(gl, MESH_VERTEX, MESH_FRAGMENT)
  return {
    meshProgram,
    skyProgram: createProgram(gl, SKY_VERTEX, SKY_FRAGMENT),
    isLit: gl.getUniformLocation(meshProgram, 'isLit'),
    opacity: gl.getUniformLocation(meshProgram, 'opacity'),
    frameBuffer: gl.createBuffer(),
    instanceBuffer: gl.createBuffer(),
    geometries: new Map<MeshChain, Geometry[]>(),
  }
}

export function createRenderer(
  canvas: HTMLCanvasElement | OffscreenCanvas,
  attributes: WebGLContextAttributes = {},
): Renderer {
  const gl = canvas.getContext('webgl2', { alpha: false, ...attributes }) as WebGL2RenderingContext
  if (!gl) throw new FarfieldError('This browser gave no WebGL2 context. Update it, or turn on hardware acceleration.')
  const frame = new FrameBlock()
  const packed = new InstanceBuffer()
  const stats = { draws: 0, instances: 0, triangles: 0 }
  const eye = { x: 0, y: 0, z: 0 }
  const wholeSky = { ...DAYLIGHT }
  let resources: ReturnType<typeof createResources> | null = null

  function onContextLost(event: Event): void {
    // Without this, the browser never restores the context.
    event.preventDefault()
    resources = null
  }
  canvas.addEventListener('webglcontextlost', onContextLost)

  return {
    gl,
    stats,
    begin(view, sky) {
      checkView(view)
      stats.draws = stats.instances = stats.triangles = 0
      if (gl.isContextLost()) return
      resources ??= createResources(gl)
      if (canvas.width !== Math.round(view.width)) canvas.width = Math.round(view.width)
      if (canvas.height !== Math.round(view.height)) canvas.height = Math.round(view.height)
      eye.x = view.x
      eye.y = view.y
      eye.z = view.z
      frame.write(view, Object.assign(wholeSky, DAYLIGHT, sky))
      gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, resources.frameBuffer)
      gl.bufferData(gl.UNIFORM_BUFFER, frame.floats, gl.DYNAMIC_DRAW)
      gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight)
      gl.depthMask(true)
      gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA)
      gl.clear(gl.DEPTH_BUFFER_BIT)
      gl.disable(gl.DEPTH_TEST)
      gl.useProgram(resources.skyProgram)
      gl.bindVertexArray(null)
      gl.drawArrays(gl.TRIANGLES, 0, 3)
      gl.enable(gl.DEPTH_TEST)
      gl.enable(gl.CULL_FACE)
      gl.useProgram(resources.meshProgram)
    },
    draw(chain, instances, list, material) {
      if (gl.isContextLost()) return
      if (!resources) throw new FarfieldError('Call begin before draw.')
      if (checkInteger("A draw list's count", list.count, 0, 0x1000000) === 0) return
      let geometries = resources.geometries.get(chain)
      if (!geometries) {
        checkInteger("The number of a mesh chain's levels", chain.levels.length, 1, 255)
        chain.levels.forEach(checkMesh)
        geometries = chain.levels.map((mesh) => new Geometry(gl, mesh))
        resources.geometries.set(chain, geometries)
      }
      packed.pack(instances, list, geometries.length - 1, eye)
      gl.bindBuffer(gl.ARRAY_BUFFER, resources.instanceBuffer)
      gl.bufferData(gl.ARRAY_BUFFER, packed.floats, gl.STREAM_DRAW, 0, list.count * WORDS_PER_INSTANCE)
      gl.uniform1i(resources.isLit, material?.lit === false ? 0 : 1)
      const opacity = material?.opacity ?? 1
      gl.uniform1f(resources.opacity, opacity)
      gl.depthMask(opacity >= 1)
      if (opacity < 1) gl.enable(gl.BLEND)
      else gl.disable(gl.BLEND)
      for (let level = 0, first = 0; level < geometries.length; first = packed.ends[level++]) {
        const count = packed.ends[level] - first
        if (count === 0) continue
        geometries[level].draw(first, count)
        stats.draws++
        stats.instances += count
        stats.triangles += (count * geometries[level].corners) / 3
      }
    },
    dispose() {
      canvas.removeEventListener('webglcontextlost', onContextLost)
      if (!resources) return
      for (const geometry of [...resources.geometries.values()].flat()) geometry.dispose()
      gl.deleteProgram(resources.meshProgram)
      gl.deleteProgram(resources.skyProgram)
      gl.deleteBuffer(resources.frameBuffer)
      gl.deleteBuffer(resources.instanceBuffer)
      resources = null
    },
  }
}
