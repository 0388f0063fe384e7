// Measures how a step grows with the world, its players and its observers, and draws that for the docs.
import { writeFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import * as Plot from '@observablehq/plot'
import { parseHTML } from 'linkedom'
import type { Contender } from './job'
import { observing } from './jobs/fold'
import { costOf } from './jobs/net/players'
import { playing } from './jobs/world'
import { median } from './measure'

const FILE = fileURLToPath(new URL('../../docs/pictures/scaling.svg', import.meta.url))
const [WIDTH, HEIGHT] = [420, 190]
const STYLE = `svg { color: #1f2328; font: 12px system-ui, sans-serif }
.paper { fill: #fff } .data { color: #0969da }
@media (prefers-color-scheme: dark) { svg { color: #e6edf3 } .paper { fill: #161b22 } .data { color: #58a6ff } }`

interface Chart {
  readonly title: string
  readonly unit: string
  readonly scale: 'log' | 'linear'
  readonly sizes: readonly number[]
  msAt(size: number): number | Promise<number>
}

/** The median of the rounds' means. Times are the processor's, as those of a server's tick are. */
function time({ run }: Contender, warmUps: number, rounds: number, runsPerRound: number): number {
  const times = Array.from({ length: warmUps + rounds }, () => {
    const start = process.cpuUsage()
    for (let i = 0; i < runsPerRound; i++) run()
    const { user, system } = process.cpuUsage(start)
    return (user + system) / 1000 / runsPerRound
  })
  return median(times.slice(warmUps))
}

const CHARTS: Chart[] = [
  {
    title: 'A step of base defender, in ms',
    unit: 'Aircraft in the world',
    scale: 'log',
    sizes: [1e5, 1e6, 1e7, 1e8, 1e9],
    msAt: (size) => time(playing({ size }, 31, Object), 10, 21, 50),
  },
  {
    title: "A server's tick, in ms",
    unit: 'Players among a million wolves',
    scale: 'linear',
    sizes: [50, 250, 500, 1000],
    msAt: async (players) => (await costOf({ players })).ms,
  },
  {
    title: 'A step, in ms',
    unit: 'Observers, each with 40 live leaves',
    scale: 'linear',
    sizes: [50, 125, 250, 500],
    // A run is as many steps as make 500 observers' turns.
    msAt: (count) => (time(observing(count), 5, 7, 20) * count) / 500,
  },
]

function draw({ title, unit, scale, sizes }: Chart, times: number[], place: number): string {
  const points = sizes.map((size, i) => [size, times[i]])
  const tickFormat = (size: number): string => size.toLocaleString('en', { notation: 'compact' })
  const chart = Plot.plot({
    document: parseHTML('<html></html>').document,
    ...{ width: WIDTH, height: HEIGHT, marginTop: 36, marginRight: 28, marginBottom: 42, marginLeft: 44 },
    x: {
      type: scale,
      inset: 20,
      zero: scale === 'linear',
      ticks: sizes,
      tickFormat,
      label: unit,
      labelAnchor: 'center',
    },
    y: { domain: [0, 1.2 * Math.max(...times)], ticks: 3, grid: true, label: null },
    marks: [
      Plot.ruleY([0]),
      Plot.text([title], { frameAnchor: 'top-left', dx: -32, dy: -24, fontWeight: 600, fontSize: 14 }),
      Plot.line(points, { className: 'data', strokeWidth: 2 }),
      Plot.dot(points, { className: 'data', fill: 'currentColor' }),
      Plot.text(points, { text: ([, ms]) => String(Number(ms.toPrecision(2))), dy: -12 }),
    ],
  })
  chart.querySelector('style')?.remove()
  return `<g transform="translate(0 ${place * HEIGHT})" fill="currentColor" text-anchor="middle">${chart.innerHTML}</g>`
}

export async function writePlots(): Promise<void> {
  const drawn = []
  for (const [place, chart] of CHARTS.entries()) {
    // V8 goes on optimising through the first few games, and no figure should include that.
    for (let i = 0; i < 3; i++) await chart.msAt(chart.sizes[0])
    const times: number[] = []
    for (const size of chart.sizes) times.push(await chart.msAt(size))
    console.log(`${chart.unit}: ${chart.sizes.map((size, i) => `${size} in ${times[i].toPrecision(3)} ms`).join(', ')}`)
    drawn.push(draw(chart, times, place))
  }
  const height = CHARTS.length * HEIGHT + 10
  const lines = [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img">`,
    "<title>The time of a step against the world's size, its players and its observers</title>",
    `<style>${STYLE}</style>`,
    `<rect class="paper" width="${WIDTH}" height="${height}" rx="8"/>`,
    ...drawn,
    '</svg>\n',
  ]
  writeFileSync(FILE, lines.join('\n'))
  console.log(`Wrote ${FILE}.`)
}
