import type { DrawMaterial } from '@farfield/webgl2'

const shader = {
  fragment: 'uniform vec3 levelColor;\nvoid paint(inout Surface surface) { surface.color.rgb = levelColor; }',
}

const tintsOf = (...colors: number[][]): DrawMaterial[] =>
  colors.map((levelColor) => ({ shader, uniforms: { levelColor } }))

/** Warm for things that are drawn one by one, finest first. */
const LEVELS = tintsOf([0.8, 0.03, 0.03], [0.9, 0.25, 0.02], [0.9, 0.7, 0.03], [0.85, 0.8, 0.55])
/** Cool for proxies, with the next colour each time that the error doubles. */
const PROXIES = tintsOf([0.03, 0.6, 0.6], [0.03, 0.15, 0.8], [0.4, 0.06, 0.8])

export const tintOfLevel = (level: number): DrawMaterial => LEVELS[Math.min(level, LEVELS.length - 1)]

export const tintOfProxy = (error: number): DrawMaterial =>
  PROXIES[Math.round(Math.log2(Math.max(1, error))) % PROXIES.length]
