import { checkPositive, createView, type Material, type Mesh, radiusOf, setRotation } from '@farfield/base'
import { Batch } from './batch'
import { DAYLIGHT, FrameBlock } from './frame'
import { Geometry } from './geometry'
import type { Gpu } from './gpu'
import { INSTANCE_WORDS } from './packer'
import { type Program, UNITS } from './program'
import { IMPOSTOR_VIEWS } from './shaders'
import { Target } from './target'
import { FEATURES } from './variants'

const { around, rows } = IMPOSTOR_VIEWS
/** Keeps one picture from bleeding into the next. */
const MARGIN = 1.06

function centreOf({ positions }: Mesh) {
  const [x, y, z] = [0, 1, 2].map((axis) => {
    const values = positions.filter((_, i) => i % 3 === axis)
    return (
      (values.reduce((a, b) => Math.min(a, b), values[0] ?? 0) +
        values.reduce((a, b) => Math.max(a, b), values[0] ?? 0)) /
      2
    )
  })
  return { x, y, z }
}

/** Pictures of a mesh's colours and normals from all round, so that a billboard is lit as the mesh would be. */
export class Impostor {
  readonly quad: Geometry
  readonly isLit: boolean
  /** The images that were still being decoded when the pictures were taken. */
  private readonly awaited: NonNullable<Material['texture']>[] = []
  private readonly pictures: readonly Target[]
  private readonly bounds: Float32Array

  /** It leaves another framebuffer, frame block and stream buffer in place. */
  constructor(
    private readonly gpu: Gpu,
    mesh: Mesh,
    geometry: Geometry,
    pixels: number,
    { color, texture, cutoff, isDoubleSided }: Material,
  ) {
    const { gl } = gpu
    const size = Math.min(Math.max(2 ** Math.ceil(Math.log2(checkPositive("An impostor's pixels", pixels))), 32), 256)
    // Textures come first, so that a bad one throws before there is anything to free.
    gl.activeTexture(gl.TEXTURE0 + UNITS.uTexture)
    const batches = geometry.parts.map((part) => {
      const batch = Object.assign(new Batch(), { geometry, stride: INSTANCE_WORDS })
      batch.setPart(part, { color: color === undefined ? undefined : 0xffffff, texture, cutoff, isDoubleSided })
      if (batch.isBlended) batch.cutoff ||= 0.25
      if (batch.texture && !gpu.bindTexture(batch.texture)) this.awaited.push(batch.texture)
      return batch
    })
    const centre = centreOf(mesh)
    const radius = Math.max(radiusOf(mesh, centre) * MARGIN, 1e-6)
    const positions = Float32Array.of(-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0)
    this.bounds = Float32Array.of(centre.x, centre.y, centre.z, radius)
    this.quad = new Geometry(gl, { positions, normals: positions, indices: Uint16Array.of(0, 1, 2, 0, 2, 3) })
    gl.activeTexture(gl.TEXTURE0 + UNITS.uNormals)
    gl.bindTexture(gl.TEXTURE_2D, null)

    const instance = Float32Array.of(0, -centre.x, -centre.y, -centre.z, 0, 0, 0, 1, 1, 1, 1, 0)
    new Uint32Array(instance.buffer)[INSTANCE_WORDS - 1] = 0xffffff
    gpu.stream(instance, INSTANCE_WORDS)
    const view = createView({
      projection: 'orthographic',
      extent: 2 * radius,
      near: -radius,
      far: radius,
      width: size,
      height: size,
    })
    const frame = new FrameBlock()
    this.isLit = batches.some(({ isLit }) => isLit)
    this.pictures = [FEATURES.ALBEDO, FEATURES.NORMAL].map((features) => {
      const format = features === FEATURES.ALBEDO ? gl.SRGB8_ALPHA8 : gl.RGBA8
      const target = new Target(gl, size * around, size * rows, format, gl.LINEAR_MIPMAP_LINEAR)
      target.bind()
      gl.clear(gl.DEPTH_BUFFER_BIT)
      for (let picture = 0; picture < around * rows; picture++) {
        const [column, row] = [picture % around, Math.floor(picture / around)]
        setRotation(view, (2 * Math.PI * column) / around, (-Math.PI * row) / 2 / (rows - 1))
        frame.write(view, DAYLIGHT)
        frame.upload(gpu)
        gl.viewport(column * size, row * size, size, size)
        for (const batch of batches) Object.assign(batch, { features }).draw(gpu, 0, 1)
      }
      gl.activeTexture(gl.TEXTURE0)
      gl.bindTexture(gl.TEXTURE_2D, target.color)
      gl.generateMipmap(gl.TEXTURE_2D)
      // Any smaller, and neighbouring pictures would mix.
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, Math.log2(size) - 2)
      return target
    })
  }

  get isStale(): boolean {
    return this.awaited.length > 0 && this.awaited.some(({ image }) => this.gpu.images.get(image))
  }

  bind(program: Program): void {
    const { gl } = this.gpu
    gl.activeTexture(gl.TEXTURE0 + UNITS.uTexture)
    gl.bindTexture(gl.TEXTURE_2D, this.pictures[0].color)
    gl.activeTexture(gl.TEXTURE0 + UNITS.uNormals)
    gl.bindTexture(gl.TEXTURE_2D, this.pictures[1].color)
    gl.uniform4fv(program.at('uBounds'), this.bounds)
  }

  dispose(): void {
    for (const owner of [this.quad, ...this.pictures]) owner.dispose()
  }
}
