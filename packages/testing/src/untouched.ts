// Stories that are played with no commands, in two games whose cameras or steps differ.
import type { Population, Reference } from '@farfield/collective'
import type { Living } from '@farfield/living'
import { type Camera, DEFAULT_REACH, startOf } from './camera'
import { firstDifference } from './difference'
import { MisuseError } from './errors'
import { livingOf } from './game'
import { Chronicle } from './living/chronicle'
import { groupsOf, listGroups, nameGroup } from './living/groups'
import { Playthrough, playScenes, type Trial } from './playthrough'
import { glance, type Moment, momentsOf } from './story'
import { short } from './text'
import { nameLeaf, referencesOf } from './watch/leaves'

/** In reaches of the camera. */
const FAR_AWAY = 100

/** One population in one game. */
interface Side {
  readonly name: string
  readonly population: Population
  readonly living: Living | undefined
}

type Excess = readonly [thing: string, problem: string]

const sidesOf = ({ subjects }: Playthrough): Side[] =>
  subjects.populations.map(([name, population]) => ({ name, population, living: livingOf(subjects, population) }))

const scenesWithoutCommands = ({ story, options }: Trial): Moment<unknown>[][] =>
  momentsOf(
    story.scenes.map((scene) => ({ ...scene, command: undefined })),
    options.camera,
  )

/** By who each is, in words that are the same in any game. */
function leavesOf({ name, population, living }: Side): Map<string, Reference> {
  return new Map(referencesOf(name, population).map((leaf) => [population.textOf(living?.birthOf(leaf) ?? leaf), leaf]))
}

/** What the walker stores and the stayer doesn't. */
function excessOf(walked: Side, stayed: Side): Excess | null {
  const { name, population } = walked
  const { mementoBytes } = population.census()
  const more = (walked.living?.bytes() ?? 0) - (stayed.living?.bytes() ?? 0)
  if (mementoBytes > stayed.population.census().mementoBytes) {
    const isStored = (each: Population, leaf: Reference | undefined): boolean =>
      leaf !== undefined && ['folded', 'dead'].includes(each.explain(leaf).status)
    const all = [...leavesOf(walked)]
    const others = walked.living && leavesOf(stayed)
    const generated = all.filter(([, leaf]) => population.explain(leaf).generated() !== null)
    const [, stored] =
      generated.find(
        ([who, leaf]) =>
          isStored(population, leaf) &&
          !isStored(stayed.population, others ? others.get(who) : stayed.population.referenceTo(who)),
      ) ?? []
    // A leaf that the game created has a record either way, whose size depends on where it folded.
    if (stored !== undefined || generated.length === all.length) {
      const thing = stored === undefined ? name : nameLeaf(population, stored)
      return [thing, `${mementoBytes} bytes are stored, although the player gave no command`]
    }
  }
  return more > 0 ? [name, `its living world keeps ${more} bytes more than if the camera stays`] : null
}

function compareLeaves({ referee }: Trial, walked: Side, stayed: Side): void {
  const others = leavesOf(stayed)
  for (const [who, leaf] of referee.violation ? [] : leavesOf(walked)) {
    const other = others.get(who)
    // Being watched may delay a refill, so the two need not have the same leaves.
    if (other === undefined) continue
    const difference = firstDifference(walked.population.inspect(leaf)?.kept, stayed.population.inspect(other)?.kept)
    if (!difference) continue
    const problem = `its ${difference.field} is ${difference.first} after this route, but ${difference.second} if the camera stays`
    referee.fail('path independence', nameLeaf(walked.population, leaf), `with no commands, ${problem}`)
  }
}

/** A summary deals part of a collective's state out to its live members, so that isn't whole until they have folded. */
function dealtOutIn(living: Living): string[] {
  const kinds = living.rules.flatMap((rule) => (rule.type === 'summary' ? rule.kind : []))
  return kinds.flatMap((kind) =>
    listGroups(living, kind)
      .filter((group) => living.population.group(group)?.live)
      .map((group) => nameGroup(living, kind, group)),
  )
}

function compareLivings({ referee }: Trial, walked: Chronicle, stayed: Chronicle): void {
  const fail = (thing: string, problem: string): void =>
    referee.fail('path independence', thing, `with no commands, ${problem}`)
  const oddity = walked.firstOddity(stayed, Number.POSITIVE_INFINITY)
  if (oddity) {
    const when = oddity.isOwn ? 'after this route' : 'if the camera stays'
    fail(oddity.thing, `its ${oddity.deed} at ${short(oddity.time)} s happens only ${when}`)
  }
  const others = groupsOf(stayed.living)
  const dealtOut = new Set([walked, stayed].flatMap(({ living }) => dealtOutIn(living)))
  referee.meet('path independence', 'two living worlds were compared')
  for (const [name, state] of groupsOf(walked.living)) {
    // The two may have different chunks in memory.
    const other = others.get(name) ?? state
    const difference = firstDifference(dealtOut.has(name) ? { ...state, kept: other.kept } : state, other)
    if (difference)
      fail(
        name,
        `its ${difference.field} is ${difference.first} after this route, but ${difference.second} if the camera stays`,
      )
  }
}

