import { FarfieldError } from '@farfield/base'

function compile(gl: WebGL2RenderingContext, type: number, body: string): WebGLShader {
  const source = `#version 300 es\nprecision highp float;\n${body}`
  const shader = gl.createShader(type) as WebGLShader
  gl.shaderSource(shader, source)
  gl.compileShader(shader)
  if (gl.getShaderParameter(shader, gl.COMPILE_STATUS) || gl.isContextLost()) return shader
  const numbered = source.split('\n').map((line, i) => `${String(i + 1).padStart(4)} ${line}`)
  throw new FarfieldError(`A shader does not compile: ${gl.getShaderInfoLog(shader)}\n${numbered.join('\n')}`)
}

/** Links a program whose `Frame` block reads binding 0. */
export function createProgram(gl: WebGL2RenderingContext, vertex: string, fragment: string): WebGLProgram {
  const program = gl.createProgram()
  for (const shader of [compile(gl, gl.VERTEX_SHADER, vertex), compile(gl, gl.FRAGMENT_SHADER, fragment)]) {
    gl.attachShader(program, shader)
    gl.deleteShader(shader)
  }
  gl.linkProgram(program)
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    throw new FarfieldError(`A program does not link: ${gl.getProgramInfoLog(program)}`)
  }
  gl.uniformBlockBinding(program, gl.getUniformBlockIndex(program, 'Frame'), 0)
  return program
}
