import { FarfieldError } from '@farfield/base'
import { Program } from './program'
import type { Shader } from './renderer'
import { meshFragment, meshVertex } from './shaders'

/** Each is a `#define` in the mesh shader. */
export const FEATURES = {
  STATIC: 0x1,
  SKINNED: 0x2,
  CUT: 0x4,
  SHADOWED: 0x8,
  TONED: 0x10,
  // Of the material.
  UNTINTED: 0x20,
  PHYSICAL: 0x40,
  GLOWING: 0x80,
  TEXTURED: 0x100,
  FINISH_MAP: 0x200,
  NORMAL_MAP: 0x400,
  OCCLUSION_MAP: 0x800,
  GLOW_MAP: 0x1000,
  PLACED: 0x2000,
  // Of a billboard.
  IMPOSTOR: 0x4000,
  FINISH_PICTURE: 0x8000,
  GLOW_PICTURE: 0x10000,
  // These replace the colour that it puts out.
  DEPTH: 0x20000,
  ID: 0x40000,
  ALBEDO: 0x80000,
  NORMAL: 0x100000,
  FINISH: 0x200000,
  GLOW: 0x400000,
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
    const uvs = features & FEATURES.PLACED ? 'vec4' : 'vec2'
    const program = new Program(
      this.gl,
      defines + meshVertex(vertex, columns, uvs),
      defines + meshFragment(fragment, columns, uvs),
    )
    this.programs.set(shader, (this.programs.get(shader) ?? new Map()).set(features, program))
    return program
  }
}
