// Flames and smoke. A puff's place follows from the time, so nothing is kept from frame to frame.
import { PlaneGeometry, ShaderMaterial } from 'three'
import { LIGHT, shared } from './light'
import { hashOf } from './noise'
import type { Stage } from './stage'

export type Fire = ReturnType<typeof createFire>

/** A copy's yaw is its opacity here, and its lean draws it up into a tongue. */
const PUFF = new ShaderMaterial({
  uniforms: shared,
  transparent: true,
  depthWrite: false,
  vertexShader: /* glsl */ `
    attribute vec4 place, look;
    attribute vec2 pose;
    varying float vTongue;
    varying vec2 vCorner;
    varying vec3 vPlace;
    varying vec4 vColor;
    void main() {
      vCorner = position.xy;
      vTongue = pose.x;
      vPlace = place.xyz;
      vColor = vec4(look.rgb, place.w);
      gl_Position = projectionMatrix * (viewMatrix * vec4(place.xyz, 1.) + vec4(position.x, position.y * (1. + pose.x), .5, 0.) * look.w);
    }`,
  fragmentShader: /* glsl */ `${LIGHT}
    varying vec2 vCorner;
    varying vec3 vPlace;
    varying vec4 vColor;
    varying float vTongue;
    void main() {
      float edge = length(vCorner * vec2(1. + vTongue * max(vCorner.y + .4, 0.), 1.)) + .7 * (texture(noise, vCorner * .07 + vColor.a * .2).r - .4);
      vec3 color = vColor.rgb * (1. + .14 * (vCorner.y - vCorner.x)) + vTongue * vec3(0., .3, .2) * (.6 - edge);
      gl_FragColor = vec4(throughAir(color, vPlace), vColor.a * (1. - smoothstep(.45, .85, edge)));
    }`,
})

export function createFire(stage: Stage) {
  const puffs = stage.copiesOf(new PlaneGeometry(2, 2).toNonIndexed(), 2000, { paint: PUFF })

  /** A plume that leans with the wind. */
  function smoke(x: number, y: number, z: number, height: number, color: number, opacity: number, count = 22): void {
    const drift = (shared.seconds.value * count) / 9
    for (let i = count - 1; i >= 0; i--) {
      const age = (i + (drift % 1)) / count
      const sway = (hashOf(Math.floor(drift) - i, Math.floor(x)) - 0.5) * 0.3
      const fade = opacity * Math.min(1, 12 * age) * (1 - age)
      puffs.put(x + height * age * (0.6 * age + sway), y + height * age, z, fade, height * (0.05 + 0.2 * age), color)
    }
  }

  function flames(x: number, y: number, z: number, size: number): void {
    for (let i = 0; i < 48; i++) {
      const age = (shared.seconds.value * 0.9 + hashOf(i, 1)) % 1
      const [dx, dz] = [2, 3].map((axis) => (hashOf(i, axis) - 0.5) * size * (1.7 - age))
      const color = 0xff0000 | ((170 - 130 * age) << 8) | (40 - 30 * age)
      const radius = size * 0.55 * Math.min(1, 8 * age) * (1.05 - age)
      puffs.put(x + dx, y + size * (0.55 + 1.3 * age), z + dz, 0.9, radius, color).pose(1.3)
    }
  }

  return { smoke, flames }
}
