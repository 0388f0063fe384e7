// Fights one battle many times, watched and unwatched, in a worker, and plots the sides' mean strengths as they come.
import { createWorkerPool } from '@farfield/stream'
import UPlot from 'uplot'
import { add, element, messageOf, show } from '../../../shared/page'
import type { Fixture, Result } from '../../sim'
import { cssOf, REALM_COLORS } from '../atlas/colors'
import { INK } from '../atlas/pen'

const SIZES: [number, number] = [60, 58]
const RUNS = 200
const WAYS = ['always', 'never'] as const
const OUTCOMES: Record<string, (run: Result) => number> = {
  [`Red, with ${SIZES[0]}, wins (%)`]: ({ winner }) => (winner === 0 ? 100 : 0),
  'Survivors of both sides': ({ survivors }) => survivors[0] + survivors[1],
  'Seconds of battle': ({ seconds }) => seconds,
}

const meanOf = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length

/** The mean, give or take twice its standard error. */
function estimateOf(values: number[]): string {
  const mean = meanOf(values)
  const error = Math.sqrt(meanOf(values.map((value) => (value - mean) ** 2)) / Math.max(values.length - 1, 1))
  return `${mean.toFixed(1)} ± ${(2 * error).toFixed(1)}`
}

function createPlot(holder: HTMLElement): UPlot {
  const axis = {
    stroke: INK,
    font: '14px Alegreya',
    labelFont: '14px Alegreya',
    labelSize: 18,
    grid: { stroke: '#6b4f2f20' },
  }
  const series = WAYS.flatMap((way) =>
    [0, 1].map((side) => ({ stroke: cssOf(REALM_COLORS[side]), width: 2.5, dash: way === 'never' ? [7, 5] : [] })),
  )
  const options: UPlot.Options = {
    width: holder.clientWidth,
    height: 230,
    legend: { show: false },
    cursor: { show: false },
    scales: { x: { time: false }, y: { range: [0, SIZES[0] + 4] } },
    axes: [
      { ...axis, label: 'Seconds', size: 32 },
      { ...axis, label: 'Fighters left, on average', size: 34 },
    ],
    series: [{}, ...series],
  }
  return new UPlot(options, [[], [], [], [], []], holder)
}

export function addFairness(): void {
  const dialog = element<HTMLDialogElement>('fairness')
  const runs: Result[][] = WAYS.map(() => [])
  const pool = createWorkerPool<Fixture, Result>({
    spawn: () => new Worker(new URL('./fairness-worker.ts', import.meta.url), { type: 'module' }),
    size: 1,
  })
  let plot: UPlot | undefined
  let isPlaying = false

  function report(): void {
    const longest = Math.max(...runs.flat().map(({ strengths }) => strengths[0].length))
    const seconds = Array.from({ length: longest }, (_, second) => second)
    const curveOf = (arm: Result[], side: number): number[] =>
      seconds.map((second) => meanOf(arm.map(({ strengths, survivors }) => strengths[side][second] ?? survivors[side])))
    plot?.setData([seconds, ...runs.flatMap((arm) => [curveOf(arm, 0), curveOf(arm, 1)])])
    show('runs', `Battles each way: ${runs[0].length}`)
    element('outcomes').replaceChildren()
    for (const [textContent, measure] of Object.entries(OUTCOMES)) {
      const row = add(element('outcomes'), 'tr')
      add(row, 'th', { textContent })
      for (const arm of runs) add(row, 'td', { textContent: estimateOf(arm.map(measure)) })
    }
  }

  async function play(): Promise<void> {
    while (dialog.open && runs[0].length < RUNS) {
      const seed = runs[0].length + 1
      const pair = await Promise.all(WAYS.map((watch) => pool.run({ sizes: SIZES, watch, seed })))
      for (const [way, run] of pair.entries()) runs[way].push(run)
      report()
    }
  }

  element('fair').onclick = async () => {
    dialog.showModal()
    plot ??= createPlot(element('plot'))
    plot.setSize({ width: element('plot').clientWidth, height: plot.height })
    if (isPlaying) return
    isPlaying = true
    await play().catch((error) => show('runs', `The battles stopped: ${messageOf(error)}`))
    isPlaying = false
  }
}
