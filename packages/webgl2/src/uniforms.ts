import { FarfieldError } from '@farfield/base'
import type { Program } from './program'
import type { DrawMaterial } from './renderer'

type Uniforms = DrawMaterial['uniforms']
export type UniformsCopy = Record<string, number | number[]>

const SETTERS = ['uniform1fv', 'uniform2fv', 'uniform3fv', 'uniform4fv'] as const
const ZEROS = [[0], [0, 0], [0, 0, 0], [0, 0, 0, 0]]

/** A program remembers its uniforms, so those that an earlier draw gave and this one doesn't go back to 0. */
export function setUniforms(gl: WebGL2RenderingContext, program: Program, uniforms: Uniforms): void {
  const { givenSizes } = program
  for (const name in givenSizes) {
    const size = givenSizes[name]
    if (uniforms?.[name] === undefined) gl[SETTERS[size - 1]](program.at(name), ZEROS[size - 1])
  }
  for (const name in uniforms) {
    const value = uniforms[name]
    if (typeof value === 'number') gl.uniform1f(program.at(name), value)
    else if (SETTERS[value.length - 1]) gl[SETTERS[value.length - 1]](program.at(name), value as number[])
    else throw new FarfieldError(`The uniform "${name}" must have from 1 to 4 numbers, but has ${value.length}.`)
    givenSizes[name] = typeof value === 'number' ? 1 : value.length
  }
}

/** Allocates nothing if `to` last held uniforms of the same shape. */
export function copyUniforms(from: Uniforms, to: UniformsCopy): UniformsCopy {
  for (const name in to) if (from?.[name] === undefined) delete to[name]
  for (const name in from) {
    const value = from[name]
    const copy = to[name]
    if (typeof value === 'number') to[name] = value
    else if (typeof copy !== 'object' || copy.length !== value.length) to[name] = [...value]
    else for (let i = 0; i < value.length; i++) copy[i] = value[i]
  }
  return to
}
