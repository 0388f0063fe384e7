import { checkInteger, checkPositive, type View } from '@farfield/base'
import { MOST_STENCIL } from './flat'
import { largestSide } from './limits'
import type { DrawArea } from './renderer'

/** The canvas, and the part of it that a view is drawn in. */
export class Screen {
  private readonly viewport = { x: 0, y: 0, width: 0, height: 0 }
  private readonly scissor = { x: 0, y: 0, width: 0, height: 0 }
  private isScissored = false
  /** Where the view is drawn, or null for anywhere. */
  stencil: number | null = null

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly canvas: HTMLCanvasElement | OffscreenCanvas,
  ) {}

  fit(view: View, maxRatio: number): void {
    const { canvas } = this
    if ('clientWidth' in canvas && canvas.clientWidth > 0 && canvas.clientHeight > 0) {
      const { clientWidth, clientHeight } = canvas
      const room = largestSide(this.gl) / Math.max(clientWidth, clientHeight)
      const ratio = Math.min(devicePixelRatio, checkPositive('The most pixel ratio', maxRatio), room)
      // A canvas that no style sizes would follow its buffer, and so grow with every frame.
      if (this.resize(clientWidth * ratio, clientHeight * ratio)) {
        if (canvas.clientWidth !== clientWidth) canvas.style.width = `${clientWidth}px`
        if (Math.abs(canvas.clientHeight - clientHeight) > 1) canvas.style.height = `${clientHeight}px`
      }
    }
    view.width = Math.max(canvas.width, 1)
    view.height = Math.max(canvas.height, 1)
  }

  /** Returns whether the size changed, which clears the picture. */
  resize(width: number, height: number): boolean {
    const { canvas } = this
    const across = Math.max(Math.round(width), 1)
    const down = Math.max(Math.round(height), 1)
    if (canvas.width === across && canvas.height === down) return false
    canvas.width = across
    canvas.height = down
    return true
  }

  clear(): void {
    const { gl } = this
    gl.bindFramebuffer(gl.FRAMEBUFFER, null)
    gl.disable(gl.SCISSOR_TEST)
    gl.depthMask(true)
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT)
  }

  confine({ width, height }: View, { at, scissor, stencil }: DrawArea): void {
    const { viewport, gl } = this
    this.stencil = stencil === undefined ? null : checkInteger("An area's stencil", stencil, 0, MOST_STENCIL)
    viewport.x = at?.x ?? 0
    viewport.y = at?.y ?? 0
    // The browser may give a smaller buffer than was asked for.
    viewport.width = at ? width : Math.min(width, gl.drawingBufferWidth)
    viewport.height = at ? height : Math.min(height, gl.drawingBufferHeight)
    this.isScissored = scissor !== undefined
    if (scissor) Object.assign(this.scissor, scissor)
  }

  readonly aim = (): void => {
    const { gl, viewport, scissor, stencil } = this
    const bottom = gl.drawingBufferHeight
    gl.bindFramebuffer(gl.FRAMEBUFFER, null)
    gl.viewport(
      Math.round(viewport.x),
      bottom - Math.round(viewport.y) - Math.round(viewport.height),
      Math.round(viewport.width),
      Math.round(viewport.height),
    )
    if (this.isScissored) {
      // Rounded outward, so that nothing which should show is cut.
      const left = Math.floor(scissor.x)
      const top = Math.floor(scissor.y)
      const end = Math.ceil(scissor.y + scissor.height)
      gl.enable(gl.SCISSOR_TEST)
      gl.scissor(left, bottom - end, Math.max(Math.ceil(scissor.x + scissor.width) - left, 0), Math.max(end - top, 0))
    } else gl.disable(gl.SCISSOR_TEST)
    if (stencil === null) gl.disable(gl.STENCIL_TEST)
    else {
      gl.enable(gl.STENCIL_TEST)
      gl.stencilFunc(gl.EQUAL, stencil, MOST_STENCIL)
    }
  }
}
