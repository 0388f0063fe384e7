import { type Material, type Mesh, radiusOf } from '@farfield/base'
import { applySkin, boundVerticesOf, matricesAt, type Vertices } from '@farfield/base/rig'
import * as three from 'three'
import { geometryOf, materialsOf } from '../chains/convert'
import { isBlended, isPhysical, type Made, type Materials } from '../chains/materials'
import { afterChunk } from '../shading/effect'
import type { Album } from './album'
import { AROUND, type Layout, ROWS } from './layout'

/** Keeps one picture from bleeding into the next. */
const MARGIN = 1.06

/** A standard material that stops short of lighting, and writes what one band of the layout holds. */
function createSitter(materials: Materials, material: Material, hasColors: boolean, layout: Layout): Made {
  const { isLit = true, isTinted = true, color, texture, opacity, isDoubleSided } = material
  const surface = isLit ? material : { color, texture, opacity, isDoubleSided }
  const finish = isPhysical(surface) ? {} : { roughness: 1, metallicRoughnessTexture: undefined }
  const cutoff = material.cutoff ?? (isBlended(material) ? 0.25 : 0)
  const output = /* glsl */ `
gl_FragColor = vec4(diffuseColor.rgb, 1.0);
if (band == 1) gl_FragColor = vec4(0.5 * normal + 0.5, ${Number(isTinted)});
if (band == ${layout.finish}) gl_FragColor = vec4(roughnessFactor, metalnessFactor, 1.0, ${Number(!isLit)});
#ifdef USE_AOMAP
if (band == ${layout.finish}) gl_FragColor.b += (texture2D(aoMap, vAoMapUv).r - 1.0) * aoMapIntensity;
#endif
if (band == ${layout.glow}) gl_FragColor = vec4(totalEmissiveRadiance / float(${layout.material.emissiveStrength ?? 1}), 1.0);
return;`
  return materials.create({ ...surface, ...finish, cutoff, isBlended: false }, hasColors, (made) => {
    made.customProgramCacheKey = () => output
    made.onBeforeCompile = (shader) => {
      const vertex = afterChunk(shader.vertexShader, 'uv_vertex', `band = gl_InstanceID / ${AROUND * ROWS};`)
      shader.vertexShader = `flat varying int band;\n${vertex}`
      shader.fragmentShader = `flat varying int band;\n${afterChunk(shader.fragmentShader, 'emissivemap_fragment', output)}`
    }
    return made
  })
}

/** Pictures a mesh from all round in one draw call: a copy of it stands, turned, in each cell of the layout. */
export class Studio {
  private readonly sitters: Made[]
  private readonly copies: three.InstancedMesh
  private readonly camera: three.OrthographicCamera
  private readonly bound: Vertices

  constructor(
    private readonly mesh: Mesh,
    layout: Layout,
    materials: Materials,
  ) {
    this.sitters = materialsOf(mesh).map((material) => createSitter(materials, material, !!mesh.colors, layout))
    const shown = this.sitters.map((sitter) => sitter.shown)
    const geometry = geometryOf({ ...mesh, positions: mesh.positions.slice(), normals: mesh.normals.slice() })
    this.copies = new three.InstancedMesh(geometry, mesh.parts ? shown : shown[0], AROUND * ROWS * layout.bands)
    this.copies.frustumCulled = false
    this.camera = new three.OrthographicCamera(0, 2 * AROUND, 2 * ROWS * layout.bands, 0, -1, 1)
    this.bound = mesh.skin ? boundVerticesOf(mesh, mesh.skin) : mesh
    for (let i = 0; i < this.copies.count; i++) {
      const [column, row] = [i % AROUND, Math.floor(i / AROUND)]
      const turn = new three.Euler(((row % ROWS) * Math.PI) / 2 / (ROWS - 1), (-2 * Math.PI * column) / AROUND, 0)
      this.copies.setMatrixAt(
        i,
        new three.Matrix4().makeRotationFromEuler(turn).setPosition(2 * column + 1, 2 * row + 1, 0),
      )
    }
  }

  /** False while an image file is being decoded. */
  get isReady(): boolean {
    for (let i = 0; i < this.sitters.length; i++) if (!this.sitters[i].shown.visible) return false
    return true
  }

  /** Poses the mesh in a frame of its rig, and fits it to the cells. Returns the centre and radius that they show. */
  pose(frame: number): number[] {
    const { mesh, bound } = this
    const { skin } = mesh
    const posed = skin ? applySkin(bound, skin, matricesAt(skin.rig, { frame, lastFrame: 0, lastShare: 0 })) : bound
    const centre = new three.Box3().setFromArray(posed.positions).getCenter(new three.Vector3())
    const radius = Math.max(MARGIN * radiusOf(posed, centre), 1e-6)
    const { position, normal } = this.copies.geometry.attributes
    position.array.set(posed.positions.map((value, i) => (value - centre.getComponent(i % 3)) / radius))
    normal.array.set(posed.normals)
    position.needsUpdate = normal.needsUpdate = true
    return [...centre, radius]
  }

  /** It leaves the renderer as it was. */
  shoot(renderer: three.WebGLRenderer, album: Album, layer: number): void {
    const before = [renderer.getRenderTarget(), renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()] as const
    const clear = [renderer.getClearColor(new three.Color()), renderer.getClearAlpha()] as const
    const { clippingPlanes, xr, info } = renderer
    const [isXr, resets] = [xr.enabled, info.autoReset]
    xr.enabled = info.autoReset = false
    renderer.clippingPlanes = []
    try {
      renderer.setRenderTarget(album.film)
      renderer.setClearColor(0, 0)
      renderer.clear()
      renderer.render(this.copies, this.camera)
      album.keep(renderer, layer)
    } finally {
      renderer.setRenderTarget(...before)
      renderer.setClearColor(...clear)
      renderer.clippingPlanes = clippingPlanes
      xr.enabled = isXr
      info.autoReset = resets
    }
  }

  dispose(): void {
    for (const owner of [this.copies, this.copies.geometry, ...this.sitters]) owner.dispose()
  }
}
