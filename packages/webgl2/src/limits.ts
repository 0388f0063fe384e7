// WebGL2 promises little, so whatever may need more asks the device first. docs/reference/webgl2.md lists what is used.
const LEAST_SIDE = 2048

const sides = /* @__PURE__ */ new WeakMap<WebGL2RenderingContext, number>()

/** The most pixels along one side of a texture, a drawing buffer or a viewport. */
export function largestSide(gl: WebGL2RenderingContext): number {
  if (!sides.has(gl) && !gl.isContextLost()) {
    const viewport: Int32Array = gl.getParameter(gl.MAX_VIEWPORT_DIMS)
    sides.set(
      gl,
      Math.min(gl.getParameter(gl.MAX_TEXTURE_SIZE), gl.getParameter(gl.MAX_RENDERBUFFER_SIZE), ...viewport),
    )
  }
  return sides.get(gl) ?? LEAST_SIDE
}

/** A context may come back on another device. */
export const forgetLimits = (gl: WebGL2RenderingContext): boolean => sides.delete(gl)
