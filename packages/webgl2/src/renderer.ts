import type { DrawList, Instances, Material, MeshChain, Point, Texture, View } from '@farfield/base'
import type { Skeleton } from '@farfield/base/rig'
import type { Sky } from './frame'

/** GLSL hooks into the usual shader. docs/reference/webgl2.md lists what they can read and change. */
export interface Shader {
  /** Source that defines `void deform(inout Vertex vertex)`. */
  readonly vertex?: string
  /** Source that defines `void paint(inout Surface surface)`. */
  readonly fragment?: string
  /** Up to 8 of the instances' `columns`. Each is a `float` of that name in both hooks. */
  readonly columns?: readonly string[]
}

/** What a draw sets here wins over the materials of the mesh's parts. */
export interface DrawMaterial extends Material {
  readonly shader?: Shader
  /** Values for the scalars, vectors, matrices and arrays that the shader declares. A `bool` is 0 or 1. */
  readonly uniforms?: Readonly<Record<string, number | readonly number[]>>
  /** Called for each row that has a skeleton, once it is posed. Read `placed`, or change `local` to bend it. */
  readonly onSkeleton?: (skeleton: Skeleton, row: number) => void
}

/** Instances that live on the GPU, so that a draw uploads only their ids. */
export interface StaticInstances {
  readonly count: number
  /** Reads some rows of the columns again. The next draw uploads only those. */
  update(first: number, count?: number): void
  dispose(): void
}

/** In pixels of the drawing buffer, from its top left corner. */
export interface Rectangle {
  readonly x: number
  readonly y: number
  readonly width: number
  readonly height: number
}

/** Confines a view to part of the picture. */
export interface Region {
  /** Where the view's top left corner goes. Without it, the frame's first view sizes the buffer. */
  readonly at?: Pick<Rectangle, 'x' | 'y'>
  readonly scissor?: Rectangle
  /** Draws over the picture so far, with no sky of its own. */
  readonly isOverlay?: boolean
  /** Draws only where `mask` put this number. */
  readonly stencil?: number
  /** Draws only what is in front of a plane, such as the far side of a portal. */
  readonly clip?: { readonly point: Point; readonly normal: Point }
}

export interface ShadowOptions {
  /** The metres from the eye that shadows cover. Default 100. */
  readonly reach?: number
  /** The side of the map in pixels, or as much as the device allows. Default 2,048. */
  readonly size?: number
  /** How many levels coarser than listed the casters are drawn. Default 1. */
  readonly coarser?: number
}

export interface Hit {
  readonly chain: MeshChain
  readonly instances: Instances | StaticInstances
  readonly row: number
  /** From the eye. */
  readonly distance: number
}

/** Of the frame that is being drawn, or else the last. */
export interface DrawStats {
  draws: number
  instances: number
  triangles: number
  uploadedBytes: number
  /** Of a recent frame. Null until one is known, which needs `isTimed` and a browser that tells. */
  gpuMilliseconds: number | null
}

/** A frame is any `castShadows`, then `begin` and draws for each view, and then `end`. */
export interface Renderer {
  readonly gl: WebGL2RenderingContext
  readonly stats: Readonly<DrawStats>
  isTimed: boolean
  /** Sizes the buffer and the view to the canvas on the screen, at the device's pixel ratio up to `maxRatio`. */
  fit(view: View, maxRatio?: number): void
  /** Draws the sun's shadow map for the frame. `drawCasters` gets the sun's view, to cull with. */
  castShadows(view: View, sky: Partial<Sky>, options: ShadowOptions, drawCasters: (sun: View) => void): void
  /** Starts a view, and draws its sky. Each view after a frame's first needs a region. */
  begin(view: View, sky?: Partial<Sky>, region?: Region): void
  /** One call for each level and part in use. A chain is uploaded when it is first drawn, and must not change. */
  draw(chain: MeshChain, instances: Instances | StaticInstances, list: DrawList, material?: DrawMaterial): void
  /** Each six numbers are the two ends of a line. */
  drawLines(ends: ArrayLike<number>, color: number, count?: number): void
  /** Marks with a number, from 1 to 127, the pixels of this view in which a convex polygon shows. Nearest first. */
  mask(polygon: readonly Point[], stencil: number): void
  /** Draws the last view's blended things, and finishes the frame. */
  end(): void
  /** What `drawScene` puts at a pixel of a view. Call it between frames. It waits for the GPU. */
  pick(view: View, x: number, y: number, drawScene: () => void): Hit | null
  createStatic(instances: Instances, count: number): StaticInstances
  /** Resolves once the chain's images are decoded. Until then, it is drawn without them. */
  load(chain: MeshChain, material?: Material): Promise<void>
  /** Frees a texture, a shader, or a chain with the textures that no other has. Drawing it again uploads it again. */
  free(resource: MeshChain | Texture | Shader): void
  /** Called when a lost context is back, so that a paused game can draw again. Returns a function that stops it. */
  onRestore(listener: () => void): () => void
  dispose(): void
}
