// Many copies of one model in a draw call. Limbs swing and fighters fall in the vertex shader.
import {
  type BufferGeometry,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  ShaderMaterial,
} from 'three'
import { LIMBS } from '../models/model'
import { LIGHT, shared } from './light'

const STRIDE = 12

const vertexShader = /* glsl */ `
attribute vec3 color;
attribute vec2 role;
attribute vec4 place, look, pose;
varying vec3 vColor, vNormal, vPlace;

mat2 turn(float angle) { return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)); }

void main() {
  vec3 at = position, facing = normal;
  int limb = int(role.x);
  if (limb > 0) {
    float swing = limb == ${LIMBS.leftLeg} ? pose.x : limb == ${LIMBS.rightLeg} ? -pose.x
      : limb == ${LIMBS.leftArm} ? -.8 * pose.x + .35 * pose.y : .8 * pose.x + pose.y;
    vec2 joint = vec2(limb < ${LIMBS.leftArm} ? .8 : 1.32, 0.);
    at.yz = turn(swing) * (at.yz - joint) + joint;
    facing.yz = turn(swing) * facing.yz;
  }
  at.yz = turn(pose.z) * at.yz;
  facing.yz = turn(pose.z) * facing.yz;
  at.zx = turn(place.w) * at.zx;
  facing.zx = turn(place.w) * facing.zx;
  vPlace = place.xyz + at * look.w;
  vNormal = facing;
  vColor = color * mix(vec3(1.), look.rgb, role.y) * (1. - pose.w);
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
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(this.rows, 4, 4 * i))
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
    return this.pose(0, 0, 0)
  }

  /** Poses the last copy. The first three are angles, and `soot` darkens it. */
  pose(stride: number, arm: number, lean: number, soot = 0): this {
    const { array } = this.rows
    const at = STRIDE * Math.min(this.filled - 1, this.capacity) + 8
    array[at] = stride
    array[at + 1] = arm
    array[at + 2] = lean
    array[at + 3] = soot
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
