import { fill, h } from '../../dom'
import { COLORS } from '../colors'
import { formatNumber, formatSeconds } from '../format'
import { MOST_SAMPLES, type Recording, type Series } from '../recording'
import type { Chart } from '../subject'
import { fitCanvas, setText, swatch, whenChanged } from '../widgets'
import type { Tab } from './tab'

/** The least of 1, 2, 2.5, 5 and 10 times a power of ten that is above a value. */
function ceilingOf(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value || 0.9))
  return power * ([1, 2, 2.5, 5].find((step) => step * power > (value || 0.9)) ?? 10)
}

function drawChart(
  canvas: HTMLCanvasElement,
  { isStacked }: Chart,
  series: Series[],
  cursor: number | undefined,
): void {
  const context = fitCanvas(canvas)
  const { clientWidth: width, clientHeight: height } = canvas
  let floor = series[0]?.values.map(() => 0) ?? []
  const bands = series.map(({ values, color }) => {
    const band = { color, floor, top: values.map((value, i) => floor[i] + value) }
    if (isStacked) floor = band.top
    return band
  })
  const ceiling = ceilingOf(Math.max(0, ...bands.flatMap(({ top }) => top).filter(Number.isFinite)))
  const xOf = (i: number): number => ((i + MOST_SAMPLES - floor.length) / (MOST_SAMPLES - 1)) * width
  const yOf = (value: number): number => height - 1 - (value / ceiling) * (height - 2)
  context.globalAlpha = 0.5
  context.fillStyle = COLORS.faint
  context.fillRect(0, Math.round(height / 2), width, 1)
  // The first of a stack is drawn last, so that an empty series above it doesn't hide its line.
  for (const band of bands.reverse()) {
    context.fillStyle = context.strokeStyle = band.color
    context.beginPath()
    for (const [i, value] of band.top.entries()) context.lineTo(xOf(i), yOf(value))
    context.globalAlpha = 1
    context.stroke()
    for (let i = floor.length; i-- > 0; ) context.lineTo(xOf(i), yOf(band.floor[i]))
    context.globalAlpha = isStacked ? 0.45 : 0.07
    context.fill()
  }
  context.globalAlpha = 0.8
  context.font = '10px ui-monospace, monospace'
  context.clearRect(0, 0, context.measureText(formatNumber(ceiling)).width + 8, 14)
  context.fillStyle = COLORS.plain
  context.fillText(formatNumber(ceiling), 4, 11)
  if (cursor !== undefined) context.fillRect(xOf(cursor), 0, 1, height)
}

const formatRate = ({ per }: Chart, value: number): string => (per === 'step' ? value.toFixed(3) : formatNumber(value))

export function createPlots(recording: Recording): Tab {
  const element = h('div')
  const figures = new Map<string, () => void>()
  /** How many samples back from the latest the pointer is. */
  let back: number | undefined

  function addFigure(chart: Chart & { series: Map<string, Series> }): () => void {
    const [canvas, legend, note] = [h('canvas'), h('dl', { className: 'legend' }), h('span', { className: 'dim' })]
    const showLegend = whenChanged((rows: string[][]) =>
      fill(
        legend,
        rows.map(([label, color, value]) =>
          h('div', { title: label }, h('dt', {}, swatch(color), label), h('dd', {}, value)),
        ),
      ),
    )
    canvas.onpointermove = canvas.onpointerdown = ({ offsetX }) =>
      point(Math.round((1 - offsetX / canvas.clientWidth) * (MOST_SAMPLES - 1)))
    canvas.onpointerleave = () => point(undefined)
    element.append(
      h('figure', { ariaLabel: chart.title }, h('figcaption', {}, h('b', {}, chart.title), note), canvas, legend),
    )
    return () => {
      const series = [...chart.series.values()]
      const at = Math.max(0, recording.samples.length - 1 - Math.max(0, back ?? 0))
      const values = series.map((one) => recording.read(chart, one, at))
      const sum =
        chart.isStacked &&
        formatRate(
          chart,
          values.reduce((total, value) => total + value, 0),
        )
      const when = back !== undefined && `at ${formatSeconds(recording.samples[at].time)}`
      setText(note, [sum, chart.unit, when].filter(Boolean).join(' '))
      showLegend(series.map(({ label, color }, i) => [label, color, formatRate(chart, values[i])]))
      drawChart(canvas, chart, series, back === undefined ? undefined : at)
    }
  }

  function point(samples: number | undefined): void {
    back = samples
    update()
  }

  function update(): void {
    for (const [title, chart] of [...recording.charts].sort(([, a], [, b]) => a.rank - b.rank)) {
      if (!figures.has(title)) figures.set(title, addFigure(chart))
      figures.get(title)?.()
    }
  }

  return { element, update }
}
