import { FarfieldError } from '@farfield/base'
import { OwnUniforms } from './uniforms'

/** Which texture unit each sampler reads. */
export const UNITS = {
  uTexture: 0,
  uNormals: 1,
  uShadows: 2,
  uStatics: 3,
  ffBones: 4,
  ffSkeletons: 5,
  ffFinishes: 6,
  ffOcclusions: 7,
  ffGlows: 8,
}

function compile(gl: WebGL2RenderingContext, type: number, body: string): WebGLShader {
  const source = `#version 300 es\nprecision highp float;\nprecision highp int;\n${body}`
  const shader = gl.createShader(type) as WebGLShader
  gl.shaderSource(shader, source)
  gl.compileShader(shader)
  if (gl.getShaderParameter(shader, gl.COMPILE_STATUS) || gl.isContextLost()) return shader
  const log = gl.getShaderInfoLog(shader)
  const numbered = source.split('\n').map((line, i) => `${String(i + 1).padStart(4)} ${line}`)
  gl.deleteShader(shader)
  throw new FarfieldError(`A shader does not compile: ${log}\n${numbered.join('\n')}`)
}

/** A linked program whose `Frame` block reads binding 0. */
export class Program {
  readonly handle: WebGLProgram
  readonly uniforms: OwnUniforms
  private readonly locations = new Map<string, WebGLUniformLocation | null>()

  constructor(
    private readonly gl: WebGL2RenderingContext,
    vertex: string,
    fragment: string,
  ) {
    const handle = gl.createProgram()
    this.handle = handle
    this.uniforms = new OwnUniforms(gl, handle)
    try {
      this.attach(compile(gl, gl.VERTEX_SHADER, vertex))
      this.attach(compile(gl, gl.FRAGMENT_SHADER, fragment))
      gl.linkProgram(handle)
      if (!gl.getProgramParameter(handle, gl.LINK_STATUS) && !gl.isContextLost()) {
        throw new FarfieldError(`A program does not link: ${gl.getProgramInfoLog(handle)}`)
      }
    } catch (error) {
      gl.deleteProgram(handle)
      throw error
    }
    gl.uniformBlockBinding(handle, gl.getUniformBlockIndex(handle, 'Frame'), 0)
    gl.useProgram(handle)
    for (const [name, unit] of Object.entries(UNITS)) gl.uniform1i(this.at(name), unit)
  }

  at(uniform: string): WebGLUniformLocation | null {
    let location = this.locations.get(uniform)
    if (location === undefined) {
      location = this.gl.getUniformLocation(this.handle, uniform)
      this.locations.set(uniform, location)
    }
    return location
  }

  private attach(shader: WebGLShader): void {
    this.gl.attachShader(this.handle, shader)
    this.gl.deleteShader(shader)
  }
}
