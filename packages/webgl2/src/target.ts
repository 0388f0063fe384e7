import { createTexture } from './textures'

/** A picture that is drawn off the screen. */
export class Target {
  readonly color: WebGLTexture | null
  readonly depth: WebGLTexture
  private readonly framebuffer: WebGLFramebuffer

  /** With no `format`, it has only depth, which a shader compares with. */
  constructor(
    private readonly gl: WebGL2RenderingContext,
    readonly width: number,
    readonly height: number,
    format?: number,
    filter: number = gl.NEAREST,
  ) {
    gl.activeTexture(gl.TEXTURE0)
    this.color = format ? createTexture(gl, format, width, height, filter) : null
    this.depth = createTexture(gl, gl.DEPTH_COMPONENT24, width, height, format ? gl.NEAREST : gl.LINEAR)
    if (!format) gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)
    gl.bindTexture(gl.TEXTURE_2D, null)
    this.framebuffer = gl.createFramebuffer()
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer)
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.color, 0)
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, this.depth, 0)
  }

  /** Makes it where draws go, with nothing to confine them. */
  readonly bind = (): void => {
    const { gl } = this
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer)
    gl.viewport(0, 0, this.width, this.height)
    gl.disable(gl.SCISSOR_TEST)
    gl.disable(gl.STENCIL_TEST)
    gl.depthMask(true)
  }

  /** Frees what only drawing into it needs. */
  keepOnlyColor(): void {
    this.gl.deleteFramebuffer(this.framebuffer)
    this.gl.deleteTexture(this.depth)
  }

  dispose(): void {
    this.keepOnlyColor()
    this.gl.deleteTexture(this.color)
  }
}
