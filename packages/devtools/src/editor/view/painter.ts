import type { Instances, MeshChain, View } from '@farfield/base'
import { createRenderer, type DrawMaterial, type Renderer, type Sky } from '@farfield/webgl2'
import { Camera, type Pixel } from '../../shared/camera'
import { boundsOf, type Figure, piecesOf } from './figure'
import { createMeshes, MARKER } from './meshes'

const SKY: Partial<Sky> = {
  sun: { x: -0.45, y: 0.75, z: 0.5 },
  sunColor: 0xe4dccb,
  skyLight: 0x9aa6bc,
  groundLight: 0x77726a,
  zenith: 0x1b222e,
  horizon: 0x39445a,
}

const HIGHLIGHT: DrawMaterial = {
  shader: {
    columns: ['isSelected'],
    fragment: `void paint(inout Surface surface) {
      float rim = 1.0 - abs(dot(surface.normal, normalize(surface.offset)));
      surface.glow = isSelected * vec3(1.0, 0.45, 0.05) * (0.05 + 0.3 * rim * rim);
    }`,
  },
}

/** Lines every metre and every ten, which fade where they would crowd. */
const GRID = {
  fragment: `uniform vec2 eye;
    float lines(vec2 at) {
      vec2 width = fwidth(at), gap = abs(fract(at - 0.5) - 0.5) / width;
      return max(1.0 - min(gap.x, gap.y), 0.0) * (1.0 - smoothstep(0.04, 0.2, max(width.x, width.y)));
    }
    void paint(inout Surface surface) {
      vec2 at = surface.offset.xz + eye;
      surface.color.a = max(0.1 * lines(at), 0.24 * lines(at / 10.0));
    }`,
}

const FLOOR: MeshChain = {
  levels: [
    {
      positions: Float32Array.of(-1, 0, -1, -1, 0, 1, 1, 0, 1, 1, 0, -1),
      normals: Float32Array.of(0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0),
      indices: Uint16Array.of(0, 1, 2, 0, 2, 3),
    },
  ],
}

const THUMBNAIL = 112

const columns = <Name extends string>(...names: Name[]) =>
  Object.fromEntries(names.map((name) => [name, []])) as unknown as Record<Name, number[]>

/** The copies of one mesh. */
class Batch implements Instances {
  readonly position = columns('x', 'y', 'z')
  readonly orientation = columns('x', 'y', 'z', 'w')
  readonly scale = columns('x', 'y', 'z')
  readonly color: number[] = []
  readonly columns = columns('isSelected')
  readonly owners: string[] = []
}

/** Draws figures, and says which is at a pixel. */
export class Painter {
  readonly meshes = createMeshes()
  readonly renderer: Renderer
  private batches = new Map<MeshChain, Batch>()

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.renderer = createRenderer(canvas)
  }

  set(figures: readonly Figure[], selection: ReadonlySet<string>): void {
    this.batches = new Map()
    for (const figure of figures) {
      for (const { mesh, frame, size, color } of piecesOf(figure)) {
        const chain = (this.meshes.get(mesh) ?? this.meshes.get(MARKER)) as MeshChain
        const batch = this.batches.get(chain) ?? new Batch()
        for (const axis of ['x', 'y', 'z'] as const) {
          batch.position[axis].push(frame[axis])
          batch.orientation[axis].push(frame[`q${axis}`])
          batch.scale[axis].push(size[axis] * frame.scale)
        }
        batch.orientation.w.push(frame.qw)
        batch.color.push(color)
        batch.columns.isSelected.push(Number(selection.has(figure.id)))
        batch.owners.push(figure.id)
        this.batches.set(chain, batch)
      }
    }
  }

  draw({ view: seen, orbit }: Camera, hasGrid: boolean): void {
    const { renderer } = this
    const view = { ...seen }
    renderer.fit(view, 2)
    renderer.castShadows(view, SKY, { reach: 40 + 1.6 * orbit.distance }, this.drawFigures)
    renderer.begin(view, { ...SKY, visibility: 150 + 6 * orbit.distance })
    this.drawFigures()
    this.drawFloor(view, -0.06, { color: 0x414b5c })
    const uniforms = { eye: [view.x % 10, view.z % 10] }
    if (hasGrid) this.drawFloor(view, 0.04, { shader: GRID, uniforms, isBlended: true, isLit: false })
    renderer.end()
  }

  pick({ view }: Camera, { x, y }: Pixel): string | null {
    const hit = this.renderer.pick(view, x, y, this.drawFigures)
    return hit && (hit.instances as Batch).owners[hit.row]
  }

  /** Uses the view's own canvas, so `set` and `draw` must follow before the browser shows it. */
  picture(figure: Figure, out: HTMLCanvasElement): void {
    const camera = new Camera()
    Object.assign(camera.orbit, { yaw: Math.PI - 0.6, pitch: -0.35 })
    camera.aim(THUMBNAIL, THUMBNAIL)
    camera.frame(boundsOf([figure]))
    this.set([figure], new Set())
    this.renderer.begin(camera.view, { ...SKY, sun: { x: 0.3, y: 0.7, z: -0.65 }, zenith: 0x2a3242, horizon: 0x2a3242 })
    this.drawFigures()
    this.renderer.end()
    out.width = out.height = THUMBNAIL
    out.getContext('2d')?.drawImage(this.canvas, 0, 0)
  }

  private readonly drawFigures = (): void => {
    for (const [chain, batch] of this.batches)
      this.renderer.draw(chain, batch, { count: batch.owners.length }, HIGHLIGHT)
  }

  /** `lift` parts it from a layout's own ground by a depth that the buffer can tell at any zoom. */
  private drawFloor({ x, z, near }: View, lift: number, material: DrawMaterial): void {
    const position = { x: [x], y: [lift * near], z: [z] }
    this.renderer.draw(FLOOR, { position, scale: [400 * near + 200] }, { count: 1 }, material)
  }
}
