// Every chunk that the stream knows of, by state, with north up.
import type { ChunkStatus } from '@farfield/stream'
import { showLegend } from '../../shared/page'
import type { Game } from '../sim'
import { CHUNK, SKYLINE_RADIUS, type Spot } from '../sim/grid'

const KEY = {
  joined: '#58c878',
  loaded: '#3c8c8c',
  proxy: '#3c5c94',
  loading: '#ffc840',
  cached: '#4c505c',
  failed: '#ff5048',
}

function colourOf({ id, state, isJoined }: ChunkStatus): string | undefined {
  if (isJoined) return KEY.joined
  if (state === 'loaded') return id.level === 0 ? KEY.loaded : KEY.proxy
  if (state === 'queued' || state === 'loading') return KEY.loading
  if (state === 'cached') return id.level === 0 ? undefined : KEY.cached
  return state === 'idle' ? undefined : KEY.failed
}

export function createMap(canvas: HTMLCanvasElement): (game: Game, marks: Spot[]) => void {
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D
  const scale = canvas.width / (2 * SKYLINE_RADIUS + 5 * CHUNK)
  showLegend(KEY)

  return ({ stream, driver }, marks) => {
    pen.reset()
    pen.translate(canvas.width / 2, canvas.height / 2)
    pen.scale(scale, scale)
    for (const level of [1, 0]) {
      for (const chunk of stream.chunks) {
        const colour = chunk.id.level === level && colourOf(chunk)
        if (!colour) continue
        pen.fillStyle = colour
        pen.fillRect(chunk.id.x * CHUNK - driver.x + 6, chunk.id.z * CHUNK - driver.z + 6, CHUNK - 12, CHUNK - 12)
      }
    }
    pen.fillStyle = '#ff30d0'
    for (const { x, z } of marks) pen.fillRect(x - driver.x - 14, z - driver.z - 14, 28, 28)
    pen.rotate(-driver.yaw)
    pen.fillStyle = '#fff'
    pen.fill(new Path2D('M0 -55 36 40 0 20 -36 40Z'))
  }
}
