// The renderer, the sky and the sun's shadow map.
import { touchesFrustum, writeFrustum } from '@farfield/base'
import {
  type BufferGeometry,
  DepthTexture,
  Group,
  LessEqualCompare,
  LinearFilter,
  MathUtils,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  OrthographicCamera,
  PlaneGeometry,
  RedFormat,
  Scene,
  ShaderMaterial,
  Vector3,
  WebGLRenderer,
  WebGLRenderTarget,
} from 'three'
import type { Rig } from '../camera/rig'
import { Copies, castingMaterial } from './copies'
import { LIGHT, SUN, shared } from './light'

export type Stage = ReturnType<typeof createStage>

const SHADOW_TEXELS = 2048
const TO_TEXTURE = new Matrix4().makeScale(0.5, 0.5, 0.5).setPosition(0.5, 0.5, 0.5)
/** The layer of whatever casts a shadow. */
const CASTERS = 1
const DEPTH = new MeshBasicMaterial({ colorWrite: false })

const SKY = new ShaderMaterial({
  uniforms: shared,
  depthWrite: false,
  vertexShader: /* glsl */ `
    varying vec3 vRay;
    void main() {
      vRay = vec3(position.x / projectionMatrix[0][0], position.y / projectionMatrix[1][1], -1.) * mat3(viewMatrix);
      gl_Position = vec4(position.xy, 1., 1.);
    }`,
  fragmentShader: /* glsl */ `${LIGHT}
    varying vec3 vRay;
    void main() {
      vec3 ray = normalize(vRay);
      float cloud = texture(noise, ray.xz / (abs(ray.y) + .1) * .035 + seconds * .0004).r;
      vec3 color = mix(HAZE, rgb(0x82b8e0), smoothstep(-.01, .17, ray.y));
      gl_FragColor = vec4(mix(color, rgb(0xfff8ea), smoothstep(.52, .7, cloud) * smoothstep(0., .08, ray.y)), 1.);
    }`,
})

export function createStage(canvas: HTMLCanvasElement, rig: Rig) {
  const renderer = new WebGLRenderer({ canvas, antialias: true })
  const depthTexture = Object.assign(new DepthTexture(SHADOW_TEXELS, SHADOW_TEXELS), {
    compareFunction: LessEqualCompare,
    minFilter: LinearFilter,
    magFilter: LinearFilter,
  })
  const shadows = new WebGLRenderTarget(SHADOW_TEXELS, SHADOW_TEXELS, { depthTexture, format: RedFormat })
  const sun = new OrthographicCamera()
  /** What is under this is placed in the world's own coordinates. */
  const land = new Group()
  const sky = Object.assign(new Mesh(new PlaneGeometry(2, 2), SKY), { frustumCulled: false, renderOrder: 2 })
  const scene = new Scene().add(land, sky)
  const all: Copies[] = []
  const casting: Copies[] = []
  const addCaster = ({ layers }: Object3D): void => layers.enable(CASTERS)
  const planes = new Float64Array(24)
  const centre = new Vector3()
  shared.shadowMap.value = depthTexture
  renderer.initRenderTarget(shadows)
  sun.layers.set(CASTERS)
  sun.lookAt(SUN.clone().negate())

  function castShadows(): void {
    const { focus, origin, distance, yaw } = rig
    // The box grows in steps and moves by whole texels, so that the edges of shadows don't crawl.
    const half = 1.25 ** Math.ceil(Math.log(35 + 1.2 * distance) / Math.log(1.25))
    const texel = (2 * half) / SHADOW_TEXELS
    centre.set(
      focus.x - origin.x - 0.5 * half * Math.sin(yaw),
      focus.y,
      focus.z - origin.z - 0.5 * half * Math.cos(yaw),
    )
    centre.applyQuaternion(sun.quaternion.clone().invert()).divideScalar(texel).round().multiplyScalar(texel)
    sun.position.copy(centre.applyQuaternion(sun.quaternion))
    Object.assign(sun, { left: -half, right: half, top: half, bottom: -half, near: -3 * half, far: 3 * half })
    sun.updateProjectionMatrix()
    sun.updateMatrixWorld()
    shared.toShadow.value.copy(TO_TEXTURE).multiply(sun.projectionMatrix).multiply(sun.matrixWorldInverse)
    const paints = casting.map(({ material }) => material)
    for (const copies of casting) copies.material = castingMaterial
    renderer.setRenderTarget(shadows)
    scene.overrideMaterial = DEPTH
    renderer.render(scene, sun)
    scene.overrideMaterial = null
    renderer.setRenderTarget(null)
    for (const [i, copies] of casting.entries()) copies.material = paints[i]
  }

  return {
    scene,
    land,
    addCaster,
    pixelRatio: (): number => renderer.getPixelRatio(),
    copiesOf(
      model: BufferGeometry,
      capacity: number,
      options: { paint?: ShaderMaterial; isCasting?: boolean } = {},
    ): Copies {
      const { paint, isCasting = !paint } = options
      const copies = new Copies(model, capacity, paint)
      scene.add(copies)
      if (isCasting) addCaster(copies)
      if (isCasting) casting.push(copies)
      all.push(copies)
      return copies
    },
    sees: (x: number, y: number, z: number, radius: number): boolean =>
      touchesFrustum(planes, x - rig.view.x, y - rig.view.y, z - rig.view.z, radius),
    /** 1 for what is nearer to the eye than `near`, falling to 0 at `far`. Details grow by this, and so never pop. */
    nearness(x: number, y: number, z: number, near: number, far: number): number {
      const [dx, dy, dz] = [x - rig.view.x, y - rig.view.y, z - rig.view.z]
      return 1 - MathUtils.smoothstep(Math.sqrt(dx * dx + dy * dy + dz * dz), near, far)
    },

    begin(dt: number, ratio: number): void {
      if (canvas.width !== Math.floor(rig.width * ratio) || canvas.height !== Math.floor(rig.height * ratio))
        renderer.setDrawingBufferSize(rig.width, rig.height, ratio)
      writeFrustum(rig.view, planes)
      shared.origin.value.set(rig.origin.x, rig.origin.z)
      land.position.set(-rig.origin.x, 0, -rig.origin.z)
      shared.range.value = rig.distance
      shared.seconds.value = (shared.seconds.value + dt) % 3600
      shared.shadowStrength.value = 1 - MathUtils.smoothstep(rig.distance, 1100, 2000)
    },
    /** Returns how many copies of models it drew. */
    end(): number {
      for (const copies of all) copies.flush()
      if (shared.shadowStrength.value > 0) castShadows()
      renderer.render(scene, rig.camera)
      return all.reduce((sum, { geometry }) => sum + geometry.instanceCount, 0)
    },
  }
}
