export { defineBattle } from './battle/define-battle'
export { Fighter } from './battle/fighters'
export type { Battle, BattleOptions, BattleOutcome, BattleView, Melee, MeleeSide } from './battle/options'
export type { BattleParameters } from './battle/parameters'
export { createLiving } from './create-living'
export type { Acting } from './definitions/acting'
export type { LivingEvent, Note, Stop } from './definitions/events'
export {
  defineParty,
  defineSettlement,
  type LivingKind,
  type PartyOptions,
  type SettlementOptions,
} from './definitions/kinds'
export {
  defineArrival,
  defineEncounter,
  defineRule,
  defineSummary,
  type Encounter,
  type EncounterOptions,
  type EncounterRule,
  type LivingRule,
  type RuleOptions,
} from './definitions/rules'
export type { Doings, EncounterView, Living, LivingOptions, Roll } from './living'
export { createRegrouping } from './strays/create-regrouping'
export type { Regrouped, RegroupingOptions, Side } from './strays/options'
