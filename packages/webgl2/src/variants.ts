import { FarfieldError } from '@farfield/base'
import { Program } from './program'
import type { Shader } from './renderer'
import { meshFragment, meshVertex } from './shaders'

/** Each is a `#define` in the mesh shader. Those from `DEPTH` to `NORMAL` replace the colour that it puts out. */
export const FEATURES = {
  STATIC: 1,
  TEXTURED: 2,
  CUT: 4,
  SHADOWED: 8,
  IMPOSTOR: 16,
  DEPTH: 32,
  ID: 64,
  ALBEDO: 128,
  NORMAL: 256,
  SKINNED: 512,
}

export const MOST_COLUMNS = 8
const PLAIN: Shader = {}

/** The mesh programs, compiled as each mix of features is first needed. */
export class Variants {
  private readonly programs = new Map<Shader, Map<number, Program>>()

  constructor(private readonly gl: WebGL2RenderingContext) {}

  get(features: number, shader: Shader = PLAIN): Program {
    return this.programs.get(shader)?.get(features) ?? this.compile(features, shader)
  }

  free(shader: Shader): void {
    for (const { handle } of this.programs.get(shader)?.values() ?? []) this.gl.deleteProgram(handle)
    this.programs.delete(shader)
  }

  dispose(): void {
    for (const shader of [...this.programs.keys()]) this.free(shader)
  }

  private compile(features: number, shader: Shader): Program {
    const { vertex, fragment, columns = [] } = shader
    if (columns.length > MOST_COLUMNS || columns.some((name) => !/^[a-z]\w*$/i.test(name))) {
      throw new FarfieldError(
        `A shader may have up to ${MOST_COLUMNS} columns with GLSL names, but has ${columns.join(', ')}.`,
      )
    }
    const defines = Object.entries(FEATURES)
      .map(([name, bit]) => (features & bit ? `#define ${name}\n` : ''))
      .join('')
    const program = new Program(
      this.gl,
      defines + meshVertex(vertex, columns),
      defines + meshFragment(fragment, columns),
    )
    this.programs.set(shader, (this.programs.get(shader) ?? new Map()).set(features, program))
    return program
  }
}
