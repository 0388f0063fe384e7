import { FarfieldError } from '@farfield/base'
import type { DrawMaterial } from './renderer'

type Uniforms = DrawMaterial['uniforms']
export type UniformsCopy = Record<string, number | number[]>

/** Each of GLSL's types, as WebGL names it, with its count of numbers and the end of its setter's name. */
const TYPES = /* @__PURE__ */ (() => [
  ...Object.entries({ FLOAT: 'f', BOOL: 'f', INT: 'i', UNSIGNED_INT: 'ui' }).flatMap(([name, letter]) =>
    [1, 2, 3, 4].map((width) => ({
      name: width > 1 ? `${name}_VEC${width}` : name,
      width,
      setter: `${width}${letter}v`,
    })),
  ),
  ...[2, 3, 4].flatMap((columns) =>
    [2, 3, 4].map((rows) => {
      const shape = columns === rows ? columns : `${columns}x${rows}`
      return { name: `FLOAT_MAT${shape}`, width: columns * rows, setter: `Matrix${shape}fv` }
    }),
  ),
])()

interface Slot {
  /** All the numbers that it can take, as zeros. */
  readonly zeros: readonly number[]
  set(values: readonly number[]): void
}

/** A variant may not use a uniform that its shader declares. */
const UNUSED: Slot = { zeros: [], set() {} }
const single = [0]

/** The uniforms that draws give to one program, each set as the type that the shader declares. */
export class OwnUniforms {
  private readonly slots: Record<string, Slot> = Object.create(null)

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly program: WebGLProgram,
  ) {}

  /** A program remembers its uniforms, so whatever an earlier draw gave and this one doesn't goes back to 0. */
  set(uniforms: Uniforms): void {
    const { slots } = this
    for (const name in slots) if (uniforms?.[name] === undefined) slots[name].set(slots[name].zeros)
    for (const name in uniforms) {
      const value = uniforms[name]
      if (value === undefined) continue
      slots[name] ??= this.find(name)
      if (typeof value !== 'object') single[0] = value
      slots[name].set(typeof value === 'object' ? value : single)
    }
  }

  private find(name: string): Slot {
    const { gl, program } = this
    const location = gl.getUniformLocation(program, name)
    if (!location) return UNUSED
    const [index] = gl.getUniformIndices(program, [name.replace(/\[\d+\]$/, '')]) ?? []
    const info = gl.getActiveUniform(program, index)
    const type = TYPES.find((each) => gl[each.name as 'FLOAT'] === info?.type)
    if (!info || !type) throw new FarfieldError(`The uniform "${name}" isn't made of numbers, so a draw can't give it.`)
    const { width, setter } = type
    const zeros: number[] = Array(width * (name.endsWith(']') ? 1 : info.size)).fill(0)
    const [isMatrix, isWhole] = [setter.startsWith('Matrix'), setter.includes('i') && !setter.startsWith('Matrix')]
    const method = `uniform${setter}`
    function send(values: readonly number[]): void {
      if (isMatrix) gl[method as 'uniformMatrix2fv'](location, false, values as number[])
      else gl[method as 'uniform1fv'](location, values as number[])
    }
    return {
      zeros,
      set(values) {
        // A compiler may cut an array short after the last item that is read.
        const fits = info.name.endsWith(']')
          ? values.length > 0 && values.length % width === 0
          : values.length === width
        if (!fits || (isWhole && !values.every(Number.isInteger))) {
          const wanted = `${width} ${isWhole ? 'whole ' : ''}${width > 1 ? 'numbers' : 'number'}`
          throw new FarfieldError(`The uniform "${name}" takes ${wanted}, but was given [${values.join(', ')}].`)
        }
        if (values.length < zeros.length) send(zeros)
        send(values)
      },
    }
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
