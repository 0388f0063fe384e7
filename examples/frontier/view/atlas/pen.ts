// Writes over the scene. Whatever is written first keeps its room, and a later label that would touch it is left out.
import { Vector3 } from 'three'
import type { Place, Rig } from '../camera/rig'

export type Pen = ReturnType<typeof createPen>

export const [INK, PAPER] = ['#33261c', '#faf2dd']

/** Nothing is written under `parts`. */
export function createPen(canvas: HTMLCanvasElement, rig: Rig, parts: Element[]) {
  const context = canvas.getContext('2d') as CanvasRenderingContext2D
  const pixel = new Vector3()
  let taken: { x: number; y: number; width: number; height: number; onTap?: () => void }[] = []

  const takerOf = (x: number, y: number, width: number, height: number) =>
    taken.find(
      (box) => Math.abs(box.x - x) < (box.width + width) / 2 && Math.abs(box.y - y) < (box.height + height) / 2,
    )

  return {
    context,
    begin(): void {
      const ratio = Math.min(devicePixelRatio, 2)
      const [width, height] = [Math.round(rig.width * ratio), Math.round(rig.height * ratio)]
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
      context.setTransform(ratio, 0, 0, ratio, 0, 0)
      context.clearRect(0, 0, rig.width, rig.height)
      Object.assign(context, { textAlign: 'center', textBaseline: 'middle', lineJoin: 'round', lineCap: 'round' })
      taken = parts.map((part) => {
        const { x, y, width, height } = part.getBoundingClientRect()
        return { x: x + width / 2, y: y + height / 2, width, height }
      })
    },
    /** The pixel of a place, with its depth as z, until the next call. It is undefined off the screen. */
    find: ({ x, z }: Place, y = 0, margin = 0): Vector3 | undefined =>
      rig.project(x, y, z, pixel, margin) ? pixel : undefined,
    /** Takes a box by its middle, if it is free. */
    claim: (x: number, y: number, width: number, height: number, onTap?: () => void): boolean =>
      !takerOf(x, y, width, height) && taken.push({ x, y, width, height, onTap }) > 0,
    actionAt: (x: number, y: number) => takerOf(x, y, 1, 1)?.onTap,
    setFont(style: string, size: number, spacing = 0): void {
      context.font = `${style} ${size}px Alegreya, serif`
      context.letterSpacing = `${spacing}px`
    },
    /** Text with a halo, which reads over any ground. */
    write(text: string, x: number, y: number, color = INK): void {
      Object.assign(context, { strokeStyle: `${PAPER}c8`, lineWidth: 3.5, fillStyle: color })
      context.strokeText(text, x, y)
      context.fillText(text, x, y)
    },
    /** Draws a path that is given about (0, 0). */
    stamp(path: Path2D, x: number, y: number, scale: number, fill: string, stroke = INK, width = 1.2): void {
      context.save()
      context.transform(scale, 0, 0, scale, x, y)
      Object.assign(context, { fillStyle: fill, strokeStyle: stroke, lineWidth: width / scale })
      context.fill(path)
      context.stroke(path)
      context.restore()
    },
  }
}
