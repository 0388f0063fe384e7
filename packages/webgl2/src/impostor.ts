import { createView, type Material, setRotation, type Texture, writeBasis } from '@farfield/base'
import { Batch } from './batch'
import type { Device } from './device'
import { FrameBlock } from './frame'
import { Geometry } from './geometry'
import { texturesOf } from './look'
import { INSTANCE_WORDS } from './packer'
import { POSE_WORDS } from './poser'
import { type Program, UNITS } from './program'
import { IMPOSTOR_VIEWS } from './shaders'
import { DAYLIGHT } from './sky'
import type { Storyboard } from './storyboard'
import { Target } from './target'
import { FEATURES } from './variants'

const { around, rows } = IMPOSTOR_VIEWS
const STRIDE = INSTANCE_WORDS + POSE_WORDS

/** What each kind of picture is drawn with, where a billboard reads it, and the features that it then has. */
const COLORS = { output: FEATURES.ALBEDO, unit: UNITS.uTexture, features: FEATURES.IMPOSTOR, isLinear: false }
const NORMALS = { output: FEATURES.NORMAL, unit: UNITS.uNormals, features: 0, isLinear: true }
const FINISHES = { output: FEATURES.FINISH, unit: UNITS.ffFinishes, features: FEATURES.FINISH_PICTURE, isLinear: true }
const GLOWS = { output: FEATURES.GLOW, unit: UNITS.ffGlows, features: FEATURES.GLOW_PICTURE, isLinear: false }

/** One copy of the mesh for each view of each frame, turned and placed so that a single draw pictures them all. */
function layOut({ frames, across, down, centre, radius }: Storyboard): Float32Array {
  const turn = { qx: 0, qy: 0, qz: 0, qw: 1 }
  const basis = new Float64Array(9)
  const floats = new Float32Array(frames.length * around * rows * STRIDE)
  const words = new Uint32Array(floats.buffer)
  for (let view = 0, at = 0; view < around * rows; view++) {
    const [column, row] = [view % around, Math.floor(view / around)]
    setRotation(turn, (2 * Math.PI * column) / around, (-Math.PI * row) / 2 / (rows - 1))
    writeBasis(turn, basis)
    const [x, y, z] = [0, 3, 6].map((i) => basis[i] * centre.x + basis[i + 1] * centre.y + basis[i + 2] * centre.z)
    for (const [tile, frame] of frames.entries()) {
      const right = (2 * ((tile % across) * around + column) + 1 - across * around) * radius
      const up = (2 * (Math.floor(tile / across) * rows + row) + 1 - down * rows) * radius
      floats.set([0, right - x, up - y, -z, -turn.qx, -turn.qy, -turn.qz, turn.qw, 1, 1, 1, 0, frame], at)
      words[at + INSTANCE_WORDS - 1] = 0xffffff
      at += STRIDE
    }
  }
  return floats
}

/** Pictures of a mesh's colours and normals from all round, so that a billboard is lit as the mesh would be. */
export class Impostor {
  /** Of its pictures, with their mipmaps. */
  readonly bytes: number
  /** Null until it is pictured. */
  quad: Geometry | null = null
  /** The images that were still being decoded when the pictures were taken. */
  private awaited: Texture[] = []
  private readonly batches: Batch[]
  private readonly kinds = [COLORS, NORMALS]
  private readonly pictures: WebGLTexture[] = []
  /** The billboard's. It has whatever is the same all over, and so needs no picture. */
  private readonly material: Material

