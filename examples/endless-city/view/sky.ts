// The light at each hour, in each weather and under the blood moon.
import type { View } from '@farfield/base'
import type { Renderer, Sky } from '@farfield/webgl2'
import { daysAt, weatherOn } from '../sim/calendar'
import { clamp, modulo } from '../sim/grid'

/** The sun's colour, light from above and below, the zenith and the horizon. */
const NOON = [0xf4e6cc, 0xb4c0d8, 0xa89c8c, 0x3a7ad0, 0xc8dcec]
const DUSK = [0xffa460, 0x9c90b0, 0x80686c, 0x3c4c8c, 0xf0a878]
const NIGHT = [0x485878, 0x3c4868, 0x30303c, 0x060a1c, 0x1c2440]
const CLOUD = [0x585858, 0xb4bac4, 0x8c8c8c, 0x808c9c, 0xb4bcc4]
const BLOOD = [0xff2010, 0x802028, 0x401014, 0x200408, 0x5a0810]
const WEATHERS = {
  clear: { cloud: 0, rain: 0, visibility: 430 },
  overcast: { cloud: 0.7, rain: 0, visibility: 380 },
  rain: { cloud: 0.95, rain: 1, visibility: 260 },
  mist: { cloud: 0.8, rain: 0, visibility: 130 },
}
const DROPS = 500

const lerp = (from: number, to: number, share: number): number => from + (to - from) * share
const mixColour = (from: number, to: number, share: number): number =>
  [16, 8, 0].reduce((sum, bit) => sum | (Math.round(lerp((from >> bit) & 255, (to >> bit) & 255, share)) << bit), 0)
const mix = (from: number[], to: number[], share: number): number[] =>
  from.map((colour, i) => mixColour(colour, to[i], clamp(share, 0, 1)))

export function lightAt(seed: number, now: number, veil: number): { sky: Sky; night: number; rain: number } {
  const days = daysAt(now)
  // Yesterday's weather gives way in the small hours.
  const [before, today] = [-1, 0].map((day) => WEATHERS[weatherOn(seed, Math.floor(days) + day)])
  const blend = (key: keyof typeof today): number => lerp(before[key], today[key], Math.min((days % 1) * 6, 1))
  const angle = 2 * Math.PI * (days - 0.25)
  const height = Math.sin(angle) + 0.35
  const clear = height > 0.1 ? mix(DUSK, NOON, (height - 0.1) / 0.5) : mix(DUSK, NIGHT, (0.1 - height) / 0.3)
  const cloudy = mix(clear, CLOUD, blend('cloud') * clamp(height + 0.3, 0.08, 1))
  const [sunColor, skyLight, groundLight, zenith, horizon] = mix(cloudy, BLOOD, 3 * veil)
  // The moon takes over from the sun while neither gives any light.
  const side = height < 0 ? -1 : 1
  const sun = { x: side * Math.cos(angle), y: 1.1 * Math.abs(height) + 0.06, z: side * 0.55 }
  const visibility = lerp(blend('visibility'), 4, veil)
  return {
    sky: {
      sun,
      sunColor: mixColour(0, sunColor, Math.min(Math.abs(height) * 10, 1)),
      skyLight,
      groundLight,
      zenith,
      horizon,
      visibility,
    },
    night: clamp((0.3 - height) / 0.3, 0, 1),
    rain: blend('rain'),
  }
}

const ends = new Float64Array(6 * DROPS)

/** Each drop has a fixed place in a box that repeats for ever, so the rain stands still as the eye moves. */
export function drawRain(renderer: Renderer, eye: View, now: number, rain: number, colour: number): void {
  const count = Math.floor(DROPS * rain)
  for (let i = 0; i < count; i++) {
    const x = eye.x + modulo(i * 7.549 * 3 - eye.x, 30) - 15
    const y = modulo(i * i * 0.377 - now * 16, 12)
    const z = eye.z + modulo(i * 5.698 * 3 - eye.z, 30) - 15
    ends.set([x, y, z, x + 0.04, y + 0.5, z], 6 * i)
  }
  if (count > 0) renderer.drawLines(ends, colour, count)
}
