/** Runs in the page. Picturing each pose of an impostor takes seconds without a GPU, and no test here looks at one. */
export function skipPoses() {
  const gl = WebGL2RenderingContext.prototype
  const { framebufferTextureLayer, bindFramebuffer, drawElementsInstanced } = gl
  const layered = new WeakSet()
  let bound = null
  gl.bindFramebuffer = function (target, framebuffer) {
    bound = framebuffer
    bindFramebuffer.call(this, target, framebuffer)
  }
  gl.framebufferTextureLayer = function (...values) {
    layered.add(bound)
    framebufferTextureLayer.apply(this, values)
  }
  gl.drawElementsInstanced = function (...numbers) {
    if (!layered.has(bound)) drawElementsInstanced.apply(this, numbers)
  }
}
