// Many copies of one model in a draw call.
import {
  type BufferGeometry,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  ShaderMaterial,
} from 'three'
import { LIGHT, shared } from './light'

const STRIDE = 10

const vertexShader = /* glsl */ `
attribute vec3 color;
attribute vec4 place, look;
attribute vec2 pose;
varying vec3 vColor, vNormal, vPlace;

mat2 turn(float angle) { return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)); }

void main() {
  vec3 at = position, facing = normal;
  at.yz = turn(pose.x) * at.yz;
  facing.yz = turn(pose.x) * facing.yz;
  at.zx = turn(place.w) * at.zx;
  facing.zx = turn(place.w) * facing.zx;
  vPlace = place.xyz + at * look.w;
  vNormal = facing;
  bool isGrey = color.r == color.g && color.r == color.b;
  vColor = color * (isGrey ? look.rgb : vec3(1.)) * (1. - pose.y);
  // Less of the sky reaches what is near the ground.
  vColor *= .8 + .2 * clamp(position.y * .6, 0., 1.);
  gl_Position = projectionMatrix * viewMatrix * vec4(vPlace, 1.);
}`

const fragmentShader = /* glsl */ `${LIGHT}
varying vec3 vColor, vNormal, vPlace;
void main() {
  float sun = sunAt(vPlace + (vNormal + SUN) * (.12 + range * .002));
  gl_FragColor = vec4(throughAir(shine(vColor, vNormal, sun), vPlace), 1.);
}`

const material = new ShaderMaterial({ uniforms: shared, vertexShader, fragmentShader })
export const castingMaterial = new ShaderMaterial({
  vertexShader,
  fragmentShader: 'void main() { gl_FragColor = vec4(1.); }',
  colorWrite: false,
  allowOverride: false,
})

export class Copies extends Mesh<InstancedBufferGeometry> {
  private readonly rows: InstancedInterleavedBuffer
  private filled = 0

  constructor(
    model: BufferGeometry,
    private readonly capacity: number,
    paint = material,
  ) {
    super(new InstancedBufferGeometry(), paint)
    this.rows = new InstancedInterleavedBuffer(new Float32Array((capacity + 1) * STRIDE), STRIDE)
    this.rows.setUsage(DynamicDrawUsage)
    this.geometry.attributes = { ...model.attributes }
    for (const [i, name] of ['place', 'look', 'pose'].entries())
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(this.rows, Math.min(4, STRIDE - 4 * i), 4 * i))
    this.frustumCulled = false
  }

  /** Takes a place in the world. Copies past the capacity share a spare row, which isn't drawn. */
  put(x: number, y: number, z: number, yaw: number, scale: number, tint = 0xffffff): this {
    const { array } = this.rows
    const at = STRIDE * Math.min(this.filled++, this.capacity)
    array[at] = x - shared.origin.value.x
    array[at + 1] = y
    array[at + 2] = z - shared.origin.value.y
    array[at + 3] = yaw
    array[at + 4] = (tint >> 16) / 255
    array[at + 5] = ((tint >> 8) & 255) / 255
    array[at + 6] = (tint & 255) / 255
    array[at + 7] = scale
    return this.pose(0)
  }

  /** Leans the last copy back by an angle. `soot` darkens it. */
  pose(lean: number, soot = 0): this {
    const { array } = this.rows
    const at = STRIDE * Math.min(this.filled - 1, this.capacity) + 8
    array[at] = lean
    array[at + 1] = soot
    return this
  }

  /** Hands this frame's copies to the renderer, and starts the next frame's. */
  flush(): void {
    const count = Math.min(this.filled, this.capacity)
    this.geometry.instanceCount = count
    this.visible = count > 0
    this.rows.clearUpdateRanges()
    this.rows.addUpdateRange(0, count * STRIDE)
    this.rows.needsUpdate = true
    this.filled = 0
  }
}
