import { colorOfSeries } from './colors'
import type { Chart, Plot, Subject } from './subject'

export const MOST_SAMPLES = 150

export interface Series {
  readonly label: string
  readonly color: string
  /** One for each of the recording's samples. */
  readonly values: number[]
  /** The last running total. */
  total: number
  /** The latest sample had no figure for it. */
  isMissing?: boolean
}

export interface Sample {
  readonly time: number
  readonly steps: number
  /** Since the sample before. */
  readonly spans: Readonly<Record<'step' | 'second', number>>
}

/** The latest figures of every subject. */
export class Recording {
  readonly samples: Sample[] = []
  /** By title. */
  readonly charts = new Map<string, Chart & { readonly series: Map<string, Series>; colorsUsed: number }>()

  add(subjects: readonly Subject[], time: number, steps: number): void {
    const { samples, charts } = this
    const last = samples.at(-1) ?? { time, steps }
    const spans = { second: Math.max(0, time - last.time), step: Math.max(0, steps - last.steps) }
    const isFull = samples.push({ time, steps, spans }) > MOST_SAMPLES
    if (isFull) samples.shift()
    for (const chart of charts.values()) {
      for (const [label, one] of chart.series) {
        one.values.push(0)
        if (isFull) one.values.shift()
        // What is still measured comes straight back, but a finished job doesn't.
        if (one.isMissing && !one.values.some(Boolean)) chart.series.delete(label)
        one.isMissing = true
      }
    }

    const plot: Plot = (chart, label, value, color) => {
      const own = charts.get(chart.title) ?? { ...chart, series: new Map<string, Series>(), colorsUsed: 0 }
      charts.set(chart.title, own)
      const one: Series = own.series.get(label) ?? {
        label,
        color: color ?? colorOfSeries(own.colorsUsed++),
        values: samples.map(() => 0),
        total: value,
      }
      own.series.set(label, one)
      one.isMissing = false
      const span = chart.per && spans[chart.per]
      one.values[samples.length - 1] = span === undefined ? value : span && Math.max(0, value - one.total) / span
      one.total = value
    }
    for (const subject of subjects) subject.measure?.(plot)
  }

  /** A series at a sample. A rate is the mean of the second up to it, since one sample's is mostly noise. */
  read({ per }: Chart, { values }: Series, at: number): number {
    if (!per) return values[at]
    let [sum, weight, seconds] = [0, 0, 0]
    for (let i = at; i >= 0 && seconds < 0.999; i--) {
      const { spans } = this.samples[i]
      sum += values[i] * spans[per]
      weight += spans[per]
      seconds += spans.second
    }
    return weight && sum / weight
  }
}
