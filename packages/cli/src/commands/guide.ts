import { FarfieldError, type Point } from '@farfield/base'
import { seedOf } from '@farfield/memento'
import type { Thing } from '@farfield/memento/guide'
import { type GuideFile, parseGuides } from '@farfield/memento/guide-file'
import { Command, Option } from 'commander'
import { point, wholeNumber } from '../arguments'
import { Distribution, type FieldDistribution } from '../distribution'
import { readText } from '../files'

interface Options {
  guide?: string
  samples: number
  count?: number
  seed: number
  at: Point
  json?: boolean
}

interface Report {
  guide: string
  guides: readonly string[]
  at: Point
  samples: { seed: number; thing: Thing }[]
  count: number
  distribution: FieldDistribution[]
}

const MAX_BYTES = 4_000_000
const DEFAULT_COUNT = 10_000
/** Without `--count`, a guide of huge things stops after this many values. */
const DEFAULT_VALUES = 1_000_000
const MAX_PRINTED_VALUES = 1_000_000
const BAR_WIDTH = 30

function sample(guides: GuideFile, { guide: name = guides.names[0], samples, count, seed, at }: Options): Report {
  const guide = guides.get(name)
  const distribution = new Distribution()
  const isDone = (done: number) =>
    count ? done >= count : done >= DEFAULT_COUNT || distribution.values > DEFAULT_VALUES
  let done = 0
  while (!isDone(done)) distribution.add(guide.generate(seedOf(seed, done++), at))
  if ((samples * distribution.values) / done > MAX_PRINTED_VALUES) {
    throw new FarfieldError(
      `${samples} samples would print over ${MAX_PRINTED_VALUES} values. Pass a smaller --samples.`,
    )
  }
  const seeds = Array.from({ length: samples }, (_, i) => seedOf(seed, i))
  return {
    guide: name,
    guides: guides.names,
    at,
    samples: seeds.map((own) => ({ seed: own, thing: guide.generate(own, at) })),
    count: done,
    distribution: distribution.summary(),
  }
}

const rounded = (value: number): number => (Number.isInteger(value) ? value : Number(value.toPrecision(4)))

/** Escapes control characters, which a terminal would obey. */
const plain = (text: string): string => JSON.stringify(text).slice(1, -1)

function linesOf({ path, shares = [], numbers }: FieldDistribution): string[] {
  const range =
    numbers && numbers.min < numbers.max
      ? `: ${rounded(numbers.min)} to ${rounded(numbers.max)}, mean ${rounded(numbers.mean)}`
      : ''
  const labels = shares.map(({ value }) => plain(String(value)))
  const width = labels.reduce((most, label) => Math.max(most, label.length), 0)
  const rows = shares.map(({ share }, i) => {
    const percent = `${(share * 100).toFixed(1)}%`.padStart(6)
    return `    ${labels[i].padEnd(width)} ${percent} ${'#'.repeat(Math.round(share * BAR_WIDTH))}`.trimEnd()
  })
  return [`  ${plain(path)}${range}`, ...rows]
}

function textOf({ guide, guides, at, samples, count, distribution }: Report): string {
  const brief = (_: string, value: unknown) => (typeof value === 'number' ? rounded(value) : value)
  return [
    `Guide ${plain(guide)}, at ${at.x},${at.y},${at.z}`,
    ...(guides.length > 1 ? [`--guide takes: ${guides.map(plain).join(', ')}`] : []),
    ...(samples.length > 0 ? ['', 'Samples, by seed'] : []),
    ...samples.map(({ seed, thing }) => `  ${String(seed).padStart(10)} ${JSON.stringify(thing, brief)}`),
    '',
    `Distribution over ${count} things`,
    ...distribution.flatMap(linesOf),
  ].join('\n')
}

export const guideCommand = (): Command =>
  new Command('guide')
    .description('Prints samples of a style guide, and their distribution.')
    .argument('<file>', 'a JSON file of guides')
    .option('--guide <name>', "which guide (default: the file's first)")
    .option('--samples <n>', 'how many things to print', wholeNumber(0, 10_000), 5)
    .option('--count <n>', `how many things the distribution covers (default: ${DEFAULT_COUNT})`, wholeNumber(1, 1e7))
    .option('--seed <n>', 'thing i has the seed seedOf(n, i)', wholeNumber(0, 0xffffffff), 1)
    .addOption(
      new Option('--at <x,z | x,y,z>', 'the place, for guides with regions')
        .argParser(point)
        .default({ x: 0, y: 0, z: 0 }, '0,0,0'),
    )
    .option('--json', 'print one line of JSON')
    .action(async (file: string, options: Options) => {
      const report = sample(parseGuides(await readText(file, MAX_BYTES), { file }), options)
      console.log(options.json ? JSON.stringify(report) : textOf(report))
    })