/** Laws 4 and 10. One player walks the route and touches nothing, and another stays at home. */
export async function playUntouched(trial: Trial): Promise<void> {
  const { referee, options } = trial
  const [checksPath, checksFree] = [referee.checks('path independence'), referee.checks('untouched is free')]
  if (!checksPath && !checksFree) return
  const walker = await Playthrough.start(trial)
  if (walker.subjects.populations.length === 0) return
  const stayer = await Playthrough.start(trial)
  const { expiry = 60, camera: { reach = DEFAULT_REACH } = {} } = options
  const start = startOf(options.camera ?? {})
  const far = options.camera ? FAR_AWAY * reach : 0
  const away = { ...start, x: start.x + far, y: start.y + far, z: start.z + far }
  // What the stayer saw of a living world would hide what the walker left in it. But in an endless one, they must share chunks.
  const home = walker.subjects.livings.some(({ population }) => !population.chunks) ? away : start
  const others = sidesOf(stayer)
  const pairs = sidesOf(walker).map((side, i) => [side, others[i]] as const)
  const chronicles = walker.subjects.livings.map(
    (living, i) => [new Chronicle(living), new Chronicle(stayer.subjects.livings[i])] as const,
  )
  const areAlike = (): boolean => !chronicles.flat().some(({ wasWatched }) => wasWatched)

  async function frame(moment: Moment<unknown>, stayersCamera: Camera = home): Promise<void> {
    await stayer.play({ ...moment, camera: stayersCamera })
    await walker.play(moment)
    for (const chronicle of chronicles.flat()) chronicle.look()
  }

  function firstExcess(isLiving: boolean): Excess | undefined {
    const chosen = pairs.filter(([{ living }]) => checksFree && (living !== undefined) === isLiving)
    return chosen.map((pair) => excessOf(...pair)).find((excess) => excess !== null)
  }

  function judgeStores(isLiving: boolean): void {
    for (const [{ population, living }] of pairs)
      if ((living !== undefined) === isLiving && population.census().folds > 0)
        referee.meet(
          'untouched is free',
          isLiving ? 'a living world was visited and left' : 'leaves were visited and left',
        )
    const excess = firstExcess(isLiving)
    if (excess) referee.fail('untouched is free', ...excess)
  }

  await playScenes(trial, scenesWithoutCommands(trial), frame, () => {
    judgeStores(false)
    for (const pair of checksPath && areAlike() ? chronicles : []) compareLivings(trial, ...pair)
  })

  for (const [walked, stayed] of checksPath && areAlike() ? pairs : []) {
    if (walked.population.census().unfolds !== stayed.population.census().unfolds)
      referee.meet('path independence', 'two routes unfolded different leaves')
    compareLeaves(trial, walked, stayed)
  }
  if (chronicles.length === 0 || !checksFree || referee.violation) return

  // Members who come and go in view walk to their places, and are stored until nobody could notice them.
  const framesInSecond = Math.ceil(1 / walker.dt)
  const { dwell, ease } = pairs[0][0].population.unfold
  // What a live leaf has been given is stored only once it folds.
  const mayChange = (seconds: number): boolean => seconds <= dwell + ease || firstExcess(true) !== undefined
  referee.aside = `go far away, and wait for up to ${expiry} s`
  for (let seconds = 0; seconds < expiry && areAlike() && mayChange(seconds); seconds++)
    for (let i = 0; i < framesInSecond; i++) await frame(glance(away, walker.dt), away)
  if (areAlike()) judgeStores(true)
  referee.aside = null
}

/** Law 13. With the camera at home, the same things must happen at the same times, whatever the step. */
export async function playAtOtherStep(trial: Trial): Promise<void> {
  const { referee, options } = trial
  const { otherHertz: hertz } = options
  if (hertz === undefined || !referee.checks('completeness')) return
  const other = await Playthrough.start(trial, { hertz })
  const usual = await Playthrough.start(trial)
  if (other.dt === usual.dt)
    throw new MisuseError(
      `With otherHertz, createGame is given { hertz: ${hertz} }, but its step is ${usual.dt} s either way.`,
    )
  const chronicles = usual.subjects.livings.map(
    (living, i) => [new Chronicle(living), new Chronicle(other.subjects.livings[i])] as const,
  )
  const camera = startOf(options.camera ?? {})

  async function frame(moment: Moment<unknown>): Promise<void> {
    await other.play({ ...moment, camera })
    await usual.play({ ...moment, camera })
    for (const chronicle of chronicles.flat()) chronicle.look()
  }
  await playScenes(trial, scenesWithoutCommands(trial), frame, () => {
    if (chronicles.flat().some(({ wasWatched }) => wasWatched)) return
    for (const [one, another] of chronicles) {
      if (!one.isEmpty) referee.meet('completeness', 'two lengths of step were compared')
      const oddity = one.firstOddity(another, Math.min(usual.clock.now, other.clock.now))
      if (!oddity) continue
      const steps = `${short(oddity.isOwn ? usual.dt : other.dt)} s, but not ${short(oddity.isOwn ? other.dt : usual.dt)} s`
      referee.fail(
        'completeness',
        oddity.thing,
        `its ${oddity.deed} at ${short(oddity.time)} s happens with steps of ${steps}`,
      )
    }
  })
}
