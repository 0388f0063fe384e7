/**
 * Runs in the page, and leaves out what people draw off the screen: their shadows, and the poses of their impostors.
 * That takes seconds without a GPU, and no test here looks at it.
 */
export function skipPoses() {
  const gl = WebGL2RenderingContext.prototype
  const { drawElementsInstanced } = gl
  gl.drawElementsInstanced = function (...numbers) {
    if (!this.getParameter(this.DRAW_FRAMEBUFFER_BINDING)) drawElementsInstanced.apply(this, numbers)
  }
}