  constructor(
    private readonly device: Device,
    readonly board: Storyboard,
    geometry: Geometry,
    given: Material,
  ) {
    const batches = geometry.parts.map((part) => {
      const batch = Object.assign(new Batch(), { geometry, stride: STRIDE, hasPoses: true })
      batch.setPart(part, given)
      if (batch.isBlended) batch.cutoff ||= 0.25
      return batch
    })
    const [first = new Batch()] = batches
    const differs = (key: keyof Batch): boolean => batches.some((batch) => batch[key] !== first[key])
    const hasFinishes =
      (['metallic', 'roughness', 'isTinted'] as const).some(differs) ||
      batches.some((batch) => batch.metallicRoughnessTexture ?? batch.occlusionTexture)
    const glowing = batches.filter(({ emissive }) => emissive !== 0)
    const hasGlows =
      glowing.length > 0 &&
      (differs('emissive') || differs('emissiveStrength') || glowing.some((batch) => batch.emissiveTexture))
    const emissiveStrength = Math.max(...glowing.map((batch) => batch.emissiveStrength), 1e-6)
    const { metallic, roughness } = hasFinishes ? { metallic: 1, roughness: 1 } : first
    this.material = {
      isLit: batches.some(({ isLit }) => isLit),
      isTinted: hasFinishes || first.isTinted,
      emissive: hasGlows ? 0xffffff : first.emissive,
      emissiveStrength,
      ...(batches.some(({ isPhysical }) => isPhysical) && { metallic, roughness }),
    }
    // A picture holds nothing brighter than white.
    for (const batch of batches) batch.emissiveStrength /= emissiveStrength
    if (hasFinishes) this.kinds.push(FINISHES)
    if (hasGlows) this.kinds.push(GLOWS)
    this.batches = batches
    this.bytes = (this.kinds.length * board.across * board.down * around * rows * board.size ** 2 * 16) / 3
  }

  get isStale(): boolean {
    for (let i = 0; i < this.awaited.length; i++) if (this.device.images.get(this.awaited[i].image)) return true
    return false
  }

  /** It leaves another framebuffer, frame block and stream buffer in place. */
  takePictures(): void {
    const { device, batches, board } = this
    const { gl } = device
    const { size, radius } = board
    this.dispose()
    // Textures come first, so that a bad one throws before there is anything to free.
    for (const batch of batches) batch.bindTextures(device, false, false)
    this.awaited = batches.flatMap(texturesOf).filter(({ image }) => !device.images.get(image))
    const [width, height] = [size * around * board.across, size * rows * board.down]
    const extent = (2 * radius * height) / size
    const frame = new FrameBlock()
    frame.write(createView({ projection: 'orthographic', extent, near: -radius, far: radius, width, height }), DAYLIGHT)
    frame.upload(device)
    const copies = layOut(board)
    device.stream(copies, copies.length)
    for (const { output, isLinear } of this.kinds) {
      const target = new Target(gl, width, height, isLinear ? gl.RGBA8 : gl.SRGB8_ALPHA8, gl.LINEAR_MIPMAP_LINEAR)
      this.pictures.push(target.color as WebGLTexture)
      try {
        target.bind()
        gl.clear(gl.DEPTH_BUFFER_BIT)
        for (const batch of batches) Object.assign(batch, { features: output }).draw(device, 0, copies.length / STRIDE)
      } finally {
        target.keepOnlyColor()
      }
      gl.activeTexture(gl.TEXTURE0)
      gl.bindTexture(gl.TEXTURE_2D, target.color)
      gl.generateMipmap(gl.TEXTURE_2D)
      // Any smaller, and neighbouring pictures would mix.
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, Math.log2(size) - 2)
    }
    const positions = Float32Array.of(-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0)
    const parts = [{ first: 0, count: 6, material: this.material }]
    this.quad = new Geometry(gl, { positions, normals: positions, indices: Uint16Array.of(0, 1, 2, 0, 2, 3), parts })
  }

  /** Returns the features that read them. */
  bindPictures(): number {
    const { gl } = this.device
    let features = 0
    for (let i = 0; i < this.kinds.length; i++) {
      gl.activeTexture(gl.TEXTURE0 + this.kinds[i].unit)
      gl.bindTexture(gl.TEXTURE_2D, this.pictures[i])
      features |= this.kinds[i].features
    }
    return features
  }

  writeUniforms(program: Program): void {
    const { gl } = this.device
    const { centre, radius, across, down } = this.board
    gl.uniform4f(program.at('uBounds'), centre.x, centre.y, centre.z, radius)
    gl.uniform2i(program.at('ffTiles'), across, down)
  }

  /** Frees its pictures, which can be taken again. */
  dispose(): void {
    this.quad?.dispose()
    this.quad = null
    for (const picture of this.pictures.splice(0)) this.device.gl.deleteTexture(picture)
  }
}
