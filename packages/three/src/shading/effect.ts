import type { IUniform } from 'three'

/** GLSL that goes before a shader's own source, and GLSL that runs before its `main`. */
export interface Stage {
  readonly head?: string
  readonly start?: string
  /** Rewrites the shader's own source. */
  edit?(source: string): string
}

/**
 * Something that the painter adds to any material's shaders. In the vertex shader, `farfieldCopy` is the first of the
 * copy's numbers, and `readCopy(n)` gives the rest.
 */
export interface Effect {
  /** Effects with the same key have the same GLSL. */
  readonly key: string
  /** Effects with the same key and owner have the same uniforms too. */
  readonly owner?: string
  readonly vertex?: Stage
  readonly fragment?: Stage
  readonly uniforms?: Readonly<Record<string, IUniform>>
}

/** It needs nothing of the source but a `main`, so it suits a game's own shaders as well as three.js's. */
export function addStages(source: string, stages: readonly (Stage | undefined)[]): string {
  const edited = stages.reduce((text, stage) => stage?.edit?.(text) ?? text, source)
  return [
    ...stages.map((stage) => stage?.head ?? ''),
    '#define main farfieldMain',
    edited,
    '#undef main',
    'void main() {',
    ...stages.map((stage) => stage?.start ?? ''),
    'farfieldMain();',
    '}',
  ].join('\n')
}

/** Puts code after one of three.js's chunks, if the source has it. */
export const afterChunk = (source: string, chunk: string, code: string): string =>
  source.replace(`#include <${chunk}>`, (line) => `${line}\n${code}\n`)
