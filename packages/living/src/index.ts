export { defineBattle } from './battle/define-battle'
export { Fighter } from './battle/fighters'
export type { Battle, BattleOptions, BattleOutcome, Melee, MeleeSide, OngoingBattle } from './battle/options'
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
  type LivingRule,
  type RuleOptions,
  type SummaryOptions,
} from './definitions/rules'
export type { Doings, Living, LivingOptions, OngoingEncounter, Roll } from './living'
export { createRegrouping } from './strays/create-regrouping'
export type { Regrouped, RegroupingOptions } from './strays/options'
