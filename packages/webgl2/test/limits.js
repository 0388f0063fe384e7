/** Runs in the page. Makes a context report the least that WebGL2 allows, and lists each call that needs more. */
export function lowerLimits(gl) {
  const SIDE = 2048
  const limits = new Map([
    [gl.MAX_TEXTURE_SIZE, SIDE],
    [gl.MAX_RENDERBUFFER_SIZE, SIDE],
    [gl.MAX_VIEWPORT_DIMS, Int32Array.of(SIDE, SIDE)],
    [gl.MAX_ELEMENT_INDEX, 2 ** 24 - 1],
  ])
  const { getParameter } = gl
  gl.getParameter = (name) => limits.get(name) ?? getParameter.call(gl, name)

  /** Without any packing, each name takes a vector. */
  const countVaryings = (source) =>
    [...source.matchAll(/^(?:flat )?in \w+ (.*);/gm)].flatMap(([, names]) => names.split(',')).length
  function countUniformVectors(program) {
    const indices = [...Array(gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS)).keys()]
    return indices.reduce((sum, i) => sum + 4 * gl.getActiveUniform(program, i).size, 0)
  }
  const fits = {
    texStorage2D: (_target, _levels, _format, width, height) => Math.max(width, height) <= SIDE,
    viewport: (_x, _y, width, height) => Math.max(width, height) <= SIDE,
    activeTexture: (unit) => unit - gl.TEXTURE0 < 16,
    enableVertexAttribArray: (location) => location < 16,
    vertexAttribPointer: (_location, _size, _type, _isNormalized, stride) => stride <= 255,
    bufferData: (target, values) => target !== gl.UNIFORM_BUFFER || values.byteLength <= 16384,
    shaderSource: (_shader, source) => countVaryings(source) <= 15,
    useProgram: (program) => countUniformVectors(program) <= 224,
  }
  const excesses = []
  for (const [name, isWithin] of Object.entries(fits)) {
    const call = gl[name]
    gl[name] = (...args) => {
      if (!isWithin(...args)) excesses.push(`${name}(${args})`.slice(0, 80))
      return call.apply(gl, args)
    }
  }
  return { limits, excesses }
}
