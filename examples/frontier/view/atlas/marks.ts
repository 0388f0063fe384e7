// What the map marks: battles with their sides' strengths, the player's band and its route, and whatever is chosen.
import { MathUtils } from 'three'
import type { Place, Rig } from '../camera/rig'
import type { Battle, Shown } from '../shown'
import type { Battles } from './battles'
import { cssOf, PLAYER_COLOR } from './colors'
import { INK, PAPER, type Pen } from './pen'

const SWORDS = new Path2D('M-5-5L5 5M5-5L-5 5M1.5 5L5 1.5M-1.5 5L-5 1.5')
const FLAG = new Path2D('M0 0V-24L16-18 0-13z')
const PIN = new Path2D('M0 0L-6-9H6z')

export function createMarks(pen: Pen, rig: Rig, { living, player }: Shown, battles: Battles) {
  const { context } = pen

  function box(x: number, y: number, width: number, height: number, color: string, radii: number | number[]): void {
    context.fillStyle = color
    context.beginPath()
    context.roundRect(x, y - height / 2, width, height, radii)
    context.fill()
  }

  return {
    /** The largest few, and more as the eye nears. */
    battles(choose: (battle: Battle) => void): void {
      let room = Math.ceil((rig.width * rig.height) / (rig.distance > 300_000 ? 250_000 : 120_000))
      context.globalAlpha = 1
      pen.setFont('700', 14)
      for (const battle of battles.all) {
        const at = pen.find(battle.position, 9)
        if (!at || at.z > 3 * rig.distance + 500) continue
        const [x, y] = [at.x, at.y - 18 - 22 * (1 - MathUtils.smoothstep(at.z, 10_000, 25_000))]
        if (!pen.claim(x, y, 90, 40, () => choose(battle))) continue
        pen.stamp(PIN, x, y + 17, 1, PAPER, PAPER)
        box(x - 42, y, 84, 22, PAPER, 11)
        for (const [side, band] of [battle.a, battle.b].entries()) {
          box(side ? x + 9 : x - 40, y, 31, 18, cssOf(battles.sideOf(band).color), side ? [0, 9, 9, 0] : [9, 0, 0, 9])
          context.fillStyle = band === player.band ? INK : '#fff'
          context.fillText(String(battle.living[side]), x + (side ? 24 : -24), y)
        }
        pen.stamp(SWORDS, x, y, 1, '#0000', INK, 1.6)
        if (--room === 0) return
      }
    },

    route(): void {
      const band = living.inspect(player.band)
      if (!band) return
      context.globalAlpha = 1
      context.beginPath()
      let isDown = false
      for (const stop of band.route.length > 0 ? [band.position, ...band.route.slice(1)] : []) {
        const at = pen.find(stop, 0, 20_000)
        if (at) context[isDown ? 'lineTo' : 'moveTo'](at.x, at.y)
        isDown = at !== undefined
      }
      Object.assign(context, { strokeStyle: `${INK}b0`, lineWidth: 5.5 }).stroke()
      Object.assign(context, { strokeStyle: cssOf(PLAYER_COLOR), lineWidth: 3 }).stroke()
    },

    band(choose: () => void): void {
      const band = living.inspect(player.band)
      const at = band && pen.find(band.position)
      if (!at || at.z < 5000 || at.z > 3 * rig.distance) return
      context.globalAlpha = MathUtils.smoothstep(at.z, 5000, 9000)
      pen.claim(at.x + 6, at.y - 12, 30, 30, choose)
      pen.stamp(FLAG, at.x, at.y, 1, cssOf(PLAYER_COLOR), INK, 1.6)
    },

    /** A tag that points at a place, from a height above it. */
    tag(place: Place, height: number, text: string): void {
      const at = pen.find(place, height)
      if (!at) return
      context.globalAlpha = 1
      pen.setFont('700', 17)
      const [width, y] = [context.measureText(text).width + 22, at.y - 22]
      pen.claim(at.x, y, width, 34)
      pen.stamp(PIN, at.x, at.y - 1, 1, INK, INK)
      box(at.x - width / 2, y, width, 27, INK, 6)
      context.fillStyle = PAPER
      context.fillText(text, at.x, y)
    },
  }
}
