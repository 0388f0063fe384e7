import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import UPlot from 'uplot'
import { COLORS } from '../colors'
import { formatNumber, formatSeconds } from '../format'
import { MOST_SAMPLES, type Recording, type Series } from '../recording'
import type { Chart } from '../subject'

const HEIGHT = 68
const BRIEF = /* @__PURE__ */ new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 })

/** Its x is the number of samples since the latest, so it is never above 0. */
const optionsOf = ({ isStacked }: Chart, series: readonly Series[]): UPlot.Options => ({
  width: 0,
  height: HEIGHT,
  padding: [8, 0, 8, 0],
  legend: { show: false },
  select: { show: false, left: 0, top: 0, width: 0, height: 0 },
  cursor: { y: false, points: { show: false }, drag: { x: false }, sync: { key: 'farfield' } },
  scales: { x: { time: false, range: [1 - MOST_SAMPLES, 0] }, y: { range: (_, __, most) => [0, most * 1.1 || 1] } },
  axes: [
    { show: false },
    {
      size: 38,
      space: 16,
      stroke: COLORS.implicit,
      font: '10px ui-monospace, monospace',
      ticks: { show: false },
      grid: { stroke: '#ffffff12', width: 1 },
      values: (_, splits) => splits.map((split) => BRIEF.format(split)),
    },
  ],
  // The top of a stack is drawn first, so that each layer covers the ones above it.
  series: [
    {},
    ...series.toReversed().map(({ color }) => ({
      stroke: color,
      fill: isStacked ? `color-mix(in srgb, ${color} 45%, #141922)` : undefined,
      points: { show: false },
    })),
  ],
})

function dataOf({ isStacked }: Chart, series: readonly Series[]): UPlot.AlignedData {
  const tops: number[][] = []
  for (const { values } of series) tops.unshift(values.map((value, i) => value + (isStacked ? (tops[0]?.[i] ?? 0) : 0)))
  return [
    tops[0]?.map((_, i, all) => i + 1 - all.length) ?? [],
    ...tops.map((top) => top.map((value) => (Number.isFinite(value) ? value : null))),
  ]
}

function Figure({ recording, chart, series }: { recording: Recording; chart: Chart; series: Series[] }) {
  const holder = useRef<HTMLDivElement>(null)
  const plot = useRef<UPlot | null>(null)
  /** The sample that the pointer is at. */
  const [pointed, point] = useState<number | null>(null)

  useLayoutEffect(() => {
    const hooks = { setCursor: [({ cursor }: UPlot) => point(cursor.idx ?? null)] }
    const made = new UPlot({ ...optionsOf(chart, series), hooks }, dataOf(chart, series), holder.current as HTMLElement)
    plot.current = made
    return () => made.destroy()
  }, [String(series.map(({ label, color }) => [label, color]))])

  useLayoutEffect(() => {
    const width = holder.current?.clientWidth ?? 0
    if (width !== plot.current?.width) plot.current?.setSize({ width, height: HEIGHT })
    plot.current?.setData(dataOf(chart, series))
  }, [series])

  const at = Math.min(pointed ?? MOST_SAMPLES, recording.samples.length - 1)
  const values = series.map((one) => recording.read(chart, one, at))
  const format = (value: number): string => (chart.per === 'step' ? value.toFixed(3) : formatNumber(value))
  const sum = chart.isStacked && format(values.reduce((total, value) => total + value, 0))
  const when = pointed !== null && `at ${formatSeconds(recording.samples[at].time)}`
  return (
    <figure aria-label={chart.title}>
      <figcaption>
        <b class="clip">{chart.title}</b>
        <span class="dim">{[sum, chart.unit, when].filter(Boolean).join(' ')}</span>
      </figcaption>
      <div ref={holder} />
      <dl class="legend">
        {series.map(({ label, color }, i) => (
          <div key={label} title={label}>
            <dt class="clip dim">
              <i class="swatch" style={{ background: color }} />
              {label}
            </dt>
            <dd>{format(values[i])}</dd>
          </div>
        ))}
      </dl>
    </figure>
  )
}

export const plotsOf = (recording: Recording) =>
  [...recording.charts.values()]
    .sort((a, b) => a.rank - b.rank)
    .map((chart) => (
      <Figure key={chart.title} recording={recording} chart={chart} series={[...chart.series.values()]} />
    ))
