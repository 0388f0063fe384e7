import type { DrawList, Instances, Material, MeshChain, Point, Texture, View } from '@farfield/base'
import type { Skeleton } from '@farfield/base/rig'
import type { Sky } from './sky'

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
  /** Your own GLSL, which is added to the usual shader. */
  readonly shader?: Shader
  /** Values for the scalars, vectors, matrices and arrays that the shader declares. A `bool` is 0 or 1. */
  readonly uniforms?: Readonly<Record<string, number | readonly number[]>>
  /** Called for each row that has a skeleton, once it is posed. Read `placed`, or change `local` to bend it. */
  readonly onSkeleton?: (skeleton: Skeleton, row: number) => void
}

/** Instances that live on the GPU, so that a draw uploads only their ids. */
export interface StaticInstances {
  /** How many rows there are. */
  readonly count: number
  /** Reads some rows of the columns again. The next draw uploads only those. */
  update(first: number, count?: number): void
  /** Frees their memory on the GPU. */
  dispose(): void
}

/** A rectangle in pixels of the drawing buffer, from its top left corner. */
export interface Rectangle {
  readonly x: number
  readonly y: number
  readonly width: number
  readonly height: number
}

/** Confines a view to part of the picture. */
export interface DrawArea {
  /** Where the view's top left corner goes. Without it, the frame's first view sizes the buffer. */
  readonly at?: Pick<Rectangle, 'x' | 'y'>
  /** Draws only inside this rectangle. */
  readonly scissor?: Rectangle
  /** Draws over the picture so far, with no sky of its own. */
  readonly isOverlay?: boolean
  /** Draws only where `mask` put this number. */
  readonly stencil?: number
  /** Draws only what is in front of a plane, such as the far side of a portal. */
  readonly clip?: { readonly point: Point; readonly normal: Point }
}

/** The size and cost of the sun's shadow map. */
export interface ShadowOptions {
  /** The metres from the eye that shadows cover. Default 100. */
  readonly reach?: number
  /** The side of the map in pixels, or as much as the device allows. Default 2,048. */
  readonly size?: number
  /** How many levels coarser than listed the casters are drawn. Default 1. */
  readonly coarser?: number
}

/** What `pick` found at a pixel. */
export interface Hit {
  /** The chain of the draw that put it there. */
  readonly chain: MeshChain
  /** The instances of that draw. */
  readonly instances: Instances | StaticInstances
  /** Its row of those instances. */
  readonly row: number
  /** Its distance from the eye, in metres. */
  readonly distance: number
}

/** The counts of the frame that is being drawn, or else of the last frame. */
export interface DrawStats {
  /** The number of draw calls. */
  draws: number
  /** The instances in all those calls. */
  instances: number
  /** The triangles in all those calls. */
  triangles: number
  /** The bytes that were sent to the GPU. */
  uploadedBytes: number
  /** The GPU time of a recent frame. It is null until one is known, which needs `isTimed` and a browser that tells. */
  gpuMilliseconds: number | null
}

/** A frame is any `castShadows`, then `begin` and draws for each view, and then `end`. */
export interface Renderer {
  /** The context, for drawing of your own. */
  readonly gl: WebGL2RenderingContext
  /** What the frame has cost so far. */
  readonly stats: Readonly<DrawStats>
  /** Set this to have `stats.gpuMilliseconds` measured. Default false. */
  isTimed: boolean
  /** Sizes the buffer and the view to the canvas on the screen, at the device's pixel ratio up to `maxRatio`. */
  fit(view: View, maxRatio?: number): void
  /** Draws the sun's shadow map for the frame. `drawCasters` gets the sun's view, to cull with. */
  castShadows(view: View, sky: Partial<Sky>, options: ShadowOptions, drawCasters: (sun: View) => void): void
  /** Starts a view, and draws its sky. Each view after a frame's first needs an area. */
  begin(view: View, sky?: Partial<Sky>, area?: DrawArea): void
  /**
   * Draws the list's rows, with one call for each level and mesh part in use. A chain is uploaded when it is first
   * drawn, and must not change.
   */
  draw(chain: MeshChain, instances: Instances | StaticInstances, list: DrawList, material?: DrawMaterial): void
  /** Draws lines for debugging. Each six numbers are the two ends of a line. */
  drawLines(ends: ArrayLike<number>, color: number, count?: number): void
  /** Marks with a number, from 1 to 127, the pixels of this view in which a convex polygon shows. Nearest first. */
  mask(polygon: readonly Point[], stencil: number): void
  /** Draws the last view's blended things, and finishes the frame. */
  end(): void
  /** Finds what `drawScene` puts at a pixel of a view. Call it between frames. It waits for the GPU. */
  pick(view: View, x: number, y: number, drawScene: () => void): Hit | null
  /** Uploads the first `count` rows of instances that seldom change. Only this renderer can draw the result. */
  createStatic(instances: Instances, count: number): StaticInstances
  /** Resolves once the chain's images are decoded. Until then, it is drawn without them. */
  load(chain: MeshChain, material?: Material): Promise<void>
  /** Frees a texture, a shader, or a chain with the textures that no other has. Drawing it again uploads it again. */
  free(resource: MeshChain | Texture | Shader): void
  /** Called when a lost context is back, so that a paused game can draw again. Returns a function that stops it. */
  onRestore(listener: () => void): () => void
  /** Frees all that the renderer has on the GPU. */
  dispose(): void
}
