/** In the order of their numbers, from 1. docs/concepts/laws.md states each. */
export const LAWS = [
  'conservation',
  'identity',
  'round trip',
  'path independence',
  'no flicker',
  'pairing',
  'budget',
  'time',
  'determinism',
  'untouched is free',
  'conservative culling',
  'no observer advantage',
  'completeness',
  'convergence',
] as const

export type Law = (typeof LAWS)[number]

/** A law by number and name, or a rule of the game's own. */
export function titleOf(law: string): string {
  const number = LAWS.indexOf(law as Law) + 1
  return number > 0 ? `Law ${number} (${law})` : `The rule "${law}"`
}

/** For each law that was checked, how often each situation that could have broken it came up. */
export type Situations = Record<string, Record<string, number>>

export interface Violation {
  readonly law: string
  readonly thing: string
  readonly problem: string
  readonly scene: number
  readonly aside: string | null
  readonly step: number
  readonly seconds: number
}

/** Keeps the score of one story. It throws nothing, since it is called from inside the game's own listeners. */
export class Referee {
  violation: Violation | null = null
  scene = 0
  /** What the kit is having the player do after that scene, if anything. */
  aside: string | null = null
  /** Where the game that is being judged has got to. */
  clock = { now: 0, steps: 0 }
  /** Whether the story's games are being disposed, so that what their rules read may be gone. */
  isOver = false

  constructor(
    private readonly situations: Situations,
    /** The share of a value by which it may waver and still count as jitter. */
    readonly jitter: number,
  ) {}

  checks(law: string): boolean {
    return Object.hasOwn(this.situations, law)
  }

  meet(law: string, situation: string): void {
    if (this.checks(law)) this.situations[law][situation] = (this.situations[law][situation] ?? 0) + 1
  }

  fail(law: string, thing: string, problem: string): void {
    if (this.checks(law)) this.record(law, thing, problem)
  }

  record(law: string, thing: string, problem: string): void {
    this.violation ??= {
      law,
      thing,
      problem,
      scene: this.scene,
      aside: this.aside,
      step: this.clock.steps,
      seconds: this.clock.now,
    }
  }
}
