// Which of a model's clips plays each of the humanoid's, going by their names.
import type { Clip } from '@farfield/base/rig'

/** For each part, the words that name it, best first, and the part whose clip stands in when none does. */
const PARTS = {
  idle: [['idle', 'stand', 'breath', 'survey', 'look', 'wait']],
  walk: [['walk', 'march', 'trot', 'run', 'jog', 'move', 'fly', 'swim'], 'idle'],
  run: [['run', 'sprint', 'jog', 'gallop'], 'walk'],
  hoe: [['hoe', 'work', 'farm', 'dig', 'chop', 'mine', 'hammer', 'interact', 'use', 'pick', 'eat'], 'idle'],
  gather: [['gather', 'pick', 'harvest', 'interact', 'eat', 'graz'], 'hoe'],
  hawk: [['wav', 'talk', 'cheer', 'yes'], 'idle'],
  guard: [['guard', 'combat idle', 'fight idle', 'idle sword', 'sword idle', 'melee idle', 'block'], 'idle'],
  strike: [['strike', 'melee', 'slash', 'attack', 'punch', 'swing', 'bite', 'kick'], 'guard'],
  flinch: [['flinch', 'hit', 'hurt', 'damage', 'react'], 'guard'],
  fall: [['death', 'die', 'dying', 'dead', 'defeat'], 'guard'],
} as const

export type Part = keyof typeof PARTS

export interface Role {
  /** With none, the model keeps its rest pose. */
  readonly clip?: Clip
  readonly isStandIn: boolean
}

/** "Armature|Run_swordAttack" is " run sword attack". */
const wordsOf = (name: string): string =>
  ` ${name.replace(/.*\|(?=.)/, '').replace(/([a-z])([A-Z])/g, '$1 $2')}`.toLowerCase().replace(/[^a-z]+/g, ' ')

export function castClips(clips: readonly Clip[]): Record<Part, Role> {
  // Of the clips that have a word, the one that says least besides is the plainest.
  const named = clips
    .map((clip) => ({ clip, words: wordsOf(clip.name) }))
    .sort((a, b) => a.words.length - b.words.length)
  const roles = {} as Record<Part, Role>
  for (const part of Object.keys(PARTS) as Part[]) {
    const [words, standIn]: readonly [readonly string[], Part?] = PARTS[part]
    // An idle with a weapon in hand is no blow.
    const fit = named.filter((each) => part !== 'strike' || !each.words.includes(' idle'))
    const [found] = words.flatMap((word) => fit.filter((each) => each.words.includes(` ${word}`)))
    roles[part] = { clip: found?.clip ?? (standIn && roles[standIn].clip), isStandIn: !found }
  }
  // Exporters often leave a lone clip with a name such as "Take 001". It is most often a walk.
  if (Object.values(roles).every(({ isStandIn }) => isStandIn) && clips.length > 0)
    roles.walk = roles.run = { clip: clips[0], isStandIn: false }
  return roles
}
